//! Replaces a binary operator with each other one of its family, or with one of its operands.

use std::ops::RangeInclusive;

use super::{DescribedEdit, mutator, steps};
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Kind, Label, op};
use crate::mutation::mutant::{Edit, Probe, Step};

mutator!(ARITHMETIC_TO_ADD, "a * b" => "a + b", |method, at| replace(method, at, op::IADD));
mutator!(ARITHMETIC_TO_SUBTRACT, "a + b" => "a - b", |method, at| replace(method, at, op::ISUB));
mutator!(ARITHMETIC_TO_MULTIPLY, "a + b" => "a * b", |method, at| replace(method, at, op::IMUL));
mutator!(ARITHMETIC_TO_DIVIDE, "a + b" => "a / b", |method, at| replace(method, at, op::IDIV));
mutator!(ARITHMETIC_TO_REMAINDER, "a + b" => "a % b", |method, at| replace(method, at, op::IREM));
mutator!(BITWISE_TO_AND, "a ^ b" => "a & b", |method, at| replace(method, at, op::IAND));
mutator!(BITWISE_TO_OR, "a ^ b" => "a | b", |method, at| replace(method, at, op::IOR));
mutator!(BITWISE_TO_XOR, "a & b" => "a ^ b", |method, at| replace(method, at, op::IXOR));
mutator!(SHIFT_TO_LEFT, "a >> b" => "a << b", |method, at| replace(method, at, op::ISHL));
mutator!(SHIFT_TO_RIGHT, "a << b" => "a >> b", |method, at| replace(method, at, op::ISHR));
mutator!(SHIFT_TO_UNSIGNED_RIGHT, "a >> b" => "a >>> b", |method, at| replace(method, at, op::IUSHR));
mutator!(LEFT_OPERAND_ONLY, "a + b" => "a" as Side(0), |method, at| keep_operand(method, at, 0));
mutator!(RIGHT_OPERAND_ONLY, "a + b" => "b" as Side(1), |method, at| keep_operand(method, at, 1));

const SHIFTS: RangeInclusive<u8> = op::ISHL..=op::LUSHR;
const FAMILIES: [RangeInclusive<u8>; 3] = [op::IADD..=op::DREM, SHIFTS, op::IAND..=op::LXOR];

/// Each operator's opcodes follow its `int` form, in the order of the kinds.
fn replace(method: &Method, at: Label, int_form: u8) -> Option<DescribedEdit> {
    let original = method.opcode(at);
    let kind = Kind::of_arithmetic(original)?;
    let mutated = int_form + kind as u8;
    let holds_both =
        |family: &RangeInclusive<u8>| family.contains(&original) && family.contains(&int_form);
    if mutated == original || !FAMILIES.iter().any(holds_both) {
        return None;
    }
    Some(DescribedEdit {
        edit: Edit::at(
            at,
            vec![Step::simple(mutated)],
            Probe::Arithmetic { original, mutated },
        ),
        description: format!(
            "replaced {} with {}",
            symbol(original - kind as u8)?,
            symbol(int_form)?
        ),
    })
}

fn keep_operand(method: &Method, at: Label, kept: usize) -> Option<DescribedEdit> {
    let opcode = method.opcode(at);
    let kind = Kind::of_arithmetic(opcode)?;
    let symbol = symbol(opcode - kind as u8)?;
    // A shift's distance is no stand-in for its result.
    let operands = match (SHIFTS.contains(&opcode), kept) {
        (true, 0) => [kind, Kind::Int],
        (true, _) => return None,
        (false, _) => [kind, kind],
    };
    let replacement = steps::keep_one(&operands, kept);
    let probe = Probe::results(
        &operands,
        kind,
        vec![Step::simple(opcode)],
        replacement.clone(),
    );
    Some(DescribedEdit {
        edit: Edit::at(at, replacement, probe),
        description: format!("replaced a {symbol} b with {}", ["a", "b"][kept]),
    })
}

fn symbol(int_form: u8) -> Option<&'static str> {
    Some(match int_form {
        op::IADD => "+",
        op::ISUB => "-",
        op::IMUL => "*",
        op::IDIV => "/",
        op::IREM => "%",
        op::IAND => "&",
        op::IOR => "|",
        op::IXOR => "^",
        op::ISHL => "<<",
        op::ISHR => ">>",
        op::IUSHR => ">>>",
        _ => return None,
    })
}
