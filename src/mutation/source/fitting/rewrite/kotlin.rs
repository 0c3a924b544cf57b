//! Changes to the tests that Kotlin writes without a comparison: `?.`, `?:`, `when` and ranges.

use super::{RewriteContext, noted};
use crate::bytecode::classfile::op;
use crate::bytecode::classfile::relation::{self, EQUAL, ORDERED};
use crate::mutation::mutant::Step;
use crate::mutation::mutators::Rewrite;
use crate::mutation::source::SourceChange;
use crate::mutation::source::fitting::syntax::{PRIMARY, UNEQUAL, ancestors, children, sides};

impl RewriteContext<'_, '_> {
    /// The relations for which the jump is taken, before the change and after it.
    pub(super) fn jumps(&self) -> Option<(u8, u8)> {
        let [.., Step::Instruction(last)] = &self.edit.replacement[..] else {
            return None;
        };
        let (_, before) = relation::of_jump(self.method.opcode(self.at))?;
        match last.opcode() {
            op::GOTO => Some((before, ORDERED)),
            op::POP | op::POP2 => Some((before, 0)),
            jump => Some((before, relation::of_jump(jump)?.1)),
        }
    }

    pub(super) fn is_negation(&self) -> bool {
        (self.jumps()).is_some_and(|(before, after)| before ^ after == ORDERED)
    }

    pub(super) fn moves_boundary(&self) -> bool {
        (self.jumps()).is_some_and(|(before, after)| {
            before != EQUAL && before ^ after == EQUAL && after != ORDERED
        })
    }

    /// The jump leaves the range, so the range shrinks if it is taken more often.
    pub(super) fn bound(&self) -> Option<SourceChange> {
        let (node, range) = (self.site.node, self.site.node.parent()?);
        let (_, after) = self.jumps().filter(|_| self.moves_boundary())?;
        if matches!(self.method.opcode(self.at - 1), op::FCMPL..=op::DCMPG) {
            return None;
        }
        let is_upper = (sides(range)?.1 == node) != (self.operator_of(range) == "downTo");
        let sign = if (after & EQUAL != 0) == is_upper {
            "-"
        } else {
            "+"
        };
        let rank = self.syntax.rank(sign);
        Some(self.replace_expression(
            node,
            &format!("{} {sign} 1", self.operand(node, rank)),
            rank,
        ))
    }

    /// A value that a `when` holds its subject against.
    pub(super) fn case(&self) -> Option<SourceChange> {
        let node = self.site.node;
        let negated = format!("!in listOf({})", self.source(node));
        let mut change = self.replace(node.byte_range(), &negated);
        let choice = ancestors(node).find(|it| it.kind() == "when_expression")?;
        let is_else = |entry| self.source(entry).starts_with("else");
        // Without an `else`, the cases must name every value.
        change.is_java = node.kind() != "null_literal" && children(choice).into_iter().any(is_else);
        self.is_negation().then_some(change)
    }

    pub(super) fn null_test(&self) -> Option<SourceChange> {
        let node = self.site.node;
        let parts = children(node);
        let (&[tested, other], is_elvis) = (&parts[..], node.kind() == "elvis_expression") else {
            return None;
        };
        let (value, rest) = (self.operand(tested, PRIMARY), self.source(other));
        let is_always_null =
            (self.jumps()).is_some_and(|jumps| jumps == (EQUAL, ORDERED) || jumps == (UNEQUAL, 0));
        let with_earlier_tests = |change| match value.contains("?.") || value.contains("as?") {
            true => only_for_reading(noted(
                change,
                "A null from an earlier `?.` or `as?` still passes.",
            )),
            false => change,
        };
        let mut change = match (self.rewrite, is_elvis) {
            (Rewrite::Asserted, true) => {
                self.replace_expression(node, &format!("{value}!!"), PRIMARY)
            }
            (Rewrite::Asserted, false) => {
                self.replace(other.start_byte()..other.start_byte() + 1, "!!")
            }
            (_, true) if is_always_null => noted(
                self.replace_with_part(node, other),
                "The left side is still evaluated.",
            ),
            // Null now takes the way of a value, and so fails where it is first used.
            _ if self.is_negation() && (!is_elvis || self.is_unboxed_next()) => {
                let text = format!("{value}!!.takeIf {{ false }}");
                let mut change = self.replace(tested.byte_range(), &text);
                let rest = &self.syntax.source[node.end_byte()..];
                // An inlined lambda runs, with null.
                change.is_java = is_elvis || !rest.trim_start_matches(' ').starts_with('{');
                with_earlier_tests(change)
            }
            _ if self.is_negation() => {
                let negated = format!("if ({value} != null) {rest} else null");
                with_earlier_tests(only_for_reading(self.replace_expression(node, &negated, 1)))
            }
            _ if is_always_null => {
                self.replace(tested.byte_range(), &format!("{value}.takeIf {{ false }}"))
            }
            _ => return None,
        };
        change.operands = [self.operands(&[tested]), vec!["null".into()]].concat();
        Some(change)
    }

    /// Whether the value that the jump tests goes on to become a number or a boolean.
    fn is_unboxed_next(&self) -> bool {
        let next = self.method.positions().skip(self.at + 1).take(2);
        let mut callees = next.filter_map(|at| self.method.callee(at));
        self.method.opcode(self.at) == op::IFNULL
            && callees.any(|it| it.owner.starts_with("java/lang/") && it.name.ends_with("Value"))
    }
}

fn only_for_reading(change: SourceChange) -> SourceChange {
    SourceChange {
        is_java: false,
        ..change
    }
}
