//! The JVM's operators on [`Value`]s. Each identity here holds for every operand, overflow included.

use super::value::{NameSource, Value, digest, range_of_type};
use crate::bytecode::classfile::{Kind, op};

/// A binary operator. A division must be known not to throw.
pub(super) fn binary(opcode: u8, kind: Kind, a: Value, b: Value) -> Value {
    // Each operator's opcodes follow its `int` form, in the order of the kinds.
    let operator = opcode - kind as u8;
    match kind {
        Kind::Int => Integers::INT.apply(operator, a.as_int(), b.as_int()),
        Kind::Long => Integers::LONG.apply(operator, a, b),
        _ => floating(operator, kind, a, b),
    }
}

pub(super) fn negation(kind: Kind, value: Value) -> Value {
    match kind {
        Kind::Int => Integers::INT.negate(value.as_int()),
        Kind::Long => Integers::LONG.negate(value),
        _ => opaque(op::INEG + kind as u8, &[value.name]),
    }
}

pub(super) fn conversion(opcode: u8, value: Value) -> Value {
    let (value, target) = match opcode {
        op::I2L => return value.as_int(),
        op::L2I => (value, "I"),
        op::I2B => (value.as_int(), "B"),
        op::I2C => (value.as_int(), "C"),
        op::I2S => (value.as_int(), "S"),
        _ => return opaque(opcode, &[value.name]),
    };
    match range_of_type(target) {
        Some((low, high)) if low <= value.low && value.high <= high => value,
        _ => opaque(opcode, &[value.name]).of_type(target),
    }
}

/// By its bits, so that 0.0 and -0.0 differ.
pub(super) fn floating_constant(kind: Kind, number: f64) -> Value {
    Value::from(NameSource::Literal, &[kind as u64, number.to_bits()])
}

pub(super) fn opaque(opcode: u8, operands: &[u64]) -> Value {
    Value::from(NameSource::Operator, &[digest(opcode.into(), operands)])
}

/// Only division by 1 or -1 is rewritten: `x + 0.0` changes -0.0, and `x * 0.0` keeps NaN.
fn floating(operator: u8, kind: Kind, a: Value, b: Value) -> Value {
    let is_unit = [1.0, -1.0].map(|unit| floating_constant(kind, unit).name);
    let operator = match operator {
        op::IDIV if is_unit.contains(&b.name) => op::IMUL,
        other => other,
    };
    opaque(operator + kind as u8, &[a.name, b.name])
}

/// Two's complement arithmetic of one width.
#[derive(Clone, Copy)]
struct Integers {
    bits: u32,
}

impl Integers {
    const INT: Self = Self { bits: 32 };
    const LONG: Self = Self { bits: 64 };

    fn wrap(self, number: i64) -> i64 {
        number << (64 - self.bits) >> (64 - self.bits)
    }

    /// `value`, in the range from `low` to `high` unless a bound has overflowed.
    fn bounded(self, value: Value, low: Option<i64>, high: Option<i64>) -> Value {
        let fits = |bound: &i64| self.wrap(*bound) == *bound;
        match (low.filter(fits), high.filter(fits)) {
            (Some(low), Some(high)) => value.within(low, high),
            _ => value,
        }
    }

    fn negate(self, value: Value) -> Value {
        if let Some(number) = value.constant() {
            return Value::integer(self.wrap(number.wrapping_neg()));
        }
        // By exclusive or, so that a second negation gives the name back.
        let negated = Value::named(value.name ^ digest(op::INEG.into(), &[self.bits.into()]));
        self.bounded(negated, value.high.checked_neg(), value.low.checked_neg())
    }

    fn apply(self, operator: u8, a: Value, b: Value) -> Value {
        let is_commutative = matches!(
            operator,
            op::IADD | op::IMUL | op::IAND | op::IOR | op::IXOR
        );
        let rank = |value: Value| (value.constant().is_some(), value.name);
        let (a, mut b) = if is_commutative && rank(a) > rank(b) {
            (b, a)
        } else {
            (a, b)
        };
        if let (op::ISHL | op::ISHR | op::IUSHR, Some(distance)) = (operator, b.constant()) {
            b = Value::integer(distance & i64::from(self.bits - 1));
        }
        let folded = a.constant().zip(b.constant());
        let folded = folded.and_then(|(a, b)| self.fold(operator, a, b));
        folded
            .map(|number| Value::integer(self.wrap(number)))
            .or_else(|| self.identity(operator, a, b))
            .unwrap_or_else(|| self.result(operator, a, b))
    }

    fn fold(self, operator: u8, a: i64, b: i64) -> Option<i64> {
        Some(match operator {
            op::IADD => a.wrapping_add(b),
            op::IMUL => a.wrapping_mul(b),
            op::IDIV => a.checked_div(b)?,
            op::IREM => a.checked_rem(b)?,
            op::IAND => a & b,
            op::IOR => a | b,
            op::IXOR => a ^ b,
            op::ISHL => a << b,
            op::ISHR => a >> b,
            op::IUSHR => ((a as u64 & u64::MAX >> (64 - self.bits)) >> b) as i64,
            _ => return None,
        })
    }

