//! A whole method, and the ways out of it.

use tree_sitter::Node;

use super::{Markers, Use, Walk};
use crate::mutation::source::Language;
use crate::mutation::source::fitting::loose::form::{Body, Form, Origin};
use crate::mutation::source::fitting::pattern::{Build, Role, Shape};
use crate::mutation::source::fitting::syntax::{bare, lines};

impl<'t: 'a, 'a> Walk<'t, 'a> {
    pub fn bodies(&mut self, candidates: &[Body<'t>], origin: Origin) {
        let part = |this: &mut Self, body: &Body<'t>| {
            this.builder.lines = lines(body.declaration);
            match this.syntax.form(body.code) {
                Form::Lambda(code) if origin == Origin::InlinedLambdas => {
                    this.block(&code, Use::Value)
                }
                _ => this.walk(body.code, Use::Value),
            }
        };
        let is_scala = self.syntax.language == Language::Scala;
        match origin {
            Origin::InlinedLambdas => self.inlined(candidates, part),
            Origin::Initialisers | Origin::LazyValue | Origin::DefaultValues
                if !(is_scala && origin == Origin::DefaultValues) =>
            {
                let mut parts = candidates.to_vec();
                // The initialisers run between the two halves of Kotlin's secondary constructor.
                parts.sort_by_key(|body| match body.declaration.kind() {
                    "secondary_constructor" if body.code.kind() == "statements" => 1,
                    "secondary_constructor" => -1,
                    _ => 0,
                });
                parts
                    .iter()
                    .for_each(|body| self.optional(|this| part(this, body)));
            }
            _ => self.one_of(candidates, |this, body| {
                this.builder.lines = lines(body.declaration);
                this.function(body.code);
            }),
        }
    }

    /// Any number of copies, in any order.
    pub(super) fn inlined<T>(&mut self, lambdas: &[T], walk: impl FnMut(&mut Self, &T)) {
        if self.markers != Markers::NoneInlined {
            self.repeated(|this| {
                if this.markers == Markers::Present {
                    this.expect_unplaced(Shape::InlinedLambda);
                }
                this.one_of(lambdas, walk);
            });
        }
    }

    fn function(&mut self, code: Node<'t>) {
        let statements = match self.syntax.form(bare(code)) {
            Form::Lambda(statements) => statements,
            _ => vec![code],
        };
        let result = statements.last().map(|&last| self.result_of(last));
        // Only an expression, a lambda or a block of Scala's has a value without `return`.
        let is_block = code.kind() == "function_body" && self.syntax.text(code).starts_with('{');
        match result.filter(|_| !is_block) {
            Some(result) => self.returned(result, |this, how| this.block(&statements, how)),
            None => self.block(&statements, Use::Value),
        }
    }

    /// The expression that gives a block its value.
    pub(super) fn result_of(&self, mut node: Node<'t>) -> Node<'t> {
        while let Form::Block(statements) = self.syntax.form(node)
            && let Some(&last) = statements.last()
        {
            node = last;
        }
        node
    }

    /// Scala's newer compilers return from each branch.
    pub(super) fn returned(&mut self, result: Node<'t>, walk: impl Fn(&mut Self, Use)) {
        let form = self.syntax.form(result);
        let has_branches = match &form {
            Form::Choice { cases, .. } => cases.len() > 1,
            form => matches!(form, Form::If { .. } | Form::Try { .. }),
        };
        let ways: &[_] = match self.syntax.language {
            Language::Scala if has_branches => &[Use::Value, Use::Returned],
            Language::Scala => &[Use::Returned],
            _ => &[Use::Value],
        };
        self.one_of(ways, |this, &how| {
            walk(this, how);
            if how == Use::Value && !matches!(form, Form::Return { .. }) {
                this.leave(Some(result));
            }
        });
    }

    /// A return runs a copy of each `finally` block that it leaves.
    pub(super) fn leave(&mut self, result: Option<Node<'t>>) {
        let all = self.builder.finally_blocks.clone();
        while let Some(block) = self.builder.finally_blocks.pop() {
            self.optional(|this| this.statement(block, Use::Value));
        }
        self.builder.finally_blocks = all;
        if let Some(result) = result {
            // It may be on the line of a declaration or of a closing brace.
            self.on_lines(0..=u32::MAX, |this| {
                this.expect(Shape::Return, result, Role::Returned)
            });
        }
    }
}
