//! The types in the locals and on the stack at any instruction, for new stack-map frames.
//!
//! One forward pass is enough: a method's own table has a frame wherever paths meet, so types are
//! never merged and no class hierarchy is needed.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::type_effects::{TypeMachine, is_wide};
use crate::bytecode::classfile::{
    ClassFile, Code, Constant, Error, Frame, Kind, Label, Locals, Member, Pool, Result, Type,
    access, descriptor,
};

/// How many types one method's states may hold in all. A few bytes of table can describe a frame
/// of 65,535 locals, so without a bound a small class could ask for gigabytes.
const MAX_TYPES: usize = 8 << 20;

/// The types before an instruction, as a frame lists them: a long or a double is one item.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FrameState {
    pub locals: Rc<[Type]>,
    pub stack: Vec<Type>,
}

#[derive(Debug)]
pub struct States {
    /// The locals on entry, which the first frame of a table is relative to.
    pub entry: Rc<[Type]>,
    pub at: BTreeMap<Label, FrameState>,
}

/// Whether the JVM checks this method against frames. Version 50 may have them or not, and
/// so may the JDK's own classes as a retransform hands them over.
pub fn uses_frames(class: &ClassFile, code: &Code) -> bool {
    let is_straight = || {
        code.handlers.is_empty()
            && code
                .instructions
                .iter()
                .all(|i| i.targets().next().is_none())
    };
    class.major_version >= 50 && (!code.frames.is_empty() || is_straight())
}

/// The state at each position that `wanted` accepts.
///
/// Adds to `pool` the class of every value in the method, wanted or not, so that a second call
/// with other positions adds nothing.
pub fn simulate(
    class: &ClassFile,
    method: &Member,
    code: &Code,
    pool: &mut Pool,
    wanted: impl Fn(Label) -> bool,
) -> Result<States> {
    let mut declared = entry_locals(class, method, pool)?;
    let mut states = States {
        entry: declared.as_slice().into(),
        at: BTreeMap::new(),
    };
    let mut machine = TypeMachine::new(class.this_class, pool, &code.instructions);
    machine.reset(&declared, &[]);
    let mut last_locals = states.entry.clone();
    let mut frames = code.frames.iter().peekable();
    let mut reachable = true;
    let mut work = 0;
    for (position, instruction) in code.instructions.iter().enumerate() {
        if let Some(frame) = frames.next_if(|frame| frame.at == position) {
            apply(&frame.locals, &mut declared)?;
            machine.reset(&declared, &frame.stack);
            work += declared.len() / 16;
        } else if !reachable {
            return Err(Error::invalid_code(format!(
                "instruction {position} lacks a frame"
            )));
        }
        if wanted(position) {
            let mut locals = items(&machine.locals);
            while locals.last() == Some(&Type::Top) {
                locals.pop();
            }
            work += machine.stack.len() + machine.locals.len() / 16;
            if *last_locals != *locals {
                work += locals.len();
                last_locals = locals.into();
            }
            states.at.insert(
                position,
                FrameState {
                    locals: last_locals.clone(),
                    stack: items(&machine.stack),
                },
            );
        }
        if work > MAX_TYPES {
            return Err(Error::TooLarge("table of frames"));
        }
        machine.execute(position)?;
        reachable = instruction.falls_through();
    }
    Ok(states)
}

/// The shortest frame that gives `state` after a frame with the locals `previous`.
pub fn frame(at: Label, state: &FrameState, previous: &[Type]) -> Frame {
    let (new, old) = (&*state.locals, previous);
    let is_near = state.stack.is_empty() && new.len().abs_diff(old.len()) <= 3;
    let locals = if new == old && state.stack.len() <= 1 {
        Locals::Same
    } else if is_near && new.starts_with(old) {
        Locals::Append(new[old.len()..].to_vec())
    } else if is_near && old.starts_with(new) {
        Locals::Chop((old.len() - new.len()) as u8)
    } else {
        Locals::Full(new.to_vec())
    };
    Frame {
        at,
        locals,
        stack: state.stack.clone(),
    }
}

pub(super) fn entry_locals(
    class: &ClassFile,
    method: &Member,
    pool: &mut Pool,
) -> Result<Vec<Type>> {
    let mut locals = Vec::new();
    if !method.is(access::STATIC) {
        let is_uninitialized = method.name(&class.pool) == "<init>" && class.super_name().is_some();
        locals.push(if is_uninitialized {
            Type::UninitializedThis
        } else {
            Type::Object(class.this_class)
        });
    }
    for parameter in descriptor::parameters(method.descriptor(&class.pool)) {
        locals.extend(type_of(parameter, pool)?);
    }
    Ok(locals)
}

/// The type of a value with this field descriptor, whose class is added to `pool`; `None` for `V`.
pub fn type_of(field_descriptor: &str, pool: &mut Pool) -> Result<Option<Type>> {
    Ok(Some(match Kind::of(field_descriptor) {
        None => return Ok(None),
        Some(Kind::Int) => Type::Int,
        Some(Kind::Long) => Type::Long,
        Some(Kind::Float) => Type::Float,
        Some(Kind::Double) => Type::Double,
        Some(Kind::Reference) => {
            Type::Object(pool.add(Constant::Class(descriptor::class_name(field_descriptor)))?)
        }
    }))
}

pub(super) fn apply(change: &Locals, locals: &mut Vec<Type>) -> Result<()> {
    match change {
        Locals::Same => {}
        Locals::Chop(count) => {
            let kept = locals.len().checked_sub(usize::from(*count));
            locals.truncate(
                kept.ok_or_else(|| {
                    Error::invalid_code("a frame drops more locals than there are")
                })?,
            );
        }
        Locals::Append(added) => locals.extend(added),
        Locals::Full(all) => locals.clone_from(all),
    }
    Ok(())
}

/// Drops the second slot of each long and double.
fn items(slots: &[Type]) -> Vec<Type> {
    let mut items = Vec::with_capacity(slots.len());
    let mut slots = slots.iter();
    while let Some(&item) = slots.next() {
        items.push(item);
        if is_wide(item) {
            slots.next();
        }
    }
    items
}
