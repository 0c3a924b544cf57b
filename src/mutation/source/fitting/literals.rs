//! The values of literals, for holding them against the constants of the code.

use tree_sitter::Node;

use super::syntax::{field, operator};
use crate::mutation::mutant::Literal;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Value<'t> {
    /// Whatever its type: the compiler converts it to the type that is needed.
    Number(f64),
    Text(&'t str),
    /// A named constant, a computed one, or a literal with escapes.
    Unknown,
}

pub(super) fn is_literal(kind: &str) -> bool {
    matches!(kind, "true" | "false")
        || kind.ends_with("_literal") && !matches!(kind, "null_literal" | "class_literal")
}

impl<'t> Value<'t> {
    pub fn of(node: Node, source: &'t str) -> Self {
        let text = &source[node.byte_range()];
        // Other characters depend on an encoding that may not be the compiler's.
        let is_plain = || text.is_ascii() && !text.contains(['\\', '\n']);
        let number = match node.kind() {
            "string_literal" | "string" if is_plain() => return Self::Text(text.trim_matches('"')),
            "character_literal" if is_plain() => text.as_bytes().get(1).copied().map(f64::from),
            _ if text == "true" => Some(1.0),
            _ if text == "false" => Some(0.0),
            "decimal_floating_point_literal" | "floating_point_literal" | "real_literal" => {
                real(&text.replace('_', ""))
            }
            kind if kind.ends_with("integer_literal") => {
                whole(&text.replace('_', "").to_lowercase())
            }
            "unary_expression" if operator(node) == "-" => {
                let literal = field(node, "operand").filter(|operand| is_literal(operand.kind()));
                match literal.map(|literal| Self::of(literal, source)) {
                    // Negating the least `int` or `long` leaves it as it is.
                    Some(Self::Number(number)) if number >= 0.0 => Some(-number),
                    _ => None,
                }
            }
            _ => None,
        };
        number.map_or(Self::Unknown, Self::Number)
    }

    pub fn can_be(self, constant: &Literal) -> bool {
        match (self, constant) {
            (Self::Unknown, _) => true,
            (Self::Text(text), Literal::String(other)) => text == other,
            (Self::Number(number), &Literal::Int(other)) => number == f64::from(other),
            (Self::Number(number), &Literal::Long(other)) => number == other as f64,
            (Self::Number(number), &Literal::Float(other)) => number as f32 == other,
            (Self::Number(number), &Literal::Double(other)) => number == other,
            _ => false,
        }
    }
}

fn real(text: &str) -> Option<f64> {
    match text.strip_suffix(['f', 'F']) {
        Some(digits) => digits.parse::<f32>().ok().map(f64::from),
        None => text.trim_end_matches(['d', 'D']).parse().ok(),
    }
}

fn whole(text: &str) -> Option<f64> {
    let digits = text.trim_end_matches('l');
    let (radix, digits) = match digits.as_bytes() {
        [b'0', b'x', ..] => (16, &digits[2..]),
        [b'0', b'b', ..] => (2, &digits[2..]),
        [b'0', _, ..] => (8, digits),
        _ => return digits.parse().ok(),
    };
    let bits = u64::from_str_radix(digits, radix).ok()?;
    Some(match text.ends_with('l') {
        true => bits as i64 as f64,
        false => f64::from(bits as i32),
    })
}
