//! Proves that a mutant is the same program as the original, or as another mutant.
//!
//! The code around the edits is run on symbolic values, once in each version. Nothing here knows
//! of mutators, and whatever is not proved counts as different.

mod arithmetic;
mod behaviour;
mod facts;
mod library;
mod machine;
mod operation;
mod value;

use std::cell::RefCell;
use std::ops::Range;

use self::behaviour::Walk;
use self::facts::Facts;
use self::machine::ValueMachine;
pub use self::value::digest_of;
use self::value::{NameSource, Value, digest};
use crate::bytecode::analysis::Method;
use crate::bytecode::analysis::liveness::{SlotSet, live_before_each_instruction, written_slot};
use crate::bytecode::classfile::{Label, op};
use crate::mutation::mutant::{Edit, Step};

/// Instructions times locals and handlers. Only generated code comes near it.
const MAX_WORK: usize = 2_000_000;

/// What a proof needs. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Proof {
    /// The laws of arithmetic and logic.
    Identity,
    /// Which locals are never read again.
    UnusedValue,
    /// What each branch does when the operands of its comparison are equal.
    EqualOperands,
    /// The values and ranges that the code before has established.
    KnownValues,
}

pub enum Equivalence {
    Equivalent(Proof),
    /// Not proved equivalent. Only mutants with the same digest here are worth comparing by
    /// [`Prover::behaviour`].
    Different(Option<u64>),
}

pub struct Prover<'a> {
    method: &'a Method<'a>,
    facts: Facts,
    live: Vec<SlotSet>,
    /// Mutants of one place come one after another, and share the original's digest.
    last_original: RefCell<(Vec<Range<Label>>, Option<u64>)>,
}

impl<'a> Prover<'a> {
    /// `None` for a method that has subroutines, or is huge or malformed.
    pub fn new(method: &'a Method<'a>) -> Option<Self> {
        let code = &method.code;
        let width = usize::from(code.max_locals) + 1;
        let covered: usize = code.handlers.iter().map(|h| h.range.len()).sum();
        let targets: usize = code.instructions.iter().map(|i| i.targets().count()).sum();
        let length = code.instructions.len();
        let work = (length + covered + targets) * width + length * code.handlers.len();
        let has_subroutine = method.positions().any(|at| method.opcode(at) == op::RET);
        let calls_subroutine = method.positions().any(|at| method.opcode(at) == op::JSR);
        if work > MAX_WORK || has_subroutine || calls_subroutine {
            return None;
        }
        Some(Self {
            method,
            facts: Facts::of(method)?,
            live: live_before_each_instruction(code),
            last_original: RefCell::default(),
        })
    }

    pub fn examine(&self, edits: &[Edit]) -> Equivalence {
        let zones = self.zones(edits).unwrap_or_default();
        let holds = |proof| {
            let mutated = self.digest(proof, &zones, edits);
            mutated.is_some() && mutated == self.digest(proof, &zones, &[])
        };
        let Some(mutated) = self.digest(Proof::KnownValues, &zones, edits) else {
            return Equivalence::Different(None);
        };
        let mut last = self.last_original.borrow_mut();
        if last.0 != zones {
            *last = (zones.clone(), self.digest(Proof::KnownValues, &zones, &[]));
        }
        if last.1 != Some(mutated) {
            return Equivalence::Different(Some(mutated));
        }
        let mut weaker = [Proof::Identity, Proof::UnusedValue, Proof::EqualOperands].into_iter();
        Equivalence::Equivalent(
            weaker
                .find(|&proof| holds(proof))
                .unwrap_or(Proof::KnownValues),
        )
    }

