//! The pattern of Kotlin or Scala, in the order in which it is evaluated.

mod bodies;
mod calls;
mod conditions;

use tree_sitter::Node;

use super::form::Form;
use crate::bytecode::analysis::Method;
use crate::mutation::source::fitting::literals::Value;
use crate::mutation::source::fitting::pattern::{Build, Builder, Role, Shape, Step};
use crate::mutation::source::fitting::syntax::{Syntax, bare, children, lines};
use crate::mutation::source::fitting::tokens::{Token, TokenKind};

/// What becomes of an expression's value.
#[derive(Clone, Copy, PartialEq)]
enum Use {
    Value,
    Tested,
    /// By an instruction of its own in each branch.
    Returned,
}

/// What a method shows of the lambdas that are inlined into it.
#[derive(Clone, Copy, PartialEq)]
enum Markers {
    Present,
    NoneInlined,
    /// With the names of its variables.
    Stripped,
}

pub(super) struct Walk<'t, 'a> {
    syntax: Syntax<'t>,
    builder: Builder<'t, 'a>,
    markers: Markers,
    is_in_inlined_lambda: bool,
}

impl<'t: 'a, 'a> Build<'t, 'a> for Walk<'t, 'a> {
    fn builder(&mut self) -> &mut Builder<'t, 'a> {
        &mut self.builder
    }
}

impl<'t: 'a, 'a> Walk<'t, 'a> {
    pub fn new(syntax: Syntax<'t>, method: &Method, tokens: &[Token<'a>]) -> Self {
        let mut builder = Builder::new(syntax.source, tokens);
        builder.is_loose = true;
        let markers = match tokens
            .iter()
            .any(|it| matches!(it.does, TokenKind::InlinedLambda))
        {
            true => Markers::Present,
            false if method.code.variables.is_empty() => Markers::Stripped,
            false => Markers::NoneInlined,
        };
        Self {
            markers,
            syntax,
            builder,
            is_in_inlined_lambda: false,
        }
    }

    pub fn finish(self) -> Option<Vec<Step<'t>>> {
        self.builder.finish()
    }

    fn block(&mut self, statements: &[Node<'t>], how: Use) {
        for (number, &statement) in (1..).zip(statements) {
            let is_last = number == statements.len();
            self.statement(statement, if is_last { how } else { Use::Value });
        }
    }

    fn statement(&mut self, node: Node<'t>, how: Use) {
        let is_own = node.parent().is_none_or(|parent| {
            matches!(parent.kind(), "statements" | "block" | "indented_block")
        });
        // A part of an expression may be on any line of the statement around it.
        let lines = match is_own && how != Use::Tested {
            true => lines(node),
            false => self.builder.lines.clone(),
        };
        self.on_lines(lines, |this| this.walk(node, how));
    }

    fn values(&mut self, nodes: &[Node<'t>]) {
        for &node in nodes {
            self.walk(node, Use::Value);
        }
    }

    fn walk(&mut self, node: Node<'t>, how: Use) {
        self.descend(|this| {
            this.any_form(node, how);
            Some(())
        });
    }

    fn any_form(&mut self, node: Node<'t>, how: Use) {
        // A test gives its branches' values by jumping, and so has no jump of its own after them.
        let in_branches = if how == Use::Tested { Use::Value } else { how };
        match self.syntax.form(node) {
            Form::Block(statements) => return self.block(&statements, how),
            Form::Unary(operand) if self.syntax.operator(node) == "!" => {
                return self.negation(node, operand, how);
            }
            Form::Binary(left, right) if self.syntax.is_test(node) => {
                self.test(node, left, right, how);
                if how == Use::Returned {
                    self.repeated(|this| this.leave(Some(node)));
                }
                return;
            }
            Form::If {
                condition,
                branches,
            } => {
                self.walk(condition, Use::Tested);
                for branch in branches {
                    self.statement(branch, in_branches);
                }
            }
            Form::Choice { subject, cases } => {
                self.values(subject.as_slice());
                for case in cases {
                    self.case(node, case, in_branches);
                }
            }
            Form::Try { parts, finally } => self.try_blocks(&parts, finally, in_branches),
            Form::Return { value, has_label } => {
                return match value {
                    Some(value) if has_label && self.is_in_inlined_lambda => self.values(&[value]),
                    Some(value) => self.returned(bare(value), |this, how| this.walk(value, how)),
                    None => self.leave(None),
                };
            }
            form => {
                self.leaf(node, form);
                if how == Use::Returned {
                    self.leave(Some(node));
                }
            }
        }
        if how == Use::Tested {
            self.truth(node);
        }
    }

    /// What has no branches of its own that give its value.
    fn leaf(&mut self, node: Node<'t>, form: Form<'t>) {
        match form {
            Form::Name => self.expect(Shape::Named(self.syntax.text(node)), node, Role::Variable),
            Form::Literal => {
                let value = Value::of(node, self.syntax.source);
                self.expect(Shape::Push(value), node, Role::Constant);
            }
            Form::Unary(operand) => {
                self.values(&[operand]);
                self.operator(node, self.syntax.operator(node), true);
            }
            Form::Binary(left, right) => self.binary(node, left, right),
            Form::Member { name, .. } => {
                self.receiver(node);
                self.expect(Shape::Named(self.syntax.text(name)), node, Role::Variable);
            }
            Form::Call { callee, arguments } => self.call(node, callee, &arguments),
            Form::While { condition } => {
                for part in children(node) {
                    match part == condition {
                        true => self.walk(part, Use::Tested),
                        false => self.statement(part, Use::Value),
                    }
                }
            }
            Form::For { over, body } => {
                self.values(&over);
                if let Some((_, end)) = over.first().and_then(|&range| self.bounds(range)) {
                    self.expect(Shape::Bound, end, Role::Bound);
                }
                body.into_iter()
                    .for_each(|it| self.statement(it, Use::Value));
                self.expect(Shape::Named("foreach"), node, Role::Call);
            }
            Form::Parts(parts) => {
                self.values(&parts);
                if matches!(
                    node.kind(),
                    "instance_expression" | "constructor_invocation"
                ) {
                    self.expect(Shape::Construct, node, Role::Call);
                } else if node.kind() == "indexing_expression" {
                    self.expect(Shape::Named("get"), node, Role::Call);
                }
            }
            _ => {}
        }
    }

    fn try_blocks(&mut self, parts: &[Node<'t>], finally: Option<Node<'t>>, how: Use) {
        for &part in parts {
            self.builder.finally_blocks.extend(finally);
            self.statement(part, how);
            if let Some(block) = finally {
                self.builder.finally_blocks.pop();
                self.optional(|this| this.statement(block, Use::Value));
            }
        }
        // The copy for exceptions, and Scala's for the ordinary way out.
        if let Some(block) = finally {
            self.repeated(|this| this.statement(block, Use::Value));
        }
    }
}
