//! Replaces an arithmetic, bitwise or shift operator with another.

use super::{DescribedEdit, mutator};
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Kind, Label, op};
use crate::mutation::mutant::{Edit, Probe, Step};

mutator!(MATH = "MathMutator", "a + b" => "a - b", mutate);

fn mutate(method: &Method, at: Label) -> Option<DescribedEdit> {
    let original = method.opcode(at);
    let kind = Kind::of_arithmetic(original)?;
    // Each operator's opcodes follow its `int` form, in the order of the kinds.
    let (int_form, change) = match original - kind as u8 {
        op::IADD => (op::ISUB, "addition with subtraction"),
        op::ISUB => (op::IADD, "subtraction with addition"),
        op::IMUL => (op::IDIV, "multiplication with division"),
        op::IDIV => (op::IMUL, "division with multiplication"),
        op::IREM => (op::IMUL, "modulus with multiplication"),
        op::IOR => (op::IAND, "bitwise OR with AND"),
        op::IAND => (op::IOR, "bitwise AND with OR"),
        op::IXOR => (op::IAND, "XOR with AND"),
        op::ISHL => (op::ISHR, "Shift Left with Shift Right"),
        op::ISHR => (op::ISHL, "Shift Right with Shift Left"),
        op::IUSHR => (op::ISHL, "Unsigned Shift Right with Shift Left"),
        _ => return None,
    };
    let mutated = int_form + kind as u8;
    let description = if original <= op::DREM {
        let operands = ["integer", "long", "float", "double"][kind as usize];
        format!("Replaced {operands} {change}")
    } else {
        format!("Replaced {change}")
    };
    let probe = Probe::Arithmetic { original, mutated };
    Some(DescribedEdit {
        edit: Edit::at(at, vec![Step::simple(mutated)], probe),
        description,
    })
}
