//! A method's code, with every byte offset turned into a position in its list of instructions.

use std::ops::Range;

use super::{Frame, Instruction, Label, Locals, Type};

pub(super) const LINES: &str = "LineNumberTable";
pub(super) const VARIABLES: &str = "LocalVariableTable";
pub(super) const VARIABLE_TYPES: &str = "LocalVariableTypeTable";
pub(super) const FRAMES: &str = "StackMapTable";
pub(super) const VISIBLE_ANNOTATIONS: &str = "RuntimeVisibleTypeAnnotations";
pub(super) const INVISIBLE_ANNOTATIONS: &str = "RuntimeInvisibleTypeAnnotations";

/// The tables keep the order that they have in the file.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Code {
    pub max_stack: u16,
    pub max_locals: u16,
    pub instructions: Vec<Instruction>,
    pub handlers: Vec<Handler>,
    pub lines: Vec<Line>,
    pub variables: Vec<LocalVariable>,
    /// As `variables`, with generic signatures in place of descriptors.
    pub variable_types: Vec<LocalVariable>,
    pub frames: Vec<Frame>,
    pub visible_annotations: Vec<TypeAnnotation>,
    pub invisible_annotations: Vec<TypeAnnotation>,
    /// Pool indexes of the tables' names, in file order. Attributes of other kinds are left out:
    /// the JVM ignores them, and any offsets in them could not be relocated.
    pub table_names: Vec<u16>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Handler {
    pub range: Range<Label>,
    pub target: Label,
    /// The pool index of the class caught; `None` catches everything.
    pub catch_type: Option<u16>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Line {
    pub start: Label,
    pub number: u16,
}

/// `name` and `descriptor` are pool indexes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LocalVariable {
    pub range: Range<Label>,
    pub name: u16,
    pub descriptor: u16,
    pub slot: u16,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TypeAnnotation {
    pub target_type: u8,
    pub target: AnnotationTarget,
    /// The rest of the entry, which holds no offset.
    pub body: Vec<u8>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum AnnotationTarget {
    /// A variable's live ranges, each with its slot.
    Variable(Vec<(Range<Label>, u16)>),
    /// A position in the list of handlers.
    Handler(u16),
    Instruction(Label),
}

impl Code {
    /// After [`super::Pool::append_all`]. It drops the type annotations, which no running code can see.
    pub fn shift_pool_indexes(&mut self, shift: u16) {
        let mut indexes = Vec::from_iter(&mut self.table_names);
        for instruction in &mut self.instructions {
            if let Instruction::Constant(index)
            | Instruction::Field { index, .. }
            | Instruction::Invoke { index, .. }
            | Instruction::Type { index, .. }
            | Instruction::MultiNewArray { index, .. } = instruction
            {
                indexes.push(index);
            }
        }
        indexes.extend(self.handlers.iter_mut().flat_map(|it| &mut it.catch_type));
        for variable in self.variables.iter_mut().chain(&mut self.variable_types) {
            indexes.extend([&mut variable.name, &mut variable.descriptor]);
        }
        for Frame { locals, stack, .. } in &mut self.frames {
            let locals = match locals {
                Locals::Append(types) | Locals::Full(types) => &mut types[..],
                Locals::Same | Locals::Chop(_) => &mut [],
            };
            for item in locals.iter_mut().chain(stack) {
                if let Type::Object(index) = item {
                    indexes.push(index);
                }
            }
        }
        indexes
            .into_iter()
            .for_each(|it| *it = it.wrapping_add(shift));
        self.visible_annotations.clear();
        self.invisible_annotations.clear();
    }

    /// The source line of each instruction, or 0 before the first entry of the line table.
    pub fn line_of_each_instruction(&self) -> Vec<u32> {
        let mut starts = vec![None; self.instructions.len()];
        for line in &self.lines {
            if let Some(start) = starts.get_mut(line.start) {
                *start = Some(u32::from(line.number));
            }
        }
        let mut current = 0;
        let lines = starts.into_iter().map(|start| {
            current = start.unwrap_or(current);
            current
        });
        lines.collect()
    }
}
