//! Return mutants whose replacement is the value that the code just before the return gives.

use super::cursor::{Cursor, require};
use super::{Filter, Rule};
use crate::bytecode::analysis::Method;
use crate::bytecode::analysis::pit_blocks::joins;
use crate::bytecode::classfile::{Instruction, Label, MemberRef, op};
use crate::mutation::mutators::Mutator;
use crate::mutation::mutators::boolean_returns::{FALSE_RETURNS, TRUE_RETURNS};
use crate::mutation::mutators::empty_returns::EMPTY_RETURNS;
use crate::mutation::mutators::null_returns::NULL_RETURNS;
use crate::mutation::mutators::primitive_returns::PRIMITIVE_RETURNS;

pub(super) static ALWAYS: Filter = Filter {
    name: "same-return",
    reason: "the code already returns this value",
    rule: Rule::Mutant(|_, method, mutator, edit| {
        let at = edit.range.start;
        pushed_at(method, mutator, at)
            .is_some_and(|push| !joins(&method.code).any(|join| push < join && join <= at))
    }),
};

/// As in `return a > b`, which compiles to `a > b ? true : false`. Such a mutant is not
/// equivalent, but the condition's own mutants stand in for it, and scores stay close to PIT's.
pub(super) static ON_ONE_PATH: Filter = Filter {
    name: "same-return-on-one-path",
    reason: "the last path to this return already gives this value",
    rule: Rule::Mutant(|_, method, mutator, edit| {
        pushed_at(method, mutator, edit.range.start).is_some()
    }),
};

/// Where the mutator's own value is pushed, if that is what falls through to the return at `at`.
fn pushed_at(method: &Method, mutator: &Mutator, at: Label) -> Option<Label> {
    let value: fn(&mut Cursor) -> Option<()> = match mutator {
        m if *m == TRUE_RETURNS => |code| boolean(code, op::ICONST_1, "TRUE"),
        m if *m == FALSE_RETURNS => |code| boolean(code, op::ICONST_0, "FALSE"),
        m if *m == PRIMITIVE_RETURNS => zero,
        m if *m == EMPTY_RETURNS => empty,
        m if *m == NULL_RETURNS => |code| code.op(op::ACONST_NULL).map(drop),
        _ => return None,
    };
    let end = last_store_of_returned_local(method, at).unwrap_or(at);
    let end = end - usize::from(end > 0 && method.opcode(end - 1) == op::CHECKCAST);
    (end.saturating_sub(2)..end).find(|&start| {
        let mut code = Cursor::new(method, start);
        value(&mut code).is_some() && code.position == end
    })
}

fn last_store_of_returned_local(method: &Method, at: Label) -> Option<Label> {
    let slot = Cursor::new(method, at.checked_sub(1)?).local(op::ALOAD)?;
    let store = Instruction::Local {
        opcode: op::ASTORE,
        slot,
    };
    method.code.instructions[..at]
        .iter()
        .rposition(|instruction| *instruction == store)
}

fn boolean(code: &mut Cursor, constant: u8, field_name: &str) -> Option<()> {
    if let Some(field) = code.attempt(|code| code.field(op::GETSTATIC)) {
        return require((field.owner, field.name) == ("java/lang/Boolean", field_name));
    }
    code.op(constant)?;
    code.attempt(boxing);
    Some(())
}

fn zero(code: &mut Cursor) -> Option<()> {
    let zeros = [op::ICONST_0, op::LCONST_0, op::FCONST_0, op::DCONST_0];
    require(zeros.contains(&code.any()?.opcode()))
}

fn boxing(code: &mut Cursor) -> Option<()> {
    let MemberRef { owner, name, .. } = code.any_call()?;
    let is_javas =
        name == "valueOf" && owner.starts_with("java/lang/") && owner != "java/lang/String";
    require(is_javas || name.starts_with("box") && owner.starts_with("kotlin/"))
}

fn empty(code: &mut Cursor) -> Option<()> {
    if code.attempt(zero).is_some() {
        return boxing(code);
    }
    if let Some(text) = code.attempt(Cursor::string) {
        return require(text.is_empty());
    }
    let callee = code.any_call()?;
    require(callee.descriptor.starts_with("()"))?;
    require(matches!(
        (callee.owner, callee.name),
        ("java/util/Optional" | "java/util/stream/Stream", "empty")
            | (
                "java/util/Collections"
                    | "kotlin/collections/CollectionsKt"
                    | "kotlin/collections/SetsKt"
                    | "kotlin/collections/MapsKt",
                "emptyList" | "emptySet" | "emptyMap"
            )
            | ("java/util/List" | "java/util/Set" | "java/util/Map", "of")
    ))
}
