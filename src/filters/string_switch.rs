//! The first stage of javac's string switch, which turns the string into the number of its case.
//!
//! ```java
//! int number = -1;
//! switch (text.hashCode()) { case 97: if (text.equals("a")) number = 0; break; ... }
//! switch (number) { ... }
//! ```

use std::ops::Range;

use super::cursor::{Cursor, find_all, require};
use super::{Filter, Rule};
use crate::classfile::{Label, op};

pub(super) static FILTER: Filter = Filter {
    name: "string-switch",
    reason: "the compiler generated this test for a string switch",
    rule: Rule::Code(|method| find_all(method, first_stage).collect()),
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
