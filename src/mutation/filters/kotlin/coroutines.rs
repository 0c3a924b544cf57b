//! The state machine that a suspend function compiles to.
//!
//! ```java
//! switch (state.label) {
//!     case 0: throwOnFailure(result);
//!             state.L$0 = local; state.label = 1;
//!             if ((result = usersCall(state)) == SUSPENDED) return SUSPENDED; else break;
//!     case 1: local = state.L$0; throwOnFailure(result); break;
//!     default: throw new IllegalStateException("call to 'resume' before 'invoke' with coroutine");
//! }
//! ```

use std::ops::Range;

use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Label, MemberRef, op};
use crate::mutation::filters::cursor::{Cursor, find_all, require};
use crate::mutation::filters::{Filter, Rule};

pub static FILTER: Filter = Filter {
    name: "kotlin-coroutine",
    reason: "kotlinc generated this part of a coroutine",
    rule: Rule::Kotlin(find),
};

const SUSPENDED: &str = "getCOROUTINE_SUSPENDED";

fn find(method: &Method) -> Vec<Range<Label>> {
    if !(method
        .descriptor
        .contains("Lkotlin/coroutines/Continuation;)")
        || method.name == "invokeSuspend")
    {
        return Vec::new();
    }
    let mut found: Vec<_> = find_all(method, runtime_call).collect();
    let suspended = find_all(method, dispatch).next();
    let slot = suspended.as_ref().map(|(_, slot)| *slot);
    found.extend(find_all(method, |code| suspension(code, slot)));
    if let Some((dispatch, _)) = suspended {
        found.push(dispatch);
        found.extend(find_all(method, save));
        found.extend(find_all(method, restore));
        found.extend(find_all(method, illegal_resume));
    }
    found
}

fn runtime_call(code: &mut Cursor) -> Option<Range<Label>> {
    let start = code.position;
    let MemberRef { owner, name, .. } = code.any_call()?;
    require(
        owner.starts_with("kotlin/coroutines/jvm/internal/")
            || owner.starts_with("kotlin/coroutines/intrinsics/")
            || owner == "kotlin/coroutines/SafeContinuation"
            || (owner, name) == ("kotlin/ResultKt", "throwOnFailure"),
    )?;
    Some(start..code.position)
}

/// From the start of the method to the first state; with the slot that holds `SUSPENDED`.
fn dispatch(code: &mut Cursor) -> Option<(Range<Label>, u16)> {
    code.call(SUSPENDED)?;
    let suspended = code.local(op::ASTORE)?;
    code.local(op::ALOAD)?;
    require(code.field(op::GETFIELD)?.name == "label")?;
    code.switch()?;
    Some((0..code.position, suspended))
}

/// The test of a call's result, and the return if it is `SUSPENDED`.
fn suspension(code: &mut Cursor, slot: Option<u16>) -> Option<Range<Label>> {
    let start = code.position;
    let load_suspended = |code: &mut Cursor| {
        let from_slot = code.attempt(|code| code.slot(op::ALOAD, slot?));
        from_slot.or_else(|| code.call(SUSPENDED).map(drop))
    };
    code.op(op::DUP)?;
    load_suspended(code)?;
    code.jump(op::IF_ACMPNE)?;
    code.attempt(|code| {
        code.attempt(load_suspended);
        code.op(op::ARETURN)
    });
    Some(start..code.position)
}

fn is_state(field: MemberRef) -> bool {
    let (kind, number) = field.name.split_once('$').unwrap_or_default();
    field.name == "label" || (kind.len() == 1 && number.parse::<u16>().is_ok())
}

fn save(code: &mut Cursor) -> Option<Range<Label>> {
    let start = code.position;
    code.local(op::ALOAD)?;
    let is_constant = code.attempt(Cursor::int).is_some();
    if !is_constant {
        code.any()?;
        code.attempt(|code| code.call("nullOutSpilledVariable"));
    }
    let field = code.field(op::PUTFIELD)?;
    require(is_state(field) && is_continuation(code.method, field))?;
    Some(start..code.position)
}

fn restore(code: &mut Cursor) -> Option<Range<Label>> {
    let start = code.position;
    code.local(op::ALOAD)?;
    let field = code.field(op::GETFIELD)?;
    require(is_state(field) && is_continuation(code.method, field))?;
    code.attempt(|code| code.op(op::CHECKCAST));
    code.any()?;
    Some(start..code.position)
}

/// A user's class may have a `label` too, but a continuation is anonymous.
fn is_continuation(method: &Method, field: MemberRef) -> bool {
    let (_, last) = field.owner.rsplit_once('$').unwrap_or_default();
    last.parse::<u32>().is_ok()
        && (method.name != "invokeSuspend" || field.owner == method.class.name())
}

fn illegal_resume(code: &mut Cursor) -> Option<Range<Label>> {
    let start = code.position;
    code.op(op::NEW)?;
    code.op(op::DUP)?;
    require(code.string()?.starts_with("call to 'resume' before"))?;
    code.call("<init>")?;
    code.op(op::ATHROW)?;
    Some(start..code.position)
}
