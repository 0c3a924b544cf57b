//! PIT's `block` numbers.

use crate::bytecode::classfile::{Code, Instruction, Label, op};

/// The block of each instruction, from 0.
///
/// A block starts after a jump, a return, a throw or a call, and wherever control can join.
pub fn block_of_each_instruction(code: &Code) -> Vec<u32> {
    let mut starts = vec![false; code.instructions.len() + 1];
    for join in joins(code) {
        starts[join] = true;
    }
    for (position, instruction) in code.instructions.iter().enumerate() {
        starts[position + 1] |= ends_block(instruction);
    }
    starts[0] = false;
    let numbers = starts[..code.instructions.len()]
        .iter()
        .scan(0, |block, &starts| {
            *block += u32::from(starts);
            Some(*block)
        });
    numbers.collect()
}

/// Every target of a jump, a switch or a handler, in no order and with repeats.
pub fn joins(code: &Code) -> impl Iterator<Item = Label> {
    let jumps = code.instructions.iter().flat_map(Instruction::targets);
    jumps.chain(code.handlers.iter().map(|handler| handler.target))
}

fn ends_block(instruction: &Instruction) -> bool {
    matches!(instruction, Instruction::Jump { .. })
        || instruction.is_return()
        || matches!(
            instruction.opcode(),
            op::ATHROW | op::INVOKEVIRTUAL..=op::INVOKEINTERFACE
        )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_jump_or_a_call_belongs_to_the_block_that_it_ends() {
        let call = |opcode| Instruction::Invoke { opcode, index: 1 };
        let code = Code {
            instructions: vec![
                call(op::INVOKEDYNAMIC),
                Instruction::Jump {
                    opcode: op::IFEQ,
                    target: 4,
                },
                call(op::INVOKESTATIC),
                Instruction::Simple(op::POP),
                Instruction::Simple(op::RETURN),
            ],
            ..Code::default()
        };
        assert_eq!(block_of_each_instruction(&code), [0, 0, 1, 2, 3]);
    }
}
