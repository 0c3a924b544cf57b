//! Small questions about nodes of the syntax tree.

use std::ops::RangeInclusive;

use tree_sitter::Node;

/// Without comments.
pub(super) fn children(node: Node) -> Vec<Node> {
    let mut cursor = node.walk();
    let named = node.named_children(&mut cursor);
    named.filter(|child| !child.is_extra()).collect()
}

pub(super) fn field<'t>(node: Node<'t>, name: &str) -> Option<Node<'t>> {
    node.child_by_field_name(name)
}

pub(super) fn fields<'t>(node: Node<'t>, name: &str) -> Vec<Node<'t>> {
    let mut cursor = node.walk();
    node.children_by_field_name(name, &mut cursor).collect()
}

pub(super) fn child_of_kind<'t>(node: Node<'t>, kind: &str) -> Option<Node<'t>> {
    let mut cursor = node.walk();
    node.children(&mut cursor)
        .find(|child| child.kind() == kind)
}

pub(super) fn has_modifier(declaration: Node, modifier: &str) -> bool {
    child_of_kind(declaration, "modifiers")
        .is_some_and(|all| child_of_kind(all, modifier).is_some())
}

pub(super) fn first_line(node: Node) -> u32 {
    node.start_position().row as u32 + 1
}

pub(super) fn last_line(node: Node) -> u32 {
    node.end_position().row as u32 + 1
}

pub(super) fn lines(node: Node) -> RangeInclusive<u32> {
    first_line(node)..=last_line(node)
}

/// The expression within any parentheses.
pub(super) fn bare(mut node: Node) -> Node {
    while node.kind() == "parenthesized_expression"
        && let [inner] = children(node)[..]
    {
        node = inner;
    }
    node
}

/// The expression with any parentheses around it.
pub(super) fn enclosed(mut node: Node) -> Node {
    while let Some(parent) = (node.parent()).filter(|p| p.kind() == "parenthesized_expression") {
        node = parent;
    }
    node
}

pub(super) fn operator_token(node: Node) -> Option<Node> {
    match node.kind() {
        "update_expression" => child_of_kind(node, "++").or_else(|| child_of_kind(node, "--")),
        _ => field(node, "operator"),
    }
}

/// Empty for a node without one.
pub(super) fn operator(node: Node) -> &'static str {
    operator_token(node).map_or("", |token| token.kind())
}

/// Of a binary operator or an assignment.
pub(super) fn sides(node: Node) -> Option<(Node, Node)> {
    field(node, "left").zip(field(node, "right"))
}

/// Whether it is an `instanceof` that declares variables.
pub(super) fn binds(node: Node) -> bool {
    node.kind() == "instanceof_expression"
        && field(node, "name").or(field(node, "pattern")).is_some()
}

pub(super) const UNARY: u8 = 13;
pub(super) const PRIMARY: u8 = 15;

/// How tightly a binary operator binds.
pub(super) fn rank(operator: &str) -> u8 {
    match operator {
        "||" => 3,
        "&&" => 4,
        "|" => 5,
        "^" => 6,
        "&" => 7,
        "==" | "!=" => 8,
        "<" | "<=" | ">" | ">=" => 9,
        "<<" | ">>" | ">>>" => 10,
        "+" | "-" => 11,
        _ => 12,
    }
}

pub(super) fn rank_of(node: Node) -> u8 {
    match node.kind() {
        "assignment_expression" | "lambda_expression" => 1,
        "ternary_expression" => 2,
        "binary_expression" => rank(operator(node)),
        "instanceof_expression" => rank("<"),
        "unary_expression" | "cast_expression" | "update_expression" | "switch_expression" => UNARY,
        _ => PRIMARY,
    }
}

/// The least rank that can stand in the node's place without parentheses.
pub(super) fn rank_needed(node: Node) -> u8 {
    let Some(parent) = node.parent() else {
        return 0;
    };
    let is_first = parent.start_byte() == node.start_byte();
    match parent.kind() {
        "binary_expression" => rank_of(parent) + u8::from(!is_first),
        "ternary_expression" => 2 + u8::from(is_first),
        "instanceof_expression" | "unary_expression" => rank_of(parent),
        // `(Long) -1L` is a subtraction.
        "cast_expression" => PRIMARY,
        "method_invocation" | "field_access" | "array_access" | "method_reference" if is_first => {
            PRIMARY
        }
        _ => 0,
    }
}
