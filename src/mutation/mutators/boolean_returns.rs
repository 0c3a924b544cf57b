//! Makes a `boolean` or `Boolean` method return true, or false.

use super::returns::{Value, boxed, replace, returned_type};
use super::{DescribedEdit, mutator};
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Label, op};
use crate::mutation::mutant::Step;

mutator!(TRUE_RETURNS = "returns.BooleanTrueReturnValsMutator", "return a > b;" => "return true;" as Returns(Literal("true")),
    |method, at| mutate(method, at, op::ICONST_1, "True"));

mutator!(FALSE_RETURNS = "returns.BooleanFalseReturnValsMutator", "return a > b;" => "return false;" as Returns(Literal("false")),
    |method, at| mutate(method, at, op::ICONST_0, "False"));

pub(super) const BOOLEAN: &str = "Ljava/lang/Boolean;";

fn mutate(method: &Method, at: Label, constant: u8, word: &str) -> Option<DescribedEdit> {
    let (steps, what) = match &*returned_type(method, at)? {
        "Z" => (
            vec![Step::simple(constant)],
            format!("boolean return with {}", word.to_lowercase()),
        ),
        BOOLEAN => (
            boxed(constant, 'Z', "Boolean"),
            format!("Boolean return with {word}"),
        ),
        _ => return None,
    };
    replace(method, at, Value::Constant(steps), &what)
}
