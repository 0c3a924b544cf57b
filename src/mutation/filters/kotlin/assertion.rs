//! Kotlin's `assert`, which is an inline function.

use std::ops::Range;

use crate::bytecode::analysis::Method;
use crate::bytecode::analysis::expressions::with_operands;
use crate::bytecode::classfile::{Label, op};
use crate::mutation::filters::cursor::{Cursor, find_all, require};
use crate::mutation::filters::{Filter, Rule, assertion};

pub static FILTER: Filter = Filter {
    rule: Rule::Kotlin(find),
    ..assertion::FILTER
};

fn find(method: &Method) -> Vec<Range<Label>> {
    find_all(method, statement).collect()
}

/// `boolean holds = condition; if (ENABLED && !holds) throw new AssertionError(message);`
fn statement(code: &mut Cursor) -> Option<Range<Label>> {
    let (method, flag) = (code.method, code.position);
    require(code.field(op::GETSTATIC)?.owner == "kotlin/_Assertions")?;
    code.jump(op::IFEQ)?;
    let test = code.attempt(|code| code.local(op::ILOAD).and(code.jump(op::IFNE)));
    let start = test.map_or(flag, |_| with_operands(method, code.position - 1).start);
    while code.attempt(assertion::throw).is_none() {
        code.any()?;
    }
    Some(start.min(flag)..code.position)
}
