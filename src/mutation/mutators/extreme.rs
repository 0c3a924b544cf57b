//! Replaces a method's whole body. A method that survives all of these is pseudo-tested.

use super::empty_returns::empty_value;
use super::returns::{Value, boxed};
use super::{DescribedEdit, mutator, steps};
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Constant, Instruction, Kind, Label, descriptor, op};
use crate::mutation::mutant::{Edit, Literal, Probe, Step};

mutator!(BODY_REMOVED, "void f() { ... }" => "void f() { }" as Body(None), |method, at| {
    replace(method, at, |returned| (returned == "V").then(|| (Vec::new(), "")))
});
mutator!(BODY_RETURNS_TRUE, "boolean f() { ... }" => "{ return true; }" as Body(Some(Literal("true"))),
    |method, at| {
    replace(method, at, |returned| Some((truth(returned, op::ICONST_1)?, "true")))
});
mutator!(BODY_RETURNS_FALSE, "boolean f() { ... }" => "{ return false; }" as Body(Some(Literal("false"))),
    |method, at| {
    replace(method, at, |returned| Some((truth(returned, op::ICONST_0)?, "false")))
});
mutator!(BODY_RETURNS_ZERO, "int f() { ... }" => "{ return 0; }" as Body(Some(Empty)), |method, at| {
    replace(method, at, |returned| Some((number(returned, 0)?, "0")))
});
mutator!(BODY_RETURNS_ONE, "int f() { ... }" => "{ return 1; }" as Body(Some(One)), |method, at| {
    replace(method, at, |returned| Some((number(returned, 1)?, "1")))
});
mutator!(BODY_RETURNS_NULL, "Point f() { ... }" => "{ return null; }" as Body(Some(Literal("null"))),
    |method, at| {
    let null = || (vec![steps::default_value(Kind::Reference)], "null");
    replace(method, at, |returned| (Kind::of(returned) == Some(Kind::Reference)).then(null))
});
mutator!(BODY_RETURNS_EMPTY, "List<T> f() { ... }" => "{ return emptyList(); }" as Body(Some(Empty)),
    |method, at| {
    replace(method, at, |returned| Some((empty(returned)?, "an empty value")))
});
mutator!(BODY_RETURNS_TEXT, "String f() { ... }" => "{ return \"A\"; }" as Body(Some(Literal("\"A\""))),
    |method, at| {
    let text = || (vec![Step::Constant(Literal::String("A".into()))], "\"A\"");
    replace(method, at, |returned| (returned == "Ljava/lang/String;").then(text))
});

const BOXES: [(char, &str); 7] = [
    ('B', "Byte"),
    ('C', "Character"),
    ('S', "Short"),
    ('I', "Integer"),
    ('J', "Long"),
    ('F', "Float"),
    ('D', "Double"),
];

/// Whether a change to the whole body is reported here: at the first instruction with a line.
pub(super) fn starts_body(method: &Method, at: Label) -> bool {
    let is_first = match method.lines[at] {
        0 => at == 0 && method.code.lines.is_empty(),
        _ => {
            at == 0 || method.lines[at - 1] == 0 && method.lines[..at].iter().all(|&line| line == 0)
        }
    };
    is_first && !method.name.starts_with('<') && !method.class.is_synthetic(method.member)
}

/// `None` if the body is just that already.
pub(super) fn new_body(
    method: &Method,
    mut body: Vec<Step>,
    description: String,
) -> Option<DescribedEdit> {
    let returned = Kind::of(method.return_type());
    body.push(Step::simple(
        returned.map_or(op::RETURN, |kind| op::IRETURN + kind as u8),
    ));
    let is_same = |(at, step): (Label, &Step)| match step {
        Step::Instruction(instruction) => *instruction == method.code.instructions[at],
        Step::Constant(Literal::String(text)) => {
            method.constant(at) == Some(Constant::String(text))
        }
        Step::Invoke { member, .. } => (method.callee(at))
            .is_some_and(|callee| callee.owner == member.owner && callee.name == member.name),
        _ => false,
    };
    if body.len() == method.positions().len() && body.iter().enumerate().all(is_same) {
        return None;
    }
    Some(DescribedEdit {
        edit: Edit {
            range: method.positions(),
            replacement: body,
            probe: Probe::Always,
        },
        description,
    })
}

fn replace(
    method: &Method,
    at: Label,
    value: impl Fn(&str) -> Option<(Vec<Step>, &'static str)>,
) -> Option<DescribedEdit> {
    if !starts_body(method, at) {
        return None;
    }
    let (body, word) = value(method.return_type())?;
    let description = match word {
        "" => "removed the whole body".into(),
        _ => format!("replaced the whole body with a return of {word}"),
    };
    new_body(method, body, description)
}

fn truth(returned: &str, constant: u8) -> Option<Vec<Step>> {
    match returned {
        "Z" => Some(vec![Step::simple(constant)]),
        "Ljava/lang/Boolean;" => Some(boxed(constant, 'Z', "Boolean")),
        _ => None,
    }
}

fn number(returned: &str, value: u8) -> Option<Vec<Step>> {
    let class = descriptor::class_name(returned).strip_prefix("java/lang/");
    let mut boxes = BOXES.into_iter();
    let (primitive, boxed_as) =
        boxes.find(|&(primitive, name)| class == Some(name) || returned.starts_with(primitive))?;
    let zero = match primitive {
        'J' => op::LCONST_0,
        'F' => op::FCONST_0,
        'D' => op::DCONST_0,
        _ => op::ICONST_0,
    };
    Some(match class {
        Some(_) => boxed(zero + value, primitive, boxed_as),
        None => vec![Step::simple(zero + value)],
    })
}

fn empty(returned: &str) -> Option<Vec<Step>> {
    let Some(element) = returned.strip_prefix('[') else {
        let (Value::Constant(value) | Value::Fresh(value), _) = empty_value(returned)?;
        return number(returned, 0).is_none().then_some(value);
    };
    // `newarray` numbers its types from 4, in this order.
    let array = match "ZCFDBSIJ".find(element).filter(|_| element.len() == 1) {
        Some(position) => Instruction::NewArray(4 + position as u8).into(),
        None => Step::Type {
            opcode: op::ANEWARRAY,
            class: descriptor::class_name(element).into(),
        },
    };
    Some(vec![Step::simple(op::ICONST_0), array])
}
