//! What the source meant by an `int` of the bytecode: a number, a character or a boolean.
//!
//! Types are the first byte of a descriptor. The answers only choose and name mutants, so a wrong
//! one never makes a class invalid.

use super::Method;
use crate::bytecode::classfile::{Instruction, Kind, Label, access, descriptor, op};

/// How far a value is followed to the instruction that uses it.
const MAX_DISTANCE: usize = 400;

/// The type of the local or field that the instruction reads, unless the compiler made that up.
pub fn variable_type(method: &Method, at: Label) -> Option<u8> {
    match method.code.instructions[at] {
        Instruction::Local { slot, .. } if method.is_temporary(slot, at) => None,
        Instruction::Local {
            opcode: op::ILOAD,
            slot,
        } => (declared_type(method, slot, at).or_else(|| expected_type(method, at))).or(Some(b'I')),
        Instruction::Local { opcode, .. } if (op::LLOAD..=op::DLOAD).contains(&opcode) => {
            Some(b"JFD"[usize::from(opcode - op::LLOAD)])
        }
        Instruction::Field {
            opcode: op::GETFIELD | op::GETSTATIC,
            index,
        } => {
            let field = method.class.pool.member(index)?;
            first(field.descriptor).filter(|_| !field.name.contains('$'))
        }
        _ => None,
    }
}

/// Whether the `int` that the instruction pushes is certainly no boolean.
pub fn pushes_number(method: &Method, at: Label) -> bool {
    let is_number = |declared: Option<u8>| declared.is_some_and(|declared| declared != b'Z');
    match method.code.instructions[at] {
        Instruction::Local { slot, .. } => is_number(declared_type(method, slot, at)),
        Instruction::Field { index, .. } => {
            is_number(method.class.pool.descriptor(index).and_then(first))
        }
        Instruction::Invoke { index, .. } => {
            let called = method.class.pool.descriptor(index);
            is_number(called.map(descriptor::return_type).and_then(first))
        }
        Instruction::Simple(op::IAND | op::IOR | op::IXOR) => {
            let is_logic = |at| matches!(method.opcode(at), op::IAND | op::IOR | op::IXOR);
            let operand = (0..at).rev().find(|&before| !is_logic(before));
            operand.is_some_and(|operand| pushes_number(method, operand))
        }
        Instruction::Simple(op::BALOAD) => !uses_boolean_array(method, at),
        Instruction::Simple(op::ICONST_0 | op::ICONST_1 | op::DUP..=op::SWAP)
        | Instruction::Type { .. } => false,
        _ => true,
    }
}

/// The type that the user of the pushed `int` declares for it, if it declares one.
pub fn expected_type(method: &Method, at: Label) -> Option<u8> {
    let (user, operand) = user_of(method, at)?;
    let pool = &method.class.pool;
    match method.code.instructions[user] {
        Instruction::Simple(op::IRETURN) => first(method.return_type()),
        Instruction::Simple(op::BASTORE) if operand == 2 && uses_boolean_array(method, user) => {
            Some(b'Z')
        }
        Instruction::Simple(opcode @ op::BASTORE..=op::SASTORE) if operand == 2 => {
            Some(b"BCS"[usize::from(opcode - op::BASTORE)])
        }
        Instruction::Jump {
            opcode: op::IFEQ | op::IFNE,
            ..
        } => Some(b'Z'),
        Instruction::Local { slot, .. } => {
            declared_type(method, slot, user + 1).or_else(|| declared_type(method, slot, user))
        }
        Instruction::Field { index, .. } => first(pool.descriptor(index)?),
        Instruction::Invoke { opcode, index } => {
            let has_receiver = !matches!(opcode, op::INVOKESTATIC | op::INVOKEDYNAMIC);
            parameter_in(pool.descriptor(index)?, has_receiver, operand)
        }
        _ => None,
    }
}

/// The instruction that takes the pushed `int` off the stack, and as which slot of its operands.
pub fn user_of(method: &Method, at: Label) -> Option<(Label, usize)> {
    let typing = method.typing()?;
    let mut slot = typing.height(at + 1)?.checked_sub(1)?;
    let mut next = at + 1;
    for _ in 0..MAX_DISTANCE {
        let is_on_top = typing.height(next)? == slot + 1;
        if let Some(operand) = slot.checked_sub(typing.floor(next)) {
            return Some((next, operand));
        }
        match method.code.instructions[next] {
            Instruction::Jump {
                opcode: op::GOTO,
                target,
            } => {
                next = target;
                continue;
            }
            // In `a = b = 1`, the copy on top is used first.
            Instruction::Simple(op::DUP..=op::DUP_X2) if is_on_top => slot += 1,
            _ => {}
        }
        next += 1;
    }
    None
}

fn uses_boolean_array(method: &Method, at: Label) -> bool {
    method.typing().is_some_and(|typing| {
        let array = typing
            .before(at)
            .and_then(|slots| slots.stack.get(typing.floor(at)));
        array == Some(&typing.boolean_array)
    })
}

fn declared_type(method: &Method, slot: u16, at: Label) -> Option<u8> {
    match method.variable(slot, at) {
        Some(variable) => first(method.class.pool.utf8(variable.descriptor)?),
        None => parameter_in(
            method.descriptor,
            !method.member.is(access::STATIC),
            slot.into(),
        ),
    }
}

/// The type of the parameter that starts at `slot`.
pub fn parameter_in(method_descriptor: &str, has_receiver: bool, slot: usize) -> Option<u8> {
    let mut next = usize::from(has_receiver);
    for parameter in descriptor::parameters(method_descriptor) {
        if next == slot {
            return first(parameter);
        }
        next += usize::from(Kind::of(parameter)?.slots());
    }
    None
}

fn first(descriptor: &str) -> Option<u8> {
    descriptor.bytes().next()
}
