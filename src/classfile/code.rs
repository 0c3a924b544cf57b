//! A method's code, with every byte offset turned into a position in its list of instructions.

use std::ops::Range;

use super::{Frame, Instruction, Label};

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
