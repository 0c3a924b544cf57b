//! Comparisons, type tests, ranges and cases.

use tree_sitter::Node;

use super::{Use, Walk};
use crate::bytecode::classfile::op;
use crate::bytecode::classfile::relation::{EQUAL, ORDERED};
use crate::mutation::source::Language;
use crate::mutation::source::fitting::loose::form::Case;
use crate::mutation::source::fitting::pattern::{Against, Build, Role, Shape};
use crate::mutation::source::fitting::syntax::{
    bare, children, first_line, last_line, lines, relations_of, sides,
};

impl<'t: 'a, 'a> Walk<'t, 'a> {
    /// The jump on the node's value.
    pub(super) fn truth(&mut self, node: Node<'t>) {
        let shape = match self.syntax.language {
            Language::Scala => Shape::PlainTest,
            _ => Shape::Test,
        };
        self.expect(shape, node, Role::Condition);
    }

    pub(super) fn negation(&mut self, node: Node<'t>, operand: Node<'t>, how: Use) {
        // Older compilers compute it as `operand xor true`.
        self.one_of(&[Use::Tested, Use::Value], |this, &way| {
            this.walk(operand, way);
            if way == Use::Value {
                this.expect(Shape::Arithmetic(op::IXOR), node, Role::Operator);
                if how == Use::Tested {
                    this.truth(node);
                }
            }
        });
        if how == Use::Returned {
            self.repeated(|this| this.leave(Some(node)));
        }
    }

    pub(super) fn test(&mut self, node: Node<'t>, left: Node<'t>, right: Node<'t>, how: Use) {
        let symbol = self.syntax.operator(node);
        if let Some(holds) = relations_of(symbol) {
            self.values(&[left, right]);
            let is_null = |side| bare(side).kind() == "null_literal";
            let against = match is_null(left) || is_null(right) {
                true => Against::Null,
                false => Against::Anything,
            };
            return self.jump(node, Role::Condition, against, holds);
        }
        match symbol {
            "&&" | "||" => [left, right]
                .into_iter()
                .for_each(|it| self.walk(it, Use::Tested)),
            "in" | "!in" => {
                self.one_of(&[[left, right], [right, left]], |this, both| {
                    this.values(both)
                });
                self.range_test(node, right);
            }
            _ => {
                self.values(&[left, right]);
                if how == Use::Tested || symbol == "!is" {
                    self.truth(node);
                }
            }
        }
    }

    fn range_test(&mut self, node: Node<'t>, range: Node<'t>) {
        if let Some((first, last)) = self.bounds(range) {
            self.expect(Shape::Bound, first, Role::Bound);
            self.expect(Shape::Bound, last, Role::Bound);
        }
        self.expect(Shape::Named("contains"), node, Role::Call);
        self.truth(node);
    }

    pub(super) fn bounds(&self, range: Node<'t>) -> Option<(Node<'t>, Node<'t>)> {
        let range = bare(range);
        let is_range = ["..", "..<", "until", "downTo"].contains(&self.syntax.operator(range));
        sides(range).filter(|_| is_range && self.syntax.language == Language::Kotlin)
    }

    pub(super) fn jump(&mut self, node: Node<'t>, role: Role, against: Against, holds: u8) {
        self.one_of(&[holds, holds ^ ORDERED], |this, &taken| {
            this.expect(Shape::Jump { against, taken }, node, role);
        });
    }

    pub(super) fn case(&mut self, choice: Node<'t>, case: Case<'t>, how: Use) {
        self.on_lines(first_line(choice)..=last_line(case.node), |this| {
            for &test in &case.tests {
                this.values(&[test]);
                match test.kind() {
                    "type_test" => this.truth(test),
                    "range_test" => children(test)
                        .into_iter()
                        .for_each(|it| this.range_test(test, it)),
                    "null_literal" => this.jump(test, Role::Case, Against::Null, EQUAL),
                    _ => this.jump(test, Role::Case, Against::Anything, EQUAL),
                }
            }
        });
        self.on_lines(lines(case.node), |this| {
            for &condition in &case.conditions {
                this.walk(condition, Use::Tested);
            }
            this.block(&case.body, how);
        });
    }
}
