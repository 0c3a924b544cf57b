//! The pattern of Kotlin or Scala, in the order in which it is evaluated.

use tree_sitter::Node;

use super::form::{Body, Case, Form, Origin};
use crate::bytecode::classfile::op;
use crate::bytecode::classfile::relation::{EQUAL, ORDERED};
use crate::mutation::source::Language;
use crate::mutation::source::fitting::literals::Value;
use crate::mutation::source::fitting::pattern::{Against, Build, Builder, Role, Shape, Step};
use crate::mutation::source::fitting::syntax::{
    Syntax, bare, children, first_line, last_line, lines, relations_of, sides,
};
use crate::mutation::source::fitting::tokens::Token;

/// Kotlin's library inlines these without a line of their own. They test their first argument, or
/// what their lambda gives.
const TESTING_FUNCTIONS: [&str; 4] = ["require", "check", "takeIf", "takeUnless"];

/// What becomes of an expression's value.
#[derive(Clone, Copy, PartialEq)]
enum Use {
    Value,
    Tested,
    /// By an instruction of its own in each branch.
    Returned,
}

pub(super) struct Walk<'t, 'a> {
    syntax: Syntax<'t>,
    builder: Builder<'t, 'a>,
    is_in_inlined_lambda: bool,
}

impl<'t: 'a, 'a> Build<'t, 'a> for Walk<'t, 'a> {
    fn builder(&mut self) -> &mut Builder<'t, 'a> {
        &mut self.builder
    }
}

