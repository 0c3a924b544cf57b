//! Calls, operators and assignments, any of which may be a call.

use tree_sitter::Node;

use super::{Use, Walk};
use crate::bytecode::classfile::op;
use crate::bytecode::classfile::relation::EQUAL;
use crate::mutation::source::Language;
use crate::mutation::source::fitting::loose::form::Form;
use crate::mutation::source::fitting::pattern::{Against, Build, Role, Shape};
use crate::mutation::source::fitting::syntax::children;

// Kotlin's library inlines these without a line of their own.
const TESTS_ITS_ARGUMENT: [&str; 2] = ["require", "check"];
const TESTS_ITS_LAMBDA: [&str; 2] = ["takeIf", "takeUnless"];

impl<'t: 'a, 'a> Walk<'t, 'a> {
    pub(super) fn binary(&mut self, node: Node<'t>, left: Node<'t>, right: Node<'t>) {
        match self.syntax.operator(node) {
            "?:" => {
                self.values(&[left]);
                self.jump(node, Role::NullTest, Against::Null, EQUAL);
                self.values(&[right]);
            }
            "=" => {
                self.target(left);
                self.values(&[right]);
                let name = self
                    .syntax
                    .text(left)
                    .rsplit('.')
                    .next()
                    .unwrap_or_default();
                let setters = [Shape::Setter(name), Shape::Statement];
                self.one_of(&setters, |this, &shape| {
                    this.expect(shape, node, Role::Call)
                });
            }
            symbol => {
                self.target(left);
                self.arguments(&[right], Use::Value);
                self.operator(node, symbol, false);
                if self.syntax.is_assignment(node) {
                    self.expect(Shape::Statement, node, Role::Store);
                }
            }
        }
    }

    /// Kotlin's grammar has what is assigned as a flat list.
    fn target(&mut self, node: Node<'t>) {
        if node.kind() != "directly_assignable_expression" {
            return self.values(&[node]);
        }
        for part in children(node) {
            if self.syntax.text(part).starts_with("?.") {
                self.jump(part, Role::NullTest, Against::Null, EQUAL);
            }
            self.values(&[part]);
        }
    }

    pub(super) fn operator(&mut self, node: Node<'t>, symbol: &'t str, is_unary: bool) {
        let increment = |by| Shape::Increment { name: None, by };
        let own = self
            .syntax
            .arithmetic(symbol.strip_suffix('=').unwrap_or(symbol));
        let shapes = match (symbol, own) {
            ("!!" | "+", _) if is_unary => return,
            ("-", _) if is_unary => vec![Shape::Negate],
            ("..", _) => vec![Shape::Construct],
            ("..<", _) => vec![Shape::Named("until")],
            ("~", _) => vec![Shape::Arithmetic(op::IXOR)],
            ("++", _) => vec![Shape::Arithmetic(op::IADD), increment(Some(1.0))],
            // kotlinc adds -1.
            ("--", _) => [op::IADD, op::ISUB]
                .map(Shape::Arithmetic)
                .into_iter()
                .chain([increment(Some(-1.0))])
                .collect(),
            (_, Some(opcode @ (op::IADD | op::ISUB))) => {
                vec![Shape::Arithmetic(opcode), increment(None)]
            }
            (_, opcode) => Vec::from_iter(opcode.map(Shape::Arithmetic)),
        };
        let ways = shapes.into_iter().map(|shape| (shape, Role::Operator));
        let ways = Vec::from_iter(ways.chain([(Shape::Named(symbol), Role::Call)]));
        self.one_of(&ways, |this, &(shape, role)| this.expect(shape, node, role));
        if matches!(symbol, "++" | "--") {
            self.expect(Shape::Statement, node, Role::Store);
        }
    }

    /// What stands before the dot. Gives what stands after it.
    pub(super) fn receiver(&mut self, node: Node<'t>) -> Option<&'t str> {
        match self.syntax.form(node) {
            Form::Member {
                receiver,
                name,
                is_safe,
            } => {
                self.values(&[receiver]);
                if is_safe {
                    self.jump(node, Role::NullTest, Against::Null, EQUAL);
                }
                Some(self.syntax.text(name))
            }
            Form::Name => Some(self.syntax.text(node)),
            _ => {
                self.values(&[node]);
                None
            }
        }
    }

    pub(super) fn call(&mut self, node: Node<'t>, callee: Node<'t>, arguments: &[Node<'t>]) {
        let of_object = match self.syntax.language {
            Language::Scala => "apply",
            _ => "invoke",
        };
        let name = self.receiver(callee).unwrap_or(of_object);
        let is_lambda = |it: &Node<'t>| matches!(self.syntax.form(*it), Form::Lambda(_));
        let is_testing = self.syntax.language == Language::Kotlin
            && (TESTS_ITS_ARGUMENT.contains(&name)
                || TESTS_ITS_LAMBDA.contains(&name) && arguments.iter().any(is_lambda));
        let has_lambdas =
            self.arguments(arguments, if is_testing { Use::Tested } else { Use::Value });
        let mut ways = vec![(Shape::Named(name), Some(Role::Call))];
        // An alias, an inlined function or a variable has another name in the class.
        if !has_lambdas {
            let is_member = matches!(self.syntax.form(callee), Form::Member { .. });
            let shape = if is_member {
                Shape::Perhaps
            } else {
                Shape::Named
            };
            ways.push((shape(of_object), Some(Role::Call)));
            let is_operand = node.parent().is_some_and(|it| {
                matches!(
                    it.kind(),
                    "value_argument" | "navigation_expression" | "field_expression"
                )
            });
            ways.extend((!is_operand).then_some((Shape::Statement, Some(Role::Call))));
        }
        ways.extend(self.syntax.operator_named(name).map(|shape| (shape, None)));
        self.one_of(&ways, |this, &(shape, role)| match role {
            Some(role) => this.expect(shape, node, role),
            None => this.expect_unplaced(shape),
        });
    }

    /// `how` is for the first. kotlinc may inline each lambda, any number of times and in any
    /// order. Gives whether there are any.
    fn arguments(&mut self, arguments: &[Node<'t>], how: Use) -> bool {
        let mut lambdas = Vec::new();
        for (number, &argument) in arguments.iter().enumerate() {
            let how = if number == 0 { how } else { Use::Value };
            let inner = match argument.kind() {
                "prefix_expression" => self.result_of(argument),
                _ => argument,
            };
            match self.syntax.form(inner) {
                Form::Lambda(body) => lambdas.push((body, how)),
                _ => self.walk(argument, how),
            }
        }
        if !lambdas.is_empty() && self.syntax.language == Language::Kotlin {
            let outer = std::mem::replace(&mut self.is_in_inlined_lambda, true);
            self.inlined(&lambdas, |this, (body, how)| this.block(body, *how));
            self.is_in_inlined_lambda = outer;
        }
        !lambdas.is_empty()
    }
}
