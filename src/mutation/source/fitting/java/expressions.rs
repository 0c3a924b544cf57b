//! The pattern of an expression whose value is computed.

use tree_sitter::Node;

use super::conditions::is_test;
use crate::bytecode::classfile::op;
use crate::mutation::source::Language;
use crate::mutation::source::fitting::literals::{Value, is_literal};
use crate::mutation::source::fitting::pattern::{Build, Builder, Role, Shape};
use crate::mutation::source::fitting::syntax::{
    Syntax, bare, children, field, fields, operator, sides,
};

/// The constants of a longer table are not looked for: they could be fitted in too many ways.
const MAX_CHECKED_ELEMENTS: usize = 32;

fn arithmetic(symbol: &str) -> Option<Shape<'static>> {
    let syntax = Syntax {
        language: Language::Java,
        source: symbol,
    };
    syntax.arithmetic(symbol).map(Shape::Arithmetic)
}

impl<'t: 'a, 'a> Builder<'t, 'a> {
    pub fn value(&mut self, node: Node<'t>) {
        let node = bare(node);
        self.descend(|this| {
            let folded = |this: &mut Self| {
                this.expect(
                    Shape::Push(Value::of(node, this.source)),
                    node,
                    Role::Constant,
                );
            };
            let mut walked = Some(());
            match this.may_be_constant(node) {
                true if is_literal(node.kind()) => folded(this),
                may_be => this.or_if(may_be, folded, |this| walked = this.computed(node)),
            }
            walked
        });
    }

    pub fn values_in(&mut self, node: Node<'t>) {
        children(node)
            .into_iter()
            .for_each(|child| self.value(child));
    }

    fn computed(&mut self, node: Node<'t>) -> Option<()> {
        match node.kind() {
            _ if is_test(node) => self.condition(node, Some(false)),
            "identifier" | "field_access" => {
                self.qualifier(node);
                let name = name_of(node).filter(|name| name.kind() == "identifier");
                if let Some(name) = name {
                    self.expect(Shape::Read(self.text(name)), node, Role::Variable);
                }
            }
            "binary_expression" => self.binary(node)?,
            "unary_expression" => {
                self.value(field(node, "operand")?);
                match operator(node) {
                    "-" => self.expect(Shape::Negate, node, Role::Operator),
                    "~" => self.expect(Shape::Arithmetic(op::IXOR), node, Role::Operator),
                    _ => {}
                }
            }
            "assignment_expression" => {
                let (target, value) = sides(node)?;
                match operator(node).strip_suffix('=')? {
                    "" => self.assignment(target, value),
                    symbol => self.update(node, target, symbol, Some(value))?,
                }
            }
            "update_expression" => self.update(
                node,
                *children(node).first()?,
                operator(node).get(..1)?,
                None,
            )?,
            "ternary_expression" => {
                let condition = field(node, "condition")?;
                self.condition(condition, Some(false));
                for branch in [field(node, "consequence")?, field(node, "alternative")?] {
                    self.optional_if(self.may_settle(condition), |this| this.value(branch));
                }
            }
            "method_invocation" => {
                self.qualifier(node);
                let arguments = field(node, "arguments")?;
                self.values_in(arguments);
                let call = Shape::Call {
                    name: self.text(field(node, "name")?),
                    arguments: children(arguments).len(),
                };
                self.expect(call, node, Role::Call);
            }
            "object_creation_expression" => {
                let outer = node.child(0).filter(Node::is_named);
                outer.into_iter().for_each(|outer| self.value(outer));
                self.values_in(field(node, "arguments")?);
                self.expect(Shape::Construct, node, Role::Call);
            }
            "array_creation_expression" => {
                for part in fields(node, "dimensions")
                    .into_iter()
                    .chain(field(node, "value"))
                {
                    self.value(part);
                }
            }
            "array_initializer" => {
                let mut elements = children(node);
                if elements.len() > MAX_CHECKED_ELEMENTS {
                    elements.retain(|&element| !self.is_constant_table(element));
                }
                elements.into_iter().for_each(|element| self.value(element));
            }
            "array_access" | "argument_list" | "dimensions_expr" => self.values_in(node),
            "cast_expression" => self.value(field(node, "value")?),
            "instanceof_expression" => self.value(field(node, "left")?),
            "method_reference" => self.optional(|this| this.value_unless_type(node.child(0))),
            "lambda_expression" => self.expect_unplaced(Shape::Lambda),
            "switch_expression" => self.switch(node)?,
            _ => {}
        }
        Some(())
    }

    /// What stands before the dot of a field or a call.
    fn qualifier(&mut self, node: Node<'t>) {
        self.value_unless_type(field(node, "object"));
    }

    fn value_unless_type(&mut self, node: Option<Node<'t>>) {
        if let Some(node) = node {
            // A name that is not known to be a variable may be a class or a package.
            self.optional_if(
                name_of(node).is_some() && self.may_be_constant(node),
                |this| this.value(node),
            );
        }
    }

    fn binary(&mut self, node: Node<'t>) -> Option<()> {
        if is_sum(node) {
            return self.sum(node, false);
        }
        let (left, right) = sides(node)?;
        self.value(left);
        self.value(right);
        self.expect(arithmetic(operator(node))?, node, Role::Operator);
        Some(())
    }

    /// One call finishes a whole chain of concatenations, so a link in it may have no instruction.
    fn sum(&mut self, node: Node<'t>, may_be_link: bool) -> Option<()> {
        let (left, right) = sides(node)?;
        self.term(left);
        self.add_or_concatenate(node, right, may_be_link);
        Some(())
    }

    /// An operand of what may be a concatenation, which can hold its constants in a recipe.
    fn term(&mut self, node: Node<'t>) {
        let node = bare(node);
        let is_number = matches!(
            node.kind(),
            "decimal_integer_literal" | "decimal_floating_point_literal"
        );
        if self.may_be_constant(node) {
            self.optional_if(!is_number, |this| this.value(node));
        } else if is_sum(node) {
            self.descend(|this| this.sum(node, true));
        } else {
            self.value(node);
        }
    }

    fn add_or_concatenate(&mut self, node: Node<'t>, right: Node<'t>, may_be_link: bool) {
        let concatenate = |this: &mut Self| {
            this.optional_if(may_be_link, |this| this.expect_unplaced(Shape::Concatenate))
        };
        let without_value = |this: &mut Self| {
            if is_sum(bare(right)) {
                this.term(right);
            }
            concatenate(this);
        };
        self.or_if(
            self.may_be_constant(right) || is_sum(bare(right)),
            without_value,
            |this| {
                this.value(right);
                this.or_if(true, concatenate, |this| {
                    this.expect(Shape::Arithmetic(op::IADD), node, Role::Operator)
                });
            },
        );
    }

    fn assignment(&mut self, target: Node<'t>, value: Node<'t>) {
        self.target(target);
        // ecj compiles `i = i + 1` as `i++`.
        let sum = bare(value);
        let increment = sides(sum).filter(|(left, _)| self.text(*left) == self.text(target));
        let increment =
            increment.and_then(|(_, by)| self.increment(target, operator(sum), Some(by)));
        self.or_if(
            increment.is_some(),
            |this| {
                increment
                    .into_iter()
                    .for_each(|shape| this.expect(shape, sum, Role::Operator))
            },
            |this| this.value(value),
        );
    }

    /// `target += operand` and the like, or `target++` if there is no operand.
    fn update(
        &mut self,
        node: Node<'t>,
        target: Node<'t>,
        symbol: &str,
        operand: Option<Node<'t>>,
    ) -> Option<()> {
        let shape = arithmetic(symbol)?;
        let increment = self.increment(target, symbol, operand);
        self.target(target);
        self.or_if(
            increment.is_some(),
            |this| {
                increment
                    .into_iter()
                    .for_each(|shape| this.expect(shape, node, Role::Operator))
            },
            |this| {
                let through_accessor = |this: &mut Self| {
                    operand.into_iter().for_each(|operand| this.value(operand));
                    this.expect_unplaced(Shape::Accessor);
                };
                this.or_if(
                    name_of(bare(target)).is_some(),
                    through_accessor,
                    |this| match operand {
                        Some(operand) if symbol == "+" => {
                            this.add_or_concatenate(node, operand, false)
                        }
                        _ => {
                            operand.into_iter().for_each(|operand| this.value(operand));
                            this.expect(shape, node, Role::Operator);
                        }
                    },
                );
            },
        );
        Some(())
    }

    /// The one instruction that adds a constant to a local `int`.
    fn increment(&self, target: Node<'t>, symbol: &str, by: Option<Node<'t>>) -> Option<Shape<'t>> {
        let sign = match symbol {
            "+" => 1.0,
            "-" => -1.0,
            _ => return None,
        };
        let by = match by.map(bare) {
            None => Some(sign),
            Some(by) if !self.may_be_constant(by) => return None,
            Some(by) => match Value::of(by, self.source) {
                Value::Number(number) => Some(sign * number),
                _ => None,
            },
        };
        let target = bare(target);
        let name = Some(self.text(target));
        (target.kind() == "identifier").then_some(Shape::Increment { name, by })
    }

    /// What an assignment evaluates to find where the value goes.
    fn target(&mut self, target: Node<'t>) {
        match bare(target) {
            element if element.kind() == "array_access" => self.values_in(element),
            variable => self.qualifier(variable),
        }
    }

    /// Whether the compiler may have worked the value out itself.
    pub fn may_be_constant(&self, node: Node<'t>) -> bool {
        self.all_parts_may_be_constant(node, false)
    }

    fn is_constant_table(&self, node: Node<'t>) -> bool {
        self.all_parts_may_be_constant(node, true)
    }

    fn all_parts_may_be_constant(&self, node: Node<'t>, allows_tables: bool) -> bool {
        let mut pending = vec![node];
        while let Some(node) = pending.pop() {
            match node.kind() {
                "identifier" | "field_access" => {
                    let name = name_of(node).filter(|name| name.kind() == "identifier");
                    if name.is_none_or(|name| self.variables.contains(self.text(name))) {
                        return false;
                    }
                }
                "parenthesized_expression"
                | "unary_expression"
                | "binary_expression"
                | "ternary_expression" => {
                    pending.extend(children(node));
                }
                "array_initializer" if allows_tables => pending.extend(children(node)),
                "cast_expression" => pending.extend(field(node, "value")),
                kind if is_literal(kind) => {}
                _ => return false,
            }
        }
        true
    }
}

fn is_sum(node: Node) -> bool {
    node.kind() == "binary_expression" && operator(node) == "+"
}

/// The last part of a simple or a dotted name.
fn name_of(node: Node) -> Option<Node> {
    match node.kind() {
        "identifier" => Some(node),
        "field_access" => field(node, "field"),
        _ => None,
    }
}
