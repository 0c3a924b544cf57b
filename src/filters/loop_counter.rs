//! The `i++` that ends a loop whose test starts with `i`. Reversed, it only makes the loop run
//! away, which says nothing about the tests. The loop's condition is still mutated.

use std::ops::Range;

use super::cursor::{Cursor, find_all, require};
use super::{Filter, Rule, only};
use crate::classfile::{Instruction, Label, op};

pub(super) static FILTER: Filter = Filter {
    name: "loop-counter",
    reason: "reversing a loop's counter only makes the loop run away",
    rule: Rule::Code(|method| find_all(method, step).collect()),
};

fn step(code: &mut Cursor) -> Option<Range<Label>> {
    let step = code.position;
    let counter = code.local(op::IINC)?;
    match code.attempt(|code| code.jump(op::GOTO)) {
        // javac jumps back to a test at the top.
        Some(top) => {
            require(top < step)?;
            let mut test = Cursor::new(code.method, top);
            test_of(&mut test, counter)?;
            require(test.position <= step)?;
        }
        // ecj enters the loop by a jump to a test at the bottom.
        None => {
            let body = test_of(code, counter)?;
            require(body <= step)?;
            let entry = Cursor::new(code.method, body.checked_sub(1)?).jump(op::GOTO)?;
            require(entry == step + 1)?;
        }
    }
    Some(only(step))
}

/// An expression that starts with the counter and ends in a conditional jump; gives its target.
fn test_of(code: &mut Cursor, counter: u16) -> Option<Label> {
    code.slot(op::ILOAD, counter)?;
    loop {
        match *code.any()? {
            Instruction::Jump { opcode, target } => return op::negated(opcode).map(|_| target),
            Instruction::Local {
                opcode: op::ISTORE..=op::ASTORE,
                ..
            } => return None,
            _ => {}
        }
    }
}
