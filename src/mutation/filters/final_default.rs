//! Dropping the store of null, 0 or false to a final field, which holds that already.

use super::cursor::{Cursor, require};
use super::{Filter, Rule};
use crate::bytecode::analysis::Method;
use crate::bytecode::analysis::pit_blocks::joins;
use crate::bytecode::classfile::{Instruction, access, op};
use crate::mutation::mutant::{Edit, Step};

pub(super) static FILTER: Filter = Filter {
    name: "final-default",
    reason: "the final field holds this value without the assignment",
    rule: Rule::Mutant(|_, method, _, edit| drops_store(method, edit).is_some()),
};

fn drops_store(method: &Method, edit: &Edit) -> Option<()> {
    let does_nothing = |step: &Step| {
        matches!(
            step,
            Step::Instruction(Instruction::Simple(op::NOP | op::POP | op::POP2))
        )
    };
    require(edit.range.len() <= 3 && edit.replacement.iter().all(does_nothing))?;
    let store = edit.range.end - 1;
    let mut code = Cursor::new(method, store.checked_sub(1)?);
    code.default_value()?;
    let stored = code.attempt(|code| code.field(op::PUTFIELD));
    let stored = stored.or_else(|| code.field(op::PUTSTATIC))?;
    require(method.own_field(stored)?.is(access::FINAL))?;
    // In `x = c ? y : null` the constant is only one of the values.
    require(!joins(&method.code).any(|join| join == store))
}
