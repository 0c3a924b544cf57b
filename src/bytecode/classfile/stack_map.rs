//! Stack-map frames in the relative form that the file gives them.
//!
//! Decoded here because `classfile-parser` panics on a short table.

use bytes::BufMut;

use super::decode::Positions;
use super::reader::{Reader, put_count};
use super::{Error, Label, Result};

/// A verification type. In a frame, a long or a double is one item.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Type {
    Top,
    Int,
    Float,
    Double,
    Long,
    Null,
    UninitializedThis,
    /// With the pool index of its class.
    Object(u16),
    /// With the position of the `new` that made it.
    Uninitialized(Label),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Frame {
    pub at: Label,
    pub locals: Locals,
    pub stack: Vec<Type>,
}

/// How a frame's locals differ from the previous frame's. Only `Full` may go with any stack:
/// `Same` allows one item, and the others none.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Locals {
    Same,
    Chop(u8),
    Append(Vec<Type>),
    Full(Vec<Type>),
}

const SAME_ONE_ITEM: u8 = 64;
const SAME_ONE_ITEM_EXTENDED: u8 = 247;
const SAME_EXTENDED: u8 = 251;
const FULL: u8 = 255;

pub(super) fn read(reader: &mut Reader, positions: &Positions) -> Result<Vec<Frame>> {
    let item = |reader: &mut Reader| read_type(reader, positions);
    let mut next_offset = 0;
    reader.list(|reader| {
        let tag = reader.u8()?;
        let delta = match tag {
            0..128 => usize::from(tag % SAME_ONE_ITEM),
            SAME_ONE_ITEM_EXTENDED.. => usize::from(reader.u16()?),
            _ => return Err(reader.error(format!("unknown frame type {tag}"))),
        };
        let at = positions.instruction(next_offset + delta, reader, "a frame")?;
        next_offset += delta + 1;
        let (locals, stack) = match tag {
            0..SAME_ONE_ITEM | SAME_EXTENDED => (Locals::Same, Vec::new()),
            SAME_ONE_ITEM..=SAME_ONE_ITEM_EXTENDED => (Locals::Same, vec![item(reader)?]),
            248..SAME_EXTENDED => (Locals::Chop(SAME_EXTENDED - tag), Vec::new()),
            252..FULL => {
                let added = (SAME_EXTENDED..tag).map(|_| item(reader));
                (Locals::Append(added.collect::<Result<_>>()?), Vec::new())
            }
            FULL => (Locals::Full(reader.list(item)?), reader.list(item)?),
        };
        Ok(Frame { at, locals, stack })
    })
}

fn read_type(reader: &mut Reader, positions: &Positions) -> Result<Type> {
    Ok(match reader.u8()? {
        0 => Type::Top,
        1 => Type::Int,
        2 => Type::Float,
        3 => Type::Double,
        4 => Type::Long,
        5 => Type::Null,
        6 => Type::UninitializedThis,
        7 => Type::Object(reader.u16()?),
        8 => Type::Uninitialized(positions.instruction(
            reader.u16()?.into(),
            reader,
            "a frame's `new`",
        )?),
        tag => return Err(reader.error(format!("unknown verification type {tag}"))),
    })
}

/// `offsets` gives the byte offset of each position.
pub(super) fn write(frames: &[Frame], offsets: &[usize], out: &mut Vec<u8>) -> Result<()> {
    put_count(out, frames.len(), "table of frames")?;
    let mut next_offset = 0;
    for frame in frames {
        let delta = offsets[frame.at].checked_sub(next_offset);
        let delta = delta.ok_or_else(|| Error::invalid_code("frames are out of order"))?;
        next_offset += delta + 1;
        let short = delta < usize::from(SAME_ONE_ITEM);
        let tag = match (&frame.locals, frame.stack.len()) {
            (Locals::Same, 0) if short => delta as u8,
            (Locals::Same, 1) if short => SAME_ONE_ITEM + delta as u8,
            (Locals::Same, 0) => SAME_EXTENDED,
            (Locals::Same, 1) => SAME_ONE_ITEM_EXTENDED,
            (Locals::Chop(count @ 1..=3), 0) => SAME_EXTENDED - count,
            (Locals::Append(added), 0) if added.len() <= 3 => SAME_EXTENDED + added.len() as u8,
            (Locals::Full(_), _) => FULL,
            _ => return Err(Error::invalid_code("a frame needs the full form")),
        };
        out.push(tag);
        if tag >= SAME_ONE_ITEM_EXTENDED {
            out.put_u16(delta as u16);
        }
        let locals = match &frame.locals {
            Locals::Append(locals) | Locals::Full(locals) => &locals[..],
            Locals::Same | Locals::Chop(_) => &[],
        };
        for types in [locals, &frame.stack] {
            if tag == FULL {
                put_count(out, types.len(), "frame")?;
            }
            types
                .iter()
                .for_each(|&item| write_type(item, offsets, out));
        }
    }
    Ok(())
}

fn write_type(item: Type, offsets: &[usize], out: &mut Vec<u8>) {
    let (tag, operand) = match item {
        Type::Top => (0, None),
        Type::Int => (1, None),
        Type::Float => (2, None),
        Type::Double => (3, None),
        Type::Long => (4, None),
        Type::Null => (5, None),
        Type::UninitializedThis => (6, None),
        Type::Object(index) => (7, Some(index)),
        Type::Uninitialized(at) => (8, Some(offsets[at] as u16)),
    };
    out.push(tag);
    if let Some(operand) = operand {
        out.put_u16(operand);
    }
}
