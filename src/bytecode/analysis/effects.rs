//! Whether code may change something. Where that is not known, it may.

use std::collections::HashMap;
use std::ops::Range;

use super::Method;
use super::expressions::{has_variable_names, with_operands};
use crate::bytecode::classfile::{Instruction, Label, MemberRef, op};

/// How many calls deep an effect is looked for.
const MAX_DEPTH: usize = 3;

/// Remembers its answers for calls, by callee and depth.
#[derive(Default)]
pub struct Effects(HashMap<(String, usize), bool>);

impl Effects {
    /// Whether the instruction may change something that outlasts `within`, the code around it.
    pub fn has_any(&mut self, method: &Method, at: Label, within: &Range<Label>) -> bool {
        self.may_change(method, at, within, MAX_DEPTH)
    }

    fn may_change(
        &mut self,
        method: &Method,
        at: Label,
        within: &Range<Label>,
        depth: usize,
    ) -> bool {
        match method.code.instructions[at] {
            Instruction::Local { opcode, .. } if opcode < op::ISTORE => false,
            Instruction::Local { slot, .. } | Instruction::Increment { slot, .. } => {
                let outlasts = [within.start, within.end]
                    .iter()
                    .any(|&it| method.variable(slot, it).is_some());
                *within != method.positions() && (outlasts || !has_variable_names(method))
            }
            Instruction::Field {
                opcode: op::PUTFIELD | op::PUTSTATIC,
                ..
            } => (method.field(at)).is_some_and(|it| !saves_a_coroutine(it)),
            Instruction::Simple(op::IASTORE..=op::SASTORE) => !acts_on_a_new_object(method, at),
            _ => method.callee(at).is_some_and(|callee| match callee.name {
                "<init>" | "toString" => false,
                "append" if callee.owner.starts_with("java/lang/") => {
                    !acts_on_a_new_object(method, at)
                }
                _ => self.call_may_change(method, callee, depth),
            }),
        }
    }

    fn call_may_change(&mut self, caller: &Method, callee: MemberRef, depth: usize) -> bool {
        let key = (
            [callee.owner, ".", callee.name, callee.descriptor].concat(),
            depth,
        );
        if let Some(&known) = self.0.get(&key) {
            return known;
        }
        let own = caller.class_and_ancestors(callee.owner).find_map(|class| {
            let method = caller.other(&class, callee)?;
            let all = method.positions();
            let changes = |depth| {
                all.clone()
                    .any(|at| self.may_change(&method, at, &all, depth))
            };
            Some(depth.checked_sub(1).is_none_or(changes))
        });
        // Only a name tells of a library's code, or of an abstract method's.
        *self
            .0
            .entry(key)
            .or_insert(own.unwrap_or_else(|| !only_reads(callee)))
    }
}

/// kotlinc's fields for that are in an anonymous class.
fn saves_a_coroutine(field: MemberRef) -> bool {
    let is_anonymous = field.owner.ends_with(|it: char| it.is_ascii_digit());
    is_anonymous && (field.name == "label" || field.name.contains('$'))
}

/// As when an array of arguments is filled, or strings are joined.
fn acts_on_a_new_object(method: &Method, at: Label) -> bool {
    let first = with_operands(method, at).start;
    matches!(method.opcode(first), op::DUP | op::NEW)
        || matches!(
            method.opcode((first + 1).min(at)),
            op::NEWARRAY | op::ANEWARRAY
        )
}

fn only_reads(
    MemberRef {
        owner,
        name,
        descriptor,
        ..
    }: MemberRef,
) -> bool {
    const OWNERS: &str = "java/lang/String java/lang/Math java/lang/Integer java/lang/Long \
        java/lang/Double java/lang/Float java/lang/Boolean java/lang/Character java/time/ \
        java/math/ java/util/Objects java/util/Optional java/util/stream/ \
        kotlin/text/ kotlin/jvm/internal/ scala/runtime/";
    const QUERIES: &str = "get is has to as size length name count contains equals format \
        valueOf values keySet stream join index ordinal";
    let starts_with_word = |word: &str| {
        (name.strip_prefix(word)).is_some_and(|rest| !rest.starts_with(char::is_lowercase))
    };
    let is_query = QUERIES.split_whitespace().any(starts_with_word)
        || name.ends_with("Value") && descriptor.starts_with("()");
    let also_stores = name.starts_with("getAnd")
        || name.starts_with("getOr")
            && ["Create", "Put", "Update"]
                .iter()
                .any(|it| name.contains(it));
    let is_of_value = OWNERS
        .split_whitespace()
        .any(|it| owner == it || it.ends_with('/') && owner.starts_with(it));
    (is_query && !also_stores) || (is_of_value && !name.starts_with("forEach"))
}
