//! Runs operations on symbolic values.
//!
//! Whatever may throw, run other code or touch the heap is an *effect*. Effects are not
//! interpreted: each is added to a history, with its operands, and gives a value of its own.

use std::rc::Rc;

use super::arithmetic::{binary, conversion, negation, opaque};
use super::library;
use super::operation::Operation;
use super::value::{Source, Value, digest};
use crate::bytecode::classfile::relation::{self, Operands};
use crate::bytecode::classfile::{Instruction, Kind, MemberRef, descriptor, op};

#[derive(Clone, Default)]
pub(super) struct Machine {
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

impl Machine {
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
        match *operation {
            Operation::Push(value, slots) => self.push(value, slots),
            Operation::Member(_, member) => {
                let result = self.shared_result(member).unwrap_or(Value::NOTHING);
                self.pop(parameter_slots(member.descriptor));
                self.push(result, 1);
            }
            Operation::Plain(&Instruction::Local { opcode, slot }) => {
                if opcode < op::ISTORE {
                    self.push(self.local(slot), slots_in_family(opcode - op::ILOAD));
                } else {
                    let value = self.pop(slots_in_family(opcode - op::ISTORE));
                    self.store(slot, value);
                }
            }
            Operation::Plain(&Instruction::Increment { slot, by }) => {
                let by = Value::integer(by.into());
                self.store(slot, binary(op::IADD, Kind::Int, self.local(slot), by));
            }
            Operation::Plain(&Instruction::Simple(opcode)) => self.compute_simple(opcode),
            _ => {}
        }
    }

    fn compute_simple(&mut self, opcode: u8) {
        match (opcode, Kind::of_arithmetic(opcode)) {
            (op::POP | op::POP2, _) => drop(self.pop((opcode - op::POP + 1).into())),
            (op::DUP..=op::SWAP, _) => self.shuffle(opcode),
            (op::INEG..=op::DNEG, Some(kind)) => {
                let value = self.pop(kind.slots());
                self.push(negation(kind, value), kind.slots());
            }
            (_, Some(kind)) => {
                let is_shift = matches!(opcode, op::ISHL..=op::LUSHR);
                let right = self.pop(if is_shift { 1 } else { kind.slots() });
                let left = self.pop(kind.slots());
                self.push(binary(opcode, kind, left, right), kind.slots());
            }
            (op::I2L..=op::I2S, _) => {
                let from_wide = matches!(opcode, op::L2I..=op::L2D | op::D2I..=op::D2F);
                let to_wide = [op::I2L, op::I2D, op::L2D, op::F2L, op::F2D, op::D2L];
                let value = self.pop(1 + u16::from(from_wide));
                let slots = 1 + u16::from(to_wide.contains(&opcode));
                self.push(conversion(opcode, value), slots);
            }
            (op::LCMP..=op::DCMPG, _) => {
                let slots = 2 - u16::from(matches!(opcode, op::FCMPL | op::FCMPG));
                let (right, left) = (self.pop(slots), self.pop(slots));
                let sign = opaque(opcode, &[left.name, right.name]).within(-1, 1);
                self.long_comparison = (opcode == op::LCMP).then_some([sign, left, right]);
                self.push(sign, 1);
            }
            _ => {}
        }
    }

    fn shuffle(&mut self, opcode: u8) {
        let variant = usize::from(opcode - op::DUP);
        let (copied, passed) = match opcode {
            op::SWAP => (1, 1),
            _ => (1 + variant / 3, variant % 3),
        };
        self.reach(copied + passed);
        let place = self.stack.len() - copied - passed;
        if opcode != op::SWAP {
            self.stack.extend_from_within(place + passed..);
        }
        self.stack[place..].rotate_right(copied);
    }

