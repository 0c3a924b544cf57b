//! The pattern of a statement.

use tree_sitter::Node;

use super::conditions::is_test;
use crate::bytecode::classfile::relation::EQUAL;
use crate::mutation::source::fitting::pattern::{Against, Build, Builder, Role, Shape};
use crate::mutation::source::fitting::syntax::{
    bare, child_of_kind, children, field, fields, first_line, has_modifier, last_line, lines,
};

impl<'t: 'a, 'a> Builder<'t, 'a> {
    pub fn statement(&mut self, node: Node<'t>) {
        self.on_lines(lines(node), |this| {
            this.descend(|this| this.any_statement(node))
        });
    }

    fn any_statement(&mut self, node: Node<'t>) -> Option<()> {
        if node.has_error() {
            return None;
        }
        match node.kind() {
            "block" | "static_initializer" | "labeled_statement" | "catch_clause" => {
                children(node)
                    .into_iter()
                    .for_each(|inner| self.statement(inner));
            }
            "expression_statement" | "throw_statement" => self.values_in(node),
            "local_variable_declaration" | "field_declaration" | "constant_declaration" => {
                self.declaration(node)?;
            }
            "explicit_constructor_invocation" | "enum_constant" => {
                for part in ["object", "arguments"]
                    .into_iter()
                    .filter_map(|name| field(node, name))
                {
                    self.value(part);
                }
            }
            "return_statement" => self.return_statement(node),
            "yield_statement" | "break_statement" | "continue_statement" => {
                if node.kind() == "yield_statement" {
                    self.values_in(node);
                }
                self.leave_try_blocks();
            }
            "if_statement" => {
                let (condition, then) = (field(node, "condition")?, field(node, "consequence")?);
                let is_empty =
                    then.kind() == ";" || then.kind() == "block" && children(then).is_empty();
                // ecj jumps over the `else` if there is nothing else to jump over.
                let on_true = (!is_empty).then_some(false);
                self.on_lines(first_line(node)..=last_line(condition), |this| {
                    this.condition(condition, on_true)
                });
                let may_be_dead = self.may_settle(condition);
                for branch in [then].into_iter().chain(field(node, "alternative")) {
                    self.optional_if(may_be_dead, |this| this.statement(branch));
                }
            }
            "while_statement" | "for_statement" => self.loop_statement(node)?,
            "do_statement" => {
                let (body, condition) = (field(node, "body")?, field(node, "condition")?);
                self.statement(body);
                self.optional(|this| this.condition(condition, Some(true)));
            }
            "enhanced_for_statement" => {
                self.value(field(node, "value")?);
                self.variables.insert(self.text(field(node, "name")?));
                self.statement(field(node, "body")?);
            }
            "synchronized_statement" => {
                self.value(child_of_kind(node, "parenthesized_expression")?);
                self.statement(field(node, "body")?);
            }
            "switch_expression" => self.switch(node)?,
            "try_statement" | "try_with_resources_statement" => self.try_statement(node)?,
            // An `assert` is one of the filters' idioms, and a local class has methods of its own.
            _ => {}
        }
        Some(())
    }

    fn declaration(&mut self, node: Node<'t>) -> Option<()> {
        let is_final = has_modifier(node, "final") || node.kind() == "constant_declaration";
        for declarator in fields(node, "declarator") {
            let value = field(declarator, "value");
            let may_be_inlined = is_final && value.is_some_and(|value| self.may_be_constant(value));
            if let Some(value) = value {
                self.optional_if(may_be_inlined, |this| this.value(value));
            }
            if !may_be_inlined && node.kind() == "local_variable_declaration" {
                self.variables.insert(self.text(field(declarator, "name")?));
            }
        }
        Some(())
    }

    fn return_statement(&mut self, node: Node<'t>) {
        match children(node)[..] {
            [value] => self.returned(value, false),
            _ => self.leave_try_blocks(),
        }
    }

    /// A lambda's expression may be no result, but a statement.
    pub fn returned(&mut self, value: Node<'t>, may_be_void: bool) {
        // ecj returns `true` and `false` by an instruction each.
        let in_two_places = |this: &mut Self| {
            this.condition(value, None);
            (0..2).for_each(|_| this.expect_unplaced(Shape::Return));
        };
        // Older compilers leave the instruction on the last line of a `finally` block.
        let last = self
            .finally_blocks
            .first()
            .map_or(0, |&block| last_line(block));
        let lines = *self.lines.start()..=last.max(*self.lines.end());
        self.or_if(is_test(bare(value)), in_two_places, |this| {
            this.value(value);
            this.leave_try_blocks();
            this.on_lines(lines, |this| {
                this.optional_if(may_be_void, |this| {
                    this.expect(Shape::Return, value, Role::Returned)
                });
            });
        });
    }

    /// A jump runs a copy of each `finally` block that it leaves.
    fn leave_try_blocks(&mut self) {
        let all = self.finally_blocks.clone();
        while let Some(block) = self.finally_blocks.pop() {
            self.optional(|this| this.statement(block));
        }
        self.finally_blocks = all;
    }

    fn loop_statement(&mut self, node: Node<'t>) -> Option<()> {
        let body = field(node, "body")?;
        let header = first_line(node)..=first_line(body);
        let condition = field(node, "condition");
        // javac tests at the top, and ecj at the bottom.
        let test = |this: &mut Self, on_true| {
            if let Some(condition) = condition {
                this.on_lines(header.clone(), |this| {
                    this.optional(|this| this.condition(condition, Some(on_true)))
                });
            }
        };
        for init in fields(node, "init") {
            self.on_lines(header.clone(), |this| match init.kind() {
                "local_variable_declaration" => this.descend(|this| this.declaration(init)),
                _ => this.value(init),
            });
        }
        test(self, false);
        self.statement(body);
        // It is not compiled if the body never comes round.
        self.on_lines(header.clone(), |this| {
            this.optional(|this| {
                fields(node, "update")
                    .into_iter()
                    .for_each(|update| this.value(update))
            });
        });
        test(self, true);
        Some(())
    }

    pub fn switch(&mut self, node: Node<'t>) -> Option<()> {
        self.value(field(node, "condition")?);
        // For a string switch with a lone case, no filter claims the compiler's test.
        self.optional(|this| {
            this.expect_unplaced(Shape::Call {
                name: "hashCode",
                arguments: 0,
            });
            this.expect_unplaced(Shape::Call {
                name: "equals",
                arguments: 1,
            });
            this.expect_unplaced(Shape::Jump {
                against: Against::Zero,
                taken: EQUAL,
            });
        });
        for case in children(field(node, "body")?) {
            for part in children(case) {
                match part.kind() {
                    "switch_label" => {
                        self.on_lines(first_line(node)..=last_line(part), |this| this.label(part))
                    }
                    _ => self.statement(part),
                }
            }
        }
        Some(())
    }

    fn label(&mut self, label: Node<'t>) {
        let pattern = child_of_kind(label, "pattern");
        if pattern.is_some_and(|pattern| child_of_kind(pattern, "record_pattern").is_some()) {
            self.anything();
        }
        for guard in child_of_kind(label, "guard")
            .map(children)
            .unwrap_or_default()
        {
            self.condition(guard, None);
        }
    }

    fn try_statement(&mut self, node: Node<'t>) -> Option<()> {
        let finally =
            child_of_kind(node, "finally_clause").and_then(|clause| child_of_kind(clause, "block"));
        self.finally_blocks.extend(finally);
        for resource in field(node, "resources").map(children).unwrap_or_default() {
            if let Some(value) = field(resource, "value") {
                self.value(value);
            }
        }
        let body = field(node, "body")?;
        self.statement(body);
        for clause in children(node)
            .into_iter()
            .filter(|child| child.kind() == "catch_clause")
        {
            if let Some(block) = finally {
                self.finally_blocks.pop();
                self.optional(|this| this.statement(block));
                self.finally_blocks.push(block);
            }
            // A `try` block without code has no handlers.
            self.optional_if(children(body).is_empty(), |this| this.statement(clause));
        }
        if let Some(block) = finally {
            // One copy for the ordinary way out, and one for exceptions.
            self.finally_blocks.pop();
            self.optional(|this| this.statement(block));
            self.statement(block);
        }
        Some(())
    }
}
