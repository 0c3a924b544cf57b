//! `x * -1`, which `MATH` would turn into the equal `x / -1`.

use super::{Filter, Rule, Subject};
use crate::analysis::Method;
use crate::analysis::pit_blocks::joins;
use crate::classfile::{Constant, Label, op};
use crate::mutators::{MATH, Mutator};

pub(super) static FILTER: Filter = Filter {
    name: "minus-one",
    reason: "dividing by -1 is the same as multiplying by it",
    rule: Rule::Mutant(is_equivalent),
};

fn is_equivalent(_: &Subject, method: &Method, mutator: &Mutator, at: Label) -> bool {
    *mutator == MATH
        && matches!(method.opcode(at), op::IMUL..=op::DMUL)
        && at.checked_sub(1).is_some_and(|operand| is_minus_one(method, operand))
        // In `x * (c ? 2 : -1)` the constant is only one of the operand's values.
        && !joins(&method.code).any(|join| join == at)
}

fn is_minus_one(method: &Method, at: Label) -> bool {
    method.opcode(at) == op::ICONST_M1
        || matches!(
            method.constant(at),
            Some(Constant::Long(-1) | Constant::Float(-1.0) | Constant::Double(-1.0))
        )
}
