//! Exchanges `equals` and `==` on references.

use super::call::Call;
use super::returns::static_call;
use super::{DescribedEdit, mutator, steps};
use crate::bytecode::analysis::Method;
use crate::bytecode::analysis::conditions::conditional;
use crate::bytecode::classfile::{Constant, Label, descriptor, op};
use crate::mutation::mutant::{Edit, Probe, Step, Symbol};

mutator!(EQUALS_TO_IDENTITY, "a.equals(b)" => "a == b", compare_identity);
mutator!(IDENTITY_TO_EQUALS, "a == b" => "Objects.equals(a, b)", call_equals);

const OBJECTS: &str = "java/util/Objects";
const OF_TWO: &str = "(Ljava/lang/Object;Ljava/lang/Object;)Z";

fn compare_identity(method: &Method, at: Label) -> Option<DescribedEdit> {
    let call = Call::at(method, at)?;
    let callee = call.callee;
    let is_equals = match (callee.owner, callee.name) {
        (OBJECTS, "equals") | ("kotlin/jvm/internal/Intrinsics", "areEqual") => {
            callee.descriptor == OF_TWO
        }
        // `super.equals(o)` has no spelling with `==`, and a class is only equal to itself.
        (owner, "equals") => {
            matches!(call.opcode, op::INVOKEVIRTUAL | op::INVOKEINTERFACE)
                && callee.descriptor == "(Ljava/lang/Object;)Z"
                && owner != "java/lang/Class"
        }
        _ => false,
    };
    is_equals.then(|| call.replaced(identity(), "replaced equals with ==".into()))
}

/// `new AtomicReference(b).compareAndSet(a, null)`, which is `a == b` as a value. The JVM's own
/// `==` is a jump, and a replacement has no labels to jump to.
fn identity() -> Vec<Step> {
    const HOLDER: &str = "java/util/concurrent/atomic/AtomicReference";
    let call = |opcode, name, descriptor| Step::Invoke {
        opcode,
        member: Symbol::boxed(HOLDER, name, descriptor),
        interface: false,
    };
    let mut sequence = vec![Step::Type {
        opcode: op::NEW,
        class: HOLDER.into(),
    }];
    sequence.extend(steps::simple(&[op::DUP_X1, op::SWAP]));
    sequence.push(call(op::INVOKESPECIAL, "<init>", "(Ljava/lang/Object;)V"));
    sequence.extend(steps::simple(&[op::SWAP, op::ACONST_NULL]));
    sequence.push(call(op::INVOKEVIRTUAL, "compareAndSet", OF_TWO));
    sequence
}

fn call_equals(method: &Method, at: Label) -> Option<DescribedEdit> {
    let (original, target) = conditional(method, at)?;
    let jump = match original {
        op::IF_ACMPEQ => op::IFNE,
        op::IF_ACMPNE => op::IFEQ,
        _ => return None,
    };
    // Within `equals` itself, the call would only recurse.
    if method.name == "equals" || pushes_a_singleton(method, at.checked_sub(1)?) {
        return None;
    }
    let replacement = vec![
        static_call(OBJECTS, "equals", OF_TWO),
        Step::jump(jump, target),
    ];
    // For one and the same object, `Objects.equals` calls nothing.
    let taken = original == op::IF_ACMPEQ;
    Some(DescribedEdit {
        edit: Edit::at(at, replacement, Probe::ForcedJump { original, taken }),
        description: "replaced == with equals".into(),
    })
}

/// A class, or what looks like an enum constant: for those, `equals` is `==`.
fn pushes_a_singleton(method: &Method, at: Label) -> bool {
    let is_enum_constant = method.opcode(at) == op::GETSTATIC
        && (method.field(at))
            .is_some_and(|field| descriptor::class_name(field.descriptor) == field.owner);
    is_enum_constant
        || matches!(method.constant(at), Some(Constant::Class(_)))
        || method
            .callee(at)
            .is_some_and(|callee| callee.descriptor.ends_with(")Ljava/lang/Class;"))
}
