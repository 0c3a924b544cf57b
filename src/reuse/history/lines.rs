//! Between instructions, which a record holds, and the lines on which they are now.

use std::collections::HashMap;

use crate::bytecode::classfile::ClassFile;
use crate::bytecode::program::Program;
use crate::jvm::StackFrame;

/// The line of each instruction of some classes.
pub struct Lines<'a> {
    program: &'a Program,
    /// By internal name, then by name and descriptor.
    classes: HashMap<String, Vec<(String, Vec<u32>)>>,
}

impl<'a> Lines<'a> {
    pub fn new(program: &'a Program) -> Self {
        let classes = HashMap::new();
        Self { program, classes }
    }

    /// Each method that has code on the frame's line, with its last instruction there.
    pub fn at(&mut self, frame: &StackFrame) -> impl Iterator<Item = (&String, u32)> {
        let (methods, line) = (self.of(&frame.class.replace('.', "/")), frame.line);
        methods.iter().filter_map(move |(method, lines)| {
            Some((
                method,
                lines.iter().rposition(|&other| other == line)? as u32,
            ))
        })
    }

    pub fn line(&mut self, class: &str, method: &str, instruction: u32) -> Option<u32> {
        let (_, lines) = self.of(class).iter().find(|(name, _)| name == method)?;
        lines.get(instruction as usize).copied()
    }

    fn of(&mut self, class: &str) -> &[(String, Vec<u32>)] {
        self.classes.entry(class.into()).or_insert_with(|| {
            let file = self.program.get(class).and_then(|class| class.parse().ok());
            let methods = file.iter().flat_map(methods_with_code);
            methods
                .map(|(name, code)| (name, code.line_of_each_instruction()))
                .collect()
        })
    }
}

fn methods_with_code(
    file: &ClassFile,
) -> impl Iterator<Item = (String, crate::bytecode::classfile::Code)> {
    file.methods.iter().filter_map(|method| {
        let name = [method.name(&file.pool), method.descriptor(&file.pool)].concat();
        Some((name, file.code(method).ok()??))
    })
}
