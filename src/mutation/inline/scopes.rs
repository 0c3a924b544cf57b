//! The extent of each inlined body. kotlinc marks it with a variable that is never read:
//! `$i$f$name` for a function, and `$i$a$-callee-Class$caller$1` for a lambda passed to one.

use std::ops::Range;

use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Instruction, Label, op};

pub(super) const FUNCTION: &str = "$i$f$";
const LAMBDA: &str = "$i$a$";

pub struct Scopes<'a>(Vec<Scope<'a>>);

pub(super) struct Scope<'a> {
    pub marker: &'a str,
    pub range: Range<Label>,
    /// False for the part that follows a suspension, which breaks a variable's range in two.
    pub is_first_part: bool,
}

impl<'a> Scopes<'a> {
    pub fn of(method: &Method<'a>) -> Self {
        let scopes = method.code.variables.iter().filter_map(|variable| {
            let marker = method.class.pool.utf8(variable.name)?;
            let store = Instruction::Local {
                opcode: op::ISTORE,
                slot: variable.slot,
            };
            let before = variable.range.start.checked_sub(1);
            let is_marker = marker.starts_with(FUNCTION) || marker.starts_with(LAMBDA);
            is_marker.then(|| Scope {
                marker,
                range: variable.range.clone(),
                is_first_part: before
                    .is_some_and(|at| at > 0 && method.code.instructions[at] == store),
            })
        });
        Self(scopes.collect())
    }

    /// The instructions that set the markers.
    pub fn markers(&self) -> impl Iterator<Item = Range<Label>> {
        let first_parts = self.iter().filter(|scope| scope.is_first_part);
        first_parts.map(|scope| scope.range.start - 2..scope.range.start)
    }

    /// Where each copy of a lambda that is written in this method begins.
    pub fn lambda_starts(&self) -> impl Iterator<Item = Label> {
        let lambdas = self
            .iter()
            .filter(|it| it.is_first_part && it.is_callers_lambda());
        lambdas.map(|scope| scope.range.start)
    }

    /// Whether neither lies in inlined code that the other is outside of.
    pub fn are_level(&self, one: Label, other: Label) -> bool {
        (self.iter()).all(|scope| scope.range.contains(&one) == scope.range.contains(&other))
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Scope<'a>> {
        self.0.iter()
    }

    pub(super) fn innermost(&self, at: Label) -> Option<&Scope<'a>> {
        let around = self.iter().filter(|scope| scope.range.contains(&at));
        around.max_by_key(|scope| scope.range.start)
    }
}

impl Scope<'_> {
    /// A lambda within an inlined function has been inlined twice, which adds `$iv`.
    pub fn is_callers_lambda(&self) -> bool {
        self.marker.starts_with(LAMBDA) && !self.marker.ends_with("$iv")
    }
}

/// An inline function marks its own body too.
pub fn is_inline_function(method: &Method) -> bool {
    own_marker(method).is_some()
}

pub(super) fn own_marker<'a>(method: &Method<'a>) -> Option<&'a str> {
    let names = method.code.variables.iter();
    let mut names = names.filter_map(|variable| method.class.pool.utf8(variable.name));
    let name = method.name.strip_suffix("$default").unwrap_or(method.name);
    names.find(|marker| marker.strip_prefix(FUNCTION) == Some(name))
}
