//! Where the code is of the lambdas that a piece of a method makes.

use std::ops::Range;

use super::cursor::Cursor;
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Constant, Label, MemberRef, op};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum LambdaCode<'a> {
    Method(MemberRef<'a>),
    /// Any class that it makes an object of. Only an anonymous one is a lambda's.
    Class(&'a str),
}

impl LambdaCode<'_> {
    /// A method that `this::name` refers to has other uses too.
    pub fn is(self, method: &Method) -> bool {
        let has_source_name = !method.class.is_synthetic(method.member) && !is_lambda(method.name);
        matches!(self, Self::Method(it) if !has_source_name
            && (it.owner, it.name, it.descriptor) == (method.class.name(), method.name, method.descriptor))
    }
}

/// By the name that javac, kotlinc or scalac gives to its method.
pub fn is_lambda(name: &str) -> bool {
    name.starts_with("lambda$") || name.contains("$lambda") || name.contains("$anonfun$")
}

pub(super) fn made_in<'a>(method: &Method<'a>, code: &[Range<Label>]) -> Vec<LambdaCode<'a>> {
    let (class, mut found, mut bootstraps) = (method.class, Vec::new(), None);
    for at in code.iter().cloned().flatten() {
        match method.opcode(at) {
            op::INVOKEDYNAMIC => {
                let all =
                    bootstraps.get_or_insert_with(|| class.bootstrap_methods().unwrap_or_default());
                let own = Cursor::new(method, at)
                    .dynamic_call()
                    .and_then(|it| all.get(it));
                for &argument in own.iter().flat_map(|it| &it.arguments) {
                    if let Some(Constant::MethodHandle { member, .. }) =
                        class.pool.constant(argument)
                    {
                        found.push(LambdaCode::Method(member));
                    }
                }
            }
            op::INVOKESPECIAL | op::GETSTATIC => {
                let member = method.callee(at).or(method.field(at));
                let made = member.filter(|it| matches!(it.name, "<init>" | "INSTANCE"));
                found.extend(made.map(|it| LambdaCode::Class(it.owner)));
            }
            _ => {}
        }
    }
    found
}
