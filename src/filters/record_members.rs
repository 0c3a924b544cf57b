//! The accessors, `equals`, `hashCode` and `toString` that a record gets unless it declares them.

use std::ops::Range;

use super::cursor::{Cursor, require};
use super::{Filter, Rule, Subject, whole};
use crate::analysis::Method;
use crate::classfile::{Constant, Label, op};

pub(super) static FILTER: Filter = Filter {
    name: "record",
    reason: "the compiler generated this record method",
    rule: Rule::Class(find),
};

fn find(subject: &Subject) -> Vec<Vec<Range<Label>>> {
    if subject.class.super_name() != Some("java/lang/Record") {
        return Vec::new();
    }
    let methods = || subject.methods.iter();
    // A declared accessor can be the same code as a generated one, but is not on the header's line.
    let header_line = match methods().find(|method| object_method(method).is_some()) {
        Some(generated) => Some(generated.lines[0]),
        None => methods().map(|method| method.lines[0]).min(),
    };
    let is_generated = |method: &Method| {
        object_method(method).is_some()
            || (accessor(method).is_some() && Some(method.lines[0]) <= header_line)
    };
    methods()
        .map(|method| whole(method, is_generated(method)))
        .collect()
}

fn object_method(method: &Method) -> Option<()> {
    let mut code = Cursor::new(method, 0);
    code.slot(op::ALOAD, 0)?;
    code.attempt(|code| code.slot(op::ALOAD, 1));
    let bootstrap = code.dynamic_call()?;
    let handle = method
        .class
        .bootstrap_methods()
        .ok()?
        .get(bootstrap)?
        .handle;
    let Constant::MethodHandle { member, .. } = method.class.pool.constant(handle)? else {
        return None;
    };
    require(member.owner == "java/lang/runtime/ObjectMethods")
}

fn accessor(method: &Method) -> Option<()> {
    let mut code = Cursor::new(method, 0);
    code.slot(op::ALOAD, 0)?;
    require(code.field(op::GETFIELD)?.name == method.name)?;
    require(code.any()?.is_return())
}