    fn identity(self, operator: u8, a: Value, b: Value) -> Option<Value> {
        use op::{IADD, IAND, IDIV, IMUL, IOR, IREM, ISHL, ISHR, ISUB, IUSHR, IXOR};
        let zero = Value::integer(0);
        Some(match (operator, a.constant(), b.constant()) {
            (ISUB | IXOR, ..) if a.name == b.name => zero,
            (IAND | IOR, ..) if a.name == b.name => a,
            (ISUB, ..) => self.apply(IADD, a, self.negate(b)),
            (IADD | IOR | IXOR | ISHL | ISHR | IUSHR, _, Some(0)) => a,
            (IMUL | IDIV, _, Some(1)) | (IAND, _, Some(-1)) => a,
            (IMUL | IDIV, _, Some(-1)) => self.negate(a),
            (IMUL | IAND, _, Some(0)) | (IREM, _, Some(1 | -1)) => zero,
            (IDIV | IREM | ISHL | ISHR | IUSHR, Some(0), _) => zero,
            (IOR, _, Some(-1)) => b,
            (IUSHR, ..) if a.low >= 0 => self.apply(ISHR, a, b),
            _ => return None,
        })
    }

    fn result(self, operator: u8, a: Value, b: Value) -> Value {
        let value = opaque(operator, &[self.bits.into(), a.name, b.name]);
        let (low, high) = match (operator, b.constant()) {
            (op::IADD, _) => (a.low.checked_add(b.low), a.high.checked_add(b.high)),
            (op::IMUL, Some(by @ 1..)) => (a.low.checked_mul(by), a.high.checked_mul(by)),
            (op::IDIV, Some(by @ 1..)) => (Some(a.low / by), Some(a.high / by)),
            (op::IREM, Some(by @ 1..)) => (Some(if a.low < 0 { 1 - by } else { 0 }), Some(by - 1)),
            (op::IAND, _) if b.low >= 0 => (Some(0), Some(b.high)),
            (op::IAND, _) if a.low >= 0 => (Some(0), Some(a.high)),
            (op::ISHR, Some(by)) => (Some(a.low >> by), Some(a.high >> by)),
            (op::IUSHR, Some(by @ 1..)) => (Some(0), self.fold(op::IUSHR, -1, by)),
            _ => (None, None),
        };
        self.bounded(value, low, high)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const EDGES: [i32; 11] = [i32::MIN, -33, -2, -1, 0, 1, 2, 31, 32, 255, i32::MAX];

    /// What the JVM computes; `None` where it throws.
    fn on_ints(opcode: u8, a: i32, b: i32) -> Option<i32> {
        Some(match opcode {
            op::IADD => a.wrapping_add(b),
            op::ISUB => a.wrapping_sub(b),
            op::IMUL => a.wrapping_mul(b),
            op::IDIV | op::IREM if b == 0 => return None,
            op::IDIV => a.wrapping_div(b),
            op::IREM => a.wrapping_rem(b),
            op::IAND => a & b,
            op::IOR => a | b,
            op::IXOR => a ^ b,
            op::ISHL => a.wrapping_shl(b as u32),
            op::ISHR => a.wrapping_shr(b as u32),
            _ => (a as u32).wrapping_shr(b as u32) as i32,
        })
    }

    #[test]
    fn every_range_holds_the_real_result_and_equal_names_mean_equal_results() {
        let opcodes = (op::IADD..op::INEG).step_by(4);
        let opcodes: Vec<_> = opcodes.chain((op::ISHL..=op::IXOR).step_by(2)).collect();
        for x in EDGES {
            let unknown = Value::from(NameSource::Parameter, &[0]);
            let x64 = i64::from(x);
            let mut results = std::collections::HashMap::from([(unknown.name, x)]);
            let views = [
                unknown,
                unknown.within(x64, i64::MAX),
                unknown.within(x64 - 1, x64 + 1),
                Value::integer(x64),
            ];
            let mut operands: Vec<_> = views.map(|view| (view, x)).into();
            operands.extend(EDGES.map(|edge| (Value::integer(edge.into()), edge)));
            for &opcode in &opcodes {
                let pairs = operands
                    .iter()
                    .flat_map(|a| operands.iter().map(move |b| (*a, *b)));
                for ((a, real_a), (b, real_b)) in pairs {
                    let Some(real) = on_ints(opcode, real_a, real_b) else {
                        continue;
                    };
                    let value = binary(opcode, Kind::Int, a, b);
                    let case = format!("opcode {opcode} on {real_a} and {real_b}");
                    assert!(value.may_be(real.into()), "{case}");
                    assert_eq!(*results.entry(value.name).or_insert(real), real, "{case}");
                }
            }
        }
    }
}
