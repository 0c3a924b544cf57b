//! The look-up that turns an enum constant into the number of its case: `$SwitchMap[e.ordinal()]`.

use std::ops::Range;

use super::cursor::{Cursor, find_all, require};
use super::{Filter, Rule, only};
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Label, op};

pub(super) static FILTER: Filter = Filter {
    name: "enum-switch",
    reason: "the compiler generated this look-up for an enum switch",
    rule: Rule::Code(find),
};

fn find(method: &Method) -> Vec<Range<Label>> {
    let in_java = find_all(method, java_look_up).flatten();
    in_java.chain(find_all(method, kotlin_look_up)).collect()
}

/// The user's expression lies between the table and the call.
fn java_look_up(code: &mut Cursor) -> Option<[Range<Label>; 2]> {
    let table = code.position;
    let of_javac = code.attempt(|code| code.field(op::GETSTATIC));
    let name = of_javac.or_else(|| code.any_call())?.name;
    require(name.starts_with("$SwitchMap$") || name.starts_with("$SWITCH_TABLE$"))?;
    loop {
        let start = code.position;
        if code
            .attempt(|code| ordinal(code).and_then(|()| code.switch()))
            .is_some()
        {
            return Some([only(table), start..code.position - 1]);
        }
        code.any()?;
    }
}

fn kotlin_look_up(code: &mut Cursor) -> Option<Range<Label>> {
    let start = code.position;
    // Null gets the number -1.
    code.attempt(|code| {
        code.jump(op::IFNONNULL)?;
        code.op(op::POP)?;
        code.op(op::ICONST_M1)?;
        code.jump(op::GOTO)
    });
    require(
        code.field(op::GETSTATIC)?
            .name
            .starts_with("$EnumSwitchMapping$"),
    )?;
    code.op(op::SWAP)?;
    ordinal(code)?;
    // A lone case is compared with its number.
    code.attempt(Cursor::int);
    Some(start..code.position)
}

fn ordinal(code: &mut Cursor) -> Option<()> {
    code.call("ordinal")?;
    code.op(op::IALOAD).map(drop)
}
