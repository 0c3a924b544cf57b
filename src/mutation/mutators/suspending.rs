//! Kotlin's suspend functions, which all return `Object`, whatever their source says.

use std::borrow::Cow;

use super::call::Call;
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{ClassFile, Instruction, Label, Member, op};
use crate::mutation::mutant::{Step, Symbol};

const CONTINUATION: &str = "Lkotlin/coroutines/Continuation<";
const UNIT: &str = "Lkotlin/Unit;";

/// The descriptor of what the method returns, as its source has it. `None` for a suspend function
/// without a result.
pub fn result_type<'a>(method: &Method<'a>) -> Option<Cow<'a, str>> {
    let class = method.class;
    let declared = match method.name {
        "invokeSuspend" => {
            let mut typed = class
                .methods
                .iter()
                .filter(|it| it.name(&class.pool) == "invoke");
            typed.find_map(|it| declared_result(class, it))
        }
        _ => declared_result(class, method.member),
    };
    match declared {
        None => Some(method.return_type().into()),
        Some(declared) => (declared != UNIT).then_some(declared.into()),
    }
}

/// From the signature of the last parameter.
fn declared_result(class: &ClassFile, member: &Member) -> Option<String> {
    let is_suspend = "Lkotlin/coroutines/Continuation;)Ljava/lang/Object;";
    member.descriptor(&class.pool).strip_suffix(is_suspend)?;
    let signature = class.signature(member)?;
    let is_outermost = |before: &str| before.matches('<').count() == before.matches('>').count();
    let (start, _) =
        (signature.rmatch_indices(CONTINUATION)).find(|(at, _)| is_outermost(&signature[..*at]))?;
    let argument = signature[start + CONTINUATION.len()..].trim_start_matches('-');
    let class = argument
        .split(['<', ';'])
        .next()
        .filter(|it| it.starts_with('L'))?;
    Some(format!("{class};"))
}

/// What takes the place of a call to a suspend function that has no result.
pub(super) fn unit_for(method: &Method, at: Label, call: &Call) -> Option<Step> {
    if call.return_type() != "Ljava/lang/Object;" || !is_dropped(method, at)? {
        return None;
    }
    // Of a library's function, we only know that its result is not used.
    let mut classes = method.class_and_ancestors(call.callee.owner);
    let declared = classes
        .find_map(|it| declared_result(&it, it.method(call.callee.name, call.callee.descriptor)?));
    declared.is_none_or(|it| it == UNIT).then(|| Step::Field {
        opcode: op::GETSTATIC,
        member: Symbol::boxed("kotlin/Unit", "INSTANCE", UNIT),
    })
}

/// Whether the call is one that may suspend, and its result goes nowhere.
fn is_dropped(method: &Method, at: Label) -> Option<bool> {
    let next = method.code.instructions.get(at + 1..)?;
    Some(match *next {
        [
            Instruction::Simple(op::DUP),
            _,
            Instruction::Jump {
                opcode: op::IF_ACMPNE,
                target,
            },
            ..,
        ] => method.opcode(target) == op::POP && is_coroutine(method),
        [Instruction::Simple(op::ARETURN), ..] => {
            tail_call(method, at + 1).is_some() && result_type(method).is_none()
        }
        _ => false,
    })
}

/// The call to a suspend function whose result is returned here, without a look at it.
pub(super) fn tail_call<'a>(method: &Method<'a>, at: Label) -> Option<Call<'a>> {
    let call = Call::at(method, at.checked_sub(1)?).filter(|_| is_coroutine(method))?;
    // A suspend lambda takes its continuation as an `Object`.
    let is_lambda = call.callee.owner.starts_with("kotlin/jvm/functions/") && {
        let Instruction::Local { slot, .. } = method.code.instructions[at.checked_sub(2)?] else {
            return None;
        };
        method.variable_name(slot, at - 2) == Some("$completion")
    };
    let suspends = is_lambda
        || call
            .callee
            .descriptor
            .contains("Lkotlin/coroutines/Continuation;");
    (suspends && call.return_type() == "Ljava/lang/Object;").then_some(call)
}

fn is_coroutine(method: &Method) -> bool {
    method.name == "invokeSuspend"
        || method
            .descriptor
            .contains("Lkotlin/coroutines/Continuation;")
}
