//! What stands in for `if` and for loops: Kotlin's `?.` and `?:`, ranges, and the functions of
//! collections, sequences, streams and `Optional`.

use super::call::Call;
use super::returns::static_call;
use super::{DescribedEdit, Mutator, mutator, steps};
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Instruction, Kind, Label, op};
use crate::mutation::inline::LibraryCall;
use crate::mutation::mutant::{Edit, Probe, Step, Symbol};

mutator!(NULL_CASE_REMOVED, "a ?: b" => "a!!" as Asserted, |method, at| {
    null_test(method, at, false).or_else(|| {
        let call = fallback(method, at)?;
        let get = Step::Invoke {
            opcode: op::INVOKEVIRTUAL,
            member: Symbol::boxed(OPTIONAL, "get", "()Ljava/lang/Object;"),
            interface: false,
        };
        Some(call.replaced(vec![Step::simple(op::POP), get], format!("replaced {} with get", call.callee.name)))
    })
});

mutator!(NULL_CASE_FORCED, "a ?: b" => "b" as Argument, |method, at| {
    null_test(method, at, true).or_else(|| {
        let call = fallback(method, at).filter(|call| call.callee.name == "orElse")?;
        Some(call.bypassed(1, "replaced orElse with its argument".into()))
    })
});

mutator!(RANGE_END_MOVED, "1..n" => "1 until n", move_range_end);

mutator!(FILTER_REMOVED, "xs.filter(p)" => "xs" as Receiver, |method, at| {
    let inlined = || {
        let call = LibraryCall::testing_at(method, at)?;
        let is_inverse = ["filterNot", "takeUnless"].contains(&call.name);
        (is_inverse || ["filter", "filterIndexed", "takeIf"].contains(&call.name)).then_some(())?;
        let replacement = vec![
            Step::simple(op::POP),
            Step::simple(if is_inverse { op::ICONST_0 } else { op::ICONST_1 }),
            method.code.instructions[at].clone().into(),
        ];
        Some(DescribedEdit { edit: Edit::at(at, replacement, Probe::Always), description: format!("removed {}", call.name) })
    };
    inlined().or_else(|| remove_step(method, at, &["filter", "filterNot"]))
});

mutator!(ANY_ALL_EXCHANGED, "xs.any(p)" => "xs.all(p)", exchange_any_and_all);

mutator!(SORT_REMOVED, "xs.sorted()" => "xs" as Receiver, |method, at| {
    remove_step(method, at, &["sorted", "sortedDescending", "sortedWith"])
});

const OPTIONAL: &str = "java/util/Optional";

/// Whether it changes what kotlinc has inlined for a call to its library.
pub fn changes_inlined_calls(mutator: &Mutator) -> bool {
    [&FILTER_REMOVED, &ANY_ALL_EXCHANGED, &SORT_REMOVED].contains(&mutator)
}

fn fallback<'a>(method: &Method<'a>, at: Label) -> Option<Call<'a>> {
    Call::at(method, at).filter(|call| {
        call.callee.owner == OPTIONAL && ["orElse", "orElseGet"].contains(&call.callee.name)
    })
}

/// kotlinc tests a copy of the value for `?.` and `?:`, and the value itself for `== null`.
fn null_test(method: &Method, at: Label, is_null: bool) -> Option<DescribedEdit> {
    let Instruction::Jump {
        opcode: original @ (op::IFNULL | op::IFNONNULL),
        target,
    } = method.code.instructions[at]
    else {
        return None;
    };
    let is_kotlin = method.class.source_file()?.ends_with(".kt");
    (is_kotlin && method.opcode(at.checked_sub(1)?) == op::DUP).then_some(())?;
    let taken = is_null == (original == op::IFNULL);
    let check = || {
        static_call(
            "kotlin/jvm/internal/Intrinsics",
            "checkNotNull",
            "(Ljava/lang/Object;)V",
        )
    };
    let mut replacement = vec![if is_null {
        Step::simple(op::POP)
    } else {
        check()
    }];
    replacement.extend(taken.then(|| Step::jump(op::GOTO, target)));
    Some(DescribedEdit {
        edit: Edit::at(at, replacement, Probe::ForcedJump { original, taken }),
        description: match is_null {
            true => "took the value for null".into(),
            false => "replaced the case of null with !!".into(),
        },
    })
}

