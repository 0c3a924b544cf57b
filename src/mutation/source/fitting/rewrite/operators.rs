//! A changed arithmetic instruction, as a change to the operator.

use super::{RewriteContext, noted};
use crate::bytecode::classfile::{Instruction, Kind, op};
use crate::mutation::mutant::Step;
use crate::mutation::mutators::Rewrite;
use crate::mutation::source::fitting::syntax::{children, is_binary, sides};
use crate::mutation::source::{Language, SourceChange};

impl RewriteContext<'_, '_> {
    pub(super) fn operator(&self) -> Option<SourceChange> {
        let node = self.site.node;
        let operands =
            sides(node).map_or_else(|| children(node), |(left, right)| vec![left, right]);
        let first = *operands.first()?;
        let mut change = match self.rewrite {
            Rewrite::Reversed if self.operator_of(node).starts_with('+') => {
                self.with_arithmetic("-")?
            }
            Rewrite::Reversed => self.with_arithmetic("+")?,
            Rewrite::Unchanged if self.is_statement(node) => self.remove(node)?,
            Rewrite::Operand | Rewrite::Unchanged => self.replace_with_part(node, first),
            Rewrite::Side(kept) => {
                let (left, right) = sides(node).filter(|_| is_binary(node))?;
                noted(
                    self.replace_with_part(node, [left, right][kept]),
                    "The other operand is still evaluated.",
                )
            }
            _ => match self.edit.replacement[..] {
                [Step::Instruction(Instruction::Simple(opcode))] => {
                    let int_form = opcode - Kind::of_arithmetic(opcode)? as u8;
                    // kotlinc compiles `--` as adding -1.
                    let adds = Kind::of_arithmetic(self.method.opcode(self.at))? as u8 + op::IADD;
                    match self.operator_of(node) == "--" && self.method.opcode(self.at) == adds {
                        true => self.with_arithmetic("+").filter(|_| int_form == op::ISUB)?,
                        false => self.with_arithmetic(self.syntax.symbol(int_form)?)?,
                    }
                }
                [Step::Instruction(Instruction::Increment { by, .. })]
                    if self.is_statement(node) =>
                {
                    let (symbol, by) = (if by < 0 { '-' } else { '+' }, by.unsigned_abs());
                    self.replace(
                        node.byte_range(),
                        &format!("{} {symbol}= {by}", self.source(first)),
                    )
                }
                _ => return None,
            },
        };
        change.operands = self.operands(&operands);
        // Kotlin adds a number to a character, but not a character.
        change.is_java &= self.syntax.language != Language::Kotlin
            || operands.last()?.kind() != "character_literal";
        Some(change)
    }

    fn with_arithmetic(&self, symbol: &str) -> Option<SourceChange> {
        let node = self.site.node;
        match (self.operator_of(node), symbol) {
            _ if self.syntax.is_assignment(node) => {
                self.replace_operator(node, &format!("{symbol}="))
            }
            _ if is_binary(node) => self.replace_operator(node, symbol),
            ("++" | "--", "+" | "-") => self.replace_operator(node, &symbol.repeat(2)),
            ("++" | "--", _) if self.is_statement(node) => {
                let target = self.source(*children(node).first()?);
                Some(self.replace(node.byte_range(), &format!("{target} {symbol}= 1")))
            }
            // `~a` is compiled as `a ^ -1`, and some `!a` as `a ^ 1`.
            ("~" | "!", "&" | "and") => {
                Some(self.replace_with_part(node, *children(node).first()?))
            }
            ("~", _) => {
                let operand = self.source(*children(node).first()?);
                Some(self.replace_expression(
                    node,
                    &format!("{operand} {symbol} -1"),
                    self.syntax.rank(symbol),
                ))
            }
            _ => None,
        }
    }
}
