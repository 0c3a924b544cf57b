//! Makes a `boolean` or `Boolean` method return true, or false.

use super::returns::{Value, boxed, replace, returned_type};
use super::{DescribedEdit, Mutator, pit_name};
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Label, op};
use crate::mutation::mutant::Step;

pub static TRUE_RETURNS: Mutator = Mutator {
    id: "TRUE_RETURNS",
    report_name: pit_name!("returns.BooleanTrueReturnValsMutator"),
    example: ("return a > b;", "return true;"),
    mutate: |method, at| mutate(method, at, op::ICONST_1, "True"),
};

pub static FALSE_RETURNS: Mutator = Mutator {
    id: "FALSE_RETURNS",
    report_name: pit_name!("returns.BooleanFalseReturnValsMutator"),
    example: ("return a > b;", "return false;"),
    mutate: |method, at| mutate(method, at, op::ICONST_0, "False"),
};

pub(super) const BOOLEAN: &str = "Ljava/lang/Boolean;";

fn mutate(method: &Method, at: Label, constant: u8, word: &str) -> Option<DescribedEdit> {
    let (steps, what) = match returned_type(method, at)? {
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
