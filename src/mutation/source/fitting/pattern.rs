//! The sequences of instructions that a piece of source can compile to.
//!
//! The source alone does not tell the types, nor which names are constants, nor which compiler was
//! used. Wherever that matters, the pattern forks.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use tree_sitter::Node;

use super::fit::{Cost, DOUBTFUL_MATCH};
use super::literals::Value;
use super::tokens::{Token, TokenKind, is_name_within, written_name};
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
    /// The call of a setter, after that of an operator such as `+=`.
    Store,
    Returned,
    /// Of Kotlin's `?.` or `?:`.
    NullTest,
    /// A value that a `when` holds its subject against.
    Case,
    /// An end of a range, in a test or a loop.
    Bound,
}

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
    pub may_be_missing: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Shape<'t> {
    Begin,
    Push(Value<'t>),
    Read(&'t str),
    Jump {
        against: Against,
        taken: u8,
    },
    Arithmetic(u8),
    Negate,
    Increment {
        name: Option<&'t str>,
        by: Option<f64>,
    },
    Call {
        name: &'t str,
        arguments: usize,
    },
    Construct,
    Accessor,
    Concatenate,
    Lambda,
    InlinedLambda,
    Return,
    /// A variable, a property, a named constant or a function, however the compiler spells it.
    Named(&'t str),
    /// A call with this name, of what is more often called by its own.
    Perhaps(&'t str),
    /// Of the property with this name.
    Setter(&'t str),
    /// A call of any name that has no result, or suspends.
    Statement,
    /// A jump on a boolean. If that comes from an inlined function, it can be any jump.
    Test,
    /// A jump on a boolean, where nothing is inlined.
    PlainTest,
    /// A jump on two numbers.
    Bound,
}

/// What a jump compares with.
#[derive(Clone, Copy)]
pub(super) enum Against {
    Operand,
    Zero,
    Null,
    /// But null.
    Anything,
}

impl Expected<'_> {
    /// `None` unless the token can be the expected instruction.
    pub fn cost_of(&self, token: &Token) -> Option<Cost> {
        let is_anywhere = matches!(self.shape, Shape::Begin | Shape::InlinedLambda);
        if !(is_anywhere || self.lines.contains(&token.line)) || !self.accepts(token) {
            return None;
        }
        let is_doubtful = match (self.shape, &token.does) {
            (Shape::Test, does) => !does.tests_a_boolean(),
            (Shape::Statement | Shape::Perhaps(_), _) => true,
            _ => false,
        };
        Some(if is_doubtful { DOUBTFUL_MATCH } else { 0 })
    }

    fn accepts(&self, token: &Token) -> bool {
        let is_named = |kept: Option<&str>, name| kept.is_none_or(|kept| kept == name);
        match (self.shape, &token.does) {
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
                                Against::Anything,
                                Operands::Ints | Operands::References | Operands::IntAndZero
                            )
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
            ) => {
                name.is_none_or(|name| is_named(kept, name))
                    && by.is_none_or(|by| by == f64::from(real))
            }
            (Shape::Call { name, arguments }, TokenKind::Call(callee)) => {
                let parameters: Vec<_> = descriptor::parameters(callee.descriptor).collect();
                let takes_any_number = parameters.last().is_some_and(|last| last.starts_with('['));
                match callee.name == name {
                    true => takes_any_number || parameters.len() == arguments,
                    false => written_name(callee.name) == name,
                }
            }
            (Shape::Call { name, .. }, TokenKind::Concatenate) => name == "toString",
            (Shape::Named(name), &TokenKind::Call(callee)) if callee.name == "<init>" => {
                callee.owner.rsplit(['/', '$']).next() == Some(name)
            }
            (Shape::Named(name), &(TokenKind::Read(Some(real)) | TokenKind::ReadStatic(real))) => {
                is_name_within(name, real)
            }
            (Shape::Named(name) | Shape::Perhaps(name), TokenKind::Call(callee)) => {
                is_name_within(name, callee.name)
            }
            (Shape::Named(name), TokenKind::Push(_)) => name.starts_with(char::is_uppercase),
            (Shape::Statement, TokenKind::Call(callee)) => {
                callee.name != "<init>" && descriptor::return_type(callee.descriptor) == "V"
                    || callee
                        .descriptor
                        .contains("Lkotlin/coroutines/Continuation;")
            }
            (Shape::Setter(name), TokenKind::Call(callee)) => callee.name.split('$').any(|part| {
                let property = part.strip_prefix("set").or(part.strip_suffix('_'));
                property.is_some_and(|it| it.eq_ignore_ascii_case(name))
            }),
            (Shape::Bound, &TokenKind::Jump { operands, .. }) => {
                matches!(operands, Operands::Ints | Operands::IntAndZero)
            }
            (Shape::Test, TokenKind::Jump { .. }) => true,
            (Shape::PlainTest, does) => does.tests_a_boolean(),
            (Shape::Construct, TokenKind::Call(callee)) => callee.name == "<init>",
            (Shape::Read(_) | Shape::Call { .. } | Shape::Accessor, TokenKind::Accessor)
            | (Shape::Begin, TokenKind::Begin)
            | (Shape::InlinedLambda, TokenKind::InlinedLambda)
            | (Shape::Negate, TokenKind::Negate)
            | (Shape::Concatenate, TokenKind::Concatenate)
            | (Shape::Lambda, TokenKind::Lambda)
            | (Shape::Return, TokenKind::Return) => true,
            _ => false,
        }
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
    /// Whether any step may be missing from the code.
    pub is_loose: bool,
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
            is_loose: false,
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

    fn push_expected(&mut self, shape: Shape<'t>, site: Option<Site<'t>>) {
        self.steps.push(Step::Expect(Expected {
            shape,
            lines: self.lines.clone(),
            site,
            may_be_missing: self.is_loose && !matches!(shape, Shape::InlinedLambda),
        }));
    }

    fn placeholder(&mut self) -> usize {
        self.steps.push(Step::End);
        self.steps.len() - 1
    }

    fn lead_here(&mut self, placeholder: usize, step: fn(usize) -> Step<'t>) {
        self.steps[placeholder] = step(self.steps.len());
    }
}

impl<'t: 'a, 'a> Build<'t, 'a> for Builder<'t, 'a> {
    fn builder(&mut self) -> &mut Self {
        self
    }
}

/// How the walk of any language adds to its pattern.
pub(super) trait Build<'t: 'a, 'a>: Sized {
    fn builder(&mut self) -> &mut Builder<'t, 'a>;

    /// Goes one level down. `walk` gives `None` for a tree that is not as the grammar has it.
    fn descend(&mut self, walk: impl FnOnce(&mut Self) -> Option<()>) {
        let builder = self.builder();
        builder.depth += 1;
        builder.has_given_up |= builder.depth > MAX_DEPTH || builder.steps.len() > MAX_STEPS;
        if !builder.has_given_up && walk(self).is_none() {
            self.builder().has_given_up = true;
        }
        self.builder().depth -= 1;
    }

    fn on_lines(&mut self, lines: RangeInclusive<u32>, walk: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.builder().lines, lines);
        walk(self);
        self.builder().lines = outer;
    }

    fn expect(&mut self, shape: Shape<'t>, node: Node<'t>, role: Role) {
        self.builder()
            .push_expected(shape, Some(Site { node, role }));
    }

    /// An instruction whose change no edit of the source would show.
    fn expect_unplaced(&mut self, shape: Shape<'t>) {
        self.builder().push_expected(shape, None);
    }

    fn anything(&mut self) {
        let builder = self.builder();
        builder.steps.push(Step::Anything(builder.lines.clone()));
    }

    fn optional_if(&mut self, is_optional: bool, walk: impl FnOnce(&mut Self)) {
        if !is_optional {
            return walk(self);
        }
        let fork = self.builder().placeholder();
        walk(self);
        self.builder().lead_here(fork, Step::Fork);
    }

    fn optional(&mut self, walk: impl FnOnce(&mut Self)) {
        self.optional_if(true, walk);
    }

    /// What `usual` adds, or, if that is possible, what `other` does.
    fn or_if(
        &mut self,
        is_possible: bool,
        other: impl FnOnce(&mut Self),
        usual: impl FnOnce(&mut Self),
    ) {
        if !is_possible {
            return usual(self);
        }
        let fork = self.builder().placeholder();
        other(self);
        let goto = self.builder().placeholder();
        self.builder().lead_here(fork, Step::Fork);
        usual(self);
        self.builder().lead_here(goto, Step::Goto);
    }

    /// Exactly one of the items. If there is none, nothing fits.
    fn one_of<T>(&mut self, items: &[T], mut walk: impl FnMut(&mut Self, &T)) {
        self.builder().has_given_up |= items.is_empty();
        let mut gotos = Vec::new();
        for (number, item) in (1..).zip(items) {
            self.optional_if(number < items.len(), |this| {
                walk(this, item);
                gotos.push(this.builder().placeholder());
            });
        }
        for goto in gotos {
            self.builder().lead_here(goto, Step::Goto);
        }
    }

    /// Any number of times, or not at all.
    fn repeated(&mut self, walk: impl FnOnce(&mut Self)) {
        let start = self.builder().steps.len();
        self.optional(|this| {
            walk(this);
            this.builder().steps.push(Step::Goto(start));
        });
    }
}
