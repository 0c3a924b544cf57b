//! Another value in the place of a constant or a variable.

use std::fmt::Write;

use tree_sitter::Node;

use super::RewriteContext;
use crate::bytecode::analysis::values::expected_type;
use crate::bytecode::classfile::{Instruction, op};
use crate::mutation::mutant::{Literal, Step};
use crate::mutation::mutators::{Number, Rewrite};
use crate::mutation::source::fitting::syntax::{PRIMARY, UNARY, bare};
use crate::mutation::source::{Language, SourceChange};

/// Zero, false or null, by the type's descriptor.
pub(super) fn default_value(descriptor: &str, language: Language) -> &'static str {
    match descriptor {
        "B" | "S" if language != Language::Java => "0",
        "C" if language != Language::Java => r"'\u0000'",
        "Z" => "false",
        "B" => "(byte) 0",
        "S" => "(short) 0",
        "C" => r"'\0'",
        "I" => "0",
        "J" => "0L",
        "F" => "0.0f",
        "D" => "0.0",
        _ => "null",
    }
}

impl RewriteContext<'_, '_> {
    pub(super) fn constant(&self) -> Option<SourceChange> {
        match &self.edit.replacement[..] {
            [push] if self.edit.range.len() == 1 => {
                self.replace_with_constant(self.site.node, push)
            }
            _ => None,
        }
    }

    pub(super) fn replace_with_constant(&self, node: Node, push: &Step) -> Option<SourceChange> {
        let literal = match pushed(push)? {
            Literal::String(text) if self.syntax.language == Language::Kotlin => {
                quoted(&text, '"').replace('$', "\\$")
            }
            Literal::String(text) => quoted(&text, '"'),
            Literal::Long(value) => format!("{value}L"),
            Literal::Float(value) if value.is_finite() => format!("{}f", Number::Float(value)),
            Literal::Double(value) if value.is_finite() => Number::Double(value).to_string(),
            Literal::Int(value) => match (bare(node).kind(), self.int_type(node)) {
                ("true" | "false" | "boolean_literal", _) | (_, Some(b'Z')) => {
                    (value & 1 == 1).to_string()
                }
                ("character_literal", _) | (_, Some(b'C')) => quoted(
                    &char::from_u32(u16::try_from(value).ok()?.into())?.to_string(),
                    '\'',
                ),
                _ if !self.is_in_java() => value.to_string(),
                (_, Some(b'B')) => format!("(byte) {value}"),
                (_, Some(b'S')) => format!("(short) {value}"),
                _ => value.to_string(),
            },
            _ => return None,
        };
        let rank = if literal.starts_with(['-', '(']) {
            UNARY
        } else {
            PRIMARY
        };
        Some(self.replace_expression(node, &literal, rank))
    }

    fn int_type(&self, node: Node) -> Option<u8> {
        expected_type(self.method, self.at).filter(|_| node == self.site.node)
    }

    pub(super) fn variable(&self) -> Option<SourceChange> {
        let Rewrite::Around(before, after) = self.rewrite else {
            return None;
        };
        let node =
            Some(self.site.node).filter(|_| self.is_in_java() || before == "-" || before == "!")?;
        let expression = format!("{before}{}{after}", self.source(node));
        let mut change = self.replace_expression(node, &expression, UNARY);
        // The variable may be final, or be captured by a lambda.
        change.is_java = !matches!(before, "++" | "--");
        change.operands = self.operands(&[node]);
        Some(change)
    }
}

fn pushed(step: &Step) -> Option<Literal> {
    Some(match *step {
        Step::Constant(ref literal) => literal.clone(),
        Step::Instruction(Instruction::Push(value)) => Literal::Int(value.into()),
        Step::Instruction(Instruction::Simple(opcode @ op::ICONST_M1..=op::DCONST_1)) => {
            Number::pushed_by(opcode)?.into()
        }
        _ => return None,
    })
}

/// In ASCII, which every encoding of the source can hold.
fn quoted(text: &str, quote: char) -> String {
    let mut literal = String::from(quote);
    for unit in text.encode_utf16() {
        let _ = match u8::try_from(unit).map(char::from) {
            Ok(c) if c == quote || c == '\\' => write!(literal, "\\{c}"),
            Ok(c @ ' '..='~') => write!(literal, "{c}"),
            Ok('\n') => write!(literal, "\\n"),
            Ok('\r') => write!(literal, "\\r"),
            Ok('\t') => write!(literal, "\\t"),
            _ => write!(literal, "\\u{unit:04x}"),
        };
    }
    literal.push(quote);
    literal
}
