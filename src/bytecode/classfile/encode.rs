//! From [`Code`] to a `Code` attribute, with each instruction in its shortest form.

use std::ops::Range;

use bytes::BufMut;

use super::code::{
    FRAMES, INVISIBLE_ANNOTATIONS, LINES, VARIABLE_TYPES, VARIABLES, VISIBLE_ANNOTATIONS,
};
use super::reader::put_count;
use super::{
    AnnotationTarget, Code, Constant, Error, Instruction, Kind, Label, LocalVariable, Pool, Result,
    Switch, TypeAnnotation, descriptor, op, stack_map,
};

impl Code {
    /// The data of a `Code` attribute. Adds to `pool` only the name of a first table of frames.
    ///
    /// A far `goto` is widened here. Widening a conditional jump takes a new frame, so that is left
    /// to the caller, through [`Error::JumpsTooFar`].
    ///
    /// # Panics
    /// If a label lies past the end of the code.
    pub fn encode(&self, pool: &mut Pool) -> Result<Vec<u8>> {
        let (bytecode, offsets) = assemble(&self.instructions, pool)?;
        let mut out = Vec::with_capacity(2 * bytecode.len() + 64);
        out.put_u16(self.max_stack);
        out.put_u16(self.max_locals);
        out.put_u32(bytecode.len() as u32);
        out.extend_from_slice(&bytecode);
        put_count(&mut out, self.handlers.len(), "exception table")?;
        for handler in &self.handlers {
            for label in [handler.range.start, handler.range.end, handler.target] {
                out.put_u16(offsets[label] as u16);
            }
            out.put_u16(handler.catch_type.unwrap_or(0));
        }
        let mut names = self.table_names.clone();
        if !self.frames.is_empty() && !names.iter().any(|&name| pool.utf8(name) == Some(FRAMES)) {
            names.push(pool.add_utf8(FRAMES)?);
        }
        out.put_u16(names.len() as u16);
        for name in names {
            let table = self.encode_table(pool.utf8(name).unwrap_or_default(), &offsets)?;
            out.put_u16(name);
            out.put_u32(table.len() as u32);
            out.extend_from_slice(&table);
        }
        Ok(out)
    }

    fn encode_table(&self, name: &str, offsets: &[usize]) -> Result<Vec<u8>> {
        let mut out = Vec::new();
        match name {
            LINES => {
                put_count(&mut out, self.lines.len(), "line table")?;
                for line in &self.lines {
                    out.put_u16(offsets[line.start] as u16);
                    out.put_u16(line.number);
                }
            }
            VARIABLES => write_variables(&self.variables, offsets, &mut out)?,
            VARIABLE_TYPES => write_variables(&self.variable_types, offsets, &mut out)?,
            VISIBLE_ANNOTATIONS => write_annotations(&self.visible_annotations, offsets, &mut out)?,
            INVISIBLE_ANNOTATIONS => {
                write_annotations(&self.invisible_annotations, offsets, &mut out)?
            }
            FRAMES => stack_map::write(&self.frames, offsets, &mut out)?,
            _ => return Err(Error::invalid_code(format!("unknown code table `{name}`"))),
        }
        Ok(out)
    }
}

fn write_range(range: &Range<Label>, offsets: &[usize], out: &mut Vec<u8>) {
    out.put_u16(offsets[range.start] as u16);
    out.put_u16((offsets[range.end] - offsets[range.start]) as u16);
}

fn write_variables(
    variables: &[LocalVariable],
    offsets: &[usize],
    out: &mut Vec<u8>,
) -> Result<()> {
    put_count(out, variables.len(), "variable table")?;
    for variable in variables {
        write_range(&variable.range, offsets, out);
        out.put_u16(variable.name);
        out.put_u16(variable.descriptor);
        out.put_u16(variable.slot);
    }
    Ok(())
}

fn write_annotations(
    annotations: &[TypeAnnotation],
    offsets: &[usize],
    out: &mut Vec<u8>,
) -> Result<()> {
    put_count(out, annotations.len(), "annotation table")?;
    for annotation in annotations {
        out.push(annotation.target_type);
        match &annotation.target {
            AnnotationTarget::Variable(ranges) => {
                put_count(out, ranges.len(), "annotation table")?;
                for (range, slot) in ranges {
                    write_range(range, offsets, out);
                    out.put_u16(*slot);
                }
            }
            AnnotationTarget::Handler(position) => out.put_u16(*position),
            AnnotationTarget::Instruction(at) => out.put_u16(offsets[*at] as u16),
        }
        out.extend_from_slice(&annotation.body);
    }
    Ok(())
}

/// The bytecode, and the byte offset of each position and of the end.
///
/// Each pass writes jumps by the offsets of the pass before, until the offsets hold still. Jumps
/// only ever widen, so they do.
fn assemble(instructions: &[Instruction], pool: &Pool) -> Result<(Vec<u8>, Vec<usize>)> {
    let mut offsets = vec![0; instructions.len() + 1];
    let mut wide = vec![false; instructions.len()];
    let mut out = Vec::with_capacity(3 * instructions.len());
    loop {
        out.clear();
        let mut settled = true;
        for (position, instruction) in instructions.iter().enumerate() {
            settled &= std::mem::replace(&mut offsets[position], out.len()) == out.len();
            write_instruction(instruction, wide[position], &offsets, pool, &mut out)?;
        }
        offsets[instructions.len()] = out.len();
        if out.len() > usize::from(u16::MAX) {
            return Err(Error::TooLarge("method"));
        }
        let mut too_far = Vec::new();
        let mut jumps_forward = false;
        for (position, instruction) in instructions.iter().enumerate() {
            jumps_forward |= instruction.targets().any(|target| target > position);
            if let Instruction::Jump { opcode, target } = *instruction
                && i16::try_from(offsets[target] as i32 - offsets[position] as i32).is_err()
            {
                match opcode {
                    op::GOTO | op::JSR => settled &= std::mem::replace(&mut wide[position], true),
                    _ => too_far.push(position),
                }
            }
        }
        if !too_far.is_empty() {
            return Err(Error::JumpsTooFar(too_far));
        }
        if settled || !(jumps_forward || wide.contains(&true)) {
            return Ok((out, offsets));
        }
    }
}

