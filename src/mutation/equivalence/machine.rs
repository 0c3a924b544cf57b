//! Runs operations on symbolic values.
//!
//! Whatever may throw, run other code or touch the heap is an *effect*. Effects are not
//! interpreted: each is added to a history, with its operands, and gives a value of its own.

use std::rc::Rc;

use super::arithmetic::{binary, conversion, negation, opaque};
use super::library;
use super::operation::Operation;
use super::value::{NameSource, Value, digest};
use crate::bytecode::analysis::stack_effect::{self, StackEffect, slots};
use crate::bytecode::classfile::relation::{self, Operands};
use crate::bytecode::classfile::{Instruction, Kind, MemberRef, op};

#[derive(Clone, Default)]
pub(super) struct ValueMachine {
    /// A long or a double is in its first slot.
    pub locals: Rc<Vec<Value>>,
    /// A long or a double lies on top of a [`Value::NOTHING`].
    pub stack: Vec<Value>,
    /// How many slots were popped from below `stack`, which starts empty in a loop.
    pub underflow: u64,
    /// Tells what lies below this stack from what lies below that of another segment of code.
    pub origin: u64,
    /// A digest of the effects so far.
    pub history: u64,
    /// The result of the last `lcmp`, with its operands.
    long_comparison: Option<[Value; 3]>,
}

/// A conditional jump, which is taken on the outcomes in `taken`.
pub(super) struct Comparison {
    pub left: Value,
    pub right: Value,
    pub taken: u8,
}

impl ValueMachine {
    pub fn with_locals(locals: Vec<Value>) -> Self {
        Self {
            locals: Rc::new(locals),
            ..Self::default()
        }
    }

    pub fn has_effect(&self, operation: &Operation) -> bool {
        match *operation {
            Operation::Push(..) => false,
            Operation::Member(_, member) => self.shared_result(member).is_none(),
            Operation::Type(..) | Operation::Linked(..) => true,
            Operation::Plain(instruction) => match instruction.opcode() {
                op::IDIV | op::LDIV | op::IREM | op::LREM => {
                    self.stack.last().is_none_or(|divisor| divisor.may_be(0))
                }
                op::IALOAD..=op::SALOAD | op::IASTORE..=op::SASTORE => true,
                op::NEWARRAY..=op::MULTIANEWARRAY => true,
                _ => false,
            },
        }
    }

    fn shared_result(&self, member: MemberRef) -> Option<Value> {
        library::shared_result(member, self.stack.last().copied())
    }

    /// Runs an operation that has no effect and does not jump.
    pub fn compute(&mut self, operation: &Operation) {
        let (popped, result) = stack_effect_of(operation);
        let value = match *operation {
            Operation::Push(value, slots) => return self.push(value, slots.into()),
            Operation::Member(_, member) => {
                let result = self.shared_result(member).unwrap_or(Value::NOTHING);
                self.pop(popped);
                result
            }
            Operation::Plain(&Instruction::Local { slot, .. }) if popped == 0 => self.local(slot),
            Operation::Plain(&Instruction::Local { slot, .. }) => {
                let value = self.pop(popped);
                return self.store(slot, value);
            }
            Operation::Plain(&Instruction::Increment { slot, by }) => {
                let by = Value::integer(by.into());
                return self.store(slot, binary(op::IADD, Kind::Int, self.local(slot), by));
            }
            Operation::Plain(&Instruction::Simple(opcode)) => self.compute_simple(opcode, popped),
            _ => return,
        };
        self.push(value, slots(result));
    }

    fn compute_simple(&mut self, opcode: u8, popped: usize) -> Value {
        match (opcode, Kind::of_arithmetic(opcode)) {
            (op::DUP..=op::SWAP, _) => {
                while stack_effect::shuffle(opcode, &mut self.stack).is_none() {
                    self.reach(self.stack.len() + 1);
                }
                Value::NOTHING
            }
            (op::INEG..=op::DNEG, Some(kind)) => negation(kind, self.pop(popped)),
            (_, Some(kind)) => {
                let right = self.pop(popped - usize::from(kind.slots()));
                binary(opcode, kind, self.pop(kind.slots().into()), right)
            }
            (op::I2L..=op::I2S, _) => conversion(opcode, self.pop(popped)),
            (op::LCMP..=op::DCMPG, _) => {
                let (right, left) = (self.pop(popped / 2), self.pop(popped / 2));
                let sign = opaque(opcode, &[left.name, right.name]).within(-1, 1);
                self.long_comparison = (opcode == op::LCMP).then_some([sign, left, right]);
                sign
            }
            _ => self.pop(popped),
        }
    }

