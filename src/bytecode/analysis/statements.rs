//! Simple statements: assignments, increments and calls, which start and end on an empty stack.

use std::ops::Range;

use super::Method;
use super::typing::are_same;
use crate::bytecode::classfile::{Instruction, Label, Type, op};

/// Keeps the search from each position short.
const MAX_LENGTH: usize = 400;

pub struct Statement<'m> {
    method: &'m Method<'m>,
    pub range: Range<Label>,
}

impl<'m> Statement<'m> {
    /// The statement that starts here. It may branch, as for `?:`, but only within itself.
    pub fn at(method: &'m Method<'m>, start: Label) -> Option<Self> {
        let typing = method.typing()?;
        let before = typing.before(start)?;
        if !before.stack.is_empty() || before.local(0) == Type::UninitializedThis {
            return None;
        }
        let mut furthest_target = start;
        for at in (start..method.positions().end).take(MAX_LENGTH) {
            let instruction = &method.code.instructions[at];
            let is_jump = instruction.targets().next().is_some();
            if instruction.targets().any(|target| target <= at)
                || matches!(instruction.opcode(), op::MONITORENTER | op::MONITOREXIT)
                || !is_jump && (!instruction.falls_through() || typing.height(at + 1).is_none())
                || at == start && instruction.opcode() == op::NOP
            {
                return None;
            }
            furthest_target = instruction.targets().fold(furthest_target, Label::max);
            if !is_jump && typing.height(at + 1) == Some(0) {
                let range = start..at + 1;
                let is_whole = furthest_target <= at && method.entries().is_sealed(range.clone());
                let statement = Self { method, range };
                return (is_whole && !statement.fills_a_temporary()).then_some(statement);
            }
        }
        None
    }

    pub fn instructions(&self) -> &'m [Instruction] {
        &self.method.code.instructions[self.range.clone()]
    }

    pub fn is_straight(&self) -> bool {
        let mut instructions = self.instructions().iter();
        instructions.all(|instruction| instruction.targets().next().is_none())
    }

    /// The slots of the locals that it assigns.
    pub fn writes(&self) -> impl Iterator<Item = Range<u16>> {
        self.locals(op::ISTORE)
    }

    pub fn reads(&self) -> impl Iterator<Item = Range<u16>> {
        self.locals(op::ILOAD)
    }

    /// Whether the local holds a value before the statement, and one of the same type after it.
    pub fn keeps_type_of(&self, slot: u16) -> bool {
        self.types_of(slot)
            .is_some_and(|(before, after)| are_same(before, after))
    }

    /// Whether the code after it would still find in each local what it expects.
    pub fn can_be_skipped(&self) -> bool {
        self.writes().all(|slots| {
            let was_null = matches!(
                self.types_of(slots.start),
                Some((Type::Null, Type::Object(_)))
            );
            (was_null || self.keeps_type_of(slots.start)) && !self.declares(slots.start)
        })
    }

    fn types_of(&self, slot: u16) -> Option<(Type, Type)> {
        let local = |at| Some(self.method.typing()?.before(at)?.local(slot));
        local(self.range.start).zip(local(self.range.end))
    }

    /// A slot that is used again can hold a value of the right type from another variable.
    fn declares(&self, slot: u16) -> bool {
        let mut variables = self.method.code.variables.iter();
        variables.any(|variable| variable.slot == slot && variable.range.start == self.range.end)
    }

    fn fills_a_temporary(&self) -> bool {
        let last = self.range.end - 1;
        match self.method.code.instructions[last] {
            Instruction::Local { slot, .. } | Instruction::Increment { slot, .. } => {
                self.method.is_temporary(slot, last) && self.method.is_temporary(slot, last + 1)
            }
            _ => false,
        }
    }

    /// `family` is `iload` or `istore`. An increment belongs to both.
    fn locals(&self, family: u8) -> impl Iterator<Item = Range<u16>> {
        let instructions = self.instructions().iter();
        instructions.filter_map(move |instruction| match *instruction {
            Instruction::Increment { slot, .. } => Some(slot..slot.saturating_add(1)),
            Instruction::Local { opcode, slot } if (family..family + 5).contains(&opcode) => {
                let is_wide = matches!(opcode - family, 1 | 3);
                Some(slot..slot.saturating_add(1 + u16::from(is_wide)))
            }
            _ => None,
        })
    }
}
