//! Reverses or removes the increment of a local variable. That of a field is an addition, left to `MATH`.

use super::{DescribedEdit, mutator, steps};
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Instruction, Kind, Label, op};
use crate::mutation::mutant::{Edit, Probe, Step};

mutator!(INCREMENTS = "IncrementsMutator", "i++" => "i--" as Reversed, reverse);
mutator!(REMOVE_INCREMENTS = "experimental.RemoveIncrementsMutator", "i++;" => ";" as Unchanged, remove);

fn remove(method: &Method, at: Label) -> Option<DescribedEdit> {
    let Instruction::Increment { slot, by } = method.code.instructions[at] else {
        return None;
    };
    Some(DescribedEdit {
        edit: Edit::at(at, steps::nothing(), probe(slot, by, op::POP)),
        description: format!("Removed increment {by}"),
    })
}

/// `instead` takes the variable and the increment.
fn probe(slot: u16, by: i16, instead: u8) -> Probe {
    if by == 0 {
        return Probe::Never;
    }
    let with = |opcode| {
        let by = Instruction::int(by).into();
        vec![steps::local(op::ILOAD, slot), by, Step::simple(opcode)]
    };
    Probe::results(&[], Kind::Int, with(op::IADD), with(instead))
}

fn reverse(method: &Method, at: Label) -> Option<DescribedEdit> {
    let Instruction::Increment { slot, by } = method.code.instructions[at] else {
        return None;
    };
    let add = |by| Step::from(Instruction::Increment { slot, by });
    let replacement = match by.checked_neg() {
        Some(reversed) => vec![add(reversed)],
        // 32768 does not fit one instruction.
        None => vec![add(i16::MAX), add(1)],
    };
    Some(DescribedEdit {
        edit: Edit::at(at, replacement, probe(slot, by, op::ISUB)),
        description: format!("Changed increment from {by} to {}", -i32::from(by)),
    })
}
