//! Calls to the inline functions of Kotlin's library, such as `filter`. What kotlinc makes of one
//! is not the user's code, but the choice of the function is.

use std::ops::Range;

use super::scopes::{FUNCTION, Scope};
use super::{Scopes, SourceMap, is_inline_function};
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Label, access, op};

pub struct LibraryCall<'a> {
    pub name: &'a str,
    /// `None` for a function that leaves no mark, such as `takeIf`.
    pub code: Option<Range<Label>>,
}

impl<'a> LibraryCall<'a> {
    /// The call in the method's own source from which the instruction comes.
    pub fn at(method: &Method<'a>, at: Label) -> Option<Self> {
        let scopes = scopes_unless_copied(method)?;
        let around = || scopes.iter().filter(|scope| scope.range.contains(&at));
        let lambdas = around().filter(|scope| scope.is_callers_lambda());
        let own_start = lambdas.map(|scope| scope.range.start).max().unwrap_or(0);
        let inlined = around().filter(|it| it.range.start >= own_start && !it.is_callers_lambda());
        let call = inlined.min_by_key(|scope| scope.range.start)?;
        let origin = SourceMap::of(method.class)?.origin(method.lines[call.range.start])?;
        let is_whole = |scope: &Scope| scope.marker != call.marker || scope.is_first_part;
        (origin.class.starts_with("kotlin/") && scopes.iter().all(is_whole)).then_some(Self {
            name: call.marker.strip_prefix(FUNCTION)?,
            code: Some(call.range.clone()),
        })
    }

    /// The call whose lambda gives what the jump here tests.
    pub fn testing_at(method: &Method<'a>, at: Label) -> Option<Self> {
        matches!(method.opcode(at), op::IFEQ | op::IFNE).then_some(())?;
        let scopes = scopes_unless_copied(method)?;
        let lambda = scopes.iter().find(|scope| {
            let is_next = (scope.range.end..at).all(|between| method.opcode(between) == op::NOP);
            scope.is_callers_lambda() && scope.range.end <= at && is_next
        })?;
        let name = lambda.marker.split('-').nth(1)?;
        let unmarked = || Some(Self { name, code: None }).filter(|_| name.starts_with("take"));
        Self::at(method, at)
            .filter(|it| it.name == name)
            .or_else(unmarked)
    }
}

/// A copy of the method would have the library's lines too, and so could not be told from another
/// call. The anonymous classes of an inline function are public.
fn scopes_unless_copied<'a>(method: &Method<'a>) -> Option<Scopes<'a>> {
    let scopes = Scopes::of(method);
    scopes.iter().next()?;
    let class = method.class;
    let may_be_copied = class.access & access::PUBLIC != 0 && class.enclosing_class().is_some();
    (!may_be_copied && !is_inline_function(method)).then_some(scopes)
}
