//! The `else` that an exhaustive `when` does not have, and the last test, which only that `else` needs.

use std::ops::Range;

use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Instruction, Label, op};
use crate::mutation::filters::cursor::{Cursor, find_all, require};
use crate::mutation::filters::{Filter, Rule, only};

pub static FILTER: Filter = Filter {
    name: "kotlin-when",
    reason: "kotlinc generated this part of an exhaustive when",
    rule: Rule::Kotlin(find),
};

fn find(method: &Method) -> Vec<Range<Label>> {
    let mut found: Vec<_> = find_all(method, no_branch_matched).collect();
    let leads_to_throw = |&at: &Label| {
        matches!(method.code.instructions[at], Instruction::Jump { opcode, target }
            if opcode != op::GOTO && found.iter().any(|throw| throw.start == target))
    };
    let last_tests: Vec<_> = method.positions().filter(leads_to_throw).collect();
    for test in last_tests {
        let compares = method
            .callee(test.wrapping_sub(1))
            .is_some_and(|c| c.name == "areEqual");
        found.push(if compares {
            test - 1..test + 1
        } else {
            only(test)
        });
    }
    found
}

fn no_branch_matched(code: &mut Cursor) -> Option<Range<Label>> {
    let start = code.position;
    code.op(op::NEW)?;
    code.op(op::DUP)?;
    let thrown = code.call("<init>")?.owner;
    require(matches!(
        thrown,
        "kotlin/NoWhenBranchMatchedException" | "kotlin/KotlinNothingValueException"
    ))?;
    code.op(op::ATHROW)?;
    Some(start..code.position)
}
