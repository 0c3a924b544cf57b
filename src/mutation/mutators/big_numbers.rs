//! Replaces an operation of `BigDecimal` or `BigInteger`, in a call or in a method reference.

use super::call::Call;
use super::call_sites::DynamicCall;
use super::{DescribedEdit, mutator};
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Constant, Label, MemberRef};
use crate::mutation::mutant::{Argument, Edit, Probe, Symbol};

mutator!(EXPERIMENTAL_BIG_DECIMAL = "experimental.BigDecimalMutator", "a.add(b)" => "a.subtract(b)",
    |method, at| mutate(method, at, "BigDecimal"));

mutator!(EXPERIMENTAL_BIG_INTEGER = "experimental.BigIntegerMutator", "a.add(b)" => "a.subtract(b)",
    |method, at| mutate(method, at, "BigInteger"));

/// Among the static arguments of a lambda's call site.
const IMPLEMENTATION: usize = 1;

fn mutate(method: &Method, at: Label, class: &str) -> Option<DescribedEdit> {
    let describe = |from, to| format!("Replaced {class}#{from} with {class}#{to}.");
    if let Some(call) = Call::at(method, at) {
        let other = other_operation(call.callee, class)?;
        return Some(call.redirected(other, describe(call.callee.name, other)));
    }
    let site = DynamicCall::at(method, at)?;
    let Constant::MethodHandle { kind, member } = site.argument(IMPLEMENTATION)? else {
        return None;
    };
    let other = other_operation(member, class)?;
    let handle = Argument::Handle {
        kind,
        method: *Symbol::boxed(member.owner, other, member.descriptor),
    };
    Some(DescribedEdit {
        edit: Edit::at(
            at,
            vec![site.with_argument(IMPLEMENTATION, handle)],
            Probe::Always,
        ),
        description: describe(member.name, other),
    })
}

/// It has the same descriptor.
fn other_operation(callee: MemberRef, class: &str) -> Option<&'static str> {
    if callee.owner.strip_prefix("java/math/") != Some(class) {
        return None;
    }
    let own = format!("L{};", callee.owner);
    let parameters = callee.descriptor.strip_suffix(&own)?;
    let is_decimal = class == "BigDecimal";
    Some(match (callee.name, parameters) {
        ("negate", "()") if is_decimal => "plus",
        ("negate", "()") => "not",
        ("plus" | "abs" | "not", "()") => "negate",
        ("shiftLeft", "(I)") => "shiftRight",
        ("shiftRight", "(I)") => "shiftLeft",
        ("setBit", "(I)") => "clearBit",
        ("clearBit" | "flipBit", "(I)") => "setBit",
        _ if parameters != format!("({own})") => return None,
        ("add", _) => "subtract",
        ("subtract", _) => "add",
        ("multiply", _) => "divide",
        ("divide" | "remainder" | "mod", _) => "multiply",
        ("min", _) => "max",
        ("max", _) => "min",
        ("and", _) => "or",
        ("or" | "xor" | "andNot", _) => "and",
        _ => return None,
    })
}
