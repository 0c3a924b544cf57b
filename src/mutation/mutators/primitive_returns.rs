//! Makes a method that returns a number or a `char` return zero.

use super::returns::{Value, replace, returned_type};
use super::{DescribedEdit, mutator};
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Label, op};
use crate::mutation::mutant::Step;

mutator!(PRIMITIVE_RETURNS = "returns.PrimitiveReturnsMutator", "return size;" => "return 0;" as Returns(Empty),
    mutate);

fn mutate(method: &Method, at: Label) -> Option<DescribedEdit> {
    let (zero, what) = match &*returned_type(method, at)? {
        "B" => (op::ICONST_0, "byte return with 0"),
        "C" => (op::ICONST_0, "char return with 0"),
        "S" => (op::ICONST_0, "short return with 0"),
        "I" => (op::ICONST_0, "int return with 0"),
        "J" => (op::LCONST_0, "long return with 0"),
        "F" => (op::FCONST_0, "float return with 0.0f"),
        "D" => (op::DCONST_0, "double return with 0.0d"),
        _ => return None,
    };
    replace(method, at, Value::Constant(vec![Step::simple(zero)]), what)
}
