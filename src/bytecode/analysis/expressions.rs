//! The code that computes an instruction's operands.

use std::ops::Range;

use super::Method;
use crate::bytecode::classfile::{Instruction, Label, op};

/// The instruction, with all that runs before it to compute its operands.
pub fn with_operands(method: &Method, at: Label) -> Range<Label> {
    let Some(typing) = method.typing().filter(|it| it.height(at).is_some()) else {
        return at..at + 1;
    };
    let (mut start, mut floor) = (at, typing.floor(at));
    // The earliest instruction that is known to belong: a jump into the run, or a store for it.
    let mut reach = at;
    loop {
        if let Instruction::Local { opcode, slot } = method.code.instructions[start]
            && (op::ILOAD..=op::ALOAD).contains(&opcode)
            && let Some(store) = store_of_temporary(method, slot, start)
        {
            reach = reach.min(store);
        }
        floor = floor.min(typing.floor(start));
        if start <= reach && typing.height(start).is_none_or(|height| height <= floor) {
            return start..at + 1;
        }
        // A coroutine resumes here by a switch at the method's start.
        if let Some((first, _)) = method.entries().jumps_to(start)
            && !matches!(method.code.instructions[first], Instruction::Switch(_))
        {
            reach = reach.min(first);
        }
        let Some(before) = start.checked_sub(1) else {
            return 0..at + 1;
        };
        start = before;
    }
}

/// Compilers put operands aside in locals without a name, as before a `try` or an inlined call.
fn store_of_temporary(method: &Method, slot: u16, load: Label) -> Option<Label> {
    if !has_variable_names(method) || method.variable(slot, load).is_some() {
        return None;
    }
    let store = (0..load).rfind(|&at| {
        matches!(method.code.instructions[at], Instruction::Local { opcode, slot: other }
            if other == slot && (op::ISTORE..=op::ASTORE).contains(&opcode))
    })?;
    let source = method.callee(store.saturating_sub(1));
    // A coroutine keeps this in a local from its start.
    (source.is_none_or(|it| it.name != "getCOROUTINE_SUSPENDED")).then_some(store)
}

/// Only javac leaves them out by default.
pub(super) fn has_variable_names(method: &Method) -> bool {
    !method.code.variables.is_empty()
        || (method.class.source_file()).is_some_and(|file| !file.ends_with(".java"))
}
