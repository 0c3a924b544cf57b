//! The instructions of a method that have a counterpart in source.

use super::fit::{Cost, UNEXPLAINED_OPERAND, UNEXPLAINED_TOKEN};
use super::syntax::UNEQUAL;
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::relation::{self, EQUAL, Operands};
use crate::bytecode::classfile::{Constant, Instruction, Kind, Label, MemberRef, descriptor, op};
use crate::mutation::filters;
use crate::mutation::inline::{Scopes, SourceMap};
use crate::mutation::mutant::Literal;
use crate::mutation::mutators::Number;

pub(super) struct Token<'a> {
    pub at: Label,
    pub line: u32,
    pub does: TokenKind<'a>,
    /// `None` if the source must show it. Nothing if compilers emit it where the source shows nothing.
    pub cost_of_passing: Option<Cost>,
}

pub(super) enum TokenKind<'a> {
    /// Stands before the first instruction, for the body as a whole.
    Begin,
    Push(Literal),
    /// A variable or an instance field, with its name if the class has kept that.
    Read(Option<&'a str>),
    /// Its name says less: another class may have a constant that is called the same.
    ReadStatic(&'a str),
    Jump {
        operands: Operands,
        taken: u8,
    },
    /// A binary operator, by the opcode of its `int` form.
    Arithmetic(u8),
    Negate,
    Increment {
        name: Option<&'a str>,
        by: i16,
    },
    Call(MemberRef<'a>),
    /// Before Java 11, nested classes reach each other's private members through these.
    Accessor,
    /// The call that finishes a concatenation of strings, or a `toString` that looks like one.
    Concatenate,
    Lambda,
    /// Stands before each copy that kotlinc has made of one.
    InlinedLambda,
    /// With a value.
    Return,
}

impl TokenKind<'_> {
    pub fn tests_a_boolean(&self) -> bool {
        matches!(
            self,
            Self::Jump {
                operands: Operands::IntAndZero,
                taken: EQUAL | UNEQUAL
            }
        )
    }

    /// Whether it is more than a constant or a variable.
    pub fn is_operation(&self) -> bool {
        !matches!(
            self,
            Self::Push(_) | Self::Read(_) | Self::ReadStatic(_) | Self::InlinedLambda
        )
    }
}

pub(super) fn of_java<'a>(method: &Method<'a>) -> Vec<Token<'a>> {
    let mut is_idiom = vec![false; method.positions().len()];
    for at in filters::idioms(method).flatten() {
        is_idiom[at] = true;
    }
    let begin = Token {
        at: BEGINNING,
        line: 0,
        does: TokenKind::Begin,
        cost_of_passing: None,
    };
    let tokens = method.positions().filter_map(|at| {
        let does = does(method, at)?;
        Some(Token {
            at,
            line: method.lines[at],
            cost_of_passing: (is_idiom[at] || may_be_implicit(method, at, &does)).then_some(0),
            does,
        })
    });
    [begin].into_iter().chain(tokens).collect()
}

/// Of Kotlin or Scala: without inlined copies, and without what the filters know to be the compiler's.
pub(super) fn of_own_lines<'a>(method: &Method<'a>, inlined: Option<&SourceMap>) -> Vec<Token<'a>> {
    let (mut lines, mut lambdas) = (method.lines.clone(), Vec::new());
    if let Some(inlined) = inlined {
        let scopes = Scopes::of(method);
        for (at, line) in lines.iter_mut().enumerate() {
            *line = inlined.own_line(method, &scopes, at).unwrap_or(0);
        }
        filters::kotlin_idioms(method)
            .flatten()
            .for_each(|at| lines[at] = 0);
        lambdas.extend(scopes.lambda_starts());
    }
    let tokens = method
        .positions()
        .filter(|&at| lines[at] > 0)
        .filter_map(|at| {
            let does = match method.callee(at) {
                Some(callee) if callee.name.starts_with("access$") => TokenKind::Call(callee),
                _ => tested_type(method, at)
                    .map(TokenKind::ReadStatic)
                    .or_else(|| does(method, at))?,
            };
            Some(Token {
                at,
                line: lines[at],
                cost_of_passing: Some(if does.is_operation() {
                    UNEXPLAINED_TOKEN
                } else {
                    UNEXPLAINED_OPERAND
                }),
                does,
            })
        });
    let lambdas = lambdas.into_iter().map(|start| Token {
        at: start - 1,
        line: lines[start].max(1),
        does: TokenKind::InlinedLambda,
        cost_of_passing: Some(0),
    });
    let mut tokens = Vec::from_iter(tokens.chain(lambdas));
    tokens.sort_by_key(|token| token.at);
    tokens
}

/// Its simple name tells the tests of a `when` apart.
fn tested_type<'a>(method: &Method<'a>, at: Label) -> Option<&'a str> {
    match method.code.instructions[at] {
        Instruction::Type {
            opcode: op::INSTANCEOF,
            index,
        } => method
            .class
            .pool
            .class_name(index)?
            .rsplit(['/', '$'])
            .next(),
        _ => None,
    }
}

