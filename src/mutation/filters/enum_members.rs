//! An enum's `values()` and `valueOf(String)`, and the code that makes its constants. Their
//! arguments and the constructors are the user's, and are mutated.

use std::ops::Range;

use super::cursor::{Cursor, find_all, require};
use super::{Filter, Rule, whole};
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Label, access, op};

pub(super) static FILTER: Filter = Filter {
    name: "enum",
    reason: "the compiler generated this part of an enum",
    rule: Rule::Code(find),
};

fn find(method: &Method) -> Vec<Range<Label>> {
    if method.class.super_name() != Some("java/lang/Enum") {
        return Vec::new();
    }
    let name = method.class.name();
    match method.name {
        "values" => whole(method, method.descriptor == format!("()[L{name};")),
        "valueOf" => whole(
            method,
            method.descriptor == format!("(Ljava/lang/String;)L{name};"),
        ),
        "<clinit>" => constants(method),
        _ => Vec::new(),
    }
}

fn constants(method: &Method) -> Vec<Range<Label>> {
    let mut found: Vec<_> = find_all(method, store_of_constant).collect();
    let after_constants = found.last().map_or(0, |last| last.end);
    let array = find_all(method, |code| {
        let name = code.field(op::PUTSTATIC)?.name;
        (name.ends_with("$VALUES") || name == "$ENTRIES").then_some(after_constants..code.position)
    });
    found.extend(array);
    found.extend(find_all(method, name_and_ordinal));
    found
}

fn is_constant(method: &Method, name: &str) -> bool {
    let class = method.class;
    let mut fields = class.fields.iter();
    fields.any(|field| field.is(access::ENUM) && field.name(&class.pool) == name)
}

fn name_and_ordinal(code: &mut Cursor) -> Option<Range<Label>> {
    let start = code.position;
    code.op(op::NEW)?;
    code.op(op::DUP)?;
    let name = code.string()?;
    code.int()?;
    is_constant(code.method, name).then_some(start..code.position)
}

fn store_of_constant(code: &mut Cursor) -> Option<Range<Label>> {
    let start = code.position;
    code.call("<init>")?;
    let field = code.field(op::PUTSTATIC)?;
    require(is_constant(code.method, field.name))?;
    Some(start..code.position)
}
