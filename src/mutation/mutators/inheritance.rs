//! Makes an override do nothing but call the method that it overrides.

use super::extreme::{new_body, starts_body};
use super::{DescribedEdit, mutator, steps};
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Kind, Label, access, descriptor, op};
use crate::mutation::mutant::{Step, Symbol};

mutator!(OVERRIDE_CALLS_SUPER, "@Override int f(int a) { ... }" => "{ return super.f(a); }", mutate);

const OBJECT: &str = "java/lang/Object";
const OF_OBJECT: [(&str, &str); 3] = [
    ("equals", "(Ljava/lang/Object;)Z"),
    ("hashCode", "()I"),
    ("toString", "()Ljava/lang/String;"),
];

fn mutate(method: &Method, at: Label) -> Option<DescribedEdit> {
    if !starts_body(method, at)
        || method.member.is(access::STATIC)
        || method.member.is(access::PRIVATE)
    {
        return None;
    }
    let parent = method.class.super_name()?;
    if method.class.access & access::INTERFACE != 0 || !inherits_code(method, parent) {
        return None;
    }
    let mut body = vec![steps::local(op::ALOAD, 0)];
    let mut slot = 1;
    for kind in descriptor::parameters(method.descriptor).filter_map(Kind::of) {
        body.push(steps::local(kind.load_opcode(), slot));
        slot = slot.checked_add(kind.slots())?;
    }
    body.push(Step::Invoke {
        opcode: op::INVOKESPECIAL,
        member: Symbol::boxed(parent, method.name, method.descriptor),
        interface: false,
    });
    new_body(
        method,
        body,
        format!("replaced the whole body with super.{}(..)", method.name),
    )
}

/// Of a library's class, that is known only when the method makes the call itself.
fn inherits_code(method: &Method, parent: &str) -> bool {
    let signature = (method.name, method.descriptor);
    let calls_super = |at| {
        method.opcode(at) == op::INVOKESPECIAL
            && (method.callee(at)).is_some_and(|callee| {
                callee.owner == parent && (callee.name, callee.descriptor) == signature
            })
    };
    if method.positions().any(calls_super) {
        return true;
    }
    let mut reaches_object = parent == OBJECT;
    for class in method.class_and_ancestors(parent) {
        if let Some(inherited) = class.method(method.name, method.descriptor) {
            let is_visible = inherited.is(access::PUBLIC)
                || inherited.is(access::PROTECTED)
                || !inherited.is(access::PRIVATE)
                    && package(class.name()) == package(method.class.name());
            // A bridge would call the override again.
            let is_unfit = [access::ABSTRACT, access::STATIC, access::BRIDGE]
                .iter()
                .any(|&flag| inherited.is(flag));
            return is_visible && !is_unfit;
        }
        reaches_object = class.super_name() == Some(OBJECT);
    }
    reaches_object && OF_OBJECT.contains(&signature)
}

fn package(class: &str) -> Option<&str> {
    Some(class.rsplit_once('/')?.0)
}
