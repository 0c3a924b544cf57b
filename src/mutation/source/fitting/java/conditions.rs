//! The pattern of a condition: a jump for each test in it, taken if the test holds or if it fails.

use tree_sitter::Node;

use crate::bytecode::classfile::relation::ORDERED;
use crate::mutation::source::fitting::literals::Value;
use crate::mutation::source::fitting::pattern::{Against, Build, Builder, Role, Shape};
use crate::mutation::source::fitting::syntax::{
    UNEQUAL, bare, binds, field, operator, relations_of, sides,
};

/// Whether even the expression's value is computed by jumping.
pub(super) fn is_test(node: Node) -> bool {
    matches!(operator(node), "&&" | "||" | "!")
        || relations_of(operator(node)).is_some()
        || binds(node)
}

impl<'t: 'a, 'a> Builder<'t, 'a> {
    /// `on_true` tells when the last jump is taken; it is `None` where compilers differ.
    pub fn condition(&mut self, node: Node<'t>, on_true: Option<bool>) {
        let node = bare(node);
        self.descend(|this| {
            let mut walked = None;
            this.optional_if(this.may_be_constant(node), |this| {
                walked = this.tests(node, on_true)
            });
            walked
        });
    }

    fn tests(&mut self, node: Node<'t>, on_true: Option<bool>) -> Option<()> {
        match (node.kind(), operator(node)) {
            (_, symbol @ ("&&" | "||")) => {
                let (left, right) = sides(node)?;
                self.condition(left, Some(symbol == "||"));
                self.optional_if(self.may_settle(left), |this| this.condition(right, on_true));
            }
            (_, "!") => self.condition(field(node, "operand")?, on_true.map(|on_true| !on_true)),
            ("true" | "false", _) => {}
            ("ternary_expression", _) => {
                let condition = field(node, "condition")?;
                self.condition(condition, Some(false));
                for branch in [field(node, "consequence")?, field(node, "alternative")?] {
                    self.optional_if(self.may_settle(condition), |this| {
                        this.condition(branch, None)
                    });
                }
            }
            _ if binds(node) => {
                self.value(field(node, "left")?);
                match field(node, "pattern") {
                    Some(_) => self.anything(),
                    None => self.jump(node, Against::Zero, UNEQUAL, None),
                }
            }
            _ => match relations_of(operator(node)) {
                Some(relations) => self.comparison(node, relations, on_true)?,
                None => {
                    self.value(node);
                    self.jump(node, Against::Zero, UNEQUAL, on_true);
                }
            },
        }
        Some(())
    }

    fn comparison(&mut self, node: Node<'t>, holds: u8, on_true: Option<bool>) -> Option<()> {
        let (left, right) = sides(node)?;
        self.value(left);
        if [left, right]
            .iter()
            .any(|side| bare(*side).kind() == "null_literal")
        {
            self.value(right);
            self.jump(node, Against::Null, holds, on_true);
            return Some(());
        }
        let may_be_zero = self.may_be_constant(right)
            && matches!(
                Value::of(bare(right), self.source),
                Value::Unknown | Value::Number(0.0)
            );
        self.or_if(
            may_be_zero,
            |this| this.jump(node, Against::Zero, holds, on_true),
            |this| {
                this.value(right);
                this.jump(node, Against::Operand, holds, on_true);
            },
        );
        Some(())
    }

    fn jump(&mut self, node: Node<'t>, against: Against, holds: u8, on_true: Option<bool>) {
        let ways = [(true, holds), (false, holds ^ ORDERED)].into_iter();
        let ways: Vec<_> = ways.filter(|&(way, _)| on_true != Some(!way)).collect();
        self.one_of(&ways, |this, &(_, taken)| {
            this.expect(Shape::Jump { against, taken }, node, Role::Condition)
        });
    }

    /// Whether a constant in it may decide it, so that the code that it guards is not compiled.
    pub fn may_settle(&self, condition: Node<'t>) -> bool {
        let mut pending = vec![condition];
        while let Some(node) = pending.pop().map(bare) {
            match operator(node) {
                "&&" | "||" => pending.extend(sides(node).into_iter().flat_map(<[_; 2]>::from)),
                "!" => pending.extend(field(node, "operand")),
                _ if self.may_be_constant(node) => return true,
                _ => {}
            }
        }
        false
    }
}
