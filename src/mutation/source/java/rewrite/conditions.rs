//! A changed jump, as a change to the condition. The jump is often the condition's opposite.

use tree_sitter::Node;

use super::{RewriteContext, noted, within_parentheses_if};
use crate::bytecode::analysis::values::pushes_number;
use crate::bytecode::classfile::relation::{self, EQUAL, GREATER, LESS, ORDERED};
use crate::bytecode::classfile::{Instruction, op};
use crate::mutation::mutant::Step;
use crate::mutation::mutators::Rewrite;
use crate::mutation::source::SourceChange;
use crate::mutation::source::java::conditions::{COMPARISONS, UNEQUAL, relations_of};
use crate::mutation::source::java::syntax::{
    PRIMARY, UNARY, bare, binds, enclosed, field, operator, rank_of, sides,
};

fn is_equality(relations: u8) -> bool {
    matches!(relations, EQUAL | UNEQUAL)
}

impl<'t> RewriteContext<'_, 't> {
    pub(super) fn condition(&self) -> Option<SourceChange> {
        let node = self.site.node;
        let (_, taken) = relation::of_jump(self.method.opcode(self.at))?;
        let on_true = taken == relations_of(node).unwrap_or(UNEQUAL);
        let opcodes = self.edit.replacement.iter().map(|step| match step {
            Step::Instruction(instruction) => Some(Instruction::opcode(instruction)),
            _ => None,
        });
        let mut change = match (self.rewrite, &opcodes.collect::<Option<Vec<_>>>()?[..]) {
            (Rewrite::Connective, _) => return self.other_connective(),
            (_, [op::POP | op::POP2]) => self.settled(!on_true),
            (_, [op::POP | op::POP2, op::GOTO]) => self.settled(on_true),
            (_, &[jump]) => {
                self.compared(self.method.opcode(self.at.checked_sub(1)?), jump, on_true)?
            }
            (_, &[compare @ op::FCMPL..=op::DCMPG, jump]) => {
                self.compared(compare, jump, on_true)?
            }
            // The zero that the jump compares with has become a constant of its own.
            (_, [_, _]) => {
                let (_, zero) = sides(node).filter(|_| relations_of(node).is_some())?;
                self.replace_with_constant(zero, &self.edit.replacement[0])?
            }
            _ => return None,
        };
        // The code around it counts on the variable being there, or not.
        change.is_java &= !binds(node);
        change.operands = match relations_of(node).and(sides(node)) {
            Some((left, right)) => self.operands(&[left, right]),
            None => self.operands(&[node]),
        };
        Some(change)
    }

    /// `before` is the instruction before the new jump.
    fn compared(&self, before: u8, jump: u8, on_true: bool) -> Option<SourceChange> {
        let node = self.site.node;
        let (_, taken) = relation::of_jump(jump)?;
        let holds = if on_true { taken } else { taken ^ ORDERED };
        if relations_of(node).is_none() {
            return (holds == EQUAL).then(|| self.negated(self.source(node), rank_of(node)));
        }
        let symbol = |relations: u8| COMPARISONS[usize::from(relations) - 1];
        let nan_counts_as = match before {
            op::FCMPL | op::DCMPL => LESS,
            op::FCMPG | op::DCMPG => GREATER,
            _ => {
                let mut change = self.replace_operator(node, symbol(holds))?;
                change.is_java = is_equality(holds) || self.compares_numbers();
                return Some(change);
            }
        };
        // Of the operators, only `!=` holds for NaN. So `!(a < b)` is not `a >= b`.
        if (holds & nan_counts_as != 0) == (holds == UNEQUAL) {
            return self.replace_operator(node, symbol(holds));
        }
        let opposite = self.with_operator(node, symbol(holds ^ ORDERED))?;
        Some(self.negated(&opposite, rank_of(node)))
    }

    /// Booleans are compared by the same instructions, but have no order in Java.
    fn compares_numbers(&self) -> bool {
        let node = self.site.node;
        let has_digits = |side: Node| self.source(side).bytes().all(|byte| byte.is_ascii_digit());
        relations_of(node).is_some_and(|relations| !is_equality(relations))
            || sides(node).is_some_and(|(_, right)| has_digits(right))
            || pushes_number(self.method, self.at - 1)
    }

    /// Puts the negation of `expression` in the place of the test.
    fn negated(&self, expression: &str, rank: u8) -> SourceChange {
        match self.negation() {
            Some(negation) => self.replace_expression(negation, expression, rank),
            None => {
                let operand = within_parentheses_if(rank < UNARY, expression);
                self.replace_expression(self.site.node, &format!("!{operand}"), UNARY)
            }
        }
    }

    /// The `!` that the test stands under.
    fn negation(&self) -> Option<Node<'t>> {
        let parent = enclosed(self.site.node).parent();
        parent.filter(|&parent| operator(parent) == "!")
    }

    fn settled(&self, holds: bool) -> SourceChange {
        let (node, holds) = match self.negation() {
            Some(negation) => (negation, !holds),
            None => (self.site.node, holds),
        };
        let mut change = self.replace_expression(node, &holds.to_string(), PRIMARY);
        // javac refuses the code that such a loop leaves unreachable.
        let user = enclosed(node).parent().map(|parent| parent.kind());
        change.is_java = !matches!(
            user,
            Some("while_statement" | "for_statement" | "do_statement")
        );
        noted(change, "The original condition is still evaluated.")
    }

    /// In a longer chain, the jumps do not show how the source groups it.
    fn other_connective(&self) -> Option<SourceChange> {
        let is_connective = |node: Node| matches!(operator(bare(node)), "&&" | "||");
        let left = enclosed(self.negation().unwrap_or(self.site.node));
        let pair = left.parent().filter(|&pair| is_connective(pair))?;
        let (first, second) = sides(pair)?;
        let is_plain = |node: Node<'t>| {
            let under_not = field(bare(node), "operand");
            let node = bare(under_not.unwrap_or(node));
            !is_connective(node)
                && operator(node) != "!"
                && node.kind() != "ternary_expression"
                && !binds(node)
        };
        let outer = enclosed(pair).parent()?;
        let is_alone = !is_connective(outer) && operator(outer) != "!";
        if first != left || !is_plain(first) || !is_plain(second) || !is_alone {
            return None;
        }
        self.replace_operator(pair, if operator(pair) == "&&" { "||" } else { "&&" })
    }
}
