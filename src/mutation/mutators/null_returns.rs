//! Makes a method return null, where no other return mutator has a milder value for its type.

use super::boolean_returns::BOOLEAN;
use super::empty_returns::empty_value;
use super::returns::{Value, replace, returned_type};
use super::{DescribedEdit, mutator};
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Label, op};
use crate::mutation::mutant::Step;

mutator!(NULL_RETURNS = "returns.NullReturnValsMutator", "return point;" => "return null;" as Returns(Literal("null")),
    mutate);

fn mutate(method: &Method, at: Label) -> Option<DescribedEdit> {
    let declared = &*returned_type(method, at)?;
    if method.opcode(at) != op::ARETURN || declared == BOOLEAN || empty_value(declared).is_some() {
        return None;
    }
    let null = Value::Constant(vec![Step::simple(op::ACONST_NULL)]);
    replace(method, at, null, "return value with null")
}