/// Whether a compiler may have made `compiled` of `written`. They add parts after `$`, `-` or `_`,
/// put `get` before a property, and spell out symbols.
pub(super) fn is_name_within(written: &str, compiled: &str) -> bool {
    let written = written.trim_matches('`');
    // Scala's call for an argument that is left out.
    if compiled.contains("$default$") {
        return false;
    }
    if !written.starts_with(|it: char| it.is_alphanumeric() || it == '_')
        || written.ends_with(['=', '!', '~', '+', '-', '?'])
    {
        return !written.is_empty()
            && (compiled.starts_with('$')
                || compiled.contains("_$")
                || OPERATOR_FUNCTIONS.contains(&(
                    written.trim_end_matches('='),
                    compiled.trim_end_matches("Assign"),
                )));
    }
    let is_property = |part: &str| {
        part.strip_prefix("get")
            .is_some_and(|it| it.eq_ignore_ascii_case(written))
    };
    compiled
        .strip_prefix(written)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with(['$', '-']))
        || (compiled.split(['$', '-'])).any(|part| part == written || is_property(part))
}

/// A weaver reaches a private method through one whose name ends in that method's.
pub(super) fn written_name(compiled: &str) -> &str {
    let last = compiled.rsplit('$').next();
    last.filter(|it| it.starts_with(char::is_alphabetic))
        .unwrap_or(compiled)
}

const OPERATOR_FUNCTIONS: [(&str, &str); 7] = [
    ("+", "plus"),
    ("-", "minus"),
    ("*", "times"),
    ("/", "div"),
    ("%", "rem"),
    ("-", "unaryMinus"),
    ("..", "rangeTo"),
];

/// The label of [`TokenKind::Begin`].
pub(super) const BEGINNING: Label = Label::MAX;

fn does<'a>(method: &Method<'a>, at: Label) -> Option<TokenKind<'a>> {
    if let Some(number) = Number::pushed_at(method, at) {
        return Some(TokenKind::Push(number.into()));
    }
    let opcode = method.opcode(at);
    Some(match method.code.instructions[at] {
        Instruction::Constant(_) => match method.constant(at)? {
            Constant::String(text) => TokenKind::Push(Literal::String(text.into())),
            _ => return None,
        },
        Instruction::Local { slot, .. } if (op::ILOAD..=op::ALOAD).contains(&opcode) => {
            TokenKind::Read(method.variable_name(slot, at))
        }
        Instruction::Field { .. } if opcode == op::GETSTATIC => {
            TokenKind::ReadStatic(method.field(at)?.name)
        }
        Instruction::Field { .. } if opcode == op::GETFIELD => {
            TokenKind::Read(Some(method.field(at)?.name.trim_start_matches("val$")))
        }
        Instruction::Increment { slot, by } => TokenKind::Increment {
            name: method.variable_name(slot, at),
            by,
        },
        Instruction::Jump { .. } => {
            let (operands, taken) = relation::of_jump(opcode)?;
            let follows_comparison =
                at > 0 && matches!(method.opcode(at - 1), op::LCMP..=op::DCMPG);
            let operands = if follows_comparison {
                Operands::Ints
            } else {
                operands
            };
            TokenKind::Jump { operands, taken }
        }
        Instruction::Invoke { index, .. } => match method.class.pool.constant(index)? {
            Constant::InvokeDynamic { name, .. } if name.starts_with("makeConcat") => {
                TokenKind::Concatenate
            }
            Constant::InvokeDynamic { .. } => TokenKind::Lambda,
            _ => match method.callee(at)? {
                callee if callee.name.starts_with("access$") => TokenKind::Accessor,
                callee if callee.name == "toString" && is_string_builder(callee.owner) => {
                    TokenKind::Concatenate
                }
                callee => TokenKind::Call(callee),
            },
        },
        Instruction::Simple(op::ARRAYLENGTH) => TokenKind::Read(Some("length")),
        Instruction::Simple(op::INEG..=op::DNEG) => TokenKind::Negate,
        Instruction::Simple(op::IRETURN..=op::ARETURN) => TokenKind::Return,
        _ => TokenKind::Arithmetic(opcode - Kind::of_arithmetic(opcode)? as u8),
    })
}

fn may_be_implicit(method: &Method, at: Label, does: &TokenKind) -> bool {
    // Up to Java 7, javac named the counter of a for-each loop `i$`, and its limit `len$`.
    let is_of_loop = |name: Option<&str>| name.is_some_and(|name| name.ends_with('$'));
    match *does {
        TokenKind::Push(_) | TokenKind::Read(_) | TokenKind::ReadStatic(_) | TokenKind::Lambda => {
            true
        }
        TokenKind::Accessor => (method.callee(at))
            .is_some_and(|callee| descriptor::return_type(callee.descriptor) != "V"),
        TokenKind::Call(callee) => is_implicit_call(callee),
        TokenKind::Increment { name, .. } => is_of_loop(name),
        TokenKind::Jump { .. } => match method.code.instructions[at.saturating_sub(1)] {
            Instruction::Local { slot, .. } => is_of_loop(method.variable_name(slot, at - 1)),
            _ => false,
        },
        TokenKind::Begin
        | TokenKind::InlinedLambda
        | TokenKind::Arithmetic(_)
        | TokenKind::Negate
        | TokenKind::Concatenate
        | TokenKind::Return => false,
    }
}

/// Boxing, concatenation, `super()`, switches on enums, and what compilers name with a `$`.
fn is_implicit_call(MemberRef { owner, name, .. }: MemberRef) -> bool {
    let is_basic = owner.starts_with("java/lang/");
    matches!(name, "<init>" | "ordinal" | "requireNonNull" | "getClass")
        || name.contains('$')
        || is_basic && (name == "valueOf" || name.ends_with("Value"))
        || is_string_builder(owner) && name == "append"
        || (owner, name) == ("java/lang/Throwable", "toString")
}

fn is_string_builder(class: &str) -> bool {
    matches!(class, "java/lang/StringBuilder" | "java/lang/StringBuffer")
}
