//! A call that is removed, bypassed or redirected.

use super::values::default_value;
use super::{RewriteContext, noted};
use crate::bytecode::classfile::descriptor;
use crate::mutation::mutant::Step;
use crate::mutation::mutators::Rewrite;
use crate::mutation::source::SourceChange;
use crate::mutation::source::fitting::syntax::{PRIMARY, children, field};

impl RewriteContext<'_, '_> {
    pub(super) fn call(&self) -> Option<SourceChange> {
        let node = self.site.node;
        let callee = self.method.callee(self.at)?;
        if !self.is_in_java() {
            let removed = self
                .remove(node)
                .filter(|_| self.rewrite == Rewrite::Removed)?;
            let removed = self.kept_a_function(removed);
            let is_bare = !self
                .source(node)
                .trim_end_matches("()")
                .contains(['(', '=', '{', ' ']);
            return Some(match is_bare {
                true => removed,
                false => noted(
                    removed,
                    "The receiver and the arguments are still evaluated.",
                ),
            });
        }
        let returned = descriptor::return_type(callee.descriptor);
        let parameters: Vec<_> = descriptor::parameters(callee.descriptor).collect();
        let arguments = children(field(node, "arguments")?);
        // With varargs or an accessor, the instruction's operands are not the source's.
        let are_as_written = !callee.name.contains('$')
            && parameters.len() == arguments.len()
            && parameters.last().is_none_or(|last| !last.starts_with('['));
        let change = match self.rewrite {
            Rewrite::Removed => self.remove(node)?,
            Rewrite::DefaultValue if self.is_statement(node) => self.remove(node)?,
            Rewrite::DefaultValue => {
                let value = default_value(returned, self.syntax.language);
                let mut change = self.replace_expression(node, value, PRIMARY);
                change.is_java = value != "null" || self.syntax.rank_needed(node) < PRIMARY;
                change
            }
            Rewrite::Asserted => {
                self.replace(field(node, "name")?.start_byte()..node.end_byte(), "get()")
            }
            Rewrite::Receiver => {
                let mut change = self.replace_with_part(node, field(node, "object")?);
                change.is_java = !self.is_statement(node);
                change
            }
            Rewrite::Argument if are_as_written => {
                let kept = parameters
                    .iter()
                    .rposition(|&parameter| parameter == returned)?;
                let mut change = self.replace_with_part(node, arguments[kept]);
                change.is_java = !self.is_statement(node);
                change
            }
            _ => return self.redirected(callee.descriptor),
        };
        let has_receiver = field(node, "object")
            .is_some_and(|object| !matches!(object.kind(), "identifier" | "this" | "super"));
        Some(match (has_receiver, !arguments.is_empty()) {
            (true, true) => noted(
                change,
                "The receiver and the arguments are still evaluated.",
            ),
            (true, false) => noted(change, "The receiver is still evaluated."),
            (false, true) => noted(change, "The arguments are still evaluated."),
            (false, false) => change,
        })
    }

    fn redirected(&self, descriptor: &str) -> Option<SourceChange> {
        match &self.edit.replacement[..] {
            [Step::Invoke { member, .. }]
                if member.descriptor == descriptor && self.edit.range.len() == 1 =>
            {
                let is_sibling = self.method.callee(self.at)?.owner == member.owner;
                let name = field(self.site.node, "name").filter(|_| is_sibling)?;
                Some(self.replace(name.byte_range(), &member.name))
            }
            _ => None,
        }
    }
}
