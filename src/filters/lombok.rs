//! The null test that Lombok generates for a `@NonNull` parameter.

use std::ops::Range;

use super::cursor::{Cursor, find_all, require};
use super::{Filter, Rule};
use crate::classfile::{Label, op};

pub(super) static FILTER: Filter = Filter {
    name: "lombok",
    reason: "Lombok generated this null test",
    rule: Rule::Code(|method| find_all(method, null_test).collect()),
};

fn null_test(code: &mut Cursor) -> Option<Range<Label>> {
    let start = code.position;
    code.local(op::ALOAD)?;
    code.jump(op::IFNONNULL)?;
    code.op(op::NEW)?;
    code.op(op::DUP)?;
    require(code.string()?.ends_with("is marked non-null but is null"))?;
    code.call("<init>")?;
    code.op(op::ATHROW)?;
    Some(start..code.position)
}
