//! What the JDK promises of a few of its own members. All are static or in final classes, so
//! unlike `List.size()` they cannot be overridden to break the promise.

use super::operation::shared_object;
use super::value::Value;
use crate::bytecode::classfile::{MemberRef, descriptor};

/// The one object that a static member always gives, if `top` is on top of the stack.
pub(super) fn shared_result(member: MemberRef, top: Option<Value>) -> Option<Value> {
    let boxed = |number: i64| shared_object((member.owner, number));
    match (member.owner.strip_prefix("java/")?, member.name) {
        ("lang/Boolean", "FALSE") => Some(boxed(0)),
        ("lang/Boolean", "TRUE") => Some(boxed(1)),
        (
            "lang/Boolean" | "lang/Character" | "lang/Short" | "lang/Integer" | "lang/Long",
            "valueOf",
        ) => {
            let parameter = descriptor::parameters(member.descriptor).next()?;
            let highest = if parameter == "Z" { 1 } else { 127 };
            let number = top?.constant().filter(|n| (0..=highest).contains(n))?;
            (parameter.len() == 1).then(|| boxed(number))
        }
        ("util/Collections", "emptyList" | "emptySet" | "emptyMap")
        | ("util/Optional", "empty") => Some(shared_object((member.owner, member.name))),
        _ => None,
    }
}

/// The least number that a method can return.
pub(super) fn lowest_result(member: MemberRef) -> i64 {
    match (member.owner, member.name) {
        ("java/lang/String" | "java/lang/StringBuilder" | "java/lang/StringBuffer", name) => {
            match name {
                "length" => 0,
                "indexOf" | "lastIndexOf" => -1,
                _ => i64::MIN,
            }
        }
        _ => i64::MIN,
    }
}
