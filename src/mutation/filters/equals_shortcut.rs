//! Skipping `if (this == other) return true;` in `equals`, which is there only to save time.

use super::cursor::{Cursor, require};
use super::{Filter, Rule};
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Instruction, op};
use crate::mutation::mutant::{Edit, Step};

pub(super) static FILTER: Filter = Filter {
    name: "equals-shortcut",
    reason: "the test for the same object only saves time",
    rule: Rule::Mutant(|_, method, _, edit| skips_shortcut(method, edit).is_some()),
};

fn skips_shortcut(method: &Method, edit: &Edit) -> Option<()> {
    require((method.name, method.descriptor) == ("equals", "(Ljava/lang/Object;)Z"))?;
    let mut code = Cursor::new(method, edit.range.end.checked_sub(3)?);
    let operands = [code.local(op::ALOAD)?, code.local(op::ALOAD)?];
    require(matches!(operands, [0, 1] | [1, 0]))?;
    let if_different = match *code.any()? {
        Instruction::Jump {
            opcode: op::IF_ACMPNE,
            target,
        } => target,
        Instruction::Jump {
            opcode: op::IF_ACMPEQ,
            ..
        } => code.position,
        _ => return None,
    };
    let mut goes_to = edit.range.end;
    for step in &edit.replacement {
        match *step {
            Step::Instruction(Instruction::Simple(op::NOP | op::POP | op::POP2)) => {}
            Step::Instruction(Instruction::Jump {
                opcode: op::GOTO,
                target,
            }) => goes_to = target,
            _ => return None,
        }
    }
    // In `return this == other` it is no shortcut, but all there is.
    require(goes_to == if_different && Cursor::new(method, goes_to).op(op::ICONST_0).is_none())
}