/// A range in a `for` or an `in` is compiled to comparisons, which have mutators of their own.
fn move_range_end(method: &Method, at: Label) -> Option<DescribedEdit> {
    let call = Call::at(method, at)?;
    let includes_end = match (call.callee.owner, call.callee.name) {
        (
            "java/util/stream/IntStream" | "java/util/stream/LongStream",
            name @ ("range" | "rangeClosed"),
        ) => {
            let other = if name == "range" {
                "rangeClosed"
            } else {
                "range"
            };
            return Some(call.redirected(other, format!("replaced {name} with {other}")));
        }
        ("kotlin/ranges/IntRange" | "kotlin/ranges/LongRange", "<init>") => true,
        ("kotlin/ranges/RangesKt", "until") => false,
        _ => return None,
    };
    let (one, add) = match *call.parameters().last()? {
        "I" => (op::ICONST_1, op::IADD),
        "J" => (op::LCONST_1, op::IADD + Kind::Long as u8),
        _ => return None,
    };
    let (operator, description) = match includes_end {
        true => (add + op::ISUB - op::IADD, "left the end out of the range"),
        false => (add, "took the end into the range"),
    };
    let replacement = [
        steps::simple(&[one, operator]),
        steps::copy(method, at..at + 1),
    ];
    Some(call.replaced(replacement.concat(), description.into()))
}

fn remove_step(method: &Method, at: Label, names: &[&str]) -> Option<DescribedEdit> {
    let call = Call::at(method, at).filter(|call| names.contains(&call.callee.name))?;
    let description = format!("removed {}", call.callee.name);
    match call.callee.owner {
        "kotlin/sequences/SequencesKt" => Some(call.bypassed(0, description)),
        owner @ "kotlin/collections/CollectionsKt" => {
            let mut replacement = steps::keep_one(&call.operands(), 0);
            replacement.push(static_call(
                owner,
                "toList",
                "(Ljava/lang/Iterable;)Ljava/util/List;",
            ));
            Some(call.replaced(replacement, description))
        }
        owner if owner == OPTIONAL || owner.starts_with("java/util/stream/") => call
            .returns_own_class()
            .then(|| call.bypassed(0, description)),
        _ => None,
    }
}

/// Inlined, one becomes the other if the test and each result are turned round. Each of those is
/// offered apart, and [`crate::mutation::inline::merge_lambda_copies`] joins them.
fn exchange_any_and_all(method: &Method, at: Label) -> Option<DescribedEdit> {
    let other = |name| {
        let pairs = [["any", "all"], ["anyMatch", "allMatch"]];
        let pair = pairs.into_iter().find(|pair| pair.contains(&name))?;
        let other = pair[usize::from(name == pair[0])];
        Some((other, format!("replaced {name} with {other}")))
    };
    if let Some(call) = Call::at(method, at) {
        let is_stream = call.callee.owner.starts_with("java/util/stream/");
        let (name, description) = other(call.callee.name).filter(|_| is_stream)?;
        return Some(call.redirected(name, description));
    }
    let (call, turned) = match method.code.instructions[at] {
        Instruction::Jump { opcode, target } => (
            LibraryCall::testing_at(method, at)?,
            Step::jump(op::negated(opcode)?, target),
        ),
        Instruction::Simple(bit @ (op::ICONST_0 | op::ICONST_1)) => {
            let call = LibraryCall::at(method, at)?;
            let end = call.code.as_ref()?.end;
            let is_result = at + 1 == end || method.code.instructions[at + 1].targets().eq([end]);
            (
                is_result.then_some(call)?,
                Step::simple(op::ICONST_0 + op::ICONST_1 - bit),
            )
        }
        _ => return None,
    };
    Some(DescribedEdit {
        edit: Edit::at(at, vec![turned], Probe::Always),
        description: other(call.name).filter(|_| call.code.is_some())?.1,
    })
}
