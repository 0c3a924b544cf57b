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
        copied.map(only).chain(without_own_lines(method)).collect()
    };
    context.methods.iter().map(in_method).collect()
}

/// Inlined code that is on its caller's lines.
pub fn without_own_lines(method: &Method) -> Vec<Range<Label>> {
    let mut found = Vec::from_iter(find_all(method, null_or_empty));
    // There it is the second test that is the caller's.
    let is_callers = |test: &Range<Label>| found.iter().any(|it| it.contains(&test.start));
    let second_tests = Vec::from_iter(find_all(method, second_test).filter(|it| !is_callers(it)));
    found.extend(second_tests);
    found.extend(find_all(method, helper_call).chain(find_all(method, marker)));
    found.extend(Scopes::of(method).markers());
    found
}

/// `isNullOrEmpty` and `isNullOrBlank`, up to the boolean that they give.
fn null_or_empty(code: &mut Cursor) -> Option<Range<Label>> {
    let (method, start) = (code.method, code.position);
    let value = code.local(op::ALOAD)?;
    let when_null = code.jump(op::IFNULL)?;
    code.slot(op::ALOAD, value)?;
    require(["isEmpty", "isBlank", "length"].contains(&code.any_call()?.name))?;
    op::negated(code.any()?.opcode())?;
    require(code.position == when_null && method.variable(value, start).is_none())?;
    code.op(op::ICONST_1)?;
    Some(start..code.jump(op::GOTO)?)
}

fn marker(code: &mut Cursor) -> Option<Range<Label>> {
    let start = code.position;
    code.attempt(Cursor::int);
    require(code.any_call()?.owner == "kotlin/jvm/internal/InlineMarker")?;
    Some(start..code.position)
}

/// `require`, `check`, `takeIf` and their like have no lines of their own. They test again the
/// boolean that the caller's condition has just computed.
fn second_test(code: &mut Cursor) -> Option<Range<Label>> {
    let (method, first_test) = (code.method, code.position);
    op::negated(code.any()?.opcode())?;
    code.op(op::ICONST_1)?;
    let test = code.jump(op::GOTO)?;
    code.op(op::ICONST_0)?;
    require(code.position == test)?;
    // An inlined lambda ends in one.
    while code.attempt(|code| code.op(op::NOP)).is_some() {}
    let test = code.position;
    require(matches!(code.any()?.opcode(), op::IFEQ | op::IFNE))?;
    let is_on_one_line = method.lines[first_test] == method.lines[test];
    require(is_on_one_line || Scopes::of(method).are_level(first_test, test))?;
    Some(first_test + 1..code.position)
}

/// Nor have `use` and `getOrThrow`.
fn helper_call(code: &mut Cursor) -> Option<Range<Label>> {
    let (start, callee) = (code.position, code.any_call()?);
    require(
        callee.owner.starts_with("kotlin/")
            && ["closeFinally", "throwOnFailure"].contains(&callee.name),
    )?;
    Some(start..code.position)
}
