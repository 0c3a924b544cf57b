//! A digest of all that a piece of code does, from one state to wherever it hands over.
//!
//! The code runs through a *zone*, which holds the edits and is entered only at its start, and on
//! up to the next effect. Two versions of a method that differ only within zones, and have the
//! same digest for each, do the same on every input.

use std::ops::Range;

use super::machine::{Comparison, ValueMachine};
use super::operation::Operation;
use super::value::{EQUAL, GREATER, LESS, Value, digest, mirrored};
use crate::bytecode::analysis::liveness::SlotSet;
use crate::bytecode::analysis::{Method, stack_effect};
use crate::bytecode::classfile::{Instruction, Label, Switch, op};
use crate::mutation::mutant::{Edit, Step};

/// How far beyond the zone a difference is followed, in the hope that it vanishes.
const MAX_STEPS_BEYOND: u32 = 32;
/// Each fork has up to four continuations.
const MAX_FORKS: u32 = 3;
/// Each is followed by a recursive call.
const MAX_JUMPS: u32 = 64;

/// What ends a path, so that different endings never share a digest.
enum PathEnd {
    HandOver = 1,
    Return,
    Throw,
    Comparison,
    Threshold,
    Switch,
}

pub(super) struct Walk<'a> {
    pub method: &'a Method<'a>,
    /// `None` counts every local as read later.
    pub live: Option<&'a [SlotSet]>,
    /// Whether to look at what each branch does when the operands of its comparison are equal.
    pub tries_equal_operands: bool,
    pub zones: &'a [Range<Label>],
    pub zone: &'a Range<Label>,
    /// Empty for the original code.
    pub edits: &'a [Edit],
}

#[derive(Clone)]
struct Path<'a> {
    machine: ValueMachine,
    /// What is left of an edit, which comes before `next`.
    steps: &'a [Step],
    /// Of the instruction or the edit that is running.
    at: Label,
    next: Label,
    steps_beyond: u32,
    forks: u32,
    jumps: u32,
}

impl<'a> Walk<'a> {
    /// `None` if the code is beyond this method, as a loop within the zone is.
    pub fn digest(&self, machine: ValueMachine) -> Option<u64> {
        self.follow(Path {
            machine,
            steps: &[],
            at: self.zone.start,
            next: self.zone.start,
            steps_beyond: 0,
            forks: 0,
            jumps: 0,
        })
    }

    fn follow(&self, mut path: Path<'a>) -> Option<u64> {
        path.jumps += 1;
        if path.jumps > MAX_JUMPS {
            return None;
        }
        let pool = &self.method.class.pool;
        loop {
            let operation = if let Some((step, rest)) = path.steps.split_first() {
                path.steps = rest;
                Operation::of_step(step, pool)?
            } else {
                path.at = path.next;
                let operation = Operation::of(self.method.code.instructions.get(path.at)?, pool)?;
                if !self.zone.contains(&path.at) {
                    path.steps_beyond += 1;
                    if self.stops_before(&operation, &path) {
                        return self.hand_over(&path.machine, path.at);
                    }
                } else if let Some(edit) = self.edits.iter().find(|e| e.range.start == path.at) {
                    (path.steps, path.next) = (&edit.replacement, edit.range.end);
                    continue;
                }
                path.next += 1;
                operation
            };
            match operation {
                Operation::Plain(&Instruction::Jump { opcode, target }) => {
                    return match opcode {
                        op::GOTO => self.jump(path, target),
                        _ => self.branch(path, opcode, target),
                    };
                }
                Operation::Plain(Instruction::Switch(switch)) => return self.switch(path, switch),
                Operation::Plain(&Instruction::Simple(opcode @ op::IRETURN..=op::RETURN)) => {
                    let value = (opcode != op::RETURN)
                        .then(|| path.machine.pop(stack_effect::of_opcode(opcode).0).name);
                    let locals = self.digest_of_locals(&path.machine, self.method.positions().end);
                    let parts = [path.machine.history, value.unwrap_or(0), locals];
                    return Some(digest(PathEnd::Return as u64, &parts));
                }
                _ if path.machine.has_effect(&operation) => {
                    self.perform(&mut path, &operation);
                    if let Operation::Plain(Instruction::Simple(op::ATHROW)) = operation {
                        return Some(digest(PathEnd::Throw as u64, &[path.machine.history]));
                    }
                }
                _ => path.machine.compute(&operation),
            }
        }
    }

    fn stops_before(&self, operation: &Operation, path: &Path) -> bool {
        let is_fork = match *operation {
            Operation::Plain(Instruction::Switch(_)) => return true,
            Operation::Plain(&Instruction::Jump { opcode, .. }) => opcode != op::GOTO,
            _ => false,
        };
        (is_fork && path.forks > 0)
            || path.steps_beyond > MAX_STEPS_BEYOND
            || path.machine.has_effect(operation)
            || self.zones.iter().any(|zone| zone.contains(&path.at))
    }

    fn perform(&self, path: &mut Path, operation: &Operation) {
        // Should it throw, a handler sees the locals as they are now.
        let mut identity = operation.digest();
        let handlers = self.method.code.handlers.iter();
        for handler in handlers.filter(|handler| handler.range.contains(&path.at)) {
            let locals = self.digest_of_locals(&path.machine, handler.target);
            let caught = handler.catch_type.map_or(0, u64::from);
            identity = digest(identity, &[handler.target as u64, caught, locals]);
        }
        path.machine.perform(operation, identity);
    }