    /// Runs an operation that has an effect. `identity` tells it from other effects.
    pub fn perform(&mut self, operation: &Operation, identity: u64) {
        let (operands, result_type) = signature(operation);
        self.reach(operands.into());
        let rest = self.stack.len() - usize::from(operands);
        let first_operand = self.stack.get(rest).copied();
        self.history = digest(self.history, &[identity]);
        for operand in self.stack.drain(rest..) {
            self.history = digest(self.history, &[operand.name]);
        }
        let result = Value::from(Source::Effect, &[self.history]).of_type(result_type);
        let result = match *operation {
            Operation::Type(op::CHECKCAST, _) => first_operand.unwrap_or(result),
            Operation::Type(op::NEW | op::ANEWARRAY, _) => result.without(0),
            Operation::Plain(Instruction::Simple(op::ARRAYLENGTH)) => result.within(0, i64::MAX),
            Operation::Member(_, member) => result.within(library::lowest_result(member), i64::MAX),
            _ => result,
        };
        if let Some(kind) = Kind::of(result_type) {
            self.push(result, kind.slots());
        }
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

    fn push(&mut self, value: Value, slots: u16) {
        if slots == 2 {
            self.stack.push(Value::NOTHING);
        }
        self.stack.push(value);
    }

    /// Gives the topmost of the slots.
    pub fn pop(&mut self, slots: u16) -> Value {
        self.reach(slots.into());
        let top = self.stack.last().copied();
        self.stack.truncate(self.stack.len() - usize::from(slots));
        top.unwrap_or(Value::NOTHING)
    }

    /// Makes up for what lay on the stack before it was forgotten.
    fn reach(&mut self, depth: usize) {
        while self.stack.len() < depth {
            self.underflow += 1;
            let unknown = Value::from(Source::BelowStack, &[self.origin, self.underflow]);
            self.stack.insert(0, unknown);
        }
    }
}

/// For the families of opcodes that run `int`, `long`, `float`, `double`, reference.
pub(super) fn slots_in_family(member: u8) -> u16 {
    1 + u16::from(matches!(member, 1 | 3))
}

fn slots_of(field_descriptor: &str) -> u16 {
    Kind::of(field_descriptor).map_or(0, Kind::slots)
}

fn parameter_slots(method_descriptor: &str) -> u16 {
    let slots = descriptor::parameters(method_descriptor).map(slots_of);
    slots.fold(0, u16::saturating_add).min(u8::MAX.into())
}

/// How many slots an effect pops, and the type of what it pushes.
fn signature<'a>(operation: &Operation<'a>) -> (u16, &'a str) {
    const OBJECT: &str = "Ljava/lang/Object;";
    let call = |descriptor, receiver: bool| {
        let operands = parameter_slots(descriptor) + u16::from(receiver);
        (operands, descriptor::return_type(descriptor))
    };
    match *operation {
        Operation::Push(..) => (0, "V"),
        Operation::Member(opcode, MemberRef { descriptor, .. }) => match opcode {
            op::GETSTATIC => (0, descriptor),
            op::GETFIELD => (1, descriptor),
            op::PUTSTATIC => (slots_of(descriptor), "V"),
            op::PUTFIELD => (1 + slots_of(descriptor), "V"),
            _ => call(descriptor, opcode != op::INVOKESTATIC),
        },
        Operation::Linked(_, descriptor) if descriptor.starts_with('(') => call(descriptor, false),
        Operation::Linked(_, descriptor) => (0, descriptor),
        Operation::Type(op::NEW, _) => (0, OBJECT),
        Operation::Type(op::INSTANCEOF, _) => (1, "Z"),
        Operation::Type(..) | Operation::Plain(Instruction::NewArray(_)) => (1, OBJECT),
        Operation::Plain(&Instruction::MultiNewArray { dimensions, .. }) => {
            (dimensions.into(), OBJECT)
        }
        Operation::Plain(instruction) => match instruction.opcode() {
            opcode @ op::IALOAD..=op::SALOAD => {
                let elements = ["I", "J", "F", "D", OBJECT, "B", "C", "S"];
                (2, elements[usize::from(opcode - op::IALOAD)])
            }
            opcode @ op::IASTORE..=op::SASTORE => (2 + slots_in_family(opcode - op::IASTORE), "V"),
            op::IDIV | op::IREM => (2, "I"),
            op::LDIV | op::LREM => (4, "J"),
            op::ARRAYLENGTH => (1, "I"),
            _ => (1, "V"),
        },
    }
}
