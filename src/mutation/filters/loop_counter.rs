//! The step of a `for` loop whose test starts with the counter. Reversed, it only makes the loop
//! run away, which says nothing about the tests. The loop's condition is still mutated.

use std::ops::Range;

use super::cursor::{Cursor, find_all, require};
use super::{Filter, Rule, only};
use crate::bytecode::classfile::{Instruction, Label, op};

pub(super) static FILTER: Filter = Filter {
    name: "loop-counter",
    reason: "reversing a loop's counter only makes the loop run away",
    rule: Rule::Code(|method| find_all(method, step).collect()),
};

fn step(code: &mut Cursor) -> Option<Range<Label>> {
    let (method, step) = (code.method, code.position);
    let counter = code.local(op::IINC)?;
    let test = match code.attempt(|code| code.jump(op::GOTO)) {
        // javac jumps back to a test at the top.
        Some(top) => {
            let mut test = Cursor::new(method, top);
            test_of(&mut test, counter)?;
            require(test.position <= step)?;
            top
        }
        // ecj enters the loop by a jump to a test at the bottom.
        None => {
            let body = test_of(code, counter).filter(|&body| body <= step)?;
            let entry = Cursor::new(method, body.checked_sub(1)?).jump(op::GOTO)?;
            require(entry == step + 1)?;
            entry
        }
    };
    // The last statement of a `while` is the same code, but comes after the body's other lines.
    let line = method.lines[step];
    require(line == method.lines[test] || line < method.lines[step - 1])?;
    // The for-each filter explains this exception.
    require(method.variable_name(counter, step) != Some("i$"))?;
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
