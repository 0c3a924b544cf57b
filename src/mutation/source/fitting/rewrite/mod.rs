//! Says in the source's language what an edit of instructions does at its site.

mod calls;
mod conditions;
mod kotlin;
mod operators;
mod results;
mod scala;
mod values;

use std::ops::Range;

use tree_sitter::Node;

use super::pattern::{Role, Site};
use super::syntax::{Syntax, ancestors, field, is_binary, operator_token, sides};
use super::tokens::BEGINNING;
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::Label;
use crate::bytecode::classfile::relation::ORDERED;
use crate::mutation::filters::{self, Filter, generated, non_null};
use crate::mutation::mutant::Edit;
use crate::mutation::mutators::{Returned, Rewrite};
use crate::mutation::source::{Language, SourceChange, Text};

pub(super) struct RewriteContext<'a, 't> {
    pub text: &'t Text,
    pub syntax: Syntax<'t>,
    pub method: &'a Method<'a>,
    pub rewrite: Rewrite,
    pub edit: &'a Edit,
    /// The instruction that has the site.
    pub at: Label,
    pub site: Site<'t>,
}

/// The instruction whose site is the edit's.
pub(super) fn anchor(rewrite: Rewrite, edit: &Edit) -> Label {
    match rewrite {
        Rewrite::Body(_) => BEGINNING,
        _ => edit.range.end - 1,
    }
}

