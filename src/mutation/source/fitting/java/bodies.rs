//! The pieces of a file that compile to methods, and which of them a given method may be.

use std::collections::HashMap;

use tree_sitter::Node;

use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{access, descriptor};
use crate::mutation::source::fitting::pattern::{Build, Builder, Role, Shape};
use crate::mutation::source::fitting::syntax::{
    ancestors, child_of_kind, children, descendants, field, fields, has_modifier, lines,
};

#[derive(Default)]
pub struct Bodies<'t> {
    pub(super) source: &'t str,
    pub(super) has_errors: bool,
    /// The declarators that give a value.
    fields: Vec<Node<'t>>,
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
    /// A field's, which a tool has put in a method.
    MovedInitialiser(Node<'t>),
}

impl Body<'_> {
    pub fn is_function_with(&self, body: Node) -> bool {
        matches!(*self, Self::Function(node) if field(node, "body") == Some(body))
    }
}

impl<'t> Bodies<'t> {
    pub fn index(root: Node<'t>, source: &'t str) -> Self {
        let mut bodies = Self {
            source,
            has_errors: root.has_error(),
            ..Self::default()
        };
        descendants(root).for_each(|node| bodies.add(node, source));
        bodies
    }

    fn add(&mut self, node: Node<'t>, source: &'t str) {
        match node.kind() {
            "method_declaration" => {
                let name = field(node, "name").map_or("", |name| &source[name.byte_range()]);
                self.methods.entry(name).or_default().push(node);
            }
            "field_declaration" => {
                let declarators = fields(node, "declarator").into_iter();
                (self.fields).extend(declarators.filter(|it| field(*it, "value").is_some()));
            }
            "lambda_expression" => self.lambdas.push(node),
            "class_body" | "interface_body" | "enum_body" => self.types.push(node),
            _ => {}
        }
    }

    pub(super) fn candidates(&self, method: &Method) -> Vec<Body<'t>> {
        let (Some(first), Some(last)) = (numbers(method).min(), numbers(method).max()) else {
            return Vec::new();
        };
        self.declarations(method, |node| {
            lines(node).contains(&first) && lines(node).contains(&last)
        })
    }

    /// Woven code may be on any line.
    pub(super) fn candidates_on_any_line(&self, method: &Method) -> Vec<Body<'t>> {
        self.declarations(method, |node| holds_any(node, method))
    }

    /// Whether its class has such a method, on whichever lines.
    pub(super) fn declares(&self, method: &Method) -> bool {
        let class = method.class.name();
        let is_of_class = |node: Node| {
            let owner = ancestors(node)
                .find(|it| it.kind().ends_with("_body"))
                .and_then(|it| it.parent());
            let owner = owner.filter(|it| it.kind().ends_with("_declaration"));
            let name = owner.and_then(|it| field(it, "name"));
            name.is_none_or(|name| class.ends_with(&self.source[name.byte_range()]))
        };
        method.name.starts_with('<')
            || method.name.starts_with("lambda$")
            || self.methods.contains_key(method.name)
                && !self.declarations(method, is_of_class).is_empty()
    }

    /// Whether it has code on a line of some method's body, as one that was renamed since has.
    pub(super) fn is_in_a_method(&self, method: &Method) -> bool {
        let mut bodies = self
            .methods
            .values()
            .flatten()
            .filter_map(|it| field(*it, "body"));
        bodies.any(|body| holds_any(body, method))
    }

    /// The methods whose body a tool may have moved into this one.
    pub(super) fn former_methods(&self, method: &Method) -> Vec<Body<'t>> {
        let is_hidden = method.class.is_synthetic(method.member) || method.name.contains('$');
        let named = self
            .methods
            .iter()
            .filter(|(name, _)| is_hidden || method.name.contains(**name));
        let all = named.flat_map(|(_, all)| all).copied();
        let fitting = all.filter(|it| {
            !it.has_error() && field(*it, "body").is_some_and(|body| holds_any(body, method))
        });
        fitting.map(Body::Function).collect()
    }

    /// Of the fields whose name ends this one.
    pub(super) fn initialisers_named_in(&self, name: &str) -> Vec<Body<'t>> {
        let name = name.to_lowercase();
        let is_named = |node: &&Node| {
            field(**node, "name")
                .is_some_and(|it| name.ends_with(&self.source[it.byte_range()].to_lowercase()))
        };
        self.fields
            .iter()
            .filter(is_named)
            .copied()
            .map(Body::MovedInitialiser)
            .collect()
    }

    pub(super) fn declarations(
        &self,
        method: &Method,
        is_wanted: impl Fn(Node) -> bool + Copy,
    ) -> Vec<Body<'t>> {
        let types =
            (self.types.iter().copied()).filter(|body| body.parent().is_some_and(is_wanted));
        let functions = match method.name {
            "<clinit>" => return types.map(Body::StaticInitialiser).collect(),
            "<init>" => {
                return types
                    .flat_map(|body| constructors(body, |node| holds_any(*node, method)))
                    .collect();
            }
            name if name.starts_with("lambda$") => Some(&self.lambdas),
            name => self.methods.get(name),
        };
        let parameters = descriptor::parameters(method.descriptor).count();
        let functions = functions.into_iter().flatten().copied();
        let fitting = functions.filter(|&node| {
            is_wanted(node)
                && field(node, "body").is_some()
                && !node.has_error()
                && !method.member.is(access::BRIDGE)
                // A lambda's method also takes what the lambda captures.
                && (node.kind() == "lambda_expression" || parameters_of(node).len() == parameters)
        });
        fitting.map(Body::Function).collect()
    }
}

fn numbers(method: &Method) -> impl Iterator<Item = u32> {
    method.code.lines.iter().map(|line| u32::from(line.number))
}

fn holds_any(node: Node, method: &Method) -> bool {
    numbers(method).any(|line| lines(node).contains(&line))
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
    pub(super) fn any_body(&mut self, candidates: &[Body<'t>]) {
        self.one_of(candidates, |this, body| {
            this.descend(|this| match *body {
                Body::Function(node) => this.function(node),
                Body::Constructor { of_type, declared } => this.constructor(of_type, declared),
                Body::MovedInitialiser(declarator) => {
                    let value = field(declarator, "value")?;
                    this.expect_unplaced(Shape::Begin);
                    this.on_lines(0..=u32::MAX, |this| this.returned(value, false));
                    Some(())
                }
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
