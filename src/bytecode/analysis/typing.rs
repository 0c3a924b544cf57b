//! The types in every slot before each instruction, for mutators that move or drop code.
//!
//! Unlike [`super::frames`], it also serves classes too old to have frames, where it merges types
//! as paths meet.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::frames::{apply, entry_locals, uses_frames};
use super::method::Method;
use super::type_effects::{SOME_OBJECT, TypeMachine};
use crate::bytecode::classfile::{Constant, Label, Type};

/// Bounds time and memory on a class made to exhaust them.
const MAX_SLOTS_VISITED: usize = 32 << 20;

/// A long or a double is followed by `Top`. Objects are of one class when their indexes are equal.
#[derive(Clone, PartialEq)]
pub struct Slots {
    locals: Arc<[Type]>,
    pub stack: Vec<Type>,
}

pub struct Typing {
    /// `None` for dead code.
    states: Vec<Option<Slots>>,
    /// By position, how many stack slots lie below the instruction's operands.
    floors: Vec<usize>,
    pub boolean_array: Type,
}

impl Slots {
    pub fn local(&self, slot: u16) -> Type {
        let known = self.locals.get(usize::from(slot));
        known.copied().unwrap_or(Type::Top)
    }

    /// How many slots, of the locals and the stack, have this type.
    pub fn count(&self, wanted: Type) -> usize {
        let slots = self.locals.iter().chain(&self.stack);
        slots.filter(|&&slot| slot == wanted).count()
    }

    fn merged(&self, other: &Self) -> Self {
        let merge = |(&a, &b): (&Type, &Type)| match (a, b) {
            _ if a == b => a,
            (Type::Null, object @ Type::Object(_)) | (object @ Type::Object(_), Type::Null) => {
                object
            }
            (Type::Object(_), Type::Object(_)) => SOME_OBJECT,
            _ => Type::Top,
        };
        Self {
            locals: self.locals.iter().zip(&*other.locals).map(merge).collect(),
            stack: self.stack.iter().zip(&other.stack).map(merge).collect(),
        }
    }
}

/// Whether the two are certainly one type, and that of a value.
pub fn are_same(a: Type, b: Type) -> bool {
    a == b && a != Type::Top && a != SOME_OBJECT
}

impl Typing {
    /// `None` for code with subroutines, and for code that would not verify.
    pub(super) fn of(method: &Method) -> Option<Self> {
        let (class, code) = (method.class, &method.code);
        let mut pool = class.pool.clone();
        let boolean_array = Type::Object(pool.add(Constant::Class("[Z")).ok()?);
        let mut declared = entry_locals(class, method.member, &mut pool).ok()?;
        let mut walk = Walk {
            machine: TypeMachine::new(class.this_class, &mut pool, &code.instructions),
            states: vec![None; code.instructions.len()],
            is_declared: vec![false; code.instructions.len()],
            pending: BTreeSet::new(),
            own_entries: class.pool.count(),
            one_index: HashMap::new(),
            last_locals: Arc::new([]),
            slots_visited: 0,
        };
        walk.machine.reset(&declared, &[]);
        let entry = walk.state()?;
        let has_frames = uses_frames(class, code);
        for frame in code.frames.iter().filter(|_| has_frames) {
            apply(&frame.locals, &mut declared).ok()?;
            walk.machine.reset(&declared, &frame.stack);
            let state = walk.state()?;
            walk.reach(frame.at, &state)?;
            walk.is_declared[frame.at] = true;
        }
        walk.reach(0, &entry)?;

        let mut floors = vec![0; code.instructions.len()];
        while let Some(at) = walk.pending.pop_first() {
            let before = walk.states[at].clone()?;
            walk.machine.locals = before.locals.to_vec();
            walk.machine.stack.clone_from(&before.stack);
            walk.machine.floor = before.stack.len();
            walk.machine.execute(at).ok()?;
            floors[at] = walk.machine.floor;
            let (after, instruction) = (walk.state()?, &code.instructions[at]);
            let next = instruction.falls_through().then_some(at + 1);
            for successor in instruction.targets().chain(next) {
                walk.reach(successor, &after)?;
            }
            let handlers = code.handlers.iter().filter(|_| !has_frames);
            for handler in handlers.filter(|handler| handler.range.contains(&at)) {
                let caught = Slots {
                    locals: before.locals.clone(),
                    stack: vec![SOME_OBJECT],
                };
                walk.reach(handler.target, &caught)?;
            }
        }
        Some(Self {
            states: walk.states,
            floors,
            boolean_array,
        })
    }

    pub fn before(&self, at: Label) -> Option<&Slots> {
        self.states.get(at)?.as_ref()
    }

    /// How many slots the stack holds before the instruction.
    pub fn height(&self, at: Label) -> Option<usize> {
        Some(self.before(at)?.stack.len())
    }

    /// How many stack slots lie below the instruction's operands. `dup` and `swap` have none.
    pub fn floor(&self, at: Label) -> usize {
        self.floors[at]
    }
}

struct Walk<'a> {
    machine: TypeMachine<'a>,
    states: Vec<Option<Slots>>,
    /// Whether a frame gives the state, so that no path changes it.
    is_declared: Vec<bool>,
    pending: BTreeSet<Label>,
    own_entries: u16,
    /// A pool can name a class twice. This leads from its own entries to the one that we append.
    one_index: HashMap<u16, u16>,
    last_locals: Arc<[Type]>,
    slots_visited: usize,
}

impl Walk<'_> {
    /// What the machine holds now.
    fn state(&mut self) -> Option<Slots> {
        let TypeMachine {
            locals,
            stack,
            pool,
            ..
        } = &mut self.machine;
        self.slots_visited += locals.len() + stack.len();
        for slot in locals.iter_mut().chain(stack.iter_mut()) {
            if let Type::Object(index) = slot
                && (1..self.own_entries).contains(index)
            {
                if !self.one_index.contains_key(index) {
                    let name = pool.class_name(*index)?.to_owned();
                    let appended = pool.add(Constant::Class(&name)).ok()?;
                    self.one_index.insert(*index, appended);
                }
                *index = self.one_index[index];
            }
        }
        if *self.last_locals != **locals {
            self.last_locals = locals.as_slice().into();
        }
        Some(Slots {
            locals: self.last_locals.clone(),
            stack: stack.clone(),
        })
    }

    fn reach(&mut self, at: Label, state: &Slots) -> Option<()> {
        let known = self.states.get_mut(at)?;
        if !self.is_declared[at] {
            self.slots_visited += 1 + state.locals.len();
            let merged = known
                .as_ref()
                .map_or_else(|| state.clone(), |known| known.merged(state));
            if known.as_ref() != Some(&merged) {
                *known = Some(merged);
                self.pending.insert(at);
            }
        }
        (self.slots_visited <= MAX_SLOTS_VISITED).then_some(())
    }
}