impl<'t> RewriteContext<'_, 't> {
    pub fn change(&self) -> Option<SourceChange> {
        match self.site.role {
            _ if self.rewrite == Rewrite::NoDiff => None,
            Role::Condition => self.condition(),
            Role::NullTest => self.null_test(),
            Role::Case => self.case(),
            Role::Bound => self.bound(),
            Role::Operator => self.operator(),
            Role::Call | Role::Store => self.call(),
            Role::Returned => self.returned(),
            // Scala calls a method without parentheses, and Kotlin through a reference to it.
            Role::Variable if self.rewrite == Rewrite::Removed && !self.is_in_java() => self.call(),
            Role::Constant => self.constant(),
            Role::Variable => self.variable(),
            Role::Body => self.body(),
        }
    }

    /// The filter that leaves the edit out, if the site shows that no change to it could make that.
    pub fn filter(&self) -> Option<&'static Filter> {
        let is_forced = self.jumps().is_some_and(|(_, after)| after % ORDERED == 0);
        let is_impossible = match self.site.role {
            _ if self.is_in_java() => false,
            Role::Condition if self.is_in_scalas_assert() => return Some(&filters::scala::FILTER),
            Role::Returned if self.syntax.language == Language::Kotlin => {
                let is_null = self.rewrite == Rewrite::Returns(Returned::Literal("null"));
                return (is_null && self.rules_out_null()).then_some(&non_null::FILTER);
            }
            Role::NullTest | Role::Call | Role::Store => false,
            _ if self.rewrite == Rewrite::Asserted => true,
            Role::Bound => !self.moves_boundary(),
            Role::Condition if self.compares_sides() => false,
            // The source shows no relation that could be another.
            Role::Condition | Role::Case => {
                self.jumps().is_some() && !is_forced && !self.is_negation()
            }
            _ => false,
        };
        is_impossible.then_some(&generated::CODE)
    }

    fn is_in_scalas_assert(&self) -> bool {
        let is_assert =
            |it: Node| field(it, "function").is_some_and(|name| self.source(name) == "assert");
        let mut later = self.at..self.method.code.instructions.len() as Label;
        self.syntax.language == Language::Scala
            && ancestors(self.site.node).any(is_assert)
            && later.any(|at| {
                self.method
                    .callee(at)
                    .is_some_and(|it| filters::scala::is_assert(&it))
            })
    }

    fn is_in_java(&self) -> bool {
        self.syntax.language == Language::Java
    }

    fn source(&self, node: Node) -> &'t str {
        self.syntax.text(node)
    }

    fn operator_of(&self, node: Node) -> &'t str {
        self.syntax.operator(node)
    }

    /// Its text, for a place that needs this rank.
    fn operand(&self, node: Node, rank: u8) -> String {
        within_parentheses_if(self.syntax.rank_of(node) < rank, self.source(node))
    }

    fn operands(&self, nodes: &[Node]) -> Vec<String> {
        let on_one_line = |node: &Node| {
            let lines = self.source(*node).lines().map(str::trim);
            let spaced =
                lines.flat_map(|line| [if line.starts_with('.') { "" } else { " " }, line]);
            String::from_iter(spaced).trim_start().to_owned()
        };
        nodes.iter().map(on_one_line).collect()
    }

    fn replace(&self, span: Range<usize>, replacement: &str) -> SourceChange {
        let source = self.text.as_str();
        let gap = if would_join(&source[..span.start], replacement) {
            " "
        } else {
            ""
        };
        SourceChange {
            start: self.text.position(span.start),
            end: self.text.position(span.end),
            original: source[span].to_owned(),
            replacement: format!("{gap}{replacement}"),
            is_java: true,
            note: None,
            operands: Vec::new(),
        }
    }

    /// Puts in the node's place an expression whose loosest operator has this rank.
    fn replace_expression(&self, node: Node, expression: &str, rank: u8) -> SourceChange {
        let expression = within_parentheses_if(rank < self.syntax.rank_needed(node), expression);
        self.replace(node.byte_range(), &expression)
    }

    fn replace_with_part(&self, node: Node, part: Node) -> SourceChange {
        self.replace_expression(node, self.source(part), self.syntax.rank_of(part))
    }

    /// The expression with another operator, and with the parentheses that keep its operands.
    fn with_operator(&self, node: Node, symbol: &str) -> Option<String> {
        let (source, token) = (self.text.as_str(), operator_token(node)?);
        let (mut before, mut after) = (
            source[node.start_byte()..token.start_byte()].to_owned(),
            source[token.end_byte()..node.end_byte()].to_owned(),
        );
        if is_binary(node) {
            let ((left, right), rank) = (sides(node)?, self.syntax.rank(symbol));
            let left_text = self.operand(left, rank);
            before.replace_range(..left.byte_range().len(), &left_text);
            let right_text = self.operand(right, rank + 1);
            after.replace_range(after.len() - right.byte_range().len().., &right_text);
        }
        let gap = if would_join(symbol, &after) { " " } else { "" };
        Some(format!("{before}{symbol}{gap}{after}"))
    }

    fn replace_operator(&self, node: Node, symbol: &str) -> Option<SourceChange> {
        let rank = if is_binary(node) {
            self.syntax.rank(symbol)
        } else {
            u8::MAX
        };
        Some(self.replace_expression(node, &self.with_operator(node, symbol)?, rank))
    }

    /// Drops an expression whose value is not used.
    fn remove(&self, node: Node) -> Option<SourceChange> {
        let parent = node.parent()?;
        Some(match parent.kind() {
            // Scala's grammar takes `a = b match {}` for a match of the assignment.
            "match_expression" if node.kind() == "assignment_expression" => self.remove(parent)?,
            _ if !self.is_in_java() => {
                let nothing = match (self.syntax.language, parent.kind()) {
                    (Language::Scala, "block" | "indented_block")
                        if node.next_named_sibling().is_some() =>
                    {
                        ""
                    }
                    (Language::Scala, _) => "()",
                    (_, "value_argument") => "{ }",
                    (_, "statements") if node.next_named_sibling().is_some() => "",
                    (_, "statements") if parent.parent()?.kind() == "function_body" => "",
                    _ => "Unit",
                };
                self.replace(node.byte_range(), nothing)
            }
            "expression_statement" => {
                let is_one_of_many = matches!(
                    parent.parent()?.kind(),
                    "block" | "constructor_body" | "switch_block_statement_group"
                );
                self.replace(parent.byte_range(), if is_one_of_many { "" } else { "{}" })
            }
            "lambda_expression" => self.replace(node.byte_range(), "{}"),
            "for_statement" => {
                let neighbours = [node.prev_sibling(), node.next_sibling()];
                SourceChange {
                    is_java: neighbours.iter().flatten().all(|other| other.kind() != ","),
                    ..self.replace(node.byte_range(), "")
                }
            }
            _ => return None,
        })
    }

    /// Whether the expression stands where its value is dropped.
    fn is_statement(&self, node: Node) -> bool {
        node.parent().is_some_and(|parent| match parent.kind() {
            // The arm of a switch expression is one to the grammar.
            "expression_statement" => parent
                .parent()
                .is_some_and(|outer| outer.kind() != "switch_rule"),
            "for_statement" => self.is_in_java() && field(parent, "condition") != Some(node),
            "statements" | "block" | "indented_block" => node.next_named_sibling().is_some(),
            _ => false,
        })
    }
}

fn noted(change: SourceChange, note: &str) -> SourceChange {
    SourceChange {
        note: Some(note.to_owned()),
        ..change
    }
}

fn within_parentheses_if(is_needed: bool, expression: &str) -> String {
    match is_needed {
        true => format!("({expression})"),
        false => expression.to_owned(),
    }
}

/// Whether the end of one text and the start of the other would be read as one token.
fn would_join(before: &str, after: &str) -> bool {
    let is_of_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '$');
    match before.chars().next_back().zip(after.chars().next()) {
        Some(('+', '+') | ('-', '-') | ('/', '/' | '*')) => true,
        Some((last, first)) => is_of_word(last) && is_of_word(first),
        None => false,
    }
}
