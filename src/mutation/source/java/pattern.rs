//! The sequences of instructions that a piece of source can compile to.
//!
//! The source alone does not tell the types, nor which names are constants, nor which compiler was
//! used. Wherever that matters, the pattern forks.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use tree_sitter::Node;

use super::literals::Value;
use super::tokens::{Token, TokenKind};
use crate::bytecode::classfile::descriptor;
use crate::bytecode::classfile::relation::Operands;

/// Keeps the walk within a thread's stack.
const MAX_DEPTH: usize = 300;
/// Far above what fits a method, but nested `finally` blocks multiply.
const MAX_STEPS: usize = 1 << 20;

/// A node, and what an instruction does for it. A call can also be a condition, and be returned.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Site<'t> {
    pub node: Node<'t>,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Role {
    Body,
    Constant,
    Variable,
    Condition,
    Operator,
    Call,
    Returned,
}

/// The steps only lead forward.
pub(super) enum Step<'t> {
    Expect(Expected<'t>),
    /// Goes on both here and there.
    Fork(usize),
    Goto(usize),
    /// Any number of instructions on these lines, which then have no place.
    Anything(RangeInclusive<u32>),
    End,
}

pub(super) struct Expected<'t> {
    shape: Shape<'t>,
    lines: RangeInclusive<u32>,
    pub site: Option<Site<'t>>,
}

