//! Return mutants in an inlined copy, where a `return` has become a way out of the copy's scope
//! with the value on the stack.

use super::scopes::Scope;
use crate::bytecode::analysis::{Method, frames};
use crate::bytecode::classfile::{Instruction, Kind, Label, Type, descriptor, op};
use crate::mutation::mutant::{Edit, Probe, Step};

pub(super) struct Return {
    /// Replace the value on the stack.
    steps: Vec<Step>,
    return_type: String,
    /// The lines whose code runs on into this return.
    lines: Vec<u32>,
    /// Its rank among the `total` returns on its line.
    rank: usize,
    total: usize,
}

impl Return {
    /// `None` unless the edit only changes the value that one `return` gives.
    pub fn of(method: &Method, edit: &Edit) -> Option<Self> {
        let (at, code) = (edit.range.start, &method.code.instructions);
        let (last, steps) = edit.replacement.split_last()?;
        let fits_any_class = |step: &Step| match step {
            Step::Instruction(own) => matches!(own, Instruction::Simple(_) | Instruction::Push(_)),
            _ => true,
        };
        let keeps_return = code[at].is_return() && *last == Step::Instruction(code[at].clone());
        if edit.range.len() > 1 || !keeps_return || !steps.iter().all(fits_any_class) {
            return None;
        }
        let line = method.lines[at];
        let is_return_on_line =
            |&other: &Label| code[other].is_return() && method.lines[other] == line;
        let returns: Vec<_> = method.positions().filter(is_return_on_line).collect();
        let ends_line = |&other: &Label| method.lines.get(other + 1) != Some(&method.lines[other]);
        let leads_here = |&other: &Label| return_after(code, other) == Some(at);
        let ends = method.positions().filter(ends_line).filter(leads_here);
        Some(Self {
            steps: steps.to_vec(),
            return_type: method.return_type().to_owned(),
            lines: ends.map(|end| method.lines[end]).chain([line]).collect(),
            rank: returns.binary_search(&at).ok()?,
            total: returns.len(),
        })
    }

    /// The edits for one copy. `line_at` gives the function's line for an instruction that is its own.
    pub fn edits(
        &self,
        caller: &Method,
        copy: &Scope,
        line_at: impl Fn(Label) -> Option<u32>,
    ) -> Vec<Edit> {
        let code = &caller.code.instructions;
        let Some(last) = copy.range.clone().rfind(|&at| caller.opcode(at) != op::NOP) else {
            return Vec::new();
        };
        let leaves = |&at: &Label| match code[at] {
            Instruction::Jump { opcode, target } => {
                opcode == op::GOTO && (last + 1..=copy.range.end).contains(&target)
            }
            ref other => at == last && other.falls_through(),
        };
        // The last instruction may be a lambda's, with the function's line on a `nop` after it.
        let is_this_return = |&exit: &Label| {
            let end = if exit == last {
                copy.range.end
            } else {
                exit + 1
            };
            let line = (copy.range.start..end).rev().find_map(&line_at);
            line.is_some_and(|line| self.lines.contains(&line))
        };
        let mut exits: Vec<_> = copy
            .range
            .clone()
            .filter(leaves)
            .filter(is_this_return)
            .collect();
        if self.total > 1 {
            exits = Vec::from_iter((exits.len() == self.total).then(|| exits[self.rank]));
        }
        if exits.is_empty() || self.value_is_on_the_stack(caller, copy) != Some(true) {
            return Vec::new();
        }
        let edit = |exit: Label| {
            let mut steps = self.steps.clone();
            let place = if code[exit].falls_through() {
                0
            } else {
                steps.len()
            };
            steps.insert(place, code[exit].clone().into());
            Edit::at(exit, steps, Probe::Always)
        };
        exits.into_iter().map(edit).collect()
    }

    /// kotlinc drops a value that the caller does not use, and unboxes a generic one.
    fn value_is_on_the_stack(&self, caller: &Method, copy: &Scope) -> Option<bool> {
        let (start, end) = (copy.range.start, copy.range.end);
        let mut pool = caller.class.pool.clone();
        let wanted = |at| at == start || at == end;
        let states =
            frames::simulate(caller.class, caller.member, &caller.code, &mut pool, wanted).ok()?;
        let (value, below) = states.at.get(&end)?.stack.split_last()?;
        let only_null = self.steps.last() == Some(&Step::simple(op::ACONST_NULL));
        let has_type = match (*value, Kind::of(&self.return_type)?) {
            (Type::Object(class), Kind::Reference) => {
                only_null
                    || pool.class_name(class) == Some(descriptor::class_name(&self.return_type))
            }
            (Type::Int, Kind::Int) | (Type::Long, Kind::Long) => true,
            (Type::Float, Kind::Float) | (Type::Double, Kind::Double) => true,
            _ => false,
        };
        Some(has_type && below.len() == states.at.get(&start)?.stack.len())
    }
}

/// The return that control reaches from `at` without taking a branch or going back.
fn return_after(code: &[Instruction], mut at: Label) -> Option<Label> {
    loop {
        at = match *code.get(at)? {
            Instruction::Jump {
                opcode: op::GOTO,
                target,
            } if target > at => target,
            ref other if other.is_return() => return Some(at),
            ref other if other.falls_through() => at + 1,
            _ => return None,
        };
    }
}
