//! Kotlin's syntax tree, and the names that kotlinc gives to methods.

use tree_sitter::Node;

use super::form::{Body, BodyKind, Case, Form, Origin};
use crate::bytecode::analysis::Method;
use crate::mutation::source::fitting::literals::is_literal;
use crate::mutation::source::fitting::syntax::{
    Syntax, child_of_kind, children, field, is_binary, sides,
};

pub(super) fn origin<'a>(method: &Method<'a>) -> Origin<'a> {
    let is_number = |part: &&str| part.bytes().all(|byte| byte.is_ascii_digit());
    let class = method.class;
    let is_anonymous = class.name().rsplit('$').next().iter().any(is_number);
    let mut parts = method.name.rsplit(['$', '-']);
    // A part of a class of several files adds its own name.
    let last = parts.find(|part| !is_number(part) && !part.ends_with("Kt"));
    let superclass = class.super_name().unwrap_or_default();
    match method.name {
        _ if superclass.starts_with("kotlin/jvm/internal/") && superclass.contains("Reference") => {
            Origin::Compiler
        }
        _ if class.name().contains("$$inlined$") => Origin::InlinedLambdas,
        "<init>" | "<clinit>" | "constructor-impl" => Origin::Initialisers,
        "constructor-impl$default" => Origin::DefaultValues,
        _ if last == Some("default") && method.name.contains('$') => Origin::DefaultValues,
        _ if last == Some("lambda") && method.name.contains('$') => Origin::Lambda,
        "invokeSuspend" => Origin::Lambda,
        name => Origin::Function {
            name,
            may_be_lambda: is_anonymous,
        },
    }
}

pub(super) fn add_bodies<'t>(node: Node<'t>, syntax: Syntax<'t>, all: &mut Vec<Body<'t>>) {
    let mut add = |kind, declaration, code| all.extend(Body::new(kind, declaration, code));
    let body = || child_of_kind(node, "function_body");
    match node.kind() {
        "function_declaration" => {
            let modifiers = child_of_kind(node, "modifiers").map_or("", |it| syntax.text(it));
            let kind = match child_of_kind(node, "simple_identifier") {
                Some(name) if !modifiers.contains("JvmName") => {
                    BodyKind::Function(syntax.text(name).trim_matches('`'))
                }
                _ => BodyKind::Renamed,
            };
            add(kind, node, body());
        }
        "getter" | "setter" => add(BodyKind::Renamed, node, body()),
        "anonymous_function" => add(BodyKind::Lambda, node, body()),
        "lambda_literal" => add(BodyKind::Lambda, node, Some(node)),
        "function_value_parameters" | "class_parameter" => {
            for value in after_each(node, "=") {
                let declaration = node.parent().unwrap_or(node);
                add(BodyKind::DefaultValue, declaration, Some(value));
            }
        }
        "property_declaration" if node.parent().is_some_and(|it| it.kind() != "statements") => {
            add(BodyKind::Initialiser, node, Some(node));
        }
        "secondary_constructor" => {
            for half in ["constructor_delegation_call", "statements"] {
                add(BodyKind::Initialiser, node, child_of_kind(node, half));
            }
        }
        "anonymous_initializer" | "enum_entry" => {
            add(BodyKind::Initialiser, node, Some(node));
        }
        "delegation_specifier" => {
            let declaration = node.parent().unwrap_or(node);
            add(BodyKind::Initialiser, declaration, Some(node));
        }
        _ => {}
    }
}

pub(super) fn form<'t>(node: Node<'t>, syntax: Syntax<'t>) -> Form<'t> {
    known_form(node, syntax).unwrap_or_else(|| Form::Parts(children(node)))
}

