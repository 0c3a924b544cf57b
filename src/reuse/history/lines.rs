//! Between instructions, which a record holds, and the lines on which they are now.

use std::collections::{BTreeSet, HashMap};

use crate::bytecode::analysis::pit_blocks;
use crate::bytecode::classfile::ClassFile;
use crate::bytecode::program::Program;
use crate::jvm::StackFrame;
use crate::jvm::instrument::Forms;
use crate::verdict::block_coverage::BlockCoverage;
use crate::verdict::outcome::ClassLines;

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

/// The lines of the classes that `forms` mutates, by whether a block on them is reached.
pub fn coverage(forms: &Forms, program: &Program, blocks: &BlockCoverage) -> Vec<ClassLines> {
    let lines = forms.lines();
    let of_class = |lines: &[(String, u32)]| {
        let (name, class) = (&lines[0].0, lines[0].0.replace('/', "."));
        let file = program.get(name).and_then(|class| class.parse().ok());
        let mut covered = BTreeSet::new();
        for (method, code) in file.iter().flat_map(methods_with_code) {
            if let Some(reached) = blocks.classes.get(&class).and_then(|all| all.get(&method)) {
                let numbers = pit_blocks::block_of_each_instruction(&code);
                let lines = code.line_of_each_instruction().into_iter().zip(numbers);
                covered.extend(
                    lines
                        .filter(|(_, block)| reached.contains_key(block))
                        .map(|(line, _)| line),
                );
            }
        }
        let numbers = lines.iter().map(|&(_, line)| line);
        let (covered, missed) = numbers.partition(|line| covered.contains(line));
        ClassLines {
            module: None,
            class,
            covered,
            missed,
        }
    };
    lines.chunk_by(|a, b| a.0 == b.0).map(of_class).collect()
}