fn write_instruction(
    instruction: &Instruction,
    wide: bool,
    offsets: &[usize],
    pool: &Pool,
    out: &mut Vec<u8>,
) -> Result<()> {
    let start = out.len();
    let distance = |target: Label| offsets[target].wrapping_sub(start) as u32;
    let with_u16 = |out: &mut Vec<u8>, opcode, operand| {
        out.push(opcode);
        out.put_u16(operand);
    };
    match *instruction {
        Instruction::Simple(opcode) => out.push(opcode),
        Instruction::Push(value @ -128..=127) => out.extend([op::BIPUSH, value as u8]),
        Instruction::Push(value) => with_u16(out, op::SIPUSH, value as u16),
        Instruction::Constant(index) if takes_two_slots(index, pool) => {
            with_u16(out, op::LDC2_W, index)
        }
        Instruction::Constant(index @ 0..=255) => out.extend([op::LDC, index as u8]),
        Instruction::Constant(index) => with_u16(out, op::LDC_W, index),
        Instruction::Local {
            opcode: opcode @ op::ILOAD..=op::ALOAD,
            slot: slot @ 0..=3,
        } => {
            out.push(op::ILOAD_0 + 4 * (opcode - op::ILOAD) + slot as u8);
        }
        Instruction::Local {
            opcode: opcode @ op::ISTORE..=op::ASTORE,
            slot: slot @ 0..=3,
        } => {
            out.push(op::ISTORE_0 + 4 * (opcode - op::ISTORE) + slot as u8);
        }
        Instruction::Local {
            opcode,
            slot: slot @ 0..=255,
        } => out.extend([opcode, slot as u8]),
        Instruction::Local { opcode, slot } => {
            out.push(op::WIDE);
            with_u16(out, opcode, slot);
        }
        Instruction::Increment {
            slot: slot @ 0..=255,
            by: by @ -128..=127,
        } => out.extend([op::IINC, slot as u8, by as u8]),
        Instruction::Increment { slot, by } => {
            out.push(op::WIDE);
            with_u16(out, op::IINC, slot);
            out.put_u16(by as u16);
        }
        Instruction::Jump { opcode, target } if wide => {
            out.push(if opcode == op::JSR {
                op::JSR_W
            } else {
                op::GOTO_W
            });
            out.put_u32(distance(target));
        }
        Instruction::Jump { opcode, target } => with_u16(out, opcode, distance(target) as u16),
        Instruction::Switch(ref switch) => write_switch(switch, distance, out)?,
        Instruction::Invoke {
            opcode: op::INVOKEINTERFACE,
            index,
        } => {
            let parameters = descriptor::parameters(pool.descriptor(index).unwrap_or_default());
            let slots: usize = parameters
                .filter_map(Kind::of)
                .map(|kind| usize::from(kind.slots()))
                .sum();
            with_u16(out, op::INVOKEINTERFACE, index);
            out.extend([(1 + slots) as u8, 0]);
        }
        Instruction::Invoke {
            opcode: op::INVOKEDYNAMIC,
            index,
        } => {
            with_u16(out, op::INVOKEDYNAMIC, index);
            out.put_u16(0);
        }
        Instruction::Field { opcode, index }
        | Instruction::Invoke { opcode, index }
        | Instruction::Type { opcode, index } => {
            with_u16(out, opcode, index);
        }
        Instruction::NewArray(element) => out.extend([op::NEWARRAY, element]),
        Instruction::MultiNewArray { index, dimensions } => {
            with_u16(out, op::MULTIANEWARRAY, index);
            out.push(dimensions);
        }
    }
    Ok(())
}

fn takes_two_slots(index: u16, pool: &Pool) -> bool {
    matches!(
        pool.constant(index),
        Some(
            Constant::Long(_)
                | Constant::Double(_)
                | Constant::Dynamic {
                    descriptor: "J" | "D",
                    ..
                }
        )
    )
}

fn write_switch(switch: &Switch, distance: impl Fn(Label) -> u32, out: &mut Vec<u8>) -> Result<()> {
    out.push(switch.opcode);
    out.resize(out.len().next_multiple_of(4), 0);
    out.put_u32(distance(switch.default));
    if switch.opcode == op::TABLESWITCH {
        let Some((low, high)) = switch.cases.first().zip(switch.cases.last()) else {
            return Err(Error::invalid_code("a tableswitch has no case"));
        };
        out.put_u32(low.0 as u32);
        out.put_u32(high.0 as u32);
    } else {
        out.put_u32(switch.cases.len() as u32);
    }
    for &(key, target) in &switch.cases {
        if switch.opcode == op::LOOKUPSWITCH {
            out.put_u32(key as u32);
        }
        out.put_u32(distance(target));
    }
    Ok(())
}
