//! From a `Code` attribute to [`Code`].
//!
//! `classfile-parser` is not used here: it stops silently at a bad opcode, sizes a switch with
//! unchecked arithmetic, and has no parser for the line, variable and annotation tables.

use std::ops::Range;

use super::annotations::skip_annotation;
use super::code::{
    FRAMES, INVISIBLE_ANNOTATIONS, LINES, VARIABLE_TYPES, VARIABLES, VISIBLE_ANNOTATIONS,
};
use super::reader::Reader;
use super::{
    AnnotationTarget, Code, Constant, Error, Handler, Instruction, Label, Line, LocalVariable,
    Pool, Result, Switch, TypeAnnotation, op, stack_map,
};

/// For each byte offset of the code and for its end, the position of the instruction there.
pub(super) struct Positions(Vec<Option<u16>>);

impl Positions {
    fn boundary(&self, offset: usize) -> Option<Label> {
        self.0.get(offset).copied().flatten().map(Label::from)
    }

    fn start(&self, offset: usize) -> Option<Label> {
        self.boundary(offset).filter(|_| offset < self.0.len() - 1)
    }

    pub fn instruction(&self, offset: usize, reader: &Reader, what: &str) -> Result<Label> {
        self.start(offset)
            .ok_or_else(|| reader.error(format!("{what} points at no instruction")))
    }

    /// Reads a start and a length.
    fn read_range(&self, reader: &mut Reader) -> Result<Option<Range<Label>>> {
        let (start, length) = (usize::from(reader.u16()?), usize::from(reader.u16()?));
        Ok(self
            .start(start)
            .zip(self.boundary(start + length))
            .map(|(start, end)| start..end))
    }
}

impl Code {
    pub(super) fn decode(mut reader: Reader, pool: &Pool) -> Result<Self> {
        let (max_stack, max_locals, length) = (reader.u16()?, reader.u16()?, reader.u32()?);
        if !(1..=u32::from(u16::MAX)).contains(&length) {
            return Err(reader.error(format!("a method has {length} bytes of code")));
        }
        let (instructions, positions) = read_instructions(reader.section(length as usize)?, pool)?;
        let handlers = reader.list(|reader| read_handler(reader, &positions))?;
        let mut code = Self {
            max_stack,
            max_locals,
            instructions,
            handlers,
            ..Self::default()
        };
        for _ in 0..reader.u16()? {
            let (name, length) = (reader.u16()?, reader.u32()?);
            code.read_table(name, reader.section(length as usize)?, &positions, pool)?;
        }
        reader.expect_end("code")?;
        Ok(code)
    }

    /// Debugging entries that point at no instruction are dropped: compilers and shrinkers do
    /// leave such entries, and the JVM runs those classes.
    fn read_table(
        &mut self,
        name_index: u16,
        mut reader: Reader,
        positions: &Positions,
        pool: &Pool,
    ) -> Result<()> {
        let name = pool.utf8(name_index).unwrap_or_default();
        let variable = |reader: &mut Reader| {
            let range = positions.read_range(reader)?;
            let (name, descriptor, slot) = (reader.u16()?, reader.u16()?, reader.u16()?);
            Ok(range.map(|range| LocalVariable {
                range,
                name,
                descriptor,
                slot,
            }))
        };
        let line = |reader: &mut Reader| {
            let (start, number) = (positions.start(reader.u16()?.into()), reader.u16()?);
            Ok(start.map(|start| Line { start, number }))
        };
        let annotation = |reader: &mut Reader| read_annotation(reader, positions);
        match name {
            LINES => extend(&mut self.lines, reader.list(line)?),
            VARIABLES => extend(&mut self.variables, reader.list(variable)?),
            VARIABLE_TYPES => extend(&mut self.variable_types, reader.list(variable)?),
            VISIBLE_ANNOTATIONS => extend(&mut self.visible_annotations, reader.list(annotation)?),
            INVISIBLE_ANNOTATIONS => {
                extend(&mut self.invisible_annotations, reader.list(annotation)?)
            }
            FRAMES => self.frames = stack_map::read(&mut reader, positions)?,
            _ => return Ok(()),
        }
        if !self
            .table_names
            .iter()
            .any(|&known| pool.utf8(known) == Some(name))
        {
            self.table_names.push(name_index);
        }
        reader.expect_end(name)
    }
}

