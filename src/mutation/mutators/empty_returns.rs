//! Makes a method return the empty value of its declared type, where that type has one.

use super::returns::Value::{self, Constant, Fresh};
use super::returns::{boxed, replace, returned_type, static_call};
use super::{DescribedEdit, mutator};
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Label, op};
use crate::mutation::mutant::{Literal, Step, Symbol};

mutator!(EMPTY_RETURNS = "returns.EmptyObjectReturnValsMutator", "return names;" => "return emptyList();" as Returns(Empty),
    mutate);

fn mutate(method: &Method, at: Label) -> Option<DescribedEdit> {
    let (value, what) = empty_value(&returned_type(method, at)?)?;
    replace(method, at, value, what)
}

/// The value, and its part of the description.
pub(super) fn empty_value(declared_type: &str) -> Option<(Value, &'static str)> {
    Some(match declared_type {
        "Ljava/lang/Integer;" => (
            Constant(boxed(op::ICONST_0, 'I', "Integer")),
            "Integer return value with 0",
        ),
        "Ljava/lang/Short;" => (
            Constant(boxed(op::ICONST_0, 'S', "Short")),
            "Short return value with 0",
        ),
        "Ljava/lang/Character;" => (
            Constant(boxed(op::ICONST_0, 'C', "Character")),
            "Character return value with 0",
        ),
        "Ljava/lang/Long;" => (
            Constant(boxed(op::LCONST_0, 'J', "Long")),
            "Long return value with 0L",
        ),
        "Ljava/lang/Float;" => (
            Fresh(boxed(op::FCONST_0, 'F', "Float")),
            "Float return value with 0",
        ),
        "Ljava/lang/Double;" => (
            Fresh(boxed(op::DCONST_0, 'D', "Double")),
            "Double return value with 0",
        ),
        "Ljava/lang/String;" => (
            Constant(vec![Step::Constant(Literal::String(String::new()))]),
            "return value with \"\"",
        ),
        "Ljava/util/Optional;" => (
            Constant(vec![empty_optional()]),
            "return value with Optional.empty",
        ),
        "Ljava/util/stream/Stream;" => (Fresh(empty_stream()), "return value with Stream.empty"),
        "Ljava/util/List;" | "Ljava/util/Collection;" | "Ljava/lang/Iterable;" => (
            Constant(vec![empty_collection("List")]),
            "return value with Collections.emptyList",
        ),
        "Ljava/util/Set;" => (
            Constant(vec![empty_collection("Set")]),
            "return value with Collections.emptySet",
        ),
        "Ljava/util/Map;" => (
            Constant(vec![empty_collection("Map")]),
            "return value with Collections.emptyMap",
        ),
        _ => return None,
    })
}

fn empty_optional() -> Step {
    static_call("java/util/Optional", "empty", "()Ljava/util/Optional;")
}

fn empty_collection(interface: &str) -> Step {
    let descriptor = format!("()Ljava/util/{interface};");
    static_call(
        "java/util/Collections",
        &format!("empty{interface}"),
        &descriptor,
    )
}

/// `Stream.empty()` itself is an interface's static method, which a class before Java 8 cannot call.
fn empty_stream() -> Vec<Step> {
    let stream = Step::Invoke {
        opcode: op::INVOKEINTERFACE,
        member: Symbol::boxed("java/util/List", "stream", "()Ljava/util/stream/Stream;"),
        interface: true,
    };
    vec![empty_collection("List"), stream]
}
