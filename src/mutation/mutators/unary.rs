//! Puts a unary operator, or `Math.abs`, before the use of a local variable or a field.

use super::returns::static_call;
use super::{DescribedEdit, mutator, steps};
use crate::bytecode::analysis::{Method, values};
use crate::bytecode::classfile::{Instruction, Kind, Label, op};
use crate::mutation::mutant::{Edit, Literal, Probe, Step};

mutator!(ABSOLUTE_VALUE, "a" => "Math.abs(a)" as Around("Math.abs(", ")"), |method, at| {
    let variable = Variable::read_at(method, at, NUMBERS)?;
    Some(variable.then(vec![variable.absolute()], ("Math.abs(", ")")))
});
mutator!(NEGATIVE_ABSOLUTE_VALUE, "a" => "-Math.abs(a)" as Around("-Math.abs(", ")"), |method, at| {
    let variable = Variable::read_at(method, at, NUMBERS)?;
    Some(variable.then(vec![variable.absolute(), variable.operator(op::INEG)], ("-Math.abs(", ")")))
});
mutator!(INSERT_MINUS, "a" => "-a" as Around("-", ""), |method, at| {
    let variable = Variable::read_at(method, at, NUMBERS)?;
    Some(variable.then(vec![variable.operator(op::INEG)], ("-", "")))
});
mutator!(INSERT_COMPLEMENT, "a" => "~a" as Around("~", ""), |method, at| {
    let variable = Variable::read_at(method, at, b"IJ")?;
    Some(variable.then(vec![variable.number(-1), variable.operator(op::IXOR)], ("~", "")))
});
mutator!(INSERT_NOT, "flag" => "!flag" as Around("!", ""), |method, at| {
    let variable = Variable::read_at(method, at, b"Z")?;
    Some(variable.then(vec![variable.number(1), variable.operator(op::IXOR)], ("!", "")))
});
mutator!(INSERT_INCREMENT, "a" => "++a" as Around("++", ""), |method, at| step_local(method, at, 1, "++"));
mutator!(INSERT_DECREMENT, "a" => "--a" as Around("--", ""), |method, at| step_local(method, at, -1, "--"));

/// An operator would turn a `byte`, `short` or `char` into an `int`, which may not fit its place.
const NUMBERS: &[u8] = b"IJFD";

struct Variable<'a> {
    method: &'a Method<'a>,
    at: Label,
    kind: Kind,
}

impl<'a> Variable<'a> {
    fn read_at(method: &'a Method<'a>, at: Label, types: &[u8]) -> Option<Self> {
        let declared =
            values::variable_type(method, at).filter(|declared| types.contains(declared))?;
        let kind = Kind::of(str::from_utf8(&[declared]).ok()?)?;
        // A debug table is not verified, so it cannot be trusted over the opcode.
        let is_sound = method.opcode(at) != op::ILOAD || kind == Kind::Int;
        is_sound.then_some(Self { method, at, kind })
    }

    fn operator(&self, int_form: u8) -> Step {
        Step::simple(int_form + self.kind as u8)
    }

    fn number(&self, value: i16) -> Step {
        steps::push(match self.kind {
            Kind::Long => Literal::Long(value.into()),
            Kind::Float => Literal::Float(value.into()),
            Kind::Double => Literal::Double(value.into()),
            _ => Literal::Int(value.into()),
        })
    }

    fn absolute(&self) -> Step {
        let number = char::from(NUMBERS[self.kind as usize]);
        static_call("java/lang/Math", "abs", &format!("({number}){number}"))
    }

    /// Applies steps that have no effect to the value that was read.
    fn then(&self, applied: Vec<Step>, spelling: (&str, &str)) -> DescribedEdit {
        let probe = Probe::results(&[self.kind], self.kind, Vec::new(), applied.clone());
        self.change(applied, Probe::After(Box::new(probe)), spelling)
    }

    fn change(
        &self,
        applied: Vec<Step>,
        probe: Probe,
        (before, after): (&str, &str),
    ) -> DescribedEdit {
        let (method, at) = (self.method, self.at);
        let name = match method.code.instructions[at] {
            Instruction::Local { slot, .. } => (method.variable_name(slot, at))
                .map_or_else(|| format!("local{slot}"), String::from),
            _ => method.field(at).map_or("", |field| field.name).to_owned(),
        };
        DescribedEdit {
            edit: Edit::at(
                at,
                [steps::copy(method, at..at + 1), applied].concat(),
                probe,
            ),
            description: format!("replaced {name} with {before}{name}{after}"),
        }
    }
}

fn step_local(method: &Method, at: Label, by: i16, operator: &str) -> Option<DescribedEdit> {
    let Instruction::Local { slot, .. } = method.code.instructions[at] else {
        return None;
    };
    let variable = Variable::read_at(method, at, NUMBERS)?;
    let applied = vec![
        variable.number(by),
        variable.operator(op::IADD),
        Step::simple(variable.kind.dup_opcode()),
        steps::local(variable.kind.store_opcode(), slot),
    ];
    Some(variable.change(applied, Probe::Always, (operator, "")))
}
