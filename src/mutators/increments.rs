//! Reverses the increment of a local variable. That of a field is an addition, left to `MATH`.

use super::{Change, Mutator, pit_name};
use crate::analysis::Method;
use crate::classfile::{Instruction, Label};
use crate::mutant::{Edit, Probe, Step};

pub static INCREMENTS: Mutator = Mutator {
    id: "INCREMENTS",
    report_name: pit_name!("IncrementsMutator"),
    mutate,
};

fn mutate(method: &Method, at: Label) -> Option<Change> {
    let Instruction::Increment { slot, by } = method.code.instructions[at] else {
        return None;
    };
    let add = |by| Step::from(Instruction::Increment { slot, by });
    let replacement = match by.checked_neg() {
        Some(reversed) => vec![add(reversed)],
        // 32768 does not fit one instruction.
        None => vec![add(i16::MAX), add(1)],
    };
    let probe = if by == 0 { Probe::Never } else { Probe::Always };
    Some(Change {
        edit: Edit::at(at, replacement, probe),
        description: format!("Changed increment from {by} to {}", -i32::from(by)),
    })
}
