//! What Lombok writes into the user's own methods. Whole methods of its own carry `@Generated`.

use std::ops::Range;

use super::cursor::{Cursor, find_all, require};
use super::{Filter, Rule};
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Label, op};

pub(super) static FILTER: Filter = Filter {
    name: "lombok",
    reason: "Lombok generated this code",
    rule: Rule::Code(find),
};

fn find(method: &Method) -> Vec<Range<Label>> {
    let generated = |code: &mut Cursor| {
        let start = code.position;
        let patterns: [fn(&mut Cursor) -> Option<()>; 4] = [null_test, null_call, cleanup, lock];
        require(matches!(method.opcode(start), op::ALOAD | op::ICONST_0))?;
        patterns
            .into_iter()
            .find_map(|pattern| code.attempt(pattern))?;
        Some(start..code.position)
    };
    find_all(method, generated).collect()
}

fn message(code: &mut Cursor) -> Option<()> {
    require(code.string()?.ends_with("is marked non-null but is null"))
}

/// `@NonNull`
fn null_test(code: &mut Cursor) -> Option<()> {
    code.local(op::ALOAD)?;
    code.jump(op::IFNONNULL)?;
    code.op(op::NEW)?;
    code.op(op::DUP)?;
    message(code)?;
    code.call("<init>")?;
    code.op(op::ATHROW).map(drop)
}

/// The same, when `lombok.nonNull.exceptionType` is `JDK` or `Guava`.
fn null_call(code: &mut Cursor) -> Option<()> {
    code.local(op::ALOAD)?;
    message(code)?;
    code.any_call()?;
    code.op(op::POP).map(drop)
}

/// `@Cleanup`: `if (Collections.singletonList(r).get(0) != null) r.close();`
fn cleanup(code: &mut Cursor) -> Option<()> {
    let resource = code.local(op::ALOAD)?;
    code.call("singletonList")?;
    code.op(op::ICONST_0)?;
    code.call("get")?;
    code.jump(op::IFNULL)?;
    code.slot(op::ALOAD, resource)?;
    code.any_call().map(drop)
}

/// `@Synchronized`: `$lock = new Object[0];`
fn lock(code: &mut Cursor) -> Option<()> {
    code.op(op::ICONST_0)?;
    code.op(op::ANEWARRAY)?;
    let field = code.attempt(|code| code.field(op::PUTFIELD));
    let field = field.or_else(|| code.field(op::PUTSTATIC))?;
    require(field.name.eq_ignore_ascii_case("$lock"))
}
