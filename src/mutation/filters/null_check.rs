//! The null check on the receiver of `value::method` and `outer.new Inner()`, and on a switch's value.
//! A call that the user wrote as a statement has no `dup` before it.

use std::ops::Range;

use super::cursor::{Cursor, find_all, require};
use super::{Filter, Rule};
use crate::bytecode::classfile::{Label, op};

pub(super) static FILTER: Filter = Filter {
    name: "null-check",
    reason: "the compiler generated this null check",
    rule: Rule::Code(|method| find_all(method, check).collect()),
};

fn check(code: &mut Cursor) -> Option<Range<Label>> {
    let start = code.position;
    code.op(op::DUP)?;
    let callee = code.any_call()?;
    // javac 8 and ecj call `getClass`.
    require(matches!(
        (callee.owner, callee.name),
        ("java/util/Objects", "requireNonNull") | ("java/lang/Object", "getClass")
    ))?;
    code.op(op::POP)?;
    Some(start..code.position)
}
