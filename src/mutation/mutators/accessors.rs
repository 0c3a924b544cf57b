//! Calls another getter or setter of the same type: the next that its class declares.

use super::call::Call;
use super::{DescribedEdit, mutator};
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Label, Member, access, op};

mutator!(OTHER_GETTER, "p.getX()" => "p.getY()", |method, at| mutate(method, at, &["get", "is"], 0));
mutator!(OTHER_SETTER, "p.setX(1)" => "p.setY(1)", |method, at| mutate(method, at, &["set"], 1));

fn mutate(
    method: &Method,
    at: Label,
    prefixes: &[&str],
    parameters: usize,
) -> Option<DescribedEdit> {
    let is_accessor = |name: &str| {
        let mut properties = prefixes
            .iter()
            .filter_map(|prefix| name.strip_prefix(prefix));
        properties.any(|property| property.starts_with(char::is_uppercase))
    };
    let call = Call::at(method, at).filter(|call| is_accessor(call.callee.name))?;
    let (name, descriptor) = (call.callee.name, call.callee.descriptor);
    if call.parameters().len() != parameters {
        return None;
    }
    let mut classes = method.class_and_ancestors(call.callee.owner);
    let class = classes.find(|class| class.method(name, descriptor).is_some())?;
    let called = class.method(name, descriptor)?;
    let can_stand_in = |other: &&Member| {
        let other_name = other.name(&class.pool);
        let like_called = |flag| other.is(flag) == called.is(flag);
        other.descriptor(&class.pool) == descriptor
            && is_accessor(other_name)
            && other_name != name
            && (other_name, descriptor) != (method.name, method.descriptor)
            && class.signature(other) == class.signature(called)
            // Then it is as accessible as the one called, and takes the same instruction.
            && [access::PUBLIC, access::PROTECTED, access::PRIVATE, access::STATIC].into_iter().all(like_called)
            && !(call.opcode == op::INVOKESPECIAL && other.is(access::ABSTRACT))
            && !class.is_synthetic(other)
    };
    let position = class
        .methods
        .iter()
        .position(|member| std::ptr::eq(member, called))?;
    let (earlier, later) = class.methods.split_at(position);
    let other = later
        .iter()
        .chain(earlier)
        .find(can_stand_in)?
        .name(&class.pool);
    Some(call.redirected(other, format!("replaced call to {name} with {other}")))
}
