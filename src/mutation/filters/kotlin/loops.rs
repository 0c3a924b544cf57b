//! The counters behind `for` over an array, a string or a range. A range's bound is the user's, so
//! the test that ends the loop is mutated.

use std::ops::Range;

use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Label, op};
use crate::mutation::filters::cursor::{Cursor, find_all, require};
use crate::mutation::filters::{Filter, Rule, only};

pub static FILTER: Filter = Filter {
    name: "kotlin-for",
    reason: "kotlinc generated this part of a for loop",
    rule: Rule::Kotlin(find),
};

fn find(method: &Method) -> Vec<Range<Label>> {
    let steps = find_all(method, step).flatten();
    find_all(method, over_indexes).chain(steps).collect()
}

/// `int i = 0, n = items.length; while (i < n)`, where neither has a name.
fn over_indexes(code: &mut Cursor) -> Option<Range<Label>> {
    let start = code.position;
    code.op(op::ICONST_0)?;
    let counter = code.local(op::ISTORE)?;
    code.local(op::ALOAD)?;
    if code.attempt(|code| code.op(op::ARRAYLENGTH)).is_none() {
        code.call("length")?;
    }
    let length = code.local(op::ISTORE)?;
    code.slot(op::ILOAD, counter)?;
    code.slot(op::ILOAD, length)?;
    code.jump(op::IF_ICMPGE)?;
    require(code.method.variable_name(counter, code.position).is_none())?;
    Some(start..code.position)
}

/// The step, and for a closed range the test that it is not empty.
fn step(code: &mut Cursor) -> Option<Vec<Range<Label>>> {
    let (method, step) = (code.method, code.position);
    let counter = code.local(op::IINC)?;
    let top = code.jump(op::GOTO).filter(|&top| 0 < top && top < step)?;
    // The last statement of a `while` is the same code, but is not on the line that starts the loop.
    require(method.lines[step] == method.lines[top - 1])?;
    let mut entry = Cursor::new(method, top - 1);
    if entry.attempt(|entry| entry.local(op::ISTORE)).is_some() {
        let loads_counter = |at| Cursor::new(method, at).slot(op::ILOAD, counter).is_some();
        return (loads_counter(top) || loads_counter(top + 1)).then(|| vec![only(step)]);
    }
    let skips_loop = entry.any()?.targets().any(|end| end >= code.position);
    let ends_on_last = matches!(method.opcode(step - 1), op::IF_ICMPEQ | op::IFEQ);
    (skips_loop && ends_on_last).then(|| vec![only(top - 1), only(step)])
}
