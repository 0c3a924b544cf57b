//! The bodies of inline functions, where kotlinc has copied them into their callers.

use std::ops::Range;

use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Label, op};
use crate::mutation::filters::cursor::{Cursor, find_all, require};
use crate::mutation::filters::{Filter, FilterContext, Rule, only};
use crate::mutation::inline::Scopes;

pub static FILTER: Filter = Filter {
    name: "kotlin-inlined",
    reason: "a copy of an inline function; your own are mutated where they are written",
    rule: Rule::Class(find),
};

/// See [`crate::mutation::inline::Template`].
pub static UNMATCHED: Filter = Filter {
    name: "kotlin-optimised-away",
    reason: "kotlinc left this out of every inlined copy of the function, so no test can reach it",
    rule: Rule::Elsewhere,
};

fn find(context: &FilterContext) -> Vec<Vec<Range<Label>>> {
    let Some(sources) = context.kotlin else {
        return Vec::new();
    };
    let in_method = |method: &Method| {
        let scopes = Scopes::of(method);
        let copied = method
            .positions()
            .filter(|&at| !sources.is_written_here(method, &scopes, at));
        let unmapped = find_all(method, second_test).chain(find_all(method, close));
        copied
            .map(only)
            .chain(unmapped)
            .chain(scopes.markers())
            .collect()
    };
    context.methods.iter().map(in_method).collect()
}

/// `require`, `check`, `takeIf` and their like have no lines of their own. They test again the
/// boolean that the caller's condition has just computed.
fn second_test(code: &mut Cursor) -> Option<Range<Label>> {
    let (method, first_test) = (code.method, code.position);
    op::negated(code.any()?.opcode())?;
    code.op(op::ICONST_1)?;
    let test = code.jump(op::GOTO)?;
    code.op(op::ICONST_0)?;
    require(code.position == test && matches!(code.any()?.opcode(), op::IFEQ | op::IFNE))?;
    require(method.lines[first_test] == method.lines[test])?;
    Some(first_test + 1..code.position)
}

/// Nor has `use`.
fn close(code: &mut Cursor) -> Option<Range<Label>> {
    let start = code.position;
    require(code.call("closeFinally")?.owner.starts_with("kotlin/"))?;
    Some(start..code.position)
}
