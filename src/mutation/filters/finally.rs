//! Merges the copies of a `finally` block into one mutant, which edits them all.
//!
//! Compilers repeat the block at each way out of the `try`, and once in a handler that catches
//! everything.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;

use super::cursor::Cursor;
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Instruction, Label, op};
use crate::mutation::mutant::Mutant;

/// What the copies of one piece of source have in common.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum CopyKey {
    Line(u32),
    /// For code without lines: the position of the copy in the handler.
    Position(Label),
}

/// Takes the mutants of one method, each with one edit, in the order of the code.
///
/// As in PIT, mutants merge when they share a line and a description, and exactly one of them is
/// in a handler: two there could not be told apart in the copies.
pub fn merge_copies(method: &Method, mutants: Vec<Mutant>) -> Vec<Mutant> {
    let catch_alls = method
        .code
        .handlers
        .iter()
        .filter(|h| h.catch_type.is_none());
    let handlers: BTreeSet<_> = catch_alls.map(|handler| handler.target).collect();
    if handlers.is_empty() {
        return mutants;
    }
    let counterparts = counterparts_in_handlers(method, &handlers);
    let mut groups = BTreeMap::<_, Vec<Mutant>>::new();
    for mutant in mutants {
        let at = mutant.edits[0].range.start;
        let shared = match mutant.line {
            0 => CopyKey::Position(counterparts.get(&at).copied().unwrap_or(at)),
            line => CopyKey::Line(line),
        };
        let key = (shared, mutant.mutator, mutant.description.clone());
        groups.entry(key).or_default().push(mutant);
    }

    let extents: Vec<_> = handlers
        .iter()
        .map(|&start| up_to_first_exit(method, start))
        .collect();
    let in_handler = |mutant: &&Mutant| {
        let at = mutant.edits[0].range.start;
        extents.iter().any(|extent| extent.contains(&at))
    };
    let mut merged = Vec::new();
    for ((shared, ..), group) in groups {
        let are_copies = match shared {
            CopyKey::Position(_) => true,
            CopyKey::Line(_) => group.iter().filter(in_handler).count() == 1,
        };
        // Longer edits can look alike and overlap, as the two exchanges in `f(); f(); f();` do.
        let overlap = |pair: &[Mutant]| pair[1].edits[0].range.start < pair[0].edits[0].range.end;
        if are_copies && !group.windows(2).any(overlap) {
            merged.extend(group.into_iter().reduce(|mut mutant, copy| {
                mutant.absorb(copy);
                mutant
            }));
        } else {
            merged.extend(group);
        }
    }
    merged
}

fn up_to_first_exit(method: &Method, start: Label) -> Range<Label> {
    let is_exit = |i: &Instruction| i.is_return() || i.opcode() == op::ATHROW;
    let rest = &method.code.instructions[start..];
    start
        ..start
            + rest
                .iter()
                .position(is_exit)
                .map_or(rest.len(), |exit| exit + 1)
}

/// From each instruction of a copy to the same one in the handler, found without line numbers.
fn counterparts_in_handlers(method: &Method, handlers: &BTreeSet<Label>) -> HashMap<Label, Label> {
    let instructions = &method.code.instructions;
    let mut counterparts = HashMap::new();
    for &handler in handlers {
        let Some(block) = block_in_handler(method, handler) else {
            continue;
        };
        for exit in ways_out(method, handler) {
            let copy = instructions
                .get(exit..exit + block.len())
                .unwrap_or_default();
            let mut pairs = copy.iter().zip(&instructions[block.clone()]);
            if !copy.is_empty() && pairs.all(|(a, b)| are_alike(a, b)) {
                counterparts.extend((exit..).zip(block.clone()));
            }
        }
    }
    counterparts
}

/// The `finally` block within `catch (any t) { ...; throw t; }`.
fn block_in_handler(method: &Method, handler: Label) -> Option<Range<Label>> {
    let thrown = Cursor::new(method, handler).local(op::ASTORE)?;
    let rethrows = |&at: &Label| {
        let mut code = Cursor::new(method, at);
        code.slot(op::ALOAD, thrown).is_some() && code.op(op::ATHROW).is_some()
    };
    Some(handler + 1..(handler..method.positions().end).find(rethrows)?)
}

/// Where control goes when it leaves, without an exception, the code that `handler` covers.
fn ways_out(method: &Method, handler: Label) -> Vec<Label> {
    let covered = method.covered_by(handler);
    let mut exits = Vec::new();
    for at in covered.iter().cloned().flatten() {
        let instruction = &method.code.instructions[at];
        exits.extend(instruction.targets());
        exits.extend(instruction.falls_through().then_some(at + 1));
    }
    exits.retain(|exit| !covered.iter().any(|range| range.contains(exit)));
    exits
}

/// Copies differ in where they jump to, and in the slots of the block's own variables.
fn are_alike(a: &Instruction, b: &Instruction) -> bool {
    match a {
        Instruction::Jump { .. }
        | Instruction::Switch(_)
        | Instruction::Local { .. }
        | Instruction::Increment { .. } => a.opcode() == b.opcode(),
        _ => a == b,
    }
}
