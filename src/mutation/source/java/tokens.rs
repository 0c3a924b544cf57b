//! The instructions of a method that have a counterpart in source.

use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::relation::{self, Operands};
use crate::bytecode::classfile::{Constant, Instruction, Kind, Label, MemberRef, descriptor, op};
use crate::mutation::filters;
use crate::mutation::mutant::Literal;
use crate::mutation::mutators::Number;

pub(super) struct Token<'a> {
    pub at: Label,
    pub line: u32,
    pub does: TokenKind<'a>,
    /// Whether compilers also emit such an instruction where the source shows nothing.
    pub may_be_implicit: bool,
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
    /// With a value.
    Return,
}

pub(super) fn of<'a>(method: &Method<'a>) -> Vec<Token<'a>> {
    let mut is_idiom = vec![false; method.positions().len()];
    for at in filters::idioms(method).flatten() {
        is_idiom[at] = true;
    }
    let begin = Token {
        at: BEGINNING,
        line: 0,
        does: TokenKind::Begin,
        may_be_implicit: false,
    };
    let tokens = method.positions().filter_map(|at| {
        let does = does(method, at)?;
        Some(Token {
            at,
            line: method.lines[at],
            may_be_implicit: is_idiom[at] || may_be_implicit(method, at, &does),
            does,
        })
    });
    [begin].into_iter().chain(tokens).collect()
}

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
