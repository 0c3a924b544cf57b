//! `assert` statements, and the static initialiser's test of whether they are on.

use std::ops::Range;

use super::cursor::{Cursor, find_all, require};
use super::{Filter, Rule};
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Label, op};

pub(super) const FILTER: Filter = Filter {
    name: "assert",
    reason: "part of an assert statement",
    rule: Rule::Code(find),
};

const FLAG: &str = "$assertionsDisabled";

fn find(method: &Method) -> Vec<Range<Label>> {
    find_all(method, statement)
        .chain(find_all(method, flag_set_up))
        .collect()
}

/// `if (!$assertionsDisabled && !condition) throw new AssertionError(message);`
fn statement(code: &mut Cursor) -> Option<Range<Label>> {
    let start = code.position;
    require(code.field(op::GETSTATIC)?.name == FLAG)?;
    // The jump's target is no guide to the end: it may lie beyond an `else`, or at a loop's head.
    code.jump(op::IFNE)?;
    while code.attempt(throw).is_none() {
        code.any()?;
    }
    Some(start..code.position)
}

pub(super) fn throw(code: &mut Cursor) -> Option<()> {
    require(code.call("<init>")?.owner == "java/lang/AssertionError")?;
    code.op(op::ATHROW).map(drop)
}

/// `$assertionsDisabled = !Outer.class.desiredAssertionStatus();`
fn flag_set_up(code: &mut Cursor) -> Option<Range<Label>> {
    let start = code.position;
    code.call("desiredAssertionStatus")?;
    code.jump(op::IFNE)?;
    code.op(op::ICONST_1)?;
    code.jump(op::GOTO)?;
    code.op(op::ICONST_0)?;
    require(code.field(op::PUTSTATIC)?.name == FLAG)?;
    Some(start..code.position)
}
