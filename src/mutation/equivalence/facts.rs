//! What holds of the locals and the stack whenever control reaches a place, found in one pass.
//!
//! A loop is not iterated: at its head, all that it writes is forgotten. So the facts at a place
//! rest only on the code before it, and still hold when the code from there on is mutated.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use super::machine::{Comparison, ValueMachine};
use super::operation::Operation;
use super::value::{NameSource, Value, mirrored};
use crate::bytecode::analysis::Method;
use crate::bytecode::analysis::liveness::{SlotSet, written_slot};
use crate::bytecode::analysis::pit_blocks::joins;
use crate::bytecode::classfile::{Code, Instruction, Kind, Label, access, descriptor, op};

/// Each mutant is followed from the start of its segment, so a long one would take quadratic time.
const MAX_SEGMENT: usize = 64;

/// The code in *segments*, each of which starts at a join, or after a branch or an effect.
pub(super) struct Facts {
    /// Sorted by start. `None` for a segment that no values lead to.
    segments: Vec<(Label, Option<ValueMachine>)>,
    /// Sorted, and apart from each other: nested and overlapping loops are one.
    loops: Vec<Range<Label>>,
}

impl Facts {
    /// `None` if an instruction is malformed.
    pub fn of(method: &Method) -> Option<Self> {
        let code = &method.code;
        let (loops, is_loop_head) = loops(code);
        let mut is_join = vec![false; code.instructions.len() + 1];
        joins(code).for_each(|join| is_join[join] = true);

        let mut arrivals = EntryStates::default();
        let mut segments = Vec::new();
        let mut current = Some(on_entry(method));
        let mut upcoming_loops = loops.iter().peekable();
        let mut unchanged_by_loop = None;
        let mut starts_segment = true;
        for (at, instruction) in code.instructions.iter().enumerate() {
            if is_join[at] {
                if let Some(machine) = current.take() {
                    arrivals.add(at, machine);
                }
                if let Some(extent) = upcoming_loops.next_if(|extent| extent.start == at) {
                    unchanged_by_loop = arrivals.entering(extent, code);
                }
                current = arrivals.0.remove(&at);
                if is_loop_head[at] {
                    current = unchanged_by_loop
                        .as_ref()
                        .map(|kept| at_loop_head(kept, at));
                }
            }
            let is_long = segments
                .last()
                .is_some_and(|&(start, _)| at - start >= MAX_SEGMENT);
            if starts_segment || is_join[at] || is_long {
                if let Some(machine) = &mut current {
                    (machine.history, machine.origin) = (at as u64, at as u64);
                }
                segments.push((at, current.clone()));
            }
            starts_segment = instruction.targets().next().is_some() || !instruction.falls_through();
            if let Some(machine) = current.take() {
                let operation = Operation::of(instruction, &method.class.pool)?;
                let has_effect = machine.has_effect(&operation);
                starts_segment |= has_effect;
                current = arrivals.step(machine, &operation, has_effect, code, at);
                current = current.filter(|_| instruction.falls_through());
            }
        }
        Some(Self { segments, loops })
    }

    /// The start of the segment that holds `at`, and the state there.
    pub fn segment_of(&self, at: Label) -> (Label, Option<&ValueMachine>) {
        let after = self.segments.partition_point(|(start, _)| *start <= at);
        let (start, machine) = &self.segments[after - 1];
        (*start, machine.as_ref())
    }

    pub fn is_in_loop(&self, at: Label) -> bool {
        let next = self.loops.partition_point(|extent| extent.end <= at);
        self.loops
            .get(next)
            .is_some_and(|extent| extent.start <= at)
    }
}

/// The states that are on their way to joins further on.
#[derive(Default)]
struct EntryStates(BTreeMap<Label, ValueMachine>);

impl EntryStates {
    /// Runs one instruction, and gives the state that falls through it.
    fn step(
        &mut self,
        mut machine: ValueMachine,
        operation: &Operation,
        has_effect: bool,
        code: &Code,
        at: Label,
    ) -> Option<ValueMachine> {
        // From every instruction, since an edit may put one that throws in its place.
        for handler in code.handlers.iter().filter(|h| h.range.contains(&at)) {
            let mut caught = machine.clone();
            caught.stack = vec![Value::from(NameSource::Join, &[handler.target as u64])];
            self.add_if_ahead(at, handler.target, caught);
        }
        match code.instructions[at] {
            _ if has_effect => machine.perform(operation, at as u64),
            Instruction::Jump {
                opcode: op::GOTO,
                target,
            } => self.add_if_ahead(at, target, machine.clone()),
            Instruction::Jump { opcode, target } => {
                let comparison = machine.compare(opcode)?;
                if let Some(taken) = assuming(machine.clone(), &comparison, comparison.taken) {
                    self.add_if_ahead(at, target, taken);
                }
                return assuming(machine, &comparison, !comparison.taken);
            }
            ref switch @ Instruction::Switch(_) => {
                machine.pop(1);
                for target in switch.targets() {
                    self.add_if_ahead(at, target, machine.clone());
                }
            }
            _ => machine.compute(operation),
        }
        Some(machine)
    }

