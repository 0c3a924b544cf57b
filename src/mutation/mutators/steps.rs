//! Short sequences of steps that several mutators need. Each has one spelling, so that two mutators
//! that make the same change make equal edits.

use std::ops::Range;

use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Instruction, Kind, Label, op};
use crate::mutation::mutant::{Literal, Step};

/// The shortest step that pushes the value.
pub(super) fn push(value: Literal) -> Step {
    let small = |first: u8, values: &[f64], value: f64| {
        let offset = values.iter().position(|v| v.to_bits() == value.to_bits());
        offset.map(|offset| Instruction::Simple(first + offset as u8))
    };
    let instruction = match value {
        Literal::Int(int) => i16::try_from(int).ok().map(Instruction::int),
        Literal::Long(long) => small(op::LCONST_0, &[0.0, 1.0], long as f64),
        Literal::Float(float) => small(op::FCONST_0, &[0.0, 1.0, 2.0], float.into()),
        Literal::Double(double) => small(op::DCONST_0, &[0.0, 1.0], double),
        Literal::String(_) => None,
    };
    instruction.map_or(Step::Constant(value), Step::from)
}

/// Pushes 0 or null.
pub(super) fn default_value(kind: Kind) -> Step {
    let opcodes = [
        op::ICONST_0,
        op::LCONST_0,
        op::FCONST_0,
        op::DCONST_0,
        op::ACONST_NULL,
    ];
    Step::simple(opcodes[kind as usize])
}

pub(super) fn simple(opcodes: &[u8]) -> Vec<Step> {
    opcodes.iter().copied().map(Step::simple).collect()
}

pub(super) fn nothing() -> Vec<Step> {
    simple(&[op::NOP])
}

/// Drops values that were pushed in this order.
pub(super) fn drop_all(kinds: &[Kind]) -> Vec<Step> {
    let pops = kinds.iter().rev();
    pops.map(|kind| Step::simple(kind.pop_opcode())).collect()
}

/// Of values that were pushed in this order, leaves only the one at `kept`.
pub(super) fn keep_one(kinds: &[Kind], kept: usize) -> Vec<Step> {
    let mut steps = drop_all(&kinds[kept + 1..]);
    for below in kinds[..kept].iter().rev() {
        steps.extend(simple(match (below.slots(), kinds[kept].slots()) {
            (1, 1) => &[op::SWAP, op::POP],
            (_, 1) => &[op::DUP_X2, op::POP, op::POP2],
            (1, _) => &[op::DUP2_X1, op::POP2, op::POP],
            _ => &[op::DUP2_X2, op::POP2, op::POP2],
        }));
    }
    if steps.is_empty() { nothing() } else { steps }
}

pub(super) fn local(opcode: u8, slot: u16) -> Step {
    Instruction::Local { opcode, slot }.into()
}

/// The original instructions.
pub(super) fn copy(method: &Method, range: Range<Label>) -> Vec<Step> {
    let instructions = method.code.instructions[range].iter();
    instructions.cloned().map(Step::from).collect()
}