    /// What the zones do with these edits, as far as `proof` sees.
    fn digest(&self, proof: Proof, zones: &[Range<Label>], edits: &[Edit]) -> Option<u64> {
        zones.first()?;
        zones.iter().try_fold(0, |sum, zone| {
            let Some(state) = self.facts.segment_of(zone.start).1 else {
                return (proof == Proof::KnownValues).then_some(sum);
            };
            // A mutant may differ from the original in what is dead, so facts on that are void.
            let known = (proof == Proof::KnownValues).then(|| self.live[zone.start]);
            let walk = Walk {
                method: self.method,
                live: (proof >= Proof::UnusedValue).then_some(&self.live),
                tries_equal_operands: proof >= Proof::EqualOperands,
                zones,
                zone,
                edits,
            };
            Some(digest(
                sum,
                &[zone.start as u64, walk.digest(knowing(state, known))?],
            ))
        })
    }

    /// The same for two lists of edits only if they make the same program.
    pub fn behaviour(&self, edits: &[Edit]) -> Option<u64> {
        let zones = self.zones(edits)?;
        let repeats = zones.iter().any(|zone| self.facts.is_in_loop(zone.start));
        let writes_local = edits.iter().flat_map(|edit| &edit.replacement).any(
            |step| matches!(step, Step::Instruction(instruction) if written_slot(instruction).is_some()),
        );
        // The facts are the original's. They hold only where no edit can have changed them.
        let facts_hold = zones.len() == 1 && !(repeats && writes_local);
        zones.iter().try_fold(0, |sum, zone| {
            let walk = Walk {
                method: self.method,
                // A mutant that runs again may read what the original would not.
                live: (zones.len() == 1 && !repeats).then_some(&self.live),
                tries_equal_operands: true,
                zones: &zones,
                zone,
                edits,
            };
            let state = self.facts.segment_of(zone.start).1?;
            let state = knowing(state, facts_hold.then_some(SlotSet::ALL));
            Some(digest(sum, &[zone.start as u64, walk.digest(state)?]))
        })
    }

    /// Each edit with the segment that leads to it. `None` if one cuts across a `try`.
    fn zones(&self, edits: &[Edit]) -> Option<Vec<Range<Label>>> {
        let mut ranges: Vec<_> = edits.iter().map(|edit| &edit.range).collect();
        ranges.sort_by_key(|range| range.start);
        let mut zones: Vec<Range<Label>> = Vec::new();
        for range in ranges {
            let handlers = self.method.code.handlers.iter();
            let mut bounds = handlers.flat_map(|h| [h.range.start, h.range.end, h.target]);
            if bounds.any(|bound| range.start < bound && bound < range.end) {
                return None;
            }
            let start = self.facts.segment_of(range.start).0;
            match zones.last_mut() {
                Some(last) if start < last.end => last.end = range.end,
                _ => zones.push(start..range.end),
            }
        }
        Some(zones)
    }
}

/// The same for two lists of edits only if they are spelled the same.
pub fn spelling(edits: &[Edit]) -> u64 {
    let parts = edits.iter().map(|edit| (&edit.range, &edit.replacement));
    digest_of(format!("{:?}", parts.collect::<Vec<_>>()))
}

/// `state` with facts only on the stack and on these locals, or with none but which one is `this`.
fn knowing(state: &ValueMachine, slots: Option<SlotSet>) -> ValueMachine {
    let this = Value::this();
    let forget = |is_known: bool, area: u64, slot: usize, value: Value| {
        if is_known || value.name == this.name {
            return value;
        }
        Value::from(NameSource::Forgotten, &[u64::MAX, area, slot as u64])
    };
    let locals = state
        .locals
        .iter()
        .enumerate()
        .map(|(slot, value)| forget(slots.is_some_and(|s| s.contains(slot)), 0, slot, *value));
    let mut machine = ValueMachine::with_locals(locals.collect());
    let stack = state.stack.iter().enumerate();
    machine.stack = stack
        .map(|(slot, &value)| forget(slots.is_some() || value == Value::NOTHING, 1, slot, value))
        .collect();
    // Apart from the histories that the facts were named by.
    (machine.history, machine.origin) = (u64::MAX, u64::MAX);
    machine
}
