//! The tests by which a string switch finds its case. ecj and kotlinc jump from them to the case;
//! javac turns the string into a number first.
//!
//! ```java
//! int number = -1;
//! switch (text.hashCode()) { case 97: if (text.equals("a")) number = 0; break; ... }
//! switch (number) { ... }
//! ```

use std::ops::Range;

use super::cursor::{Cursor, find_all, require};
use super::{Filter, Rule};
use crate::bytecode::classfile::{Label, op};

pub(super) static FILTER: Filter = Filter {
    name: "string-switch",
    reason: "the compiler generated this test for a string switch",
    rule: Rule::Code(|method| {
        find_all(method, first_stage)
            .chain(find_all(method, only_stage).flatten())
            .collect()
    }),
};

fn first_stage(code: &mut Cursor) -> Option<Range<Label>> {
    let start = code.position;
    let text = code.local(op::ASTORE)?;
    code.op(op::ICONST_M1)?;
    let number = code.local(op::ISTORE)?;
    code.slot(op::ALOAD, text)?;
    code.call("hashCode")?;
    let by_hash = code.switch()?;
    while code.position < by_hash.default {
        code.slot(op::ALOAD, text)?;
        code.string()?;
        code.call("equals")?;
        code.jump(op::IFEQ)?;
        code.any()?;
        code.slot(op::ISTORE, number)?;
        code.attempt(|code| code.jump(op::GOTO));
    }
    code.slot(op::ILOAD, number)?;
    code.switch()?;
    // PIT mutates the test of a lone case, which stands for an `if`; so do we, for equal scores.
    require(by_hash.cases.len() > 1)?;
    Some(start..by_hash.default)
}

fn only_stage(code: &mut Cursor) -> Option<Vec<Range<Label>>> {
    let (method, start) = (code.method, code.position);
    let text = code.local(op::ASTORE)?;
    // kotlinc sends null to `else`.
    code.attempt(|code| code.slot(op::ALOAD, text).and(code.jump(op::IFNULL)));
    code.attempt(|code| code.slot(op::ALOAD, text));
    code.call("hashCode")?;
    let by_hash = code.switch()?;
    let dispatch = start + 1..code.position;
    let mut found = vec![dispatch];
    let cases = by_hash
        .cases
        .iter()
        .filter(|(_, test)| *test != by_hash.default);
    for &(hash, first_test) in cases {
        let mut next = first_test;
        let tests = std::iter::from_fn(|| {
            let mut code = Cursor::new(method, next);
            let test = next;
            next = case_test(&mut code, text, hash).filter(|&next| next > test)?;
            Some(test..code.position)
        });
        let tests: Vec<_> = tests.collect();
        require(!tests.is_empty())?;
        found.extend(tests);
    }
    Some(found)
}

/// Gives the place that control goes to when the string is another.
fn case_test(code: &mut Cursor, text: u16, hash: i32) -> Option<Label> {
    code.slot(op::ALOAD, text)?;
    let units = code.string()?.encode_utf16();
    require(
        units.fold(0i32, |sum, unit| {
            sum.wrapping_mul(31).wrapping_add(unit.into())
        }) == hash,
    )?;
    code.call("equals")?;
    match code.attempt(|code| code.jump(op::IFNE)) {
        Some(_) => Some(code.position),
        None => code.jump(op::IFEQ),
    }
}
