//! Scala's syntax tree, and the names that its compilers give to methods.

use tree_sitter::Node;

use super::form::{Body, BodyKind, Case, Form, Origin};
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::op;
use crate::mutation::filters::scala::{is_adapter, repeats_a_default_value};
use crate::mutation::source::fitting::fit::Fit;
use crate::mutation::source::fitting::literals::is_literal;
use crate::mutation::source::fitting::pattern::Role;
use crate::mutation::source::fitting::syntax::{
    Syntax, child_of_kind, children, field, fields, sides,
};

pub(super) fn origin<'a>(method: &Method<'a>) -> Origin<'a> {
    let class = method.class;
    let is_accessor = || (class.fields.iter()).any(|it| it.name(&class.pool) == method.name);
    match method.name {
        "<init>" | "<clinit>" | "$init$" => Origin::Initialisers,
        name if name.starts_with("delayedEndpoint$") => Origin::Initialisers,
        name if is_adapter(name) => Origin::Compiler,
        name if name.contains("$anonfun$") || name.starts_with("liftedTree") => Origin::Lambda,
        _ if repeats_a_default_value(method) => Origin::Compiler,
        name if name.contains("$default$") => Origin::DefaultValues,
        name if name.contains("$lzy") => Origin::LazyValue,
        name => Origin::Function {
            name,
            // A partial function's `isDefinedAt` repeats the tests of its `applyOrElse`.
            may_be_lambda: class.name().contains("$anon")
                && name != "isDefinedAt"
                && !is_accessor(),
        },
    }
}

pub(super) fn add_bodies<'t>(node: Node<'t>, syntax: Syntax<'t>, all: &mut Vec<Body<'t>>) {
    let mut add = |kind, declaration, code| all.extend(Body::new(kind, declaration, code));
    let name = |part| BodyKind::Function(field(node, part).map_or("", |it| syntax.text(it)));
    let modifiers = || child_of_kind(node, "modifiers").map_or("", |it| syntax.text(it));
    match node.kind() {
        "function_definition" => {
            let head = field(node, "name").map(|name| node.start_byte()..name.start_byte());
            let kind = match name("name") {
                BodyKind::Function("this") => BodyKind::Initialiser,
                _ if head.is_some_and(|it| syntax.source[it].contains("targetName")) => {
                    BodyKind::Renamed
                }
                kind => kind,
            };
            add(kind, node, field(node, "body"));
        }
        // Its code is not in its accessor, but in a method such as `size$lzycompute`.
        "val_definition" if modifiers().contains("lazy") => {
            add(BodyKind::LazyValue, node, field(node, "value"));
        }
        "given_definition" => add(BodyKind::Renamed, node, field(node, "body")),
        "parameter" | "class_parameter" => {
            add(BodyKind::DefaultValue, node, field(node, "default_value"));
        }
        "extends_clause" => add(
            BodyKind::Initialiser,
            node.parent().unwrap_or(node),
            Some(node),
        ),
        "template_body" | "with_template_body" | "enum_body" | "compilation_unit" => {
            for member in children(node).into_iter().filter(|it| !has_own_code(*it)) {
                add(BodyKind::Initialiser, member, Some(member));
            }
        }
        // Any argument may be passed by name, or hold a `_`.
        "arguments" | "colon_argument" => {
            for argument in children(node).into_iter().map(without_name) {
                add(BodyKind::Lambda, argument, Some(argument));
            }
        }
        // Each of its lambdas also takes apart what the patterns before it match.
        "enumerator" => {
            let whole = node.parent().and_then(|it| it.parent()).unwrap_or(node);
            for part in children(node).into_iter().filter(|it| !is_pattern(*it)) {
                let condition = field(part, "condition").filter(|_| part.kind() == "guard");
                add(BodyKind::Lambda, whole, condition.or(Some(part)));
            }
        }
        "lambda_expression" | "case_block" | "try_expression" => {
            add(BodyKind::Lambda, node, Some(node));
        }
        "call_expression" => {
            let block = field(node, "arguments").filter(|it| it.kind() == "block");
            add(BodyKind::Lambda, block.unwrap_or(node), block);
        }
        "infix_expression" => {
            let right = field(node, "right");
            add(BodyKind::Lambda, right.unwrap_or(node), right);
        }
        "for_expression" => add(BodyKind::Lambda, node, field(node, "body")),
        _ => {}
    }
}

/// Whether a lambda that fits like this only tests an item against the pattern of a `for`.
pub(super) fn tests_a_pattern(method: &Method, candidates: &[Body], fit: &Fit) -> bool {
    let is_of_for = |body: &Body| body.declaration.kind() == "for_expression";
    let opcodes = || method.positions().map(|at| method.opcode(at));
    method.descriptor.ends_with(")Z")
        && candidates.iter().any(is_of_for)
        && [op::ICONST_0, op::ICONST_1]
            .iter()
            .all(|&value| opcodes().any(|it| it == value))
        && !fit
            .sites
            .iter()
            .any(|(_, site)| matches!(site.role, Role::Condition | Role::Constant))
}

