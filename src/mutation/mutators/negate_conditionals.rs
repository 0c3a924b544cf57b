//! Makes a conditional jump decide the other way.

use super::{DescribedEdit, Mutator, pit_name};
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Instruction, Label, op};
use crate::mutation::mutant::{Edit, Probe, Step};

pub static NEGATE_CONDITIONALS: Mutator = Mutator {
    id: "NEGATE_CONDITIONALS",
    report_name: pit_name!("NegateConditionalsMutator"),
    example: ("a == b", "a != b"),
    mutate,
};

fn mutate(method: &Method, at: Label) -> Option<DescribedEdit> {
    let Instruction::Jump { opcode, target } = method.code.instructions[at] else {
        return None;
    };
    let (original, mutated) = (opcode, op::negated(opcode)?);
    let probe = Probe::Comparison { original, mutated };
    Some(DescribedEdit {
        edit: Edit::at(at, vec![Step::jump(mutated, target)], probe),
        description: "negated conditional".into(),
    })
}
