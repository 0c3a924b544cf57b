//! What javac and ecj add to a switch on patterns, to a record pattern and to an exhaustive switch.
//!
//! ```java
//! int first = 0;
//! again: switch (typeSwitch(value, first)) {
//!     case 0: if (!usersGuard) { first = 1; continue again; } ...
//!     default: throw new MatchException(null, null);
//! }
//! ```

use std::ops::Range;

use super::cursor::{Cursor, find_all, require};
use super::{Filter, Rule};
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Constant, Instruction, Label, op};

pub(super) static FILTER: Filter = Filter {
    name: "pattern-switch",
    reason: "the compiler generated this part of a pattern or an exhaustive switch",
    rule: Rule::Code(find),
};

/// The first with switch expressions.
const JAVA_14: u16 = 58;

fn find(method: &Method) -> Vec<Range<Label>> {
    if method.class.major_version < JAVA_14 {
        return Vec::new();
    }
    let mut found: Vec<_> = find_all(method, total_pattern).collect();
    for (range, first_case) in find_all(method, dispatch) {
        found.extend(find_all(method, |code| retry(code, first_case, &range)));
        found.push(range);
    }
    for instruction in &method.code.instructions {
        if let Instruction::Switch(switch) = instruction {
            found.extend(no_match(&mut Cursor::new(method, switch.default)));
        }
    }
    // Such a handler covers nothing but the calls to a record's accessors.
    for handler in &method.code.handlers {
        if let Some(rethrow) = no_match(&mut Cursor::new(method, handler.target + 1)) {
            found.extend([rethrow, handler.range.clone()]);
        }
    }
    found
}

/// Up to the switch, with the slot that holds the first case to try.
fn dispatch(code: &mut Cursor) -> Option<(Range<Label>, u16)> {
    let start = code.position;
    code.op(op::ICONST_0)?;
    let first_case = code.local(op::ISTORE)?;
    code.any()?;
    code.slot(op::ILOAD, first_case)?;
    let &Instruction::Invoke { index, .. } = code.op(op::INVOKEDYNAMIC)? else {
        return None;
    };
    let site = code.method.class.pool.constant(index)?;
    require(matches!(
        site,
        Constant::InvokeDynamic {
            name: "typeSwitch" | "enumSwitch",
            ..
        }
    ))?;
    Some((start..code.position, first_case))
}

fn retry(code: &mut Cursor, first_case: u16, dispatch: &Range<Label>) -> Option<Range<Label>> {
    let start = code.position;
    code.int()?;
    code.slot(op::ISTORE, first_case)?;
    require(dispatch.contains(&code.jump(op::GOTO)?))?;
    Some(start..code.position)
}

/// A component that always matches is tested as `if (true)`, which javac folds in the user's code.
fn total_pattern(code: &mut Cursor) -> Option<Range<Label>> {
    require(matches!(code.any()?.opcode(), op::ISTORE..=op::ASTORE))?;
    let start = code.position;
    code.op(op::ICONST_1)?;
    code.jump(op::IFEQ)?;
    Some(start..code.position)
}

fn no_match(code: &mut Cursor) -> Option<Range<Label>> {
    let start = code.position;
    code.op(op::NEW)?;
    code.op(op::DUP)?;
    let no_cause = |code: &mut Cursor| {
        code.op(op::ACONST_NULL)
            .and(code.op(op::ACONST_NULL))
            .map(drop)
    };
    let cause = |code: &mut Cursor| {
        let cause = code.local(op::ALOAD)?;
        code.call("toString")?;
        code.slot(op::ALOAD, cause)
    };
    code.attempt(no_cause).or_else(|| code.attempt(cause));
    let thrown = code.call("<init>")?.owner;
    require(matches!(
        thrown,
        "java/lang/MatchException" | "java/lang/IncompatibleClassChangeError"
    ))?;
    code.op(op::ATHROW)?;
    Some(start..code.position)
}
