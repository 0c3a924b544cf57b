//! What the return mutators share: the original value is computed, dropped and replaced.

use std::borrow::Cow;

use super::{DescribedEdit, result_type, steps, suspending};
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Kind, Label, op};
use crate::mutation::mutant::{Edit, Probe, Step, Symbol};

/// The steps that push the value to return.
pub(super) enum Value {
    /// The same bits, or the same object, every time; so a probe can compare with it.
    Constant(Vec<Step>),
    /// A new object every time.
    Fresh(Vec<Step>),
}

/// The method's declared return type, if the instruction returns a value.
pub(super) fn returned_type<'a>(method: &Method<'a>, at: Label) -> Option<Cow<'a, str>> {
    matches!(method.opcode(at), op::IRETURN..=op::ARETURN).then(|| result_type(method))?
}

/// `what` completes PIT's description: "replaced `what` for com/example/Foo::bar".
pub(super) fn replace(
    method: &Method,
    at: Label,
    value: Value,
    what: &str,
) -> Option<DescribedEdit> {
    let kind = Kind::of(method.return_type())?;
    let (pushes, probe) = match value {
        Value::Constant(value) => (value.clone(), Probe::Returns { kind, value }),
        Value::Fresh(value) => (value, Probe::Always),
    };
    // Its result may mean "later", and the caller would then be resumed twice. So the call goes too.
    let (start, mut replacement, probe) = match suspending::tail_call(method, at) {
        Some(_) if method.entries().jumps_to(at).is_some() => return None,
        Some(call) => (at - 1, steps::drop_all(&call.operands()), Probe::Always),
        None => (at, vec![Step::simple(kind.pop_opcode())], probe),
    };
    replacement.extend(pushes);
    replacement.push(Step::simple(method.opcode(at)));
    Some(DescribedEdit {
        edit: Edit {
            range: start..at + 1,
            replacement,
            probe,
        },
        description: format!(
            "replaced {what} for {}::{}",
            method.class.name(),
            method.name
        ),
    })
}

pub(super) fn static_call(owner: &str, name: &str, descriptor: &str) -> Step {
    Step::Invoke {
        opcode: op::INVOKESTATIC,
        member: Symbol::boxed(owner, name, descriptor),
        interface: false,
    }
}

/// Pushes a constant and boxes it in `java.lang.<class>`.
pub(super) fn boxed(constant: u8, primitive: char, class: &str) -> Vec<Step> {
    let owner = format!("java/lang/{class}");
    let value_of = static_call(&owner, "valueOf", &format!("({primitive})L{owner};"));
    vec![Step::simple(constant), value_of]
}
