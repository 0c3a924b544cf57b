//! Numeric constants: reading one from an instruction, and writing one as Java does.

use std::fmt::{self, Display, LowerExp};

use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Constant, Instruction, Label, op};
use crate::mutation::mutant::Literal;

#[derive(Clone, Copy)]
pub enum Number {
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
}

impl Number {
    pub fn pushed_at(method: &Method, at: Label) -> Option<Self> {
        Some(match *method.code.instructions.get(at)? {
            Instruction::Push(value) => Self::Int(value.into()),
            Instruction::Simple(opcode) => Self::pushed_by(opcode)?,
            _ => match method.constant(at)? {
                Constant::Integer(value) => Self::Int(value),
                Constant::Long(value) => Self::Long(value),
                Constant::Float(value) => Self::Float(value),
                Constant::Double(value) => Self::Double(value),
                _ => return None,
            },
        })
    }

    /// By an instruction without operands.
    pub fn pushed_by(opcode: u8) -> Option<Self> {
        Some(match opcode {
            op::ICONST_M1..=op::ICONST_5 => Self::Int(i32::from(opcode) - i32::from(op::ICONST_0)),
            op::LCONST_0 | op::LCONST_1 => Self::Long((opcode - op::LCONST_0).into()),
            op::FCONST_0..=op::FCONST_2 => Self::Float((opcode - op::FCONST_0).into()),
            op::DCONST_0 | op::DCONST_1 => Self::Double((opcode - op::DCONST_0).into()),
            _ => return None,
        })
    }

    /// By bits, so that NaN is itself and the zeros differ.
    pub fn is(self, other: Self) -> bool {
        match (self, other) {
            (Self::Int(a), Self::Int(b)) => a == b,
            (Self::Long(a), Self::Long(b)) => a == b,
            (Self::Float(a), Self::Float(b)) => {
                a.to_bits() == b.to_bits() || a.is_nan() && b.is_nan()
            }
            (Self::Double(a), Self::Double(b)) => {
                a.to_bits() == b.to_bits() || a.is_nan() && b.is_nan()
            }
            _ => false,
        }
    }
}

impl From<Number> for Literal {
    fn from(number: Number) -> Self {
        match number {
            Number::Int(value) => Self::Int(value),
            Number::Long(value) => Self::Long(value),
            Number::Float(value) => Self::Float(value),
            Number::Double(value) => Self::Double(value),
        }
    }
}

impl Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Int(value) => Display::fmt(&value, out),
            Self::Long(value) => Display::fmt(&value, out),
            Self::Float(value) => out.write_str(&as_java_writes(value)),
            Self::Double(value) => out.write_str(&as_java_writes(value)),
        }
    }
}

fn as_java_writes(value: impl Display + LowerExp) -> String {
    let with_point = |digits: &str| match digits.contains('.') {
        true => digits.to_owned(),
        false => format!("{digits}.0"),
    };
    match format!("{value:e}").split_once('e') {
        None => value.to_string().replace("inf", "Infinity"),
        Some((_, exponent)) if matches!(exponent.parse(), Ok(-3..=6)) => {
            with_point(&value.to_string())
        }
        Some((digits, exponent)) => format!("{}E{exponent}", with_point(digits)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floats_are_written_as_java_writes_them() {
        let values = [
            0.0,
            -2.5,
            0.001,
            1e-4,
            9_999_999.0,
            1.5e7,
            f64::NEG_INFINITY,
            f64::NAN,
        ];
        assert_eq!(
            values
                .map(|value| Number::Double(value).to_string())
                .join(" "),
            "0.0 -2.5 0.001 1.0E-4 9999999.0 1.5E7 -Infinity NaN"
        );
        assert_eq!(Number::Float(0.1).to_string(), "0.1");
    }
}