    /// Runs an operation that has an effect. `identity` tells it from other effects.
    pub fn perform(&mut self, operation: &Operation, identity: u64) {
        let (operands, result_type) = stack_effect_of(operation);
        self.reach(operands);
        let rest = self.stack.len() - operands;
        let first_operand = self.stack.get(rest).copied();
        self.history = digest(self.history, &[identity]);
        for operand in self.stack.drain(rest..) {
            self.history = digest(self.history, &[operand.name]);
        }
        let result = Value::from(NameSource::Effect, &[self.history]).of_type(result_type);
        let result = match *operation {
            Operation::Type(op::CHECKCAST, _) => first_operand.unwrap_or(result),
            Operation::Type(op::NEW | op::ANEWARRAY, _) => result.without(0),
            Operation::Plain(Instruction::Simple(op::ARRAYLENGTH)) => result.within(0, i64::MAX),
            Operation::Member(_, member) => result.within(library::lowest_result(member), i64::MAX),
            _ => result,
        };
        self.push(result, slots(result_type));
    }

    /// Pops the operands of a conditional jump.
    pub fn compare(&mut self, opcode: u8) -> Option<Comparison> {
        let (operands, taken) = relation::of_jump(opcode)?;
        let (top, zero) = (self.pop(1), Value::integer(0));
        let (left, right) = match (operands, self.long_comparison.take()) {
            (Operands::IntAndZero, Some([sign, left, right])) if sign.name == top.name => {
                (left, right)
            }
            (Operands::IntAndZero, _) => (top.as_int(), zero),
            (Operands::Ints, _) => (self.pop(1).as_int(), top.as_int()),
            (Operands::References, _) => (self.pop(1), top),
            (Operands::ReferenceAndNull, _) => (top, zero),
        };
        Some(Comparison { left, right, taken })
    }

    pub fn forget_long_comparison(&mut self) {
        self.long_comparison = None;
    }

    /// Puts `new` wherever `old` is held, and tells whether it was held anywhere.
    pub fn replace(&mut self, old: Value, new: Value) -> bool {
        let is_old = |value: &Value| value.name == old.name;
        let in_locals = self.locals.iter().any(is_old);
        let held = in_locals || self.stack.iter().any(is_old);
        let locals = in_locals.then(|| Rc::make_mut(&mut self.locals));
        let values = locals.into_iter().flatten().chain(&mut self.stack);
        values.filter(|v| is_old(v)).for_each(|value| *value = new);
        held
    }

    fn local(&self, slot: u16) -> Value {
        let value = self.locals.get(usize::from(slot));
        value.copied().unwrap_or(Value::NOTHING)
    }

    fn store(&mut self, slot: u16, value: Value) {
        let (locals, slot) = (Rc::make_mut(&mut self.locals), usize::from(slot));
        locals.resize(locals.len().max(slot + 1), Value::NOTHING);
        locals[slot] = value;
    }

    fn push(&mut self, value: Value, slots: usize) {
        self.stack.extend(&[Value::NOTHING, value][2 - slots..]);
    }

    /// Gives the topmost of the slots.
    pub fn pop(&mut self, slots: usize) -> Value {
        self.reach(slots);
        let top = self.stack.last().copied();
        self.stack.truncate(self.stack.len() - slots);
        top.unwrap_or(Value::NOTHING)
    }

    /// Makes up for what lay on the stack before it was forgotten.
    fn reach(&mut self, depth: usize) {
        while self.stack.len() < depth {
            self.underflow += 1;
            let unknown = Value::from(NameSource::BelowStack, &[self.origin, self.underflow]);
            self.stack.insert(0, unknown);
        }
    }
}

fn stack_effect_of<'a>(operation: &Operation<'a>) -> StackEffect<'a> {
    match *operation {
        Operation::Member(opcode, member) => stack_effect::of_member(opcode, member.descriptor),
        Operation::Linked(_, method) if method.starts_with('(') => {
            stack_effect::of_member(op::INVOKEDYNAMIC, method)
        }
        Operation::Linked(_, constant) => (0, constant),
        Operation::Type(opcode, _) => stack_effect::of_opcode(opcode),
        Operation::Plain(instruction) => stack_effect::of(instruction),
        Operation::Push(..) => (0, "V"),
    }
}
