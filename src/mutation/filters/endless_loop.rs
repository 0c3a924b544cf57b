//! Edits that take away a loop's only way to advance. The hang says nothing about the tests.

use std::ops::Range;

use super::cursor::Cursor;
use super::{Filter, Rule};
use crate::bytecode::analysis::Method;
use crate::bytecode::analysis::liveness::written_slot;
use crate::bytecode::classfile::{Instruction, Label, op};
use crate::mutation::mutant::{Edit, Step};

pub(super) static FILTER: Filter = Filter {
    name: "endless-loop",
    reason: "without this step the loop never advances",
    rule: Rule::Mutant(|_, method, _, edit| stalls(method, edit).unwrap_or(false)),
};

fn stalls(method: &Method, edit: &Edit) -> Option<bool> {
    let only_drops_or_pushes =
        |step: &Step| matches!(step, Step::Instruction(Instruction::Simple(_)));
    if edit.range.len() > 1 || !edit.replacement.iter().all(only_drops_or_pushes) {
        return None;
    }
    let at = edit.range.start;
    if let Instruction::Increment { slot, .. } = method.code.instructions[at] {
        let body = innermost_loop(method, at)?;
        let writes = |&at: &Label| written_slot(&method.code.instructions[at]) == Some(slot);
        Cursor::new(method, test_of(method, &body)).slot(op::ILOAD, slot)?;
        return Some(body.filter(writes).count() == 1);
    }
    let calls = |at, name| {
        let callee = method.callee(at);
        callee.is_some_and(|callee| callee.owner.ends_with("Iterator") && callee.name == name)
    };
    let body = calls(at, "next").then(|| innermost_loop(method, at))??;
    let is_tested = calls(test_of(method, &body) + 1, "hasNext");
    Some(is_tested && body.filter(|&at| calls(at, "next")).count() == 1)
}

fn innermost_loop(method: &Method, at: Label) -> Option<Range<Label>> {
    let back_to = |from: Label| {
        method.code.instructions[from]
            .targets()
            .find(|&top| top <= at)
    };
    let later = || at..method.positions().end;
    let top = later().filter_map(back_to).max()?;
    Some(top..later().rfind(|&from| back_to(from) == Some(top))? + 1)
}

/// javac puts the test at the top. ecj puts it at the bottom, and enters the loop by a jump to it.
fn test_of(method: &Method, body: &Range<Label>) -> Label {
    let entry = Cursor::new(method, body.start.wrapping_sub(1)).jump(op::GOTO);
    entry
        .filter(|test| body.contains(test))
        .unwrap_or(body.start)
}
