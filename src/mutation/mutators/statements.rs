//! Deletes a simple statement, repeats it, or exchanges it with the next.

use std::ops::Range;

use super::{DescribedEdit, mutator, steps};
use crate::bytecode::analysis::Method;
use crate::bytecode::analysis::statements::Statement;
use crate::bytecode::classfile::{Label, op};
use crate::mutation::mutant::{Edit, Probe, Step};

mutator!(STATEMENT_DELETED, "a(); b();" => "b();" as NoDiff, delete);
mutator!(STATEMENT_DUPLICATED, "a(); b();" => "a(); a(); b();" as NoDiff, duplicate);
mutator!(STATEMENTS_EXCHANGED, "a(); b();" => "b(); a();" as NoDiff, exchange);

fn delete(method: &Method, at: Label) -> Option<DescribedEdit> {
    let statement = Statement::at(method, at).filter(Statement::can_be_skipped)?;
    let description = format!("deleted {}", name_of(method, &statement));
    Some(replace(statement.range, steps::nothing(), description))
}

fn duplicate(method: &Method, at: Label) -> Option<DescribedEdit> {
    let statement = Statement::at(method, at).filter(Statement::is_straight)?;
    let reassigns = statement.can_be_skipped()
        && statement
            .writes()
            .all(|slots| statement.keeps_type_of(slots.start));
    // Unless it sees its own effect, a statement does nothing the second time.
    let effects = Effects::of(method, &statement);
    if !reassigns || !(effects.calls || effects.feeds(&effects)) {
        return None;
    }
    let once = steps::copy(method, statement.range.clone());
    let description = format!("repeated {}", name_of(method, &statement));
    Some(replace(
        statement.range,
        [once.clone(), once].concat(),
        description,
    ))
}

fn exchange(method: &Method, at: Label) -> Option<DescribedEdit> {
    let first = Statement::at(method, at).filter(Statement::is_straight)?;
    let second = Statement::at(method, first.range.end).filter(Statement::is_straight)?;
    let both = at..second.range.end;
    // A handler expects the types that the locals have before the last statement of its `try`.
    let is_in_try = method.code.handlers.iter().any(|h| h.range.contains(&at));
    let can_pass = |one: &Statement, other: &Statement| {
        one.writes().all(|slots| {
            let is_shared =
                (other.reads().chain(other.writes())).any(|used| overlap(&used, &slots));
            first.keeps_type_of(slots.start) && second.keeps_type_of(slots.start)
                || !is_shared && !is_in_try
        })
    };
    let is_safe = method.entries().is_sealed(both.clone())
        && can_pass(&first, &second)
        && can_pass(&second, &first);
    let order_matters = first.instructions() != second.instructions()
        && Effects::of(method, &first).may_interfere(&Effects::of(method, &second));
    (is_safe && order_matters).then(|| {
        let (one, other) = (name_of(method, &first), name_of(method, &second));
        let exchanged = [second.range, first.range].map(|range| steps::copy(method, range));
        replace(
            both,
            exchanged.concat(),
            format!("exchanged {one} with the {other} after it"),
        )
    })
}

fn replace(range: Range<Label>, replacement: Vec<Step>, description: String) -> DescribedEdit {
    DescribedEdit {
        edit: Edit {
            range,
            replacement,
            probe: Probe::Always,
        },
        description,
    }
}

fn name_of(method: &Method, statement: &Statement) -> String {
    let mut positions = statement.range.clone().rev();
    let last = positions.find(|&at| !matches!(method.opcode(at), op::POP | op::POP2));
    let last = last.unwrap_or(statement.range.start);
    let local = || method.variable_name(statement.writes().last()?.start, last);
    match method.opcode(last) {
        op::IASTORE..=op::SASTORE => Some("assignment to an element".into()),
        op::PUTFIELD | op::PUTSTATIC => method
            .field(last)
            .map(|field| format!("assignment to {}", field.name)),
        op::ISTORE..=op::ASTORE | op::IINC => {
            Some(format!("assignment to {}", local().unwrap_or("a local")))
        }
        _ => method
            .callee(last)
            .map(|callee| format!("call to {}", callee.name)),
    }
    .unwrap_or_else(|| "statement".into())
}

fn overlap(a: &Range<u16>, b: &Range<u16>) -> bool {
    a.start < b.end && b.start < a.end
}

#[derive(PartialEq)]
enum Variable<'a> {
    Local(u16),
    Field(&'a str),
    Element,
}

#[derive(Default)]
struct Effects<'a> {
    reads: Vec<Variable<'a>>,
    writes: Vec<Variable<'a>>,
    calls: bool,
}

impl<'a> Effects<'a> {
    fn of(method: &Method<'a>, statement: &Statement) -> Self {
        let mut effects = Self::default();
        effects
            .reads
            .extend(statement.reads().flatten().map(Variable::Local));
        effects
            .writes
            .extend(statement.writes().flatten().map(Variable::Local));
        for at in statement.range.clone() {
            let field = method.field(at).map(|field| Variable::Field(field.name));
            match method.opcode(at) {
                op::GETFIELD | op::GETSTATIC => effects.reads.extend(field),
                op::PUTFIELD | op::PUTSTATIC => effects.writes.extend(field),
                op::IALOAD..=op::SALOAD => effects.reads.push(Variable::Element),
                op::IASTORE..=op::SASTORE => effects.writes.push(Variable::Element),
                op::INVOKEVIRTUAL..=op::INVOKEINTERFACE => effects.calls = true,
                _ => {}
            }
        }
        effects
    }

    /// Whether `other` reads what this writes.
    fn feeds(&self, other: &Self) -> bool {
        self.writes.iter().any(|place| other.reads.contains(place))
    }

    /// A call may read or write anything but the locals.
    fn may_interfere(&self, other: &Self) -> bool {
        let one_way = |a: &Self, b: &Self| {
            let writes_heap = a
                .writes
                .iter()
                .any(|place| !matches!(place, Variable::Local(_)));
            // Stores to elements in a row are nearly always to different ones.
            let overwrites =
                |place: &Variable| *place != Variable::Element && b.writes.contains(place);
            a.feeds(b) || a.writes.iter().any(overwrites) || b.calls && (a.calls || writes_heap)
        };
        one_way(self, other) || one_way(other, self)
    }
}
