//! The code that computes an instruction's operands, and whether code can change anything.

use std::ops::Range;

use super::Method;
use crate::bytecode::classfile::{Instruction, Label, MemberRef, op};

/// How many calls deep an effect is looked for. Beyond that there may be one.
const MAX_DEPTH: usize = 3;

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
        if let Some((first, _)) = method.entries().jumps_to(start) {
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
    (0..load).rfind(|&at| {
        matches!(method.code.instructions[at], Instruction::Local { opcode, slot: other }
            if other == slot && (op::ISTORE..=op::ASTORE).contains(&opcode))
    })
}

/// Only javac leaves them out by default.
fn has_variable_names(method: &Method) -> bool {
    !method.code.variables.is_empty()
        || (method.class.source_file()).is_some_and(|file| !file.ends_with(".java"))
}

/// Whether the instruction may change something that outlasts `within`, the code around it.
pub fn has_effect(method: &Method, at: Label, within: &Range<Label>) -> bool {
    may_change(method, at, within, MAX_DEPTH)
}

fn may_change(method: &Method, at: Label, within: &Range<Label>, depth: usize) -> bool {
    match method.code.instructions[at] {
        Instruction::Local { opcode, .. } if opcode < op::ISTORE => false,
        Instruction::Local { slot, .. } | Instruction::Increment { slot, .. } => {
            let outlasts = method.variable(slot, within.end).is_some()
                || method.variable(slot, within.start).is_some();
            *within != method.positions() && (outlasts || !has_variable_names(method))
        }
        // A coroutine saves its variables in fields with such names.
        Instruction::Field {
            opcode: op::PUTFIELD | op::PUTSTATIC,
            ..
        } => (method.field(at)).is_some_and(|it| !it.name.contains('$') && it.name != "label"),
        // An array of arguments is filled straight after it is made.
        Instruction::Simple(op::IASTORE..=op::SASTORE) => {
            let first = with_operands(method, at).start;
            !matches!(method.opcode(first), op::DUP) && !is_new_array(method, first)
        }
        _ => (method.callee(at)).is_some_and(|callee| call_may_change(method, callee, depth)),
    }
}

fn is_new_array(method: &Method, first: Label) -> bool {
    let next = method.code.instructions.get(first + 1);
    next.is_some_and(|it| matches!(it.opcode(), op::NEWARRAY | op::ANEWARRAY))
}

fn call_may_change(caller: &Method, callee: MemberRef, depth: usize) -> bool {
    let mut classes = caller.class_and_ancestors(callee.owner);
    let own = classes.find_map(|class| {
        let methods = caller.others_of(&class).ok()?;
        let method = (methods.iter())
            .find(|it| (it.name, it.descriptor) == (callee.name, callee.descriptor))?;
        let (all, deeper) = (method.positions(), depth.checked_sub(1));
        let changes = |depth| all.clone().any(|at| may_change(method, at, &all, depth));
        Some(deeper.is_none_or(changes))
    });
    // Only a name tells of a library's code, or of an abstract method's.
    callee.name != "<init>"
        && callee.name != "toString"
        && own.unwrap_or_else(|| !only_reads(callee))
}

fn only_reads(MemberRef { owner, name, .. }: MemberRef) -> bool {
    const OWNERS: &str = "java/lang/String java/lang/Math java/lang/Integer java/lang/Long \
        java/lang/Double java/lang/Float java/lang/Boolean java/lang/Character java/time/ \
        java/math/ java/util/Objects java/util/Optional java/util/stream/ java/util/Iterator \
        kotlin/text/ kotlin/jvm/internal/ scala/runtime/";
    const QUERIES: &str = "get is has to as size length name count contains equals format \
        valueOf values keySet stream join index ordinal";
    let starts_with_word = |word: &str| {
        (name.strip_prefix(word)).is_some_and(|rest| !rest.starts_with(char::is_lowercase))
    };
    let is_query = QUERIES.split_whitespace().any(starts_with_word) || name.ends_with("Value");
    let is_of_value = OWNERS.split_whitespace().any(|it| owner.starts_with(it));
    (is_query && !name.starts_with("getAnd")) || (is_of_value && !name.starts_with("forEach"))
}
