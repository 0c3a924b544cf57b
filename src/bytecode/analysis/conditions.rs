//! Recovers `&&` and `||` from conditional jumps, and with them which way a condition was written.

use std::collections::BTreeSet;

use super::Method;
use crate::bytecode::classfile::{Instruction, Label, op};

/// Keeps the search from each jump short.
const MAX_OPERAND_LENGTH: usize = 200;

/// The right operand of `&&` or `||`: code with two ways out, one of which the jump before it takes.
pub struct RightOperand {
    /// The jump that ends it, to `target` or on to the next instruction.
    pub last: Label,
    pub target: Label,
}

/// The opcode and the target of a conditional jump.
pub fn conditional(method: &Method, at: Label) -> Option<(u8, Label)> {
    match *method.code.instructions.get(at)? {
        Instruction::Jump { opcode, target } if op::negated(opcode).is_some() => {
            Some((opcode, target))
        }
        _ => None,
    }
}

/// What the conditional jump at `jump` short-circuits.
pub fn right_operand(method: &Method, jump: Label) -> Option<RightOperand> {
    let (_, short_cut) = conditional(method, jump)?;
    let typing = method.typing()?;
    let base = typing.height(jump + 1)?;
    let mut exits = BTreeSet::new();
    for at in (jump + 1..method.positions().end).take(MAX_OPERAND_LENGTH) {
        let instruction = &method.code.instructions[at];
        exits.remove(&at);
        exits.extend(instruction.targets());
        let Some((_, target)) = conditional(method, at) else {
            // A statement ends or control leaves, unless this is the `goto` within a `?:`.
            let height = match instruction.opcode() {
                op::GOTO => typing.height(at),
                _ if instruction.falls_through() => typing.height(at + 1),
                _ => None,
            };
            if height? <= base {
                return None;
            }
            continue;
        };
        let ways_out = [at + 1, target];
        if target != at + 1
            && ways_out.contains(&short_cut)
            && exits.iter().all(|exit| ways_out.contains(exit))
            && typing.height(at + 1) == Some(base)
            && method.entries().is_sealed(jump + 1..at + 1)
        {
            return Some(RightOperand { last: at, target });
        }
    }
    None
}

/// Whether the conditional jump is taken when its condition, as written, holds. Compilers mostly
/// jump on false; they jump on true after the left of `||`, and back to the top of a loop.
pub fn jumps_on_true(method: &Method, jump: Label) -> bool {
    let target_of = |at| conditional(method, at).map(|(_, target)| target);
    let (mut at, mut is_opposite) = (jump, false);
    while let Some(right) = right_operand(method, at) {
        is_opposite ^= target_of(at) != Some(right.target);
        at = right.last;
    }
    // An `if` that ends a loop's body jumps back too, but a `goto` then closes the loop.
    let closes_loop = target_of(at).is_some_and(|target| {
        let last = method.entries().jumps_to(target);
        target <= at && last.is_some_and(|(_, last)| method.opcode(last) != op::GOTO)
    });
    closes_loop != is_opposite
}
