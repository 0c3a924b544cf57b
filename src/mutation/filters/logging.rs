//! Calls to a logger, or to another class named in `--avoid-calls-to`, with their arguments and the
//! lambdas among those.

use std::ops::Range;

use super::cursor::Cursor;
use super::lambdas::{self, LambdaCode};
use super::{Filter, FilterContext, Rule, only};
use crate::bytecode::analysis::Method;
use crate::bytecode::analysis::effects::Effects;
use crate::bytecode::analysis::expressions::with_operands;
use crate::bytecode::analysis::values::user_of;
use crate::bytecode::classfile::{Label, any_class_reference, descriptor, op};

pub(super) static FILTER: Filter = Filter {
    name: "logging",
    reason: "part of a call to a logger (see --avoid-calls-to)",
    rule: Rule::Class(find),
};

fn find(context: &FilterContext) -> Vec<Vec<Range<Label>>> {
    let prefixes = context.scope.avoid_calls_to.iter();
    let mut avoided = Avoided {
        prefixes: prefixes.map(|prefix| prefix.replace('.', "/")).collect(),
        effects: Effects::default(),
    };
    let FilterContext { methods, .. } = *context;
    let mut found = Vec::from_iter(methods.iter().map(|method| avoided.calls(method)));
    let mut is_message = vec![avoided.is_message_class(context); methods.len()];
    let mut pending = Vec::from_iter(0..methods.len());
    while let Some(place) = pending.pop() {
        let method = &methods[place];
        if is_message[place] {
            found[place].extend(avoided.without_effects(method, &method.positions()));
        }
        for lambda in lambdas::made_in(method, &found[place]) {
            let place = methods.iter().position(|it| lambda.is(it));
            pending.extend(place.filter(|&it| !std::mem::replace(&mut is_message[it], true)));
        }
    }
    found
}

struct Avoided {
    /// Of internal names.
    prefixes: Vec<String>,
    effects: Effects,
}

impl Avoided {
    fn has(&self, class: &[u8]) -> bool {
        self.prefixes
            .iter()
            .any(|it| class.starts_with(it.as_bytes()))
    }

    fn is_called_at(&self, method: &Method, at: Label) -> bool {
        (method.callee(at)).is_some_and(|callee| self.has(callee.owner.as_bytes()))
    }

    /// Each with its operands, and with a test or a return of its result.
    fn calls(&mut self, method: &Method) -> Vec<Range<Label>> {
        let mut found = Vec::new();
        for at in method.positions() {
            if !self.is_called_at(method, at) {
                continue;
            }
            found.extend(self.without_effects(method, &with_operands(method, at)));
            let has_result = |it: &str| descriptor::return_type(it) != "V";
            if method
                .callee(at)
                .is_some_and(|it| has_result(it.descriptor))
                && let Some((user, _)) = user_of(method, at)
                && (op::negated(method.opcode(user)).is_some()
                    || method.code.instructions[user].is_return())
            {
                found.push(only(user));
            }
        }
        found
    }

    /// Whether the class is that of a lambda that is passed to such a call, as in Kotlin 1.
    fn is_message_class(&mut self, context: &FilterContext) -> bool {
        let class = context.class;
        let mut is_passed = || {
            (class.super_name() == Some("kotlin/jvm/internal/Lambda")).then_some(())?;
            let outer = context.program.get(class.enclosing_class()?)?;
            (any_class_reference(&outer.bytes, |name| self.has(name)).ok()?).then_some(())?;
            let outer = outer.parse().ok()?;
            let methods = Method::all_of(&outer, context.program).ok()?;
            let mut made = methods
                .iter()
                .flat_map(|it| lambdas::made_in(it, &self.calls(it)));
            Some(made.any(|lambda| lambda == LambdaCode::Class(class.name())))
        };
        is_passed().unwrap_or(false)
    }

    /// An argument that changes something is more than a message, and so is what decides on it.
    fn without_effects(&mut self, method: &Method, code: &Range<Label>) -> Vec<Range<Label>> {
        let effects = (code.clone())
            .filter(|&at| !self.is_called_at(method, at) && self.effects.has_any(method, at, code));
        let kept = Vec::from_iter(effects.map(|at| with_operands(method, at)));
        // In a lambda's own method, any statement may lead up to the effect.
        if *code == method.positions() && !kept.is_empty() {
            let is_return = |&at: &Label| method.code.instructions[at].is_return();
            return code.clone().filter(is_return).map(only).collect();
        }
        let decides = |at: Label, effect: &Range<Label>| {
            let mut targets = method.code.instructions[at].targets();
            let skips = |target| at < effect.start && effect.start <= target;
            let is_before_branch = |target: Label| {
                let over = Cursor::new(method, target - 1).jump(op::GOTO);
                over.is_some_and(|end| effect.start < end)
            };
            targets.any(|to| skips(to) || at < to && to < effect.start && is_before_branch(to))
        };
        let is_kept = |at| kept.iter().any(|it| it.contains(&at) || decides(at, it));
        code.clone().filter(|&at| !is_kept(at)).map(only).collect()
    }
}
