//! The getters and setters that a property gets unless it declares them, and the methods that only
//! forward: bridges, `@JvmStatic` and an interface's `DefaultImpls`.

use super::null_checks;
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{access, op};
use crate::mutation::filters::cursor::{Cursor, require};
use crate::mutation::filters::{Filter, Rule, whole};

pub static FILTER: Filter = Filter {
    name: "kotlin-accessor",
    reason: "kotlinc generated this accessor",
    rule: Rule::Kotlin(|method| whole(method, is_generated(method))),
};

fn is_generated(method: &Method) -> bool {
    method.member.is(access::BRIDGE)
        || has_generated_parameter(method)
        || reads_own_property(method).is_some()
        || forwards(method).is_some()
}

fn has_generated_parameter(method: &Method) -> bool {
    let mut variables = method.code.variables.iter();
    let is_setters = |name| method.class.pool.utf8(name) == Some("<set-?>");
    variables.any(|variable| variable.range.start == 0 && is_setters(variable.name))
}

fn reads_own_property(method: &Method) -> Option<()> {
    require(method.descriptor.starts_with("()"))?;
    // What follows `$` or `-` is mangling, for `internal` or a value class.
    let name = method.name.split(['$', '-']).next()?;
    let mut code = Cursor::new(method, 0);
    code.attempt(|code| code.slot(op::ALOAD, 0));
    let read = code
        .attempt(|code| code.field(op::GETFIELD))
        .or_else(|| code.attempt(|code| code.field(op::GETSTATIC)))
        .or_else(|| {
            code.any_call()
                .filter(|callee| callee.name.ends_with("$cp"))
        })?;
    // A companion's fields are in the outer class, which it reads by `access$getName$cp()`.
    let field = read.name.strip_prefix("access$get").unwrap_or(read.name);
    let field = field.strip_suffix("$cp").unwrap_or(field);
    let (property, suffix) = field.split_once('$').unwrap_or((field, ""));
    let expected = name
        .strip_prefix("get")
        .or(name.starts_with("is").then_some(name))?;
    require(property.eq_ignore_ascii_case(expected))?;
    let is_lateinit = || {
        let mut callees = method.positions().filter_map(|at| method.callee(at));
        method.positions().len() <= 10
            && callees.any(|callee| callee.name == "throwUninitializedPropertyAccessException")
    };
    require(suffix == "delegate" || code.any()?.is_return() || is_lateinit())
}

fn forwards(method: &Method) -> Option<()> {
    let mut code = Cursor::new(method, 0);
    let companion = code.attempt(|code| code.field(op::GETSTATIC));
    let is_load = |code: &mut Cursor| {
        require(matches!(
            code.any()?.opcode(),
            op::ILOAD..=op::ALOAD | op::CHECKCAST
        ))
    };
    while (code.attempt(is_load))
        .or_else(|| code.attempt(null_checks::check).map(drop))
        .is_some()
    {}
    let callee = code.any_call()?;
    require(code.any()?.is_return())?;
    let is_namesake = callee.name == method.name;
    require(match companion {
        Some(_) => is_namesake && method.member.is(access::STATIC) && callee.owner.contains('$'),
        None => {
            (is_namesake && callee.owner.ends_with("$DefaultImpls"))
                || callee.name.ends_with("$jd")
                || callee.name.ends_with("$suspendImpl")
        }
    })
}