    fn jump(&self, mut path: Path<'a>, target: Label) -> Option<u64> {
        let is_inside = |range: &Range<Label>| range.start < target && target < range.end;
        if self.edits.iter().any(|edit| is_inside(&edit.range)) {
            return None;
        }
        if target <= path.at {
            return self.hand_over(&path.machine, target);
        }
        (path.steps, path.next) = (&[], target);
        self.follow(path)
    }

    fn branch(&self, mut path: Path<'a>, opcode: u8, target: Label) -> Option<u64> {
        let Comparison {
            mut left,
            mut right,
            mut taken,
        } = path.machine.compare(opcode)?;
        let rank = |value: Value| (value.constant().is_some(), value.name);
        if rank(left) > rank(right) {
            (left, right, taken) = (right, left, mirrored(taken));
        }
        let possible = left.compared_with(right);
        if possible & !taken == 0 {
            return self.jump(path, target);
        }
        if possible & taken == 0 {
            return self.follow(path);
        }
        path.forks += 1;
        if path.forks > MAX_FORKS {
            return None;
        }
        let both_ways =
            |path: Path<'a>| Some((self.jump(path.clone(), target)?, self.follow(path)?));

        // Where both ways do the same, as in `a > b ? a : b`, equality may go with either.
        let mut matters = possible;
        let chooses = || !self.calculates(target) && !self.calculates(path.next);
        if self.tries_equal_operands && possible & EQUAL != 0 && chooses() {
            let mut on_equality = path.clone();
            if on_equality.machine.replace(left, right) {
                let (jumped, fell) = both_ways(on_equality)?;
                matters &= if jumped == fell { !EQUAL } else { possible };
            }
        }
        let (jumped, fell) = both_ways(path)?;
        let outcomes = [LESS, EQUAL, GREATER].into_iter().zip(-1..);
        let outcomes = outcomes.filter(|(outcome, _)| matters & outcome != 0);
        let mut ways: Vec<_> = outcomes
            .map(|(outcome, side)| (side, if taken & outcome != 0 { jumped } else { fell }))
            .collect();
        ways.dedup_by_key(|(_, way)| *way);
        Some(choice(left, right, &ways))
    }

    /// Whether the first value that the code from `start` stores or returns involves arithmetic. Two
    /// formulas that happen to meet at the boundary are no idiom, and their author should see it.
    fn calculates(&self, start: Label) -> bool {
        let rest = self
            .method
            .code
            .instructions
            .iter()
            .skip(start)
            .map(|instruction| instruction.opcode());
        let mut expression = rest.take_while(|&opcode| !matches!(opcode, op::ISTORE..=op::SASTORE | op::IFEQ..=op::RETURN | op::PUTSTATIC | op::PUTFIELD));
        expression.any(|opcode| matches!(opcode, op::IADD..=op::LXOR))
    }

    fn switch(&self, mut path: Path<'a>, switch: &Switch) -> Option<u64> {
        let key = path.machine.pop(1).as_int();
        let otherwise = self.hand_over(&path.machine, switch.default)?;
        let mut sum = digest(PathEnd::Switch as u64, &[key.name, otherwise]);
        for &(case, target) in &switch.cases {
            if target != switch.default && key.may_be(case.into()) {
                sum = digest(sum, &[case as u64, self.hand_over(&path.machine, target)?]);
            }
        }
        Some(sum)
    }

    /// From `at` on, the versions run the same code.
    fn hand_over(&self, machine: &ValueMachine, at: Label) -> Option<u64> {
        if self.zones.iter().any(|z| z.start < at && at < z.end) {
            return None;
        }
        let locals = self.digest_of_locals(machine, at);
        let state = [at as u64, machine.history, machine.underflow, locals];
        let stack = machine.stack.iter();
        let sum = digest(PathEnd::HandOver as u64, &state);
        Some(stack.fold(sum, |sum, value| digest(sum, &[value.name])))
    }

    fn digest_of_locals(&self, machine: &ValueMachine, at: Label) -> u64 {
        let live = self.live.map_or(SlotSet::ALL, |live| live[at]);
        // Any beyond the method's own are an edit's scratch space.
        let locals = machine
            .locals
            .iter()
            .take(self.method.code.max_locals.into());
        let read_later = locals.enumerate().filter(|(slot, _)| live.contains(*slot));
        read_later.fold(0, |sum, (_, value)| digest(sum, &[value.name]))
    }
}

/// `ways` says what happens from each side of `right` upwards: -1 below, 0 at it and 1 above.
fn choice(left: Value, right: Value, ways: &[(i64, u64)]) -> u64 {
    let [(_, lowest), rest @ ..] = ways else {
        unreachable!("a fork has at least one outcome that matters");
    };
    if rest.is_empty() {
        return *lowest;
    }
    // Against a constant only the thresholds count, so that `x >= 14` is `x > 13`.
    let (start, origin) = match right.constant() {
        Some(number) => (digest(PathEnd::Threshold as u64, &[left.name]), number),
        None => (
            digest(PathEnd::Comparison as u64, &[left.name, right.name]),
            0,
        ),
    };
    rest.iter()
        .fold(digest(start, &[*lowest]), |sum, &(side, way)| {
            digest(sum, &[origin.wrapping_add(side) as u64, way])
        })
}
