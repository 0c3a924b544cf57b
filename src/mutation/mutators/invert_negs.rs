//! Removes a unary minus.

use super::{DescribedEdit, mutator};
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Label, op};
use crate::mutation::mutant::{Edit, Probe, Step};

mutator!(INVERT_NEGS = "InvertNegsMutator", "-a" => "a" as Operand, mutate);

fn mutate(method: &Method, at: Label) -> Option<DescribedEdit> {
    let opcode = method.opcode(at);
    matches!(opcode, op::INEG..=op::DNEG).then(|| DescribedEdit {
        edit: Edit::at(at, vec![Step::simple(op::NOP)], Probe::Negation(opcode)),
        description: "removed negation".into(),
    })
}
