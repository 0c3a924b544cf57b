//! The pieces of a file that compile to methods, and which of them a given method may be.

use std::collections::HashMap;

use tree_sitter::Node;

use super::pattern::{Builder, Role, Shape};
use super::syntax::{child_of_kind, children, field, has_modifier, lines};
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{access, descriptor};

#[derive(Default)]
pub(super) struct Bodies<'t> {
    methods: HashMap<&'t str, Vec<Node<'t>>>,
    lambdas: Vec<Node<'t>>,
    /// The bodies of classes, interfaces and enums.
    types: Vec<Node<'t>>,
}

pub(super) enum Body<'t> {
    /// A method or a lambda.
    Function(Node<'t>),
    Constructor {
        of_type: Node<'t>,
        declared: Option<Node<'t>>,
    },
    StaticInitialiser(Node<'t>),
}

impl<'t> Bodies<'t> {
    pub fn index(root: Node<'t>, source: &'t str) -> Self {
        let mut bodies = Self::default();
        let mut cursor = root.walk();
        loop {
            bodies.add(cursor.node(), source);
            if !cursor.goto_first_child() {
                while !cursor.goto_next_sibling() {
                    if !cursor.goto_parent() {
                        return bodies;
                    }
                }
            }
        }
    }

    fn add(&mut self, node: Node<'t>, source: &'t str) {
        match node.kind() {
            "method_declaration" => {
                let name = field(node, "name").map_or("", |name| &source[name.byte_range()]);
                self.methods.entry(name).or_default().push(node);
            }
            "lambda_expression" => self.lambdas.push(node),
            "class_body" | "interface_body" | "enum_body" => self.types.push(node),
            _ => {}
        }
    }

    pub fn candidates(&self, method: &Method) -> Vec<Body<'t>> {
        let numbers = || method.code.lines.iter().map(|line| u32::from(line.number));
        let (Some(first), Some(last)) = (numbers().min(), numbers().max()) else {
            return Vec::new();
        };
        let holds_all = |node: Node| lines(node).contains(&first) && lines(node).contains(&last);
        let types =
            (self.types.iter().copied()).filter(|body| body.parent().is_some_and(holds_all));
        let functions = match method.name {
            "<clinit>" => return types.map(Body::StaticInitialiser).collect(),
            "<init>" => {
                let holds_any = |node: &Node| numbers().any(|line| lines(*node).contains(&line));
                return types
                    .flat_map(|body| constructors(body, holds_any))
                    .collect();
            }
            name if name.starts_with("lambda$") => Some(&self.lambdas),
            name => self.methods.get(name),
        };
        let parameters = descriptor::parameters(method.descriptor).count();
        let functions = functions.into_iter().flatten().copied();
        let fitting = functions.filter(|&node| {
            holds_all(node)
                && field(node, "body").is_some()
                && !node.has_error()
                && !method.member.is(access::BRIDGE)
                // A lambda's method also takes what the lambda captures.
                && (node.kind() == "lambda_expression" || parameters_of(node).len() == parameters)
        });
        fitting.map(Body::Function).collect()
    }
}

fn constructors<'t>(of_type: Node<'t>, is_wanted: impl Fn(&Node) -> bool) -> Vec<Body<'t>> {
    let mut declared = members(of_type);
    declared.retain(|member| member.kind().ends_with("constructor_declaration"));
    let implicit = declared.is_empty().then_some(None);
    let wanted = declared.into_iter().filter(is_wanted).map(Some);
    let all = wanted.chain(implicit);
    all.map(|declared| Body::Constructor { of_type, declared })
        .collect()
}

fn members(of_type: Node) -> Vec<Node> {
    let mut members = children(of_type);
    if let Some(rest) = members.pop_if(|last| last.kind() == "enum_body_declarations") {
        members.extend(children(rest));
    }
    members
}

/// Their names.
fn parameters_of(function: Node) -> Vec<Node> {
    let Some(list) = field(function, "parameters") else {
        return Vec::new();
    };
    if list.kind() == "identifier" {
        return vec![list];
    }
    let names = children(list)
        .into_iter()
        .filter_map(|parameter| match parameter.kind() {
            "identifier" => Some(parameter),
            "spread_parameter" => field(child_of_kind(parameter, "variable_declarator")?, "name"),
            _ => field(parameter, "name"),
        });
    names.collect()
}

impl<'t: 'a, 'a> Builder<'t, 'a> {
    pub fn any_body(&mut self, candidates: &[Body<'t>]) {
        self.one_of(candidates, |this, body| {
            this.descend(|this| match *body {
                Body::Function(node) => this.function(node),
                Body::Constructor { of_type, declared } => this.constructor(of_type, declared),
                Body::StaticInitialiser(of_type) => {
                    this.expect_unplaced(Shape::Begin);
                    this.initialisers(of_type, true);
                    Some(())
                }
            });
        });
    }

    fn declare_parameters(&mut self, function: Node<'t>) {
        for name in parameters_of(function) {
            self.variables.insert(self.text(name));
        }
    }

    fn function(&mut self, node: Node<'t>) -> Option<()> {
        let body = field(node, "body")?;
        self.declare_parameters(node);
        self.expect(Shape::Begin, body, Role::Body);
        if body.kind() == "block" {
            self.statement(body);
        } else {
            self.on_lines(lines(node), |this| this.returned(body, true));
        }
        Some(())
    }

    fn constructor(&mut self, of_type: Node<'t>, declared: Option<Node<'t>>) -> Option<()> {
        self.expect_unplaced(Shape::Begin);
        let mut statements = Vec::new();
        if let Some(declared) = declared {
            self.declare_parameters(declared);
            statements = children(field(declared, "body")?);
        }
        let call = (statements.first().copied())
            .filter(|first| first.kind() == "explicit_constructor_invocation");
        if let Some(call) = call {
            self.statement(statements.remove(0));
            if field(call, "constructor")?.kind() == "super" {
                self.initialisers(of_type, false);
            }
        } else {
            self.initialisers(of_type, false);
        }
        statements.into_iter().for_each(|next| self.statement(next));
        Some(())
    }

    fn initialisers(&mut self, of_type: Node<'t>, of_class: bool) {
        for member in members(of_type) {
            let is_static = match member.kind() {
                "enum_constant" | "constant_declaration" | "static_initializer" => true,
                "field_declaration" => has_modifier(member, "static"),
                "block" => false,
                _ => continue,
            };
            if is_static == of_class {
                self.statement(member);
            }
        }
    }
}