fn extend<T>(table: &mut Vec<T>, entries: Vec<Option<T>>) {
    table.extend(entries.into_iter().flatten());
}

fn read_handler(reader: &mut Reader, positions: &Positions) -> Result<Handler> {
    let start = positions.start(reader.u16()?.into());
    let end = positions.boundary(reader.u16()?.into());
    let range = start
        .zip(end)
        .map(|(start, end)| start..end)
        .filter(|range| !range.is_empty());
    Ok(Handler {
        range: range.ok_or_else(|| reader.error("a handler covers no run of instructions"))?,
        target: positions.instruction(reader.u16()?.into(), reader, "a handler")?,
        catch_type: Some(reader.u16()?).filter(|&index| index != 0),
    })
}

fn read_annotation(reader: &mut Reader, positions: &Positions) -> Result<Option<TypeAnnotation>> {
    let target_type = reader.u8()?;
    let target = match target_type {
        0x40 | 0x41 => {
            let ranges =
                reader.list(|reader| Ok(positions.read_range(reader)?.zip(Some(reader.u16()?))))?;
            ranges
                .into_iter()
                .collect::<Option<_>>()
                .map(AnnotationTarget::Variable)
        }
        0x42 => Some(AnnotationTarget::Handler(reader.u16()?)),
        0x43..=0x4b => positions
            .start(reader.u16()?.into())
            .map(AnnotationTarget::Instruction),
        // Targets that belong to a declaration, which some versions of javac misplace in code.
        0x13..=0x15 => None,
        0x00 | 0x01 | 0x16 => reader.take(1).map(|_| None)?,
        0x10..=0x12 | 0x17 => reader.take(2).map(|_| None)?,
        _ => return Err(reader.error(format!("unknown annotation target {target_type}"))),
    };
    let body = reader.rest();
    let has_type_argument = target_type >= 0x47;
    reader.take(has_type_argument.into())?;
    let path_length = usize::from(reader.u8()?);
    reader.take(2 * path_length)?;
    skip_annotation(reader, 0)?;
    let body = body[..body.len() - reader.rest().len()].to_vec();
    Ok(target.map(|target| TypeAnnotation {
        target_type,
        target,
        body,
    }))
}

fn read_instructions(mut reader: Reader, pool: &Pool) -> Result<(Vec<Instruction>, Positions)> {
    let (base, length) = (reader.offset(), reader.rest().len());
    let mut positions = Positions(vec![None; length + 1]);
    let mut instructions = Vec::with_capacity(length / 2);
    let mut jumps = Vec::new();
    while !reader.rest().is_empty() {
        let offset = reader.offset();
        positions.0[offset - base] = Some(instructions.len() as u16);
        let instruction = read_instruction(&mut reader, offset - base)?;
        if !fits_pool(&instruction, pool) {
            return Err(Error::malformed(
                offset,
                "an instruction names the wrong kind of constant",
            ));
        }
        if matches!(
            instruction,
            Instruction::Jump { .. } | Instruction::Switch(_)
        ) {
            jumps.push((instructions.len(), offset));
        }
        instructions.push(instruction);
    }
    positions.0[length] = Some(instructions.len() as u16);
    for (position, offset) in jumps {
        for target in instructions[position].targets_mut() {
            *target = positions
                .start(*target)
                .ok_or_else(|| Error::malformed(offset, "a jump points at no instruction"))?;
        }
    }
    Ok((instructions, positions))
}

fn fits_pool(instruction: &Instruction, pool: &Pool) -> bool {
    use Constant::{Field, InterfaceMethod, InvokeDynamic, Method};
    match *instruction {
        Instruction::Constant(index) => !matches!(
            pool.constant(index),
            None | Some(Field(_) | Method(_) | InterfaceMethod(_) | InvokeDynamic { .. })
        ),
        Instruction::Field { index, .. } => matches!(pool.constant(index), Some(Field(_))),
        Instruction::Invoke {
            opcode: op::INVOKEDYNAMIC,
            index,
        } => {
            matches!(pool.constant(index), Some(InvokeDynamic { .. }))
        }
        Instruction::Invoke { index, .. } => {
            matches!(pool.constant(index), Some(Method(_) | InterfaceMethod(_)))
        }
        Instruction::Type { index, .. } | Instruction::MultiNewArray { index, .. } => {
            pool.class_name(index).is_some()
        }
        _ => true,
    }
}

