//! Replaces a numeric constant.

use super::number::Number::{self, Double, Float, Int, Long};
use super::relational::tests_a_number;
use super::{DescribedEdit, mutator, steps};
use crate::bytecode::analysis::conditions::conditional;
use crate::bytecode::analysis::{Method, values};
use crate::bytecode::classfile::relation::{self, Operands};
use crate::bytecode::classfile::{Instruction, Label, op};
use crate::mutation::mutant::{Edit, Probe, Step};

mutator!(INLINE_CONSTS = "InlineConstantMutator", "42" => "43", substitute_as_pit_does);
mutator!(CONSTANT_PLUS_ONE, "42" => "43", |method, at| mutate(method, at, Move::Near(1)));
mutator!(CONSTANT_MINUS_ONE, "42" => "41", |method, at| mutate(method, at, Move::Near(-1)));
mutator!(CONSTANT_ZERO, "42" => "0", |method, at| mutate(method, at, Move::ToZero));
mutator!(CONSTANT_FAR_LARGER, "42" => "42042", |method, at| mutate(method, at, Move::Far(1)));
mutator!(CONSTANT_FAR_SMALLER, "42" => "-41958", |method, at| mutate(method, at, Move::Far(-1)));

/// A far move is this many times the constant's own size, or this much for a small one.
const FAR: i16 = 1000;

/// With a direction of 1 or -1.
#[derive(Clone, Copy)]
enum Move {
    Near(i16),
    Far(i16),
    ToZero,
}

fn substitute_as_pit_does(method: &Method, at: Label) -> Option<DescribedEdit> {
    let old = Number::pushed_at(method, at)?;
    let new = match old {
        Int(1) => Int(0),
        Int(edge @ (127 | 32767)) => Int(-edge - 1),
        Int(value) => Int(value.wrapping_add(1)),
        Long(value) => Long(value.wrapping_add(1)),
        Float(value) => Float(if value == 1.0 { 2.0 } else { 1.0 }),
        Double(value) => Double(if value == 1.0 { 2.0 } else { 1.0 }),
    };
    Some(DescribedEdit {
        edit: Edit::at(at, vec![steps::push(new.into())], Probe::Always),
        description: format!("Substituted {old} with {new}"),
    })
}

/// Besides those that are pushed, the source's constants are in `n += 2` and in `n > 0`.
fn mutate(method: &Method, at: Label, movement: Move) -> Option<DescribedEdit> {
    let (old, new, edit) = match method.code.instructions[at] {
        Instruction::Increment { slot, by } if !method.is_temporary(slot, at) => {
            let new = movement.whole(by.into(), b'S');
            let by_new = Instruction::Increment {
                slot,
                by: new as i16,
            };
            (
                Int(by.into()),
                Int(new as i32),
                Edit::at(at, vec![by_new.into()], Probe::Always),
            )
        }
        Instruction::Jump { .. } => {
            let bound = movement.whole(0, b'I') as i16;
            (Int(0), Int(bound.into()), compare_with(method, at, bound)?)
        }
        _ => {
            let old = Number::pushed_at(method, at)?;
            let new = match old {
                Int(value) => {
                    Int(movement.whole(value.into(), written_type(method, at, value)?) as i32)
                }
                Long(-1) if follows(method, at, op::LXOR) => return None,
                Long(value) => Long(movement.whole(value, b'J')),
                Float(value) => Float(movement.real(value.into()) as f32),
                Double(value) => Double(movement.real(value)),
            };
            (
                old,
                new,
                Edit::at(at, vec![steps::push(new.into())], Probe::Always),
            )
        }
    };
    (!old.is(new)).then(|| DescribedEdit {
        edit,
        description: format!("replaced {old} with {new}"),
    })
}

/// Turns a comparison with zero into one with `bound`.
fn compare_with(method: &Method, at: Label, bound: i16) -> Option<Edit> {
    let (original, target) = conditional(method, at)?;
    let (Operands::IntAndZero, taken) = relation::of_jump(original)? else {
        return None;
    };
    let is_about_zero = !matches!(method.opcode(at.checked_sub(1)?), op::LCMP..=op::DCMPG)
        && (original > op::IFNE || tests_a_number(method, at));
    let jump = Step::jump(Operands::Ints.jump(taken)?, target);
    let replacement = vec![Instruction::int(bound).into(), jump];
    is_about_zero.then(|| Edit::at(at, replacement, Probe::MovedBound { original, bound }))
}

/// The type that a pushed `int` has in the source. `None` for a boolean, and for what the source
/// does not show: the -1 of `~a`, and the length and the indexes of `{a, b}` or of varargs.
fn written_type(method: &Method, at: Label, value: i32) -> Option<u8> {
    let opcode = |at: Label| method.code.instructions.get(at).map(Instruction::opcode);
    let spells = |from: Label, opcodes: &[u8]| {
        (from..)
            .zip(opcodes)
            .all(|(at, &wanted)| opcode(at) == Some(wanted))
    };
    let is_length = matches!(opcode(at + 1), Some(op::NEWARRAY | op::ANEWARRAY))
        && opcode(at + 2) == Some(op::DUP)
        && Number::pushed_at(method, at + 3).is_some();
    let is_index = at >= 2
        && method.opcode(at - 1) == op::DUP
        && matches!(
            method.opcode(at - 2),
            op::NEWARRAY | op::ANEWARRAY | op::IASTORE..=op::SASTORE
        );
    let is_complement = follows(method, at, op::IXOR)
        && (value == -1 || value == 1 && at > 0 && !values::pushes_number(method, at - 1));
    let truth = [op::ICONST_1, op::GOTO, op::ICONST_0];
    let looks_like_truth = spells(at, &truth) || at >= 2 && spells(at - 2, &truth);
    match values::expected_type(method, at) {
        _ if is_length || is_index || is_complement => None,
        Some(b'Z') => None,
        None if looks_like_truth => None,
        expected => expected.or(Some(b'I')),
    }
}

fn follows(method: &Method, at: Label, opcode: u8) -> bool {
    let next = method.code.instructions.get(at + 1);
    next.is_some_and(|next| next.opcode() == opcode)
}

impl Move {
    /// Stops at the ends of the type's range.
    fn whole(self, value: i64, declared: u8) -> i64 {
        let (least, most) = match declared {
            b'B' => (i8::MIN.into(), i8::MAX.into()),
            b'S' => (i16::MIN.into(), i16::MAX.into()),
            b'C' => (0, u16::MAX.into()),
            b'J' => (i64::MIN.into(), i64::MAX.into()),
            _ => (i32::MIN.into(), i32::MAX.into()),
        };
        let value = i128::from(value);
        let moved = match self {
            Self::Near(direction) => value + i128::from(direction),
            Self::Far(direction) => value + i128::from(direction * FAR) * value.abs().max(1),
            Self::ToZero => 0,
        };
        moved.clamp(least, most) as i64
    }

    fn real(self, value: f64) -> f64 {
        match self {
            Self::ToZero => 0.0,
            _ if !value.is_finite() => value,
            Self::Near(direction) => value + f64::from(direction),
            Self::Far(direction) => value + f64::from(direction * FAR) * value.abs().max(1.0),
        }
    }
}
