//! The tests and the counter behind `for (item : items)`.
//!
//! javac puts the test at the top of the loop, and ecj at the bottom. A loop written out by hand
//! can be the same code; it is told apart by its variable, which has a name or another use.

use std::ops::Range;

use super::cursor::{Cursor, find_all, require};
use super::{Filter, Rule, only};
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Instruction, Label, op};

pub(super) static FILTER: Filter = Filter {
    name: "for-each",
    reason: "the compiler generated this part of a for-each loop",
    rule: Rule::Code(find),
};

fn find(method: &Method) -> Vec<Range<Label>> {
    let loops = find_all(method, over_iterator).chain(find_all(method, over_array));
    loops.flatten().collect()
}

fn over_iterator(code: &mut Cursor) -> Option<Vec<Range<Label>>> {
    let start = code.position;
    code.call("iterator")?;
    let iterator = code.local(op::ASTORE)?;
    let set_up = start..code.position;
    let test = loop_test(code, op::IFEQ, |code| {
        code.slot(op::ALOAD, iterator)?;
        code.call("hasNext").map(drop)
    })?;
    let fetch = code.position;
    code.slot(op::ALOAD, iterator)?;
    code.call("next")?;
    require(is_hidden(code.method, iterator, set_up.end, op::ALOAD))?;
    Some(vec![set_up, test, fetch..code.position])
}

fn over_array(code: &mut Cursor) -> Option<Vec<Range<Label>>> {
    let start = code.position;
    code.op(op::ARRAYLENGTH)?;
    let length = code.local(op::ISTORE)?;
    code.op(op::ICONST_0)?;
    let counter = code.local(op::ISTORE)?;
    let set_up = start..code.position;
    let test = loop_test(code, op::IF_ICMPGE, |code| {
        code.slot(op::ILOAD, counter)?;
        code.slot(op::ILOAD, length)
    })?;
    code.local(op::ALOAD)?;
    code.slot(op::ILOAD, counter)?;
    require(matches!(code.any()?.opcode(), op::IALOAD..=op::SALOAD))?;
    require(is_hidden(code.method, counter, set_up.end, op::ILOAD))?;
    // PIT mutates the array loops of javac 7 and earlier, whose counter is `i$`. We keep its scores.
    require(code.method.variable_name(counter, set_up.end).is_none())?;
    let step = uses(code.method, counter, set_up.end, op::IINC).next();
    Some([set_up, test].into_iter().chain(step.map(only)).collect())
}

/// Matches the test in either place, and leaves the cursor at the start of the body.
fn loop_test(
    code: &mut Cursor,
    exit: u8,
    operands: impl Fn(&mut Cursor) -> Option<()>,
) -> Option<Range<Label>> {
    if let Some(bottom) = code.attempt(|code| code.jump(op::GOTO)) {
        let mut test = Cursor::new(code.method, bottom);
        operands(&mut test)?;
        require(test.jump(op::negated(exit)?)? == code.position)?;
        return Some(bottom..test.position);
    }
    let top = code.position;
    operands(code)?;
    code.jump(exit)?;
    Some(top..code.position)
}

/// Whether the variable is the compiler's: nameless, and read only by the test and the fetch.
fn is_hidden(method: &Method, slot: u16, from: Label, load: u8) -> bool {
    // Up to Java 7, javac listed it as `i$`.
    method
        .variable_name(slot, from)
        .is_none_or(|name| name.ends_with('$'))
        && uses(method, slot, from, load).count() == 2
}

/// Where `opcode` is applied to the slot, up to the store that gives the slot to another variable.
fn uses(method: &Method, slot: u16, from: Label, opcode: u8) -> impl Iterator<Item = Label> {
    let is_store = move |at: &Label| {
        matches!(method.code.instructions[*at],
            Instruction::Local { opcode: op::ISTORE..=op::ASTORE, slot: stored } if stored == slot)
    };
    (from..method.positions().end)
        .take_while(move |at| !is_store(at))
        .filter(move |&at| Cursor::new(method, at).slot(opcode, slot).is_some())
}