/// Reads the instruction at `offset` in the code. Its targets are still byte offsets.
fn read_instruction(reader: &mut Reader, offset: usize) -> Result<Instruction> {
    let start = reader.offset();
    let unknown = |opcode| Error::malformed(start, format!("unknown opcode {opcode}"));
    let short_local = |general, variant: u8| Instruction::Local {
        opcode: general + variant / 4,
        slot: (variant % 4).into(),
    };
    let opcode = reader.u8()?;
    Ok(match opcode {
        op::BIPUSH => Instruction::Push((reader.u8()? as i8).into()),
        op::SIPUSH => Instruction::Push(reader.u16()? as i16),
        op::LDC => Instruction::Constant(reader.u8()?.into()),
        op::LDC_W | op::LDC2_W => Instruction::Constant(reader.u16()?),
        op::ILOAD..=op::ALOAD | op::ISTORE..=op::ASTORE | op::RET => Instruction::Local {
            opcode,
            slot: reader.u8()?.into(),
        },
        op::ILOAD_0..=op::ALOAD_3 => short_local(op::ILOAD, opcode - op::ILOAD_0),
        op::ISTORE_0..=op::ASTORE_3 => short_local(op::ISTORE, opcode - op::ISTORE_0),
        op::IINC => Instruction::Increment {
            slot: reader.u8()?.into(),
            by: (reader.u8()? as i8).into(),
        },
        op::WIDE => match reader.u8()? {
            op::IINC => Instruction::Increment {
                slot: reader.u16()?,
                by: reader.u16()? as i16,
            },
            opcode @ (op::ILOAD..=op::ALOAD | op::ISTORE..=op::ASTORE | op::RET) => {
                Instruction::Local {
                    opcode,
                    slot: reader.u16()?,
                }
            }
            opcode => return Err(unknown(opcode)),
        },
        op::IFEQ..=op::JSR | op::IFNULL | op::IFNONNULL => Instruction::Jump {
            opcode,
            target: offset.wrapping_add_signed((reader.u16()? as i16).into()),
        },
        op::GOTO_W => Instruction::Jump {
            opcode: op::GOTO,
            target: read_wide_target(reader, offset)?,
        },
        op::JSR_W => Instruction::Jump {
            opcode: op::JSR,
            target: read_wide_target(reader, offset)?,
        },
        op::TABLESWITCH | op::LOOKUPSWITCH => {
            Instruction::Switch(Box::new(read_switch(reader, opcode, offset)?))
        }
        op::GETSTATIC..=op::PUTFIELD => Instruction::Field {
            opcode,
            index: reader.u16()?,
        },
        op::INVOKEVIRTUAL..=op::INVOKESTATIC => Instruction::Invoke {
            opcode,
            index: reader.u16()?,
        },
        op::INVOKEINTERFACE | op::INVOKEDYNAMIC => Instruction::Invoke {
            opcode,
            index: reader.section(4)?.u16()?,
        },
        op::NEW | op::ANEWARRAY | op::CHECKCAST | op::INSTANCEOF => Instruction::Type {
            opcode,
            index: reader.u16()?,
        },
        op::NEWARRAY => Instruction::NewArray(reader.u8()?),
        op::MULTIANEWARRAY => Instruction::MultiNewArray {
            index: reader.u16()?,
            dimensions: reader.u8()?,
        },
        202.. => return Err(unknown(opcode)),
        _ => Instruction::Simple(opcode),
    })
}

fn read_wide_target(reader: &mut Reader, offset: usize) -> Result<usize> {
    Ok(offset.wrapping_add_signed(reader.u32()? as i32 as isize))
}

fn read_switch(reader: &mut Reader, opcode: u8, offset: usize) -> Result<Switch> {
    reader.take(3 - offset % 4)?;
    let default = read_wide_target(reader, offset)?;
    let mut cases = Vec::new();
    if opcode == op::TABLESWITCH {
        for key in reader.u32()? as i32..=reader.u32()? as i32 {
            cases.push((key, read_wide_target(reader, offset)?));
        }
        if cases.is_empty() {
            return Err(reader.error("a tableswitch has no case"));
        }
    } else {
        for _ in 0..reader.u32()? {
            cases.push((reader.u32()? as i32, read_wide_target(reader, offset)?));
        }
    }
    Ok(Switch {
        opcode,
        default,
        cases,
    })
}
