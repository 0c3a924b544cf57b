//! An instruction of the original code or a step of an edit, in one form.

use super::arithmetic::floating_constant;
use super::value::{NameSource, Value, digest_of};
use crate::bytecode::classfile::{Constant, Instruction, Kind, MemberRef, Pool, op};
use crate::mutation::mutant::{Literal, Step, Symbol};
use crate::mutation::mutators::Number;

pub(super) enum Operation<'a> {
    /// A constant, with the number of slots that it takes.
    Push(Value, u16),
    /// A call or an access to a field.
    Member(u8, MemberRef<'a>),
    Type(u8, &'a str),
    /// An `invokedynamic`, or an `ldc` that may run code: its pool index and what it takes and gives.
    Linked(u16, &'a str),
    Plain(&'a Instruction),
}

impl<'a> Operation<'a> {
    /// `None` if the instruction names the wrong kind of constant.
    pub fn of(instruction: &'a Instruction, pool: &'a Pool) -> Option<Self> {
        let int = |number: i64| Self::Push(Value::integer(number), 1);
        Some(match *instruction {
            Instruction::Simple(op::ACONST_NULL) => int(0),
            Instruction::Simple(opcode @ op::ICONST_M1..=op::DCONST_1) => {
                Self::constant(Literal::from(Number::pushed_by(opcode)?).as_constant())?
            }
            Instruction::Push(number) => int(number.into()),
            Instruction::Constant(index) => match pool.constant(index)? {
                Constant::Dynamic { descriptor, .. } => Self::Linked(index, descriptor),
                constant => {
                    Self::constant(constant).unwrap_or(Self::Linked(index, "Ljava/lang/Object;"))
                }
            },
            Instruction::Invoke {
                opcode: op::INVOKEDYNAMIC,
                index,
            } => Self::Linked(index, pool.descriptor(index)?),
            Instruction::Field { opcode, index } | Instruction::Invoke { opcode, index } => {
                Self::Member(opcode, pool.member(index)?)
            }
            Instruction::Type { opcode, index } => Self::Type(opcode, pool.class_name(index)?),
            _ => Self::Plain(instruction),
        })
    }

    pub fn of_step(step: &'a Step, pool: &'a Pool) -> Option<Self> {
        match step {
            Step::Instruction(instruction) => Self::of(instruction, pool),
            Step::Constant(literal) => Self::constant(literal.as_constant()),
            Step::Field { opcode, member } | Step::Invoke { opcode, member, .. } => {
                let Symbol {
                    owner,
                    name,
                    descriptor,
                } = &**member;
                let member = MemberRef {
                    owner,
                    name,
                    descriptor,
                };
                Some(Self::Member(*opcode, member))
            }
            Step::Type { opcode, class } => Some(Self::Type(*opcode, class)),
            Step::Dynamic(_) => None,
        }
    }

    fn constant(constant: Constant) -> Option<Self> {
        Some(match constant {
            Constant::Integer(number) => Self::Push(Value::integer(number.into()), 1),
            Constant::Long(number) => Self::Push(Value::integer(number), 2),
            Constant::Float(number) => Self::Push(floating_constant(Kind::Float, number.into()), 1),
            Constant::Double(number) => Self::Push(floating_constant(Kind::Double, number), 2),
            // The pool's text shows every unpaired surrogate as this one character.
            Constant::String(text) if !text.contains(char::REPLACEMENT_CHARACTER) => {
                Self::Push(shared_object(text), 1)
            }
            _ => return None,
        })
    }

    /// The same for two operations only if they do the same.
    pub fn digest(&self) -> u64 {
        match *self {
            Self::Push(value, _) => value.name,
            Self::Member(opcode, member) => digest_of((opcode, member)),
            Self::Type(opcode, class) => digest_of((opcode, class)),
            Self::Linked(index, descriptor) => digest_of((op::INVOKEDYNAMIC, index, descriptor)),
            Self::Plain(instruction) => digest_of((op::NOP, instruction)),
        }
    }
}

/// An object of which the JVM has only one: an interned string, a cached box or an empty collection.
pub(super) fn shared_object(identity: impl std::hash::Hash) -> Value {
    Value::from(NameSource::Literal, &[digest_of(identity)]).without(0)
}
