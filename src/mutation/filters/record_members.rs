//! The accessors, `equals`, `hashCode` and `toString` that a record gets unless it declares them, and
//! the stores that end its implicit or compact constructor.

use std::ops::Range;

use super::cursor::{Cursor, require};
use super::{Filter, FilterContext, Rule, whole};
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Constant, Label, descriptor, op};

pub(super) static FILTER: Filter = Filter {
    name: "record",
    reason: "the compiler generated this part of a record",
    rule: Rule::Class(find),
};

fn find(context: &FilterContext) -> Vec<Vec<Range<Label>>> {
    if context.class.super_name() != Some("java/lang/Record") {
        return Vec::new();
    }
    let methods = || context.methods.iter();
    // A declared accessor can be the same code as a generated one, but is not on the header's line.
    let header_line = match methods().find(|method| object_method(method).is_some()) {
        Some(generated) => Some(generated.lines[0]),
        None => methods().map(|method| method.lines[0]).min(),
    };
    // ecj has the header on line 1 and each accessor on its component's line, but without variables.
    let has_variables = methods().any(|method| !method.code.variables.is_empty());
    let is_generated = |method: &Method| {
        let is_bare = has_variables && method.code.variables.is_empty();
        object_method(method).is_some()
            || (accessor(method).is_some() && (Some(method.lines[0]) <= header_line || is_bare))
    };
    let in_method = |method: &Method| match stores_of_components(method) {
        Some(stores) => vec![stores],
        None => whole(method, is_generated(method)),
    };
    methods().map(in_method).collect()
}

/// javac puts them on the constructor's first line, and ecj on its last. The user's have their own.
fn stores_of_components(method: &Method) -> Option<Range<Label>> {
    require(method.name == "<init>")?;
    let end = method.positions().end - 1;
    let start = end.checked_sub(3 * descriptor::parameters(method.descriptor).count())?;
    let mut code = Cursor::new(method, start);
    while code.position < end {
        require(
            [0, end]
                .iter()
                .any(|&at| method.lines[at] == method.lines[code.position]),
        )?;
        code.slot(op::ALOAD, 0)?;
        require(matches!(code.any()?.opcode(), op::ILOAD..=op::ALOAD))?;
        code.field(op::PUTFIELD)?;
    }
    Some(start..end)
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