impl<'t: 'a, 'a> Walk<'t, 'a> {
    pub fn new(syntax: Syntax<'t>, tokens: &[Token<'a>]) -> Self {
        let mut builder = Builder::new(syntax.source, tokens);
        builder.is_loose = true;
        Self {
            syntax,
            builder,
            is_in_inlined_lambda: false,
        }
    }

    pub fn finish(self) -> Option<Vec<Step<'t>>> {
        self.builder.finish()
    }

    pub fn bodies(&mut self, candidates: &[Body<'t>], origin: Origin) {
        let is_one = match origin {
            Origin::Initialisers | Origin::LazyValue | Origin::InlinedLambdas => false,
            Origin::DefaultValues => self.syntax.language == Language::Scala,
            _ => true,
        };
        let any = |this: &mut Self| {
            this.one_of(candidates, |this, body| {
                this.builder.lines = lines(body.declaration);
                match this.syntax.form(body.code) {
                    _ if is_one => this.function(body.code),
                    Form::Lambda(code) if origin == Origin::InlinedLambdas => {
                        this.block(&code, Use::Value)
                    }
                    _ => this.walk(body.code, Use::Value),
                }
            });
        };
        if is_one {
            any(self)
        } else {
            self.repeated(any)
        }
    }

    fn function(&mut self, code: Node<'t>) {
        let statements = match self.syntax.form(bare(code)) {
            Form::Lambda(statements) => statements,
            _ => vec![code],
        };
        let result = statements.last().map(|&last| self.result_of(last));
        // Only an expression, a lambda or a block of Scala's has a value without `return`.
        let is_block = code.kind() == "function_body" && self.syntax.text(code).starts_with('{');
        match result.filter(|_| !is_block) {
            Some(result) => self.returned(result, |this, how| this.block(&statements, how)),
            None => self.block(&statements, Use::Value),
        }
    }

    /// The expression that gives a block its value.
    fn result_of(&self, mut node: Node<'t>) -> Node<'t> {
        while let Form::Block(statements) = self.syntax.form(node)
            && let Some(&last) = statements.last()
        {
            node = last;
        }
        node
    }

    /// Scala's newer compilers return from each branch.
    fn returned(&mut self, result: Node<'t>, walk: impl Fn(&mut Self, Use)) {
        let form = self.syntax.form(result);
        let has_branches = matches!(
            form,
            Form::If { .. } | Form::Choice { .. } | Form::Try { .. }
        );
        let ways: &[_] = match self.syntax.language {
            Language::Scala if has_branches => &[Use::Value, Use::Returned],
            Language::Scala => &[Use::Returned],
            _ => &[Use::Value],
        };
        self.one_of(ways, |this, &how| {
            walk(this, how);
            if how == Use::Value && !matches!(form, Form::Return { .. }) {
                this.leave(Some(result));
            }
        });
    }

    /// A return runs a copy of each `finally` block that it leaves.
    fn leave(&mut self, result: Option<Node<'t>>) {
        let all = self.builder.finally_blocks.clone();
        while let Some(block) = self.builder.finally_blocks.pop() {
            self.optional(|this| this.statement(block, Use::Value));
        }
        self.builder.finally_blocks = all;
        if let Some(result) = result {
            // It may be on the line of a declaration or of a closing brace.
            self.on_lines(0..=u32::MAX, |this| {
                this.expect(Shape::Return, result, Role::Returned)
            });
        }
    }

    fn block(&mut self, statements: &[Node<'t>], how: Use) {
        for (number, &statement) in (1..).zip(statements) {
            let is_last = number == statements.len();
            self.statement(statement, if is_last { how } else { Use::Value });
        }
    }

    fn statement(&mut self, node: Node<'t>, how: Use) {
        let is_own = node.parent().is_none_or(|parent| {
            matches!(parent.kind(), "statements" | "block" | "indented_block")
        });
        // A part of an expression may be on any line of the statement around it.
        let lines = match is_own && how == Use::Value {
            true => lines(node),
            false => self.builder.lines.clone(),
        };
        self.on_lines(lines, |this| this.walk(node, how));
    }

    fn values(&mut self, nodes: &[Node<'t>]) {
        for &node in nodes {
            self.walk(node, Use::Value);
        }
    }

    fn walk(&mut self, node: Node<'t>, how: Use) {
        self.descend(|this| {
            this.any_form(node, how);
            Some(())
        });
    }

    fn any_form(&mut self, node: Node<'t>, how: Use) {
        // A test gives its branches' values by jumping, and so has no jump of its own after them.
        let in_branches = if how == Use::Tested { Use::Value } else { how };
        match self.syntax.form(node) {
            Form::Block(statements) => return self.block(&statements, how),
            Form::Unary(operand) if self.syntax.operator(node) == "!" => {
                return self.negation(node, operand, how);
            }
            Form::Binary(left, right) if self.syntax.is_test(node) => {
                self.test(node, left, right, how);
                if how == Use::Returned {
                    self.repeated(|this| this.leave(Some(node)));
                }
                return;
            }
            Form::If {
                condition,
                branches,
            } => {
                self.walk(condition, Use::Tested);
                for branch in branches {
                    self.statement(branch, in_branches);
                }
            }
            Form::Choice { subject, cases } => {
                self.values(subject.as_slice());
                for case in cases {
                    self.case(node, case, in_branches);
                }
            }
            Form::Try { parts, finally } => self.try_blocks(&parts, finally, in_branches),
            Form::Return { value, has_label } => {
                return match value {
                    Some(value) if has_label && self.is_in_inlined_lambda => self.values(&[value]),
                    Some(value) => self.returned(bare(value), |this, how| this.walk(value, how)),
                    None => self.leave(None),
                };
            }
            form => {
                self.leaf(node, form);
                if how == Use::Returned {
                    self.leave(Some(node));
                }
            }
        }
        if how == Use::Tested {
            self.expect(Shape::Test, node, Role::Condition);
        }
    }

    /// What has no branches of its own that give its value.
    fn leaf(&mut self, node: Node<'t>, form: Form<'t>) {
        match form {
            Form::Name => self.expect(Shape::Named(self.syntax.text(node)), node, Role::Variable),
            Form::Literal => {
                let value = Value::of(node, self.syntax.source);
                self.expect(Shape::Push(value), node, Role::Constant);
            }
            Form::Unary(operand) => {
                self.values(&[operand]);
                self.operator(node, self.syntax.operator(node), true);
            }
            Form::Binary(left, right) => self.binary(node, left, right),
            Form::Member { name, .. } => {
                self.receiver(node);
                self.expect(Shape::Named(self.syntax.text(name)), node, Role::Variable);
            }
            Form::Call { callee, arguments } => self.call(node, callee, &arguments),
            Form::While { condition } => {
                for part in children(node) {
                    match part == condition {
                        true => self.walk(part, Use::Tested),
                        false => self.statement(part, Use::Value),
                    }
                }
            }
            Form::For { over, body } => {
                self.values(&over);
                if let Some((_, end)) = over.first().and_then(|&range| self.bounds(range)) {
                    self.expect(Shape::Bound, end, Role::Bound);
                }
                body.into_iter()
                    .for_each(|it| self.statement(it, Use::Value));
                self.expect(Shape::Named("foreach"), node, Role::Call);
            }
            Form::Parts(parts) => {
                self.values(&parts);
                if matches!(
                    node.kind(),
                    "instance_expression" | "constructor_invocation"
                ) {
                    self.expect(Shape::Construct, node, Role::Call);
                } else if node.kind() == "indexing_expression" {
                    self.expect(Shape::Named("get"), node, Role::Call);
                }
            }
            _ => {}
        }
    }

    fn negation(&mut self, node: Node<'t>, operand: Node<'t>, how: Use) {
        // Older compilers compute it as `operand xor true`.
        self.one_of(&[Use::Tested, Use::Value], |this, &way| {
            this.walk(operand, way);
            if way == Use::Value {
                this.expect(Shape::Arithmetic(op::IXOR), node, Role::Operator);
                if how == Use::Tested {
                    this.expect(Shape::Test, node, Role::Condition);
                }
            }
        });
        if how == Use::Returned {
            self.repeated(|this| this.leave(Some(node)));
        }
    }

    fn test(&mut self, node: Node<'t>, left: Node<'t>, right: Node<'t>, how: Use) {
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
                    self.expect(Shape::Test, node, Role::Condition);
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
        self.expect(Shape::Test, node, Role::Condition);
    }

    fn bounds(&self, range: Node<'t>) -> Option<(Node<'t>, Node<'t>)> {
        let range = bare(range);
        let is_range = ["..", "..<", "until", "downTo"].contains(&self.syntax.operator(range));
        sides(range).filter(|_| is_range && self.syntax.language == Language::Kotlin)
    }

    fn jump(&mut self, node: Node<'t>, role: Role, against: Against, holds: u8) {
        self.one_of(&[holds, holds ^ ORDERED], |this, &taken| {
            this.expect(Shape::Jump { against, taken }, node, role);
        });
    }

    fn case(&mut self, choice: Node<'t>, case: Case<'t>, how: Use) {
        self.on_lines(first_line(choice)..=last_line(case.node), |this| {
            for &test in &case.tests {
                this.values(&[test]);
                match test.kind() {
                    "type_test" => this.expect(Shape::Test, test, Role::Condition),
                    "range_test" => children(test)
                        .into_iter()
                        .for_each(|it| this.range_test(test, it)),
                    "null_literal" => this.jump(test, Role::Case, Against::Null, EQUAL),
                    _ => this.jump(test, Role::Case, Against::Anything, EQUAL),
                }
            }
        });
        let lines = match how {
            Use::Returned => self.builder.lines.clone(),
            _ => lines(case.node),
        };
        self.on_lines(lines, |this| {
            for &condition in &case.conditions {
                this.walk(condition, Use::Tested);
            }
            this.block(&case.body, how);
        });
    }

    fn try_blocks(&mut self, parts: &[Node<'t>], finally: Option<Node<'t>>, how: Use) {
        for &part in parts {
            self.builder.finally_blocks.extend(finally);
            self.statement(part, how);
            if let Some(block) = finally {
                self.builder.finally_blocks.pop();
                self.optional(|this| this.statement(block, Use::Value));
            }
        }
        // The copy for exceptions, and Scala's for the ordinary way out.
        if let Some(block) = finally {
            self.repeated(|this| this.statement(block, Use::Value));
        }
    }

    fn binary(&mut self, node: Node<'t>, left: Node<'t>, right: Node<'t>) {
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
                    self.expect(Shape::Statement, node, Role::Call);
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

    fn operator(&mut self, node: Node<'t>, symbol: &'t str, is_unary: bool) {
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
            self.expect(Shape::Statement, node, Role::Call);
        }
    }

    /// What stands before the dot. Gives what stands after it.
    fn receiver(&mut self, node: Node<'t>) -> Option<&'t str> {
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

    fn call(&mut self, node: Node<'t>, callee: Node<'t>, arguments: &[Node<'t>]) {
        let of_object = match self.syntax.language {
            Language::Scala => "apply",
            _ => "invoke",
        };
        let name = self.receiver(callee).unwrap_or(of_object);
        let is_testing =
            self.syntax.language == Language::Kotlin && TESTING_FUNCTIONS.contains(&name);
        let has_lambdas =
            self.arguments(arguments, if is_testing { Use::Tested } else { Use::Value });
        let mut ways = vec![(Shape::Named(name), Some(Role::Call))];
        // An alias, an inlined function or a variable has another name in the class.
        if !has_lambdas {
            ways.push((Shape::Named(of_object), Some(Role::Call)));
            ways.push((Shape::Statement, Some(Role::Call)));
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
            self.repeated(|this| this.one_of(&lambdas, |this, (body, how)| this.block(body, *how)));
            self.is_in_inlined_lambda = outer;
        }
        !lambdas.is_empty()
    }
}