    fn add_if_ahead(&mut self, from: Label, target: Label, machine: ValueMachine) {
        if target > from {
            self.add(target, machine);
        }
    }

    fn add(&mut self, at: Label, machine: ValueMachine) {
        match self.0.get_mut(&at) {
            Some(earlier) => merge(earlier, &machine, at),
            None => drop(self.0.insert(at, machine)),
        }
    }

    /// The locals on every way into the loop, with `None` for those that it writes.
    fn entering(&self, extent: &Range<Label>, code: &Code) -> Option<Vec<Option<Value>>> {
        let mut ways_in = self.0.range(extent.clone()).map(|(_, machine)| machine);
        let mut common = ways_in.next()?.clone();
        ways_in.for_each(|machine| merge(&mut common, machine, extent.start));
        let mut written = SlotSet::default();
        let instructions = code.instructions[extent.clone()].iter();
        instructions
            .filter_map(written_slot)
            .for_each(|slot| written.insert(slot));
        let locals = common.locals.iter().enumerate();
        let kept = locals.map(|(slot, value)| (!written.contains(slot)).then_some(*value));
        Some(kept.collect())
    }
}

fn on_entry(method: &Method) -> ValueMachine {
    let mut locals = Vec::new();
    if !method.member.is(access::STATIC) {
        locals.push(Value::this());
    }
    for parameter in descriptor::parameters(method.descriptor) {
        locals.push(Value::from(NameSource::Parameter, &[locals.len() as u64]).of_type(parameter));
        if Kind::of(parameter).is_some_and(|kind| kind.slots() == 2) {
            locals.push(Value::NOTHING);
        }
    }
    locals.resize(
        locals.len().max(method.code.max_locals.into()),
        Value::NOTHING,
    );
    ValueMachine::with_locals(locals)
}

fn at_loop_head(kept: &[Option<Value>], at: Label) -> ValueMachine {
    let forgotten = |slot| Value::from(NameSource::Forgotten, &[at as u64, slot]);
    let locals = (0..).zip(kept);
    let locals = locals.map(|(slot, value)| value.unwrap_or_else(|| forgotten(slot)));
    ValueMachine::with_locals(locals.collect())
}

fn merge(machine: &mut ValueMachine, other: &ValueMachine, at: Label) {
    let merge_all = |values: &mut Vec<Value>, others: &[Value], area: u64| {
        for ((slot, value), other) in (0..).zip(values).zip(others) {
            *value = value.or(*other, || {
                Value::from(NameSource::Join, &[at as u64, area, slot])
            });
        }
    };
    if !Rc::ptr_eq(&machine.locals, &other.locals) {
        merge_all(Rc::make_mut(&mut machine.locals), &other.locals, 0);
    }
    // One of them has been through a loop's head, which forgets the bottom of the stack.
    if machine.stack.len() != other.stack.len() {
        machine.stack.clear();
    }
    merge_all(&mut machine.stack, &other.stack, 1);
    machine.forget_long_comparison();
}

/// The state once the comparison has had one of these outcomes; `None` if it cannot have.
fn assuming(
    mut machine: ValueMachine,
    comparison: &Comparison,
    outcomes: u8,
) -> Option<ValueMachine> {
    let Comparison { left, right, .. } = *comparison;
    let outcomes = outcomes & left.compared_with(right);
    if outcomes == 0 {
        return None;
    }
    let narrowed = [
        (left, left.given(outcomes, right)),
        (right, right.given(mirrored(outcomes), left)),
    ];
    for (old, new) in narrowed {
        if old != new {
            machine.replace(old, new);
        }
    }
    Some(machine)
}

/// The runs of code that a backward jump or handler spans, and whether each position is the target of one.
fn loops(code: &Code) -> (Vec<Range<Label>>, Vec<bool>) {
    let instructions = code.instructions.iter().enumerate();
    let jumps = instructions.flat_map(|(at, i)| i.targets().map(move |target| target..at + 1));
    let handlers = code.handlers.iter().map(|h| h.target..h.range.end);
    let mut spans: Vec<_> = jumps.chain(handlers).filter(|s| !s.is_empty()).collect();
    spans.sort_by_key(|span| span.start);
    let mut is_head = vec![false; code.instructions.len()];
    let mut loops: Vec<Range<Label>> = Vec::new();
    for span in spans {
        is_head[span.start] = true;
        match loops.last_mut() {
            Some(last) if span.start < last.end => last.end = last.end.max(span.end),
            _ => loops.push(span),
        }
    }
    (loops, is_head)
}
