//! Removes a call. Its receiver and arguments are still evaluated.

use super::call::Call;
use super::{DescribedEdit, mutator, steps, suspending};
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Kind, Label, Type};

mutator!(VOID_METHOD_CALLS = "VoidMethodCallMutator", "log.flush();" => ";" as Removed, |method, at| {
    let call = Call::at(method, at)?;
    let is_void = call.return_type() == "V" && call.callee.name != "<init>";
    let unit = suspending::unit_for(method, at, &call);
    (is_void || unit.is_some()).then(|| call.removed(&call.operands(), unit))
});

mutator!(NON_VOID_METHOD_CALLS = "NonVoidMethodCallMutator", "n = list.size()" => "n = 0" as DefaultValue,
    |method, at| {
    let call = Call::at(method, at)?;
    let result = steps::default_value(Kind::of(call.return_type())?);
    Some(call.removed(&call.operands(), Some(result)))
});

mutator!(CONSTRUCTOR_CALLS = "ConstructorCallMutator", "p = new Point(1, 2)" => "p = null" as DefaultValue,
    remove_constructor);

mutator!(EXPERIMENTAL_ARGUMENT_PROPAGATION = "experimental.ArgumentPropagationMutator", "s = escape(text)" => "s = text" as Argument,
    |method, at| {
    let call = Call::at(method, at)?;
    let argument = (call.parameters().iter()).rposition(|&p| p == call.return_type())?;
    let kept = argument + usize::from(call.has_receiver());
    Some(call.bypassed(kept, replaced_with(&call, "argument")))
});

mutator!(EXPERIMENTAL_NAKED_RECEIVER = "experimental.NakedReceiverMutator", "s = text.trim()" => "s = text" as Receiver,
    |method, at| {
    let call = Call::at(method, at).filter(Call::returns_own_class)?;
    Some(call.bypassed(0, replaced_with(&call, "receiver")))
});

fn replaced_with(call: &Call, what: &str) -> String {
    let (owner, name) = (call.callee.owner, call.callee.name);
    format!("replaced call to {owner}::{name} with {what}")
}

fn remove_constructor(method: &Method, at: Label) -> Option<DescribedEdit> {
    let call = Call::at(method, at).filter(|call| call.callee.name == "<init>")?;
    let owner = call.callee.owner;
    // PIT passes over all that could be `this(..)` or `super(..)`, and its scores should compare.
    if method.name == "<init>"
        && (owner == method.class.name() || Some(owner) == method.class.super_name())
    {
        return None;
    }
    let typing = method.typing()?;
    let (slots, floor) = (typing.before(at)?, typing.floor(at));
    let object @ Type::Uninitialized(_) = *slots.stack.get(floor)? else {
        return None;
    };
    // Every copy of the unfinished object must go.
    let mut operands = call.operands();
    match slots.count(object) {
        1 => Some(call.removed(&operands, None)),
        2 if slots.stack[..floor].last() == Some(&object) => {
            operands.insert(0, Kind::Reference);
            Some(call.removed(&operands, Some(steps::default_value(Kind::Reference))))
        }
        _ => None,
    }
}
