//! Removes a unary minus.

use super::{DescribedEdit, Mutator, pit_name};
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Label, op};
use crate::mutation::mutant::{Edit, Probe, Step};

pub static INVERT_NEGS: Mutator = Mutator {
    id: "INVERT_NEGS",
    report_name: pit_name!("InvertNegsMutator"),
    example: ("-a", "a"),
    mutate,
};

fn mutate(method: &Method, at: Label) -> Option<DescribedEdit> {
    let opcode = method.opcode(at);
    matches!(opcode, op::INEG..=op::DNEG).then(|| DescribedEdit {
        edit: Edit::at(at, vec![Step::simple(op::NOP)], Probe::Negation(opcode)),
        description: "removed negation".into(),
    })
}
