//! A method with its code decoded, as mutators and filters look at it.

use std::ops::Range;
use std::sync::OnceLock;

use super::entries::Entries;
use super::typing::Typing;
use crate::bytecode::classfile::{
    ClassFile, Code, Constant, Instruction, Label, LocalVariable, Member, MemberRef, Result,
    descriptor,
};
use crate::bytecode::program::Program;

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
    program: &'a Program,
    /// Worked out on demand, since the default mutators need neither.
    typing: OnceLock<Option<Typing>>,
    entries: OnceLock<Entries>,
}

impl<'a> Method<'a> {
    /// The methods of `class` that have code.
    pub fn all_of(class: &'a ClassFile, program: &'a Program) -> Result<Vec<Self>> {
        let all = (0..class.methods.len()).map(|position| Self::at(class, position, program));
        all.filter_map(Result::transpose).collect()
    }

    /// `None` if it has no code.
    fn at(class: &'a ClassFile, position: usize, program: &'a Program) -> Result<Option<Self>> {
        let member = &class.methods[position];
        Ok(class.code(member)?.map(|code| Self {
            class,
            member,
            position,
            name: member.name(&class.pool),
            descriptor: member.descriptor(&class.pool),
            lines: code.line_of_each_instruction(),
            code,
            program,
            typing: OnceLock::new(),
            entries: OnceLock::new(),
        }))
    }

    /// The callee, if this other class of the program has code for it.
    pub fn other<'b>(&self, class: &'b ClassFile, callee: MemberRef) -> Option<Method<'b>>
    where
        'a: 'b,
    {
        let member = class.method(callee.name, callee.descriptor)?;
        let position = class
            .methods
            .iter()
            .position(|it| std::ptr::eq(it, member))?;
        Method::at(class, position, self.program).ok()?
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

    /// The field that the instruction reads or writes.
    pub fn field(&self, at: Label) -> Option<MemberRef<'a>> {
        match *self.code.instructions.get(at)? {
            Instruction::Field { index, .. } => self.class.pool.member(index),
            _ => None,
        }
    }

    /// The declaration of a field, if it is this class's.
    pub fn own_field(&self, field: MemberRef) -> Option<&'a Member> {
        let mut fields = self.class.fields.iter();
        let found = fields.find(|it| it.name(&self.class.pool) == field.name);
        found.filter(|_| field.owner == self.class.name())
    }

    /// The code whose exceptions go to the handler that starts here.
    pub fn covered_by(&self, handler: Label) -> Vec<Range<Label>> {
        let entries = self.code.handlers.iter().filter(|it| it.target == handler);
        entries.map(|it| it.range.clone()).collect()
    }

    /// `None` for code with subroutines, and for code that would not verify.
    pub fn typing(&self) -> Option<&Typing> {
        self.typing.get_or_init(|| Typing::of(self)).as_ref()
    }

    pub fn entries(&self) -> &Entries {
        self.entries.get_or_init(|| Entries::of(&self.code))
    }

    pub fn class_and_ancestors(&self, name: &str) -> impl Iterator<Item = ClassFile> {
        self.program.class_and_ancestors(name)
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
        self.class.pool.utf8(self.variable(slot, at)?.name)
    }

    pub fn variable(&self, slot: u16, at: Label) -> Option<&LocalVariable> {
        let mut variables = self.code.variables.iter();
        variables.find(|v| v.slot == slot && v.range.contains(&at))
    }

    /// Whether the table of variables shows that the local is the compiler's own.
    pub fn is_temporary(&self, slot: u16, at: Label) -> bool {
        let name = self.variable_name(slot, at);
        !self.code.variables.is_empty() && name.is_none_or(|name| name.contains('$'))
    }

    /// Internal names. Malformed annotations count as none, since the JVM runs such a class.
    pub fn annotations(&self) -> Vec<&'a str> {
        self.class
            .annotations(&self.member.attributes)
            .unwrap_or_default()
    }
}
