//! A changed arithmetic instruction, as a change to the operator.

use super::{RewriteContext, noted};
use crate::bytecode::classfile::{Instruction, Kind};
use crate::mutation::mutant::Step;
use crate::mutation::mutators::Rewrite;
use crate::mutation::source::SourceChange;
use crate::mutation::source::java::expressions::OPERATORS;
use crate::mutation::source::java::syntax::{children, operator, rank, sides};

impl RewriteContext<'_, '_> {
    pub(super) fn operator(&self) -> Option<SourceChange> {
        let node = self.site.node;
        let operands = children(node);
        let first = *operands.first()?;
        let mut change = match self.rewrite {
            Rewrite::Reversed if operator(node).starts_with('+') => self.with_arithmetic("-")?,
            Rewrite::Reversed => self.with_arithmetic("+")?,
            Rewrite::Unchanged if self.is_statement(node) => self.remove(node)?,
            Rewrite::Operand | Rewrite::Unchanged => self.replace_with_part(node, first),
            Rewrite::Side(kept) => {
                let (left, right) = sides(node).filter(|_| node.kind() == "binary_expression")?;
                noted(
                    self.replace_with_part(node, [left, right][kept]),
                    "The other operand is still evaluated.",
                )
            }
            _ => match self.edit.replacement[..] {
                [Step::Instruction(Instruction::Simple(opcode))] => {
                    let int_form = opcode - Kind::of_arithmetic(opcode)? as u8;
                    let (symbol, _) = OPERATORS
                        .into_iter()
                        .find(|&(_, other)| other == int_form)?;
                    self.with_arithmetic(symbol)?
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
        Some(change)
    }

    fn with_arithmetic(&self, symbol: &str) -> Option<SourceChange> {
        let node = self.site.node;
        match (node.kind(), symbol) {
            ("binary_expression", _) => self.replace_operator(node, symbol),
            ("assignment_expression", _) => self.replace_operator(node, &format!("{symbol}=")),
            ("update_expression", "+" | "-") => self.replace_operator(node, &symbol.repeat(2)),
            ("update_expression", _) if self.is_statement(node) => {
                let target = self.source(*children(node).first()?);
                Some(self.replace(node.byte_range(), &format!("{target} {symbol}= 1")))
            }
            // `~a` is compiled as `a ^ -1`.
            ("unary_expression", "&") => {
                Some(self.replace_with_part(node, *children(node).first()?))
            }
            ("unary_expression", _) => {
                let operand = self.source(*children(node).first()?);
                Some(self.replace_expression(node, &format!("{operand} {symbol} -1"), rank(symbol)))
            }
            _ => None,
        }
    }
}
