//! A changed jump, as a change to the condition. The jump is often the condition's opposite.

use tree_sitter::Node;

use super::{RewriteContext, noted, within_parentheses_if};
use crate::bytecode::analysis::values::pushes_number;
use crate::bytecode::classfile::relation::{self, EQUAL, GREATER, LESS, ORDERED, Operands};
use crate::bytecode::classfile::{Instruction, op};
use crate::mutation::mutant::Step;
use crate::mutation::mutators::Rewrite;
use crate::mutation::source::fitting::syntax::{
    COMPARISONS, IDENTITIES, PRIMARY, UNARY, UNEQUAL, ancestors, bare, binds, children, enclosed,
    operator_token, relations_of, sides,
};
use crate::mutation::source::fitting::tokens::is_name_within;
use crate::mutation::source::{Language, SourceChange};

/// What the jump of a condition looks at.
#[derive(Clone, Copy, PartialEq)]
enum Tested {
    Sides,
    /// What `compareTo` has made of the sides.
    Order,
    /// A boolean: the condition's value, or its opposite.
    Truth {
        is_opposite: bool,
    },
    /// Something within an inlined function.
    Unknown,
}

fn is_equality(relations: u8) -> bool {
    matches!(relations, EQUAL | UNEQUAL)
}

impl<'t> RewriteContext<'_, 't> {
    pub(super) fn condition(&self) -> Option<SourceChange> {
        let node = self.site.node;
        let (_, taken) = relation::of_jump(self.method.opcode(self.at))?;
        let tested = self.tested();
        let on_true = match tested {
            Tested::Sides | Tested::Order => Some(taken) == self.relations(),
            Tested::Truth { is_opposite } => (taken == UNEQUAL) != is_opposite,
            Tested::Unknown => false,
        };
        let opcodes = self.edit.replacement.iter().map(|step| match step {
            Step::Instruction(instruction) => Some(Instruction::opcode(instruction)),
            _ => None,
        });
        let mut change = match (self.rewrite, &opcodes.collect::<Option<Vec<_>>>()?[..]) {
            _ if !self.compares_sides() && self.is_negation() => self.opposite()?,
            _ if tested == Tested::Unknown => return None,
            (Rewrite::Connective, _) => return self.other_connective(),
            (_, [op::POP | op::POP2]) => self.settled(!on_true),
            (_, [op::POP | op::POP2, op::GOTO]) => self.settled(on_true),
            _ if !self.compares_sides() => return None,
            (_, &[jump]) => {
                self.compared(self.method.opcode(self.at.checked_sub(1)?), jump, on_true)?
            }
            (_, &[compare @ op::FCMPL..=op::DCMPG, jump]) => {
                self.compared(compare, jump, on_true)?
            }
            // The zero that the jump compares with has become a constant of its own.
            (_, [_, _]) => {
                let (_, zero) = sides(node)?;
                self.replace_with_constant(zero, &self.edit.replacement[0])?
            }
            _ => return None,
        };
        // The code around it counts on the variable being there, or not.
        change.is_java &= !binds(node) && !self.may_narrow_a_type();
        change.operands = match (tested, sides(node)) {
            (Tested::Sides, Some((left, right))) => self.operands(&[left, right]),
            (Tested::Truth { is_opposite: false }, _) => self.operands(&[node]),
            _ => Vec::new(),
        };
        Some(change)
    }

    fn relations(&self) -> Option<u8> {
        relations_of(self.operator_of(self.site.node))
    }

    pub(super) fn compares_sides(&self) -> bool {
        matches!(self.tested(), Tested::Sides | Tested::Order)
    }

    fn tested(&self) -> Tested {
        let (node, method, before) = (self.site.node, self.method, self.at.saturating_sub(1));
        let is_on_zero = relation::of_jump(method.opcode(self.at))
            .is_some_and(|(operands, _)| operands == Operands::IntAndZero)
            && !matches!(method.opcode(before), op::LCMP..=op::DCMPG);
        let callee = method.callee(before).map_or("", |callee| callee.name);
        let truth = |is_opposite| Tested::Truth { is_opposite };
        let text = |side: Node| self.source(bare(side));
        match (self.relations(), sides(node)) {
            (Some(_), _) if self.is_in_java() => Tested::Sides,
            (None, _) if self.is_in_java() => truth(false),
            (Some(_), Some((left, _))) if text(left) == "null" => Tested::Order,
            (Some(_), _) if !is_on_zero => Tested::Sides,
            (Some(holds), _) if is_equality(holds) && callee.to_lowercase().contains("equal") => {
                truth(holds == UNEQUAL)
            }
            (Some(_), Some((left, right)))
                if text(right) == "0"
                    && (!callee.contains("ompare") || text(left).contains(callee)) =>
            {
                Tested::Sides
            }
            (Some(holds), _) if !is_equality(holds) => Tested::Order,
            (Some(_), _) => Tested::Unknown,
            (None, _) if !is_on_zero => Tested::Unknown,
            (None, _) if matches!(self.operator_of(node), "is" | "!is" | "!" | "in" | "!in") => {
                match method.opcode(before) == op::INSTANCEOF || callee == "contains" {
                    true => truth(self.operator_of(node).starts_with('!')),
                    false => Tested::Unknown,
                }
            }
            (None, _) => {
                let slot = match method.code.instructions[before] {
                    Instruction::Local { slot, .. } => method.variable_name(slot, before),
                    _ => method.field(before).map(|field| field.name),
                };
                let name = self.syntax.last_name(node).unwrap_or_default();
                let is_unboxed = callee == "booleanValue" || callee == "unboxToBoolean";
                match is_unboxed || is_name_within(name, slot.unwrap_or(callee)) {
                    true => truth(false),
                    false => Tested::Unknown,
                }
            }
        }
    }

    /// Whether Kotlin may cast a name on the strength of the test, so that its opposite would not compile.
    fn may_narrow_a_type(&self) -> bool {
        let node = self.site.node;
        let is_null_test = sides(node).is_some_and(|(left, right)| {
            right.kind() == "null_literal" || self.source(left).contains("?.")
        });
        if self.syntax.language != Language::Kotlin
            || !(is_null_test || self.operator_of(node).ends_with("is"))
        {
            return false;
        }
        let Some((tested, _)) = sides(node) else {
            return true;
        };
        let function = ancestors(node).find(|it| it.kind() == "function_body");
        let rest = &self.syntax.source
            [node.end_byte()..function.map_or(self.syntax.source.len(), |it| it.end_byte())];
        let name = self
            .source(tested)
            .split(['?', '!'])
            .next()
            .unwrap_or_default();
        name == "this" || rest.contains(name)
    }

    /// The negation of a test that compares no sides.
    fn opposite(&self) -> Option<SourceChange> {
        let node = self.site.node;
        match (self.operator_of(node), self.relations()) {
            ("is" | "!is" | "in" | "!in", _) => {
                let start = operator_token(node)?.start_byte();
                let (before, after) = self.source(node).split_at(start - node.start_byte());
                let other = after
                    .strip_prefix('!')
                    .map_or(format!("!{after}"), str::to_owned);
                Some(self.replace(node.byte_range(), &format!("{before}{other}")))
            }
            ("!", _) => Some(self.replace_with_part(node, *children(node).last()?)),
            (_, Some(holds)) => self.replace_operator(node, self.symbol(holds ^ ORDERED)),
            _ => Some(self.negated(self.source(node), self.syntax.rank_of(node))),
        }
    }

    fn symbol(&self, relations: u8) -> &'static str {
        let own = self.operator_of(self.site.node);
        match IDENTITIES.iter().find(|pair| pair.contains(&own)) {
            Some(pair) if is_equality(relations) => pair[usize::from(relations == UNEQUAL)],
            _ => COMPARISONS[usize::from(relations) - 1],
        }
    }

    /// `before` is the instruction before the new jump.
    fn compared(&self, before: u8, jump: u8, on_true: bool) -> Option<SourceChange> {
        let node = self.site.node;
        let (_, taken) = relation::of_jump(jump)?;
        let holds = if on_true { taken } else { taken ^ ORDERED };
        let symbol = |relations| self.symbol(relations);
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
        Some(self.negated(&opposite, self.syntax.rank_of(node)))
    }

    /// Booleans are compared by the same instructions, but have no order in Java.
    fn compares_numbers(&self) -> bool {
        let node = self.site.node;
        let has_digits = |side: Node| self.source(side).bytes().all(|byte| byte.is_ascii_digit());
        self.relations()
            .is_some_and(|relations| !is_equality(relations))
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
        parent.filter(|&parent| self.operator_of(parent) == "!")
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
        let is_connective = |node: Node| matches!(self.operator_of(bare(node)), "&&" | "||");
        let left = enclosed(self.negation().unwrap_or(self.site.node));
        let pair = left.parent().filter(|&pair| is_connective(pair))?;
        let (first, second) = sides(pair)?;
        let is_plain = |node: Node<'t>| {
            let under_not = children(bare(node))
                .pop()
                .filter(|_| self.operator_of(bare(node)) == "!");
            let node = bare(under_not.unwrap_or(node));
            !is_connective(node)
                && self.operator_of(node) != "!"
                && node.kind() != "ternary_expression"
                && !binds(node)
        };
        let outer = enclosed(pair).parent()?;
        let is_alone = !is_connective(outer) && self.operator_of(outer) != "!";
        if first != left || !is_plain(first) || !is_plain(second) || !is_alone {
            return None;
        }
        self.replace_operator(
            pair,
            if self.operator_of(pair) == "&&" {
                "||"
            } else {
                "&&"
            },
        )
    }
}