#[derive(Clone, Copy)]
pub(super) enum Shape<'t> {
    Begin,
    Push(Value<'t>),
    Read(&'t str),
    Jump { against: Against, taken: u8 },
    Arithmetic(u8),
    Negate,
    Increment { name: &'t str, by: Option<f64> },
    Call { name: &'t str, arguments: usize },
    Construct,
    Accessor,
    Concatenate,
    Lambda,
    Return,
}

/// What a jump compares with.
#[derive(Clone, Copy)]
pub(super) enum Against {
    Operand,
    Zero,
    Null,
}

impl Expected<'_> {
    pub fn accepts(&self, token: &Token) -> bool {
        let is_named = |kept: Option<&str>, name| kept.is_none_or(|kept| kept == name);
        let is_alike = match (self.shape, &token.does) {
            (Shape::Begin, TokenKind::Begin) => return true,
            (Shape::Push(value), TokenKind::Push(constant)) => value.can_be(constant),
            (Shape::Read(name), &TokenKind::Read(kept)) => is_named(kept, name),
            (Shape::Read(name), &TokenKind::ReadStatic(real)) => name == real,
            (
                Shape::Jump { against, taken },
                &TokenKind::Jump {
                    operands,
                    taken: real,
                },
            ) => {
                taken == real
                    && matches!(
                        (against, operands),
                        (Against::Operand, Operands::Ints | Operands::References)
                            | (Against::Zero, Operands::IntAndZero)
                            | (
                                Against::Null,
                                Operands::ReferenceAndNull | Operands::References
                            )
                    )
            }
            (Shape::Arithmetic(opcode), &TokenKind::Arithmetic(real)) => opcode == real,
            (
                Shape::Increment { name, by },
                &TokenKind::Increment {
                    name: kept,
                    by: real,
                },
            ) => is_named(kept, name) && by.is_none_or(|by| by == f64::from(real)),
            (Shape::Call { name, arguments }, TokenKind::Call(callee)) => {
                let parameters: Vec<_> = descriptor::parameters(callee.descriptor).collect();
                let takes_any_number = parameters.last().is_some_and(|last| last.starts_with('['));
                callee.name == name && (takes_any_number || parameters.len() == arguments)
            }
            (Shape::Call { name, .. }, TokenKind::Concatenate) => name == "toString",
            (Shape::Construct, TokenKind::Call(callee)) => callee.name == "<init>",
            (Shape::Read(_) | Shape::Call { .. } | Shape::Accessor, TokenKind::Accessor)
            | (Shape::Negate, TokenKind::Negate)
            | (Shape::Concatenate, TokenKind::Concatenate)
            | (Shape::Lambda, TokenKind::Lambda)
            | (Shape::Return, TokenKind::Return) => true,
            _ => false,
        };
        is_alike && self.lines.contains(&token.line)
    }
}

/// Walks the source of one method in the order in which it is compiled.
pub(super) struct Builder<'t, 'a> {
    pub source: &'t str,
    /// The names that are known not to be constants.
    pub variables: HashSet<&'a str>,
    /// Those of the statement being walked. Compilers differ on the line within it.
    pub lines: RangeInclusive<u32>,
    /// The `finally` blocks around it, innermost last.
    pub finally_blocks: Vec<Node<'t>>,
    steps: Vec<Step<'t>>,
    depth: usize,
    has_given_up: bool,
}

impl<'t: 'a, 'a> Builder<'t, 'a> {
    pub fn new(source: &'t str, tokens: &[Token<'a>]) -> Self {
        let names = tokens.iter().filter_map(|token| match token.does {
            TokenKind::Read(name) | TokenKind::Increment { name, .. } => name,
            _ => None,
        });
        Self {
            source,
            variables: names.collect(),
            lines: 0..=0,
            finally_blocks: Vec::new(),
            steps: Vec::new(),
            depth: 0,
            has_given_up: false,
        }
    }

    pub fn finish(mut self) -> Option<Vec<Step<'t>>> {
        self.steps.push(Step::End);
        (!self.has_given_up).then_some(self.steps)
    }

    pub fn text(&self, node: Node) -> &'t str {
        &self.source[node.byte_range()]
    }

    /// Goes one level down. `walk` gives `None` for a tree that is not as the grammar has it.
    pub fn descend(&mut self, walk: impl FnOnce(&mut Self) -> Option<()>) {
        self.depth += 1;
        self.has_given_up |= self.depth > MAX_DEPTH || self.steps.len() > MAX_STEPS;
        if !self.has_given_up && walk(self).is_none() {
            self.has_given_up = true;
        }
        self.depth -= 1;
    }

    pub fn on_lines(&mut self, lines: RangeInclusive<u32>, walk: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.lines, lines);
        walk(self);
        self.lines = outer;
    }

    pub fn expect(&mut self, shape: Shape<'t>, node: Node<'t>, role: Role) {
        self.push_expected(shape, Some(Site { node, role }));
    }

    /// An instruction whose change no edit of the source would show.
    pub fn expect_unplaced(&mut self, shape: Shape<'t>) {
        self.push_expected(shape, None);
    }

    fn push_expected(&mut self, shape: Shape<'t>, site: Option<Site<'t>>) {
        let lines = self.lines.clone();
        self.steps
            .push(Step::Expect(Expected { shape, lines, site }));
    }

    pub fn anything(&mut self) {
        self.steps.push(Step::Anything(self.lines.clone()));
    }

    pub fn optional_if(&mut self, is_optional: bool, walk: impl FnOnce(&mut Self)) {
        if !is_optional {
            return walk(self);
        }
        let fork = self.placeholder();
        walk(self);
        self.steps[fork] = Step::Fork(self.steps.len());
    }

    pub fn optional(&mut self, walk: impl FnOnce(&mut Self)) {
        self.optional_if(true, walk);
    }

    /// What `usual` adds, or, if that is possible, what `other` does.
    pub fn or_if(
        &mut self,
        is_possible: bool,
        other: impl FnOnce(&mut Self),
        usual: impl FnOnce(&mut Self),
    ) {
        if !is_possible {
            return usual(self);
        }
        let fork = self.placeholder();
        other(self);
        let goto = self.placeholder();
        self.steps[fork] = Step::Fork(self.steps.len());
        usual(self);
        self.steps[goto] = Step::Goto(self.steps.len());
    }

    /// Exactly one of the items. If there is none, nothing fits.
    pub fn one_of<T>(&mut self, items: &[T], mut walk: impl FnMut(&mut Self, &T)) {
        self.has_given_up |= items.is_empty();
        let mut gotos = Vec::new();
        for (number, item) in (1..).zip(items) {
            self.optional_if(number < items.len(), |this| {
                walk(this, item);
                gotos.push(this.placeholder());
            });
        }
        for goto in gotos {
            self.steps[goto] = Step::Goto(self.steps.len());
        }
    }

    fn placeholder(&mut self) -> usize {
        self.steps.push(Step::End);
        self.steps.len() - 1
    }
}
