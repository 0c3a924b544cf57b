//! Makes a conditional jump decide the other way.

use super::{DescribedEdit, mutator};
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Instruction, Label, op};
use crate::mutation::mutant::{Edit, Probe, Step};

mutator!(NEGATE_CONDITIONALS = "NegateConditionalsMutator", "a == b" => "a != b", mutate);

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