fn known_form<'t>(node: Node<'t>, syntax: Syntax<'t>) -> Option<Form<'t>> {
    let parts = children(node);
    let of_kind = |kind: &str| Vec::from_iter(parts.iter().copied().filter(|it| it.kind() == kind));
    Some(match node.kind() {
        "simple_identifier" | "interpolated_identifier" | "type_identifier" => Form::Name,
        "string_literal" if parts.iter().any(|it| it.kind() != "string_content") => return None,
        kind if is_literal(kind)
            && !["lambda", "object", "collection"]
                .iter()
                .any(|it| kind.starts_with(it)) =>
        {
            Form::Literal
        }
        "prefix_expression" if parts.len() > 1 => Form::Block(vec![*parts.last()?]),
        "prefix_expression" | "postfix_expression" => Form::Unary(*parts.first()?),
        _ if is_binary(node) || node.kind() == "assignment" => {
            let (left, right) = sides(node)?;
            Form::Binary(left, right)
        }
        "navigation_expression" => Form::Member {
            receiver: *parts.first()?,
            name: *children(*parts.last()?).last()?,
            is_safe: child_of_kind(*parts.last()?, "?.").is_some(),
        },
        "call_expression" => {
            let mut arguments = Vec::new();
            for part in children(*parts.last()?) {
                match part.kind() {
                    "value_arguments" => {
                        let values = children(part).into_iter();
                        arguments.extend(values.filter_map(|it| children(it).pop()));
                    }
                    "annotated_lambda" => arguments.extend(children(part).pop()),
                    _ => {}
                }
            }
            Form::Call {
                callee: *parts.first()?,
                arguments,
            }
        }
        "if_expression" => Form::If {
            condition: field(node, "condition")?,
            branches: of_kind("control_structure_body"),
        },
        "while_statement" => Form::While {
            condition: *parts.first()?,
        },
        "do_while_statement" => Form::While {
            condition: *parts.last()?,
        },
        "for_statement" => Form::For {
            over: after_each(node, "in"),
            body: child_of_kind(node, "control_structure_body"),
        },
        "when_expression" => {
            let subject = child_of_kind(node, "when_subject").and_then(|it| children(it).pop());
            let case = |entry| case(entry, subject.is_some());
            Form::Choice {
                subject,
                cases: of_kind("when_entry").into_iter().map(case).collect(),
            }
        }
        "try_expression" => Form::Try {
            parts: [of_kind("statements"), of_kind("catch_block")].concat(),
            finally: child_of_kind(node, "finally_block"),
        },
        "jump_expression" if syntax.text(node).starts_with("return") => Form::Return {
            value: parts.last().copied().filter(|it| it.kind() != "label"),
            has_label: child_of_kind(node, "label").is_some(),
        },
        "lambda_literal" => Form::Lambda(of_kind("statements")),
        "anonymous_function" => Form::Lambda(of_kind("function_body")),
        "statements" | "control_structure_body" | "function_body" | "parenthesized_expression" => {
            Form::Block(parts)
        }
        "catch_block" | "finally_block" => Form::Block(of_kind("statements")),
        // These have methods of their own, or no code.
        "function_declaration"
        | "class_declaration"
        | "object_declaration"
        | "class_body"
        | "getter"
        | "setter"
        | "modifiers"
        | "annotation"
        | "variable_declaration"
        | "function_value_parameters"
        | "callable_reference" => Form::Parts(Vec::new()),
        _ => return None,
    })
}

fn case(entry: Node, has_subject: bool) -> Case {
    let inside = |kind: &str| {
        let parts = children(entry).into_iter().filter(|it| it.kind() == kind);
        Vec::from_iter(parts.flat_map(children))
    };
    let (mut tests, mut conditions) = (inside("when_condition"), inside("guard_condition"));
    if !has_subject {
        conditions = std::mem::take(&mut tests);
    }
    Case {
        node: entry,
        tests,
        conditions,
        body: Vec::from_iter(child_of_kind(entry, "control_structure_body")),
    }
}

/// The node that follows each such token.
fn after_each<'t>(node: Node<'t>, token: &str) -> Vec<Node<'t>> {
    let mut cursor = node.walk();
    let all = Vec::from_iter(node.children(&mut cursor).filter(|it| !it.is_extra()));
    let pairs = all.windows(2).filter(|pair| pair[0].kind() == token);
    pairs.map(|pair| pair[1]).collect()
}
