//! Sends the cases of a `switch` to other branches.

use super::definition::pit_name;
use super::{DescribedEdit, Mutator, Rewrite, mutator};
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Instruction, Label, Switch};
use crate::mutation::mutant::{Edit, Probe};

mutator!(EXPERIMENTAL_SWITCH = "experimental.SwitchMutator", "case 1: a(); default: b();" => "case 1: b(); default: a();",
    exchange_default);

macro_rules! one_for_each_position {
    ($($position:literal)*) => {
        [$(Mutator {
            id: concat!("REMOVE_SWITCH_", $position),
            report_name: concat!(pit_name!("experimental.RemoveSwitchMutator_"), $position),
            example: ("case 1: a(); default: b();", "default: b();"),
            rewrite: Rewrite::FromEdit,
            mutate: |method, at| remove_case(method, at, $position),
        }),*]
    };
}

/// PIT has a mutator for each position in the table.
pub static REMOVE_SWITCH: [Mutator; 100] = one_for_each_position!(
    0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32
    33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62
    63 64 65 66 67 68 69 70 71 72 73 74 75 76 77 78 79 80 81 82 83 84 85 86 87 88 89 90 91 92
    93 94 95 96 97 98 99
);

fn switch_at<'a>(method: &'a Method, at: Label) -> Option<&'a Switch> {
    match &method.code.instructions[at] {
        Instruction::Switch(switch) => Some(switch),
        _ => None,
    }
}

fn exchange_default(method: &Method, at: Label) -> Option<DescribedEdit> {
    let mut switch = Instruction::Switch(Box::new(switch_at(method, at)?.clone()));
    let default = switch.targets().next()?;
    let first_case = switch.targets().find(|&target| target != default)?;
    for target in switch.targets_mut() {
        *target = if *target == default {
            first_case
        } else {
            default
        };
    }
    Some(DescribedEdit {
        edit: Edit::at(at, vec![switch.into()], Probe::Always),
        description: "Changed switch default to be first case".into(),
    })
}

fn remove_case(method: &Method, at: Label, position: usize) -> Option<DescribedEdit> {
    let original = switch_at(method, at)?;
    let &(key, _) = (original.cases.get(position)).filter(|case| case.1 != original.default)?;
    let mut switch = Box::new(original.clone());
    switch.cases[position].1 = switch.default;
    Some(DescribedEdit {
        edit: Edit::at(
            at,
            vec![Instruction::Switch(switch).into()],
            Probe::Equals(key),
        ),
        description: format!("RemoveSwitch {position} (case value {key})"),
    })
}
