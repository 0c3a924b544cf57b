//! PIT's `index` numbers, which identify a mutant in `mutations.xml`.

use super::pit_blocks::joins;
use crate::bytecode::classfile::{AnnotationTarget, Code, Label, Locals, Type};

/// The index of each instruction: its position, from 1, in the list of nodes that ASM makes of
/// the method. Labels, line entries and frames are nodes too.
pub fn index_of_each_instruction(code: &Code) -> Vec<u32> {
    let mut nodes_before = vec![0; code.instructions.len() + 1];
    for label in labels(code) {
        nodes_before[label] = 1;
    }
    let lines = code.lines.iter().map(|line| line.start);
    for position in lines.chain(code.frames.iter().map(|frame| frame.at)) {
        nodes_before[position] += 1;
    }
    let numbers = nodes_before[..code.instructions.len()]
        .iter()
        .scan(0, |index, nodes| {
            *index += nodes + 1;
            Some(*index)
        });
    numbers.collect()
}

/// The positions at which ASM puts a label.
fn labels(code: &Code) -> Vec<Label> {
    let mut labels: Vec<_> = joins(code).collect();
    labels.extend(code.lines.iter().map(|line| line.start));

    let mut ranges: Vec<_> = code.handlers.iter().map(|handler| &handler.range).collect();
    ranges.extend(code.variables.iter().map(|variable| &variable.range));
    for annotation in code
        .visible_annotations
        .iter()
        .chain(&code.invisible_annotations)
    {
        if let AnnotationTarget::Variable(lives) = &annotation.target {
            ranges.extend(lives.iter().map(|(range, _)| range));
        }
    }
    labels.extend(ranges.iter().flat_map(|range| [range.start, range.end]));

    for frame in &code.frames {
        labels.push(frame.at);
        let locals = match &frame.locals {
            Locals::Append(types) | Locals::Full(types) => &types[..],
            Locals::Same | Locals::Chop(_) => &[],
        };
        for item in locals.iter().chain(&frame.stack) {
            if let Type::Uninitialized(made_at) = item {
                labels.push(*made_at);
            }
        }
    }
    labels
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bytecode::classfile::{Frame, Instruction, Line, op};

    /// `if (0 != 0) f(); return;`, with the return on a line of its own.
    fn guarded_call() -> Code {
        Code {
            instructions: vec![
                Instruction::int(0),
                Instruction::Jump {
                    opcode: op::IFEQ,
                    target: 3,
                },
                Instruction::Invoke {
                    opcode: op::INVOKESTATIC,
                    index: 1,
                },
                Instruction::Simple(op::RETURN),
            ],
            lines: vec![
                Line {
                    start: 0,
                    number: 1,
                },
                Line {
                    start: 3,
                    number: 2,
                },
            ],
            frames: vec![Frame {
                at: 3,
                locals: Locals::Same,
                stack: Vec::new(),
            }],
            ..Code::default()
        }
    }

    #[test]
    fn labels_lines_and_frames_count_towards_an_index() {
        assert_eq!(index_of_each_instruction(&guarded_call()), [3, 4, 5, 9]);
    }
}
