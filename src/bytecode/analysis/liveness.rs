//! Which locals may still be read.

use crate::bytecode::classfile::{Code, Instruction, Label, op};

/// Real code settles in two passes more than its loops are deep.
const MAX_PASSES: usize = 32;

/// A set of slots. Those beyond its 128 bits always count as members.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SlotSet(u128);

impl SlotSet {
    pub const ALL: Self = Self(u128::MAX);

    pub fn contains(self, slot: usize) -> bool {
        slot >= 128 || self.0 >> slot & 1 == 1
    }

    pub fn insert(&mut self, slot: u16) {
        self.0 |= bit(slot);
    }
}

fn bit(slot: u16) -> u128 {
    1u128.checked_shl(slot.into()).unwrap_or(0)
}

/// The slot that the instruction writes, if any.
pub fn written_slot(instruction: &Instruction) -> Option<u16> {
    match *instruction {
        Instruction::Increment { slot, .. }
        | Instruction::Local {
            opcode: op::ISTORE..=op::ASTORE,
            slot,
        } => Some(slot),
        _ => None,
    }
}

/// The slots whose values may be read later, before each instruction and at the end of the code.
/// The code must have no subroutines.
pub fn live_before_each_instruction(code: &Code) -> Vec<SlotSet> {
    let mut live = vec![SlotSet::default(); code.instructions.len() + 1];
    let is_forward =
        |(at, instruction): (Label, &Instruction)| instruction.targets().all(|target| target > at);
    let one_pass_settles =
        code.handlers.is_empty() && code.instructions.iter().enumerate().all(is_forward);
    for _ in 0..MAX_PASSES {
        if !spread_backwards(code, &mut live) || one_pass_settles {
            return live;
        }
    }
    vec![SlotSet::ALL; live.len()]
}

/// Whether anything changed.
fn spread_backwards(code: &Code, live: &mut [SlotSet]) -> bool {
    let mut changed = false;
    for (at, instruction) in code.instructions.iter().enumerate().rev() {
        let next = instruction.falls_through().then_some(at + 1);
        let successors = instruction.targets().chain(next);
        let mut slots = successors.fold(0, |slots, successor| slots | live[successor].0);
        // An increment reads its slot only to write it, so it leaves the set as it is.
        if let Instruction::Local { opcode, slot } = *instruction {
            match opcode {
                op::ISTORE..=op::ASTORE => slots &= !bit(slot),
                _ => slots |= bit(slot),
            }
        }
        for handler in code.handlers.iter().filter(|h| h.range.contains(&at)) {
            slots |= live[handler.target].0;
        }
        changed |= live[at].0 != slots;
        live[at] = SlotSet(slots);
    }
    changed
}
