//! Moves the boundary of a comparison: `<` and `<=` change places, as do `>` and `>=`.

use super::{DescribedEdit, mutator};
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Instruction, Label, op};
use crate::mutation::mutant::{Edit, Probe, Step};

mutator!(CONDITIONALS_BOUNDARY = "ConditionalsBoundaryMutator", "a < b" => "a <= b", mutate);

fn mutate(method: &Method, at: Label) -> Option<DescribedEdit> {
    let Instruction::Jump {
        opcode: original,
        target,
    } = method.code.instructions[at]
    else {
        return None;
    };
    let mutated = match original {
        op::IFLT => op::IFLE,
        op::IFLE => op::IFLT,
        op::IFGT => op::IFGE,
        op::IFGE => op::IFGT,
        op::IF_ICMPLT => op::IF_ICMPLE,
        op::IF_ICMPLE => op::IF_ICMPLT,
        op::IF_ICMPGT => op::IF_ICMPGE,
        op::IF_ICMPGE => op::IF_ICMPGT,
        _ => return None,
    };
    let probe = Probe::Comparison { original, mutated };
    Some(DescribedEdit {
        edit: Edit::at(at, vec![Step::jump(mutated, target)], probe),
        description: "changed conditional boundary".into(),
    })
}
