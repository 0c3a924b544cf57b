//! Removes one step from a chain of calls on a stream, an `Optional` or a builder.

use super::call::Call;
use super::call_sites::DynamicCall;
use super::{DescribedEdit, mutator};
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Constant, Label, descriptor};

mutator!(STREAM_STEP_REMOVED, "s.filter(p).count()" => "s.count()" as Receiver, |method, at| {
    remove(method, at, "stream", |owner| owner.starts_with("java/util/stream/") && owner.ends_with("Stream"))
});
mutator!(OPTIONAL_STEP_REMOVED, "o.filter(p).isPresent()" => "o.isPresent()" as Receiver, |method, at| {
    remove(method, at, "Optional", |owner| owner == "java/util/Optional")
});
mutator!(BUILDER_STEP_REMOVED, "b.port(80).build()" => "b.build()" as Receiver, |method, at| {
    remove(method, at, "builder", |owner| {
        owner.ends_with("Builder") || matches!(owner, "java/lang/StringBuffer" | "java/util/StringJoiner")
    })
});

/// Among the static arguments of a lambda's call site.
const INSTANTIATED_TYPE: usize = 2;

fn remove(
    method: &Method,
    at: Label,
    chain: &str,
    is_link: fn(&str) -> bool,
) -> Option<DescribedEdit> {
    let call = Call::at(method, at)
        .filter(|call| call.returns_own_class() && is_link(call.callee.owner))?;
    // Without a step that changes the elements' type, the source would not compile.
    let keeps_elements = match (call.callee.owner, call.callee.name) {
        ("java/util/stream/Stream" | "java/util/Optional", "map") => maps_to_own_type(method, at),
        ("java/util/stream/Stream" | "java/util/Optional", "flatMap" | "mapMulti" | "gather") => {
            false
        }
        _ => true,
    };
    keeps_elements
        .then(|| call.bypassed(0, format!("removed the {chain} step {}", call.callee.name)))
}

fn maps_to_own_type(method: &Method, call: Label) -> bool {
    let lambda = call
        .checked_sub(1)
        .and_then(|before| DynamicCall::at(method, before));
    match lambda.and_then(|lambda| lambda.argument(INSTANTIATED_TYPE)) {
        Some(Constant::MethodType(function)) => {
            descriptor::parameters(function).eq([descriptor::return_type(function)])
        }
        _ => false,
    }
}
