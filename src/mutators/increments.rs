//! Reverses or removes the increment of a local variable. That of a field is an addition, left to `MATH`.

use super::{Change, Mutator, pit_name, steps};
use crate::analysis::Method;
use crate::classfile::{Instruction, Label};
use crate::mutant::{Edit, Probe, Step};

pub static INCREMENTS: Mutator = Mutator {
    id: "INCREMENTS",
    report_name: pit_name!("IncrementsMutator"),
    example: ("i++", "i--"),
    mutate: reverse,
};

pub static REMOVE_INCREMENTS: Mutator = Mutator {
    id: "REMOVE_INCREMENTS",
    report_name: pit_name!("experimental.RemoveIncrementsMutator"),
    example: ("i++;", ";"),
    mutate: remove,
};

fn remove(method: &Method, at: Label) -> Option<Change> {
    let Instruction::Increment { by, .. } = method.code.instructions[at] else {
        return None;
    };
    Some(Change {
        edit: Edit::at(at, steps::nothing(), probe(by)),
        description: format!("Removed increment {by}"),
    })
}

fn probe(by: i16) -> Probe {
    if by == 0 { Probe::Never } else { Probe::Always }
}

fn reverse(method: &Method, at: Label) -> Option<Change> {
    let Instruction::Increment { slot, by } = method.code.instructions[at] else {
        return None;
    };
    let add = |by| Step::from(Instruction::Increment { slot, by });
    let replacement = match by.checked_neg() {
        Some(reversed) => vec![add(reversed)],
        // 32768 does not fit one instruction.
        None => vec![add(i16::MAX), add(1)],
    };
    Some(Change {
        edit: Edit::at(at, replacement, probe(by)),
        description: format!("Changed increment from {by} to {}", -i32::from(by)),
    })
}
