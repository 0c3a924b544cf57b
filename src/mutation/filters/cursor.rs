//! Matches instructions one after another, so that a pattern reads like a disassembly.

use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Constant, Instruction, Label, MemberRef, Switch, op};
use crate::mutation::mutators::Number;

/// Each step takes one instruction, and gives `None` if it is not the one expected.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub method: &'a Method<'a>,
    pub position: Label,
}

/// What `pattern` gives at each position at which it matches.
pub(super) fn find_all<'a, T>(
    method: &'a Method<'a>,
    pattern: impl Fn(&mut Cursor<'a>) -> Option<T>,
) -> impl Iterator<Item = T> {
    method
        .positions()
        .filter_map(move |start| pattern(&mut Cursor::new(method, start)))
}

pub(super) fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

impl<'a> Cursor<'a> {
    pub fn new(method: &'a Method<'a>, position: Label) -> Self {
        Self { method, position }
    }

    /// Moves on only if the whole of `pattern` matches.
    pub fn attempt<T>(&mut self, pattern: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let found = pattern(&mut ahead)?;
        *self = ahead;
        Some(found)
    }

    pub fn any(&mut self) -> Option<&'a Instruction> {
        let instruction = self.method.code.instructions.get(self.position)?;
        self.position += 1;
        Some(instruction)
    }

    pub fn op(&mut self, opcode: u8) -> Option<&'a Instruction> {
        self.any()
            .filter(|instruction| instruction.opcode() == opcode)
    }

    /// A load or a store; gives its slot.
    pub fn local(&mut self, opcode: u8) -> Option<u16> {
        match *self.op(opcode)? {
            Instruction::Local { slot, .. } | Instruction::Increment { slot, .. } => Some(slot),
            _ => None,
        }
    }

    /// A load or a store of a slot that is already known.
    pub fn slot(&mut self, opcode: u8, slot: u16) -> Option<()> {
        require(self.local(opcode)? == slot)
    }

    /// Gives the jump's target.
    pub fn jump(&mut self, opcode: u8) -> Option<Label> {
        self.op(opcode)?.targets().next()
    }

    pub fn switch(&mut self) -> Option<&'a Switch> {
        match self.any()? {
            Instruction::Switch(switch) => Some(switch),
            _ => None,
        }
    }

    pub fn field(&mut self, opcode: u8) -> Option<MemberRef<'a>> {
        match *self.op(opcode)? {
            Instruction::Field { index, .. } => self.method.class.pool.member(index),
            _ => None,
        }
    }

    pub fn any_call(&mut self) -> Option<MemberRef<'a>> {
        self.any()?;
        self.method.callee(self.position - 1)
    }

    pub fn call(&mut self, name: &str) -> Option<MemberRef<'a>> {
        self.any_call().filter(|callee| callee.name == name)
    }

    /// An `invokedynamic`; gives its place in the class's bootstrap methods.
    pub fn dynamic_call(&mut self) -> Option<usize> {
        let &Instruction::Invoke { index, .. } = self.op(op::INVOKEDYNAMIC)? else {
            return None;
        };
        match self.method.class.pool.constant(index)? {
            Constant::InvokeDynamic { bootstrap, .. } => Some(bootstrap.into()),
            _ => None,
        }
    }

    /// Null, or the zero of any type.
    pub fn default_value(&mut self) -> Option<()> {
        let opcode = self.any()?.opcode();
        require(matches!(
            opcode,
            op::ACONST_NULL | op::ICONST_0 | op::LCONST_0 | op::FCONST_0 | op::DCONST_0
        ))
    }

    /// An `int` constant.
    pub fn int(&mut self) -> Option<i32> {
        self.any()?;
        match Number::pushed_at(self.method, self.position - 1)? {
            Number::Int(number) => Some(number),
            _ => None,
        }
    }

    pub fn string(&mut self) -> Option<&'a str> {
        self.any()?;
        match self.method.constant(self.position - 1)? {
            Constant::String(text) => Some(text),
            _ => None,
        }
    }
}
