//! The checks behind non-null parameters, `!!`, `as`, values from Java and `lateinit`.
//! The tests of `?.` and `?:` are the user's decisions, and are mutated.

use std::ops::Range;

use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Label, op};
use crate::mutation::filters::cursor::{Cursor, find_all, require};
use crate::mutation::filters::{Filter, Rule};

pub static FILTER: Filter = Filter {
    name: "kotlin-null-check",
    reason: "kotlinc generated this null check",
    rule: Rule::Kotlin(find),
};

fn find(method: &Method) -> Vec<Range<Label>> {
    let checks = find_all(method, check).chain(find_all(method, failed_cast));
    checks.chain(find_all(method, lateinit)).collect()
}

/// A call to one of the intrinsics whose name starts with `prefix`, with its message.
fn intrinsic(code: &mut Cursor, prefix: &str) -> Option<()> {
    if prefix.starts_with("reified") {
        code.int()?;
    }
    code.attempt(Cursor::string);
    let callee = code.any_call()?;
    require(callee.owner == "kotlin/jvm/internal/Intrinsics" && callee.name.starts_with(prefix))
}

pub(super) fn check(code: &mut Cursor) -> Option<Range<Label>> {
    let start = code.position;
    let prefixes = [
        "check",
        "throw",
        "reifiedOperationMarker",
        "needClassReification",
    ];
    let mut prefixes = prefixes.into_iter();
    prefixes.find_map(|prefix| code.attempt(|code| intrinsic(code, prefix)))?;
    Some(start..code.position)
}

/// `if (field == null) throwUninitializedPropertyAccessException(name)`, with either branch first.
fn lateinit(code: &mut Cursor) -> Option<Range<Label>> {
    let start = code.position;
    if let Some(failure) = code.attempt(|code| code.jump(op::IFNULL)) {
        require(failure <= start + 3)?;
        code.position = failure;
    } else {
        code.jump(op::IFNONNULL)?;
    }
    code.attempt(|code| code.op(op::POP));
    intrinsic(code, "throw")?;
    code.attempt(|code| code.op(op::ACONST_NULL));
    Some(start..code.position)
}

/// Before Kotlin 1.7, and for some types since: `if (value == null) throw new NullPointerException(..)`.
fn failed_cast(code: &mut Cursor) -> Option<Range<Label>> {
    let start = code.position;
    code.jump(op::IFNONNULL)?;
    code.attempt(|code| code.op(op::POP));
    code.op(op::NEW)?;
    code.op(op::DUP)?;
    require(
        code.string()?
            .starts_with("null cannot be cast to non-null type"),
    )?;
    code.call("<init>")?;
    code.op(op::ATHROW)?;
    Some(start..code.position)
}
