//! Scala's functions without an arrow: `_.size`, and a method's name in the place of a function.

use tree_sitter::Node;

use super::{RewriteContext, within_parentheses_if};
use crate::bytecode::classfile::descriptor;
use crate::mutation::source::SourceChange;
use crate::mutation::source::fitting::syntax::children;
use crate::mutation::source::fitting::tokens::is_name_within;

impl RewriteContext<'_, '_> {
    /// Takes a change that puts a value in the site's place. If the site was a function, it stays one.
    pub(super) fn kept_a_function(&self, mut change: SourceChange) -> SourceChange {
        let (node, is_lambda) = (self.site.node, self.method.name.contains("$anonfun$"));
        let arity = match is_lambda {
            true => placeholders(node).max(self.parameters_of_named_method()),
            false => 0,
        };
        if arity == 0 {
            return change;
        }
        let place = node.parent().map_or("", |it| it.kind());
        let is_whole = [
            "arguments",
            "block",
            "parenthesized_expression",
            "infix_expression",
        ]
        .contains(&place);
        change.is_java &= is_whole;
        if is_whole {
            let parameters = within_parentheses_if(arity > 1, &vec!["_"; arity].join(", "));
            let function = format!("{parameters} => {}", change.replacement.trim_start());
            change.replacement = within_parentheses_if(place == "infix_expression", &function);
            change.operands.clear();
        }
        change
    }

    /// Of the method that the site names and gives no arguments.
    fn parameters_of_named_method(&self) -> usize {
        let node = self.site.node;
        let is_name = node.kind().ends_with("identifier") || node.kind() == "field_expression";
        let name = self.syntax.last_name(node).filter(|_| is_name);
        let mut callees = self
            .method
            .positions()
            .filter_map(|at| self.method.callee(at));
        let callee = callees.rfind(|it| name.is_some_and(|name| is_name_within(name, it.name)));
        // A local method, whose name ends in a number, also takes what it captures.
        callee.map_or(0, |callee| {
            let count = descriptor::parameters(callee.descriptor).count();
            match callee.name.ends_with(|it: char| it.is_ascii_digit()) {
                true => count.min(1),
                false => count,
            }
        })
    }
}

/// Those that make this very expression a function. One within an argument makes the argument one.
fn placeholders(node: Node) -> usize {
    let mut pending = vec![node];
    let mut count = 0;
    while let Some(node) = pending.pop() {
        let parts = children(node).into_iter();
        match node.kind() {
            "wildcard" => count += 1,
            "arguments" | "parenthesized_expression" => {
                pending.extend(parts.filter(|it| it.kind() == "wildcard"))
            }
            "match_expression" => pending.extend(parts.take(1)),
            "call_expression" | "field_expression" | "infix_expression" | "prefix_expression" => {
                pending.extend(parts)
            }
            _ => {}
        }
    }
    count
}