/// It stands before an enumerator's arrow.
fn is_pattern(node: Node) -> bool {
    node.next_sibling()
        .is_some_and(|it| matches!(it.kind(), "<-" | "←" | "="))
}

fn has_own_code(node: Node) -> bool {
    matches!(
        node.kind(),
        "function_definition"
            | "class_definition"
            | "object_definition"
            | "trait_definition"
            | "enum_definition"
            | "extension_definition"
            | "package_clause"
            | "package_object"
            | "template_body"
            | "import_declaration"
    )
}

pub(super) fn form<'t>(node: Node<'t>, syntax: Syntax<'t>) -> Form<'t> {
    known_form(node, syntax).unwrap_or_else(|| Form::Parts(children(node)))
}

fn known_form<'t>(node: Node<'t>, syntax: Syntax<'t>) -> Option<Form<'t>> {
    let parts = children(node);
    let named = |name| Vec::from_iter(fields(node, name).into_iter().filter(Node::is_named));
    Some(match node.kind() {
        "identifier" | "operator_identifier" => Form::Name,
        kind if kind == "string" || is_literal(kind) => Form::Literal,
        "prefix_expression" => Form::Unary(*parts.last()?),
        "infix_expression" | "assignment_expression" => {
            let (left, right) = sides(node)?;
            Form::Binary(left, right)
        }
        "field_expression" | "postfix_expression" => Form::Member {
            receiver: *parts.first()?,
            name: *parts.last()?,
            is_safe: false,
        },
        "call_expression" => {
            let (mut callee, mut arguments) = (node, Vec::new());
            // All its lists of arguments make one call.
            while matches!(callee.kind(), "call_expression" | "generic_function") {
                let list = field(callee, "arguments").map(|list| match list.kind() {
                    "arguments" => children(list).into_iter().map(without_name).collect(),
                    _ => vec![list],
                });
                arguments.splice(..0, list.unwrap_or_default());
                callee = field(callee, "function")?;
            }
            Form::Call { callee, arguments }
        }
        "generic_function" => Form::Parts(named("function")),
        "if_expression" => Form::If {
            condition: *named("condition").first()?,
            branches: [named("consequence"), named("alternative")].concat(),
        },
        "while_expression" | "do_while_expression" => Form::While {
            condition: *named("condition").first()?,
        },
        "for_expression" => Form::For {
            over: named("enumerators"),
            body: None,
        },
        "guard" => Form::If {
            condition: field(node, "condition")?,
            branches: Vec::new(),
        },
        "match_expression" => Form::Choice {
            subject: field(node, "value"),
            cases: cases(field(node, "body")?),
        },
        "case_block" | "indented_cases" => Form::Choice {
            subject: None,
            cases: cases(node),
        },
        "try_expression" => Form::Try {
            parts: (parts.iter().copied())
                .filter(|it| it.kind() != "finally_clause")
                .collect(),
            finally: child_of_kind(node, "finally_clause"),
        },
        "return_expression" => Form::Return {
            value: parts.first().copied(),
            has_label: false,
        },
        "lambda_expression" => {
            let arrow = child_of_kind(node, "=>").map_or(0, |arrow| arrow.end_byte());
            Form::Lambda(Vec::from_iter(
                parts.into_iter().filter(|it| it.start_byte() >= arrow),
            ))
        }
        "block"
        | "indented_block"
        | "parenthesized_expression"
        | "catch_clause"
        | "finally_clause" => Form::Block(Vec::from_iter(
            parts.into_iter().filter(|it| it.kind() != "end_marker"),
        )),
        "ascription_expression" => Form::Block(vec![*parts.first()?]),
        "val_definition" | "var_definition" => {
            let is_lazy =
                child_of_kind(node, "modifiers").is_some_and(|it| syntax.text(it).contains("lazy"));
            Form::Parts(if is_lazy { Vec::new() } else { named("value") })
        }
        _ if has_own_code(node) => Form::Parts(Vec::new()),
        _ => return None,
    })
}

fn without_name(argument: Node) -> Node {
    let value = sides(argument).filter(|_| argument.kind() == "assignment_expression");
    value.map_or(argument, |(_, value)| value)
}

/// The tests of their patterns are the compiler's own.
fn cases(block: Node) -> Vec<Case> {
    let clauses = children(block).into_iter();
    let cases = clauses.map(|node| Case {
        node,
        tests: Vec::new(),
        conditions: Vec::from_iter(
            child_of_kind(node, "guard").and_then(|it| field(it, "condition")),
        ),
        body: Vec::from_iter(
            fields(node, "body")
                .into_iter()
                .filter(|it| it.is_named() && !it.is_extra()),
        ),
    });
    cases.collect()
}
