//! Removes a unary minus.

use super::{Change, Mutator, pit_name};
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Label, op};
use crate::mutation::mutant::{Edit, Probe, Step};

pub static INVERT_NEGS: Mutator = Mutator {
    id: "INVERT_NEGS",
    report_name: pit_name!("InvertNegsMutator"),
    example: ("-a", "a"),
    mutate,
};

fn mutate(method: &Method, at: Label) -> Option<Change> {
    let opcode = method.opcode(at);
    matches!(opcode, op::INEG..=op::DNEG).then(|| Change {
        edit: Edit::at(at, vec![Step::simple(op::NOP)], Probe::Negation(opcode)),
        description: "removed negation".into(),
    })
}
