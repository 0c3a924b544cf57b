//! Exchanges `&&` and `||`, by sending the left operand's jumps the other way.

use super::{DescribedEdit, mutator};
use crate::bytecode::analysis::Method;
use crate::bytecode::analysis::conditions::{conditional, jumps_on_true, right_operand};
use crate::bytecode::classfile::{Instruction, Label, op};
use crate::mutation::mutant::{Edit, Probe, Step};

mutator!(AND_TO_OR, "a && b" => "a || b" as Connective, |method, at| mutate(method, at, false));
mutator!(OR_TO_AND, "a || b" => "a && b" as Connective, |method, at| mutate(method, at, true));

fn mutate(method: &Method, at: Label, is_or: bool) -> Option<DescribedEdit> {
    let (opcode, short_cut) = conditional(method, at)?;
    let right = right_operand(method, at).filter(|_| jumps_on_true(method, at) == is_or)?;
    let other_way = if short_cut == right.target {
        right.last + 1
    } else {
        right.target
    };
    // A left operand with operators of its own has earlier jumps to the right one.
    let start = match method.entries().jumps_to(at + 1) {
        Some((first, last)) if last < at => first,
        Some(_) => return None,
        None => at,
    };
    // The code after the condition may count on a variable that the condition assigns.
    let assigns = |at| matches!(method.opcode(at), op::ISTORE..=op::ASTORE);
    if (start..right.last).any(assigns) || !method.entries().is_sealed(start..at + 1) {
        return None;
    }
    let mut replacement = Vec::new();
    for position in start..at {
        replacement.push(match method.code.instructions[position] {
            Instruction::Jump {
                opcode: op::GOTO, ..
            }
            | Instruction::Switch(_) => return None,
            Instruction::Jump { opcode, target } if target == at + 1 => {
                Step::jump(opcode, other_way)
            }
            Instruction::Jump { opcode, target } if target == short_cut => {
                Step::jump(opcode, at + 1)
            }
            Instruction::Jump { .. } => return None,
            ref other => other.falls_through().then(|| other.clone().into())?,
        });
    }
    replacement.push(Step::jump(op::negated(opcode)?, other_way));
    let (from, to) = if is_or { ("||", "&&") } else { ("&&", "||") };
    Some(DescribedEdit {
        edit: Edit {
            range: start..at + 1,
            replacement,
            probe: Probe::Always,
        },
        description: format!("replaced {from} with {to}"),
    })
}
