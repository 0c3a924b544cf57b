//! A method with its code decoded, as mutators and filters look at it.

use std::ops::Range;

use crate::classfile::{
    ClassFile, Code, Constant, Instruction, Label, Member, MemberRef, Result, descriptor,
};

pub struct Method<'a> {
    pub class: &'a ClassFile,
    pub member: &'a Member,
    /// The position of `member` in the class file.
    pub position: usize,
    pub name: &'a str,
    pub descriptor: &'a str,
    pub code: Code,
    /// The source line of each instruction; 0 where there is none.
    pub lines: Vec<u32>,
}

impl<'a> Method<'a> {
    /// The methods of `class` that have code.
    pub fn all_of(class: &'a ClassFile) -> Result<Vec<Self>> {
        let mut methods = Vec::new();
        for (position, member) in class.methods.iter().enumerate() {
            if let Some(code) = class.code(member)? {
                methods.push(Self {
                    class,
                    member,
                    position,
                    name: member.name(&class.pool),
                    descriptor: member.descriptor(&class.pool),
                    lines: code.line_of_each_instruction(),
                    code,
                });
            }
        }
        Ok(methods)
    }

    pub fn positions(&self) -> Range<Label> {
        0..self.code.instructions.len()
    }

    pub fn opcode(&self, at: Label) -> u8 {
        self.code.instructions[at].opcode()
    }

    pub fn return_type(&self) -> &'a str {
        descriptor::return_type(self.descriptor)
    }

    /// The method that the instruction calls, unless it is no call or an `invokedynamic`.
    pub fn callee(&self, at: Label) -> Option<MemberRef<'a>> {
        match *self.code.instructions.get(at)? {
            Instruction::Invoke { index, .. } => self.class.pool.member(index),
            _ => None,
        }
    }

    /// The pool entry that an `ldc` loads.
    pub fn constant(&self, at: Label) -> Option<Constant<'a>> {
        match *self.code.instructions.get(at)? {
            Instruction::Constant(index) => self.class.pool.constant(index),
            _ => None,
        }
    }

    /// The name of the variable in `slot`, if the class was compiled with `-g` and the source has one.
    pub fn variable_name(&self, slot: u16, at: Label) -> Option<&'a str> {
        let mut variables = self.code.variables.iter();
        let variable = variables.find(|v| v.slot == slot && v.range.contains(&at))?;
        self.class.pool.utf8(variable.name)
    }

    /// Internal names. Malformed annotations count as none, since the JVM runs such a class.
    pub fn annotations(&self) -> Vec<&'a str> {
        self.class
            .annotations(&self.member.attributes)
            .unwrap_or_default()
    }
}
