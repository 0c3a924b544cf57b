//! Small questions about nodes of the syntax tree, in any of the languages.

use std::ops::RangeInclusive;

use tree_sitter::Node;

use super::pattern::Shape;
use crate::bytecode::classfile::op;
use crate::bytecode::classfile::relation::{EQUAL, GREATER, LESS};
use crate::mutation::source::{Language, SourceFile};

pub(super) const UNARY: u8 = 13;
pub(super) const PRIMARY: u8 = 15;

/// What a boolean has to zero if it is true.
pub(super) const UNEQUAL: u8 = LESS | GREATER;

/// Indexed by the relations for which each holds, less one.
pub(super) const COMPARISONS: [&str; 6] = ["<", "==", "<=", ">", "!=", ">="];
/// For the same object, and for another.
pub(super) const IDENTITIES: [[&str; 2]; 2] = [["===", "!=="], ["eq", "ne"]];

/// The opcode of the `int` form, the symbol, and the name of Kotlin's function. Kotlin has symbols
/// only for the first five.
const OPERATORS: [(u8, &str, &str); 11] = [
    (op::IADD, "+", "plus"),
    (op::ISUB, "-", "minus"),
    (op::IMUL, "*", "times"),
    (op::IDIV, "/", "div"),
    (op::IREM, "%", "rem"),
    (op::IAND, "&", "and"),
    (op::IOR, "|", "or"),
    (op::IXOR, "^", "xor"),
    (op::ISHL, "<<", "shl"),
    (op::ISHR, ">>", "shr"),
    (op::IUSHR, ">>>", "ushr"),
];

/// The questions that depend on the language or the text.
#[derive(Clone, Copy)]
pub(super) struct Syntax<'t> {
    pub language: Language,
    pub source: &'t str,
}

impl<'t> Syntax<'t> {
    pub fn of(file: &'t SourceFile) -> Self {
        Self {
            language: file.language,
            source: file.text.as_str(),
        }
    }

    pub fn text(self, node: Node) -> &'t str {
        &self.source[node.byte_range()]
    }

    /// Empty for a node without one.
    pub fn operator(self, node: Node) -> &'t str {
        let Some(token) = operator_token(node) else {
            return "";
        };
        // Kotlin's `!in` and `!is` are two tokens to its grammar.
        let is_first_half = token.kind() == "!" && !node.kind().starts_with(['p', 'u']);
        let last = token.next_sibling().filter(|_| is_first_half);
        &self.source[token.start_byte()..last.unwrap_or(token).end_byte()]
    }

    /// Whether even the value of this binary expression is a matter of jumps.
    pub fn is_test(self, node: Node) -> bool {
        let symbol = self.operator(node);
        matches!(symbol, "&&" | "||")
            || relations_of(symbol).is_some()
            || node.kind() == "check_expression"
    }

    pub fn is_assignment(self, node: Node) -> bool {
        let symbol = self.operator(node);
        symbol.ends_with('=') && relations_of(symbol).is_none()
    }

    /// The opcode of the operator's `int` form.
    pub fn arithmetic(self, symbol: &str) -> Option<u8> {
        let mut opcodes = OPERATORS.into_iter().map(|(opcode, ..)| opcode);
        opcodes.find(|&opcode| self.symbol(opcode) == Some(symbol))
    }

    pub fn symbol(self, opcode: u8) -> Option<&'static str> {
        let (_, symbol, name) = OPERATORS.into_iter().find(|it| it.0 == opcode)?;
        let is_named = self.language == Language::Kotlin && opcode > op::IREM;
        Some(if is_named { name } else { symbol })
    }

    /// The instruction for an operator that is written as a call.
    pub fn operator_named(self, name: &str) -> Option<Shape<'static>> {
        let mut all = OPERATORS.into_iter();
        let found = all.find(|&(_, symbol, function)| name == symbol || name == function);
        match name {
            "unaryMinus" => Some(Shape::Negate),
            "inv" | "not" => Some(Shape::Arithmetic(op::IXOR)),
            "inc" | "dec" => Some(Shape::Arithmetic(op::IADD)),
            _ => Some(Shape::Arithmetic(found?.0)),
        }
    }

    /// How tightly a binary operator binds.
    pub fn rank(self, operator: &str) -> u8 {
        let is_word = operator.starts_with(char::is_alphabetic);
        match (self.language, operator) {
            _ if operator.ends_with('=') && relations_of(operator).is_none() => 1,
            (_, "+" | "-") => 11,
            (_, "*" | "/" | "%") => 12,
            (Language::Scala, _) => {
                let classes = ["|", "^", "&", "=!", "<>", ":", "", "", "+-", "*/%"];
                let class = classes
                    .iter()
                    .position(|it| it.contains(&operator[..operator.floor_char_boundary(1)]));
                if is_word {
                    2
                } else {
                    class.map_or(12, |it| it as u8 + 3)
                }
            }
            (_, "||") => 3,
            (_, "&&") => 4,
            (Language::Kotlin, "==" | "!=" | "===" | "!==") => 5,
            (Language::Kotlin, "<" | "<=" | ">" | ">=") => 6,
            (Language::Kotlin, "in" | "!in" | "is" | "!is") => 7,
            (Language::Kotlin, "?:") => 8,
            (Language::Kotlin, _) => 10 - u8::from(is_word),
            (_, "|") => 5,
            (_, "^") => 6,
            (_, "&") => 7,
            (_, "==" | "!=") => 8,
            (_, "<<" | ">>" | ">>>") => 10,
            _ => 9,
        }
    }

    pub fn rank_of(self, node: Node) -> u8 {
        match node.kind() {
            _ if is_binary(node) => self.rank(self.operator(node)),
            "assignment_expression"
            | "lambda_expression"
            | "if_expression"
            | "jump_expression"
            | "match_expression"
            | "throw_expression"
            | "try_expression" => 1,
            "ternary_expression" => 2,
            "instanceof_expression" => self.rank("<"),
            "as_expression" => self.rank("*"),
            "unary_expression" | "cast_expression" | "update_expression" | "switch_expression"
            | "prefix_expression" => UNARY,
            _ => PRIMARY,
        }
    }

    /// The least rank that can stand in the node's place without parentheses.
    pub fn rank_needed(self, node: Node) -> u8 {
        let Some(parent) = node.parent() else {
            return 0;
        };
        let is_first = parent.start_byte() == node.start_byte();
        match parent.kind() {
            _ if is_binary(parent) => self.rank_of(parent) + u8::from(!is_first),
            "ternary_expression" => 2 + u8::from(is_first),
            "instanceof_expression" | "unary_expression" => self.rank_of(parent),
            "as_expression" => UNARY,
            // Scala takes only one prefix.
            "prefix_expression" if self.language == Language::Kotlin => UNARY,
            // `(Long) -1L` is a subtraction.
            "cast_expression" | "prefix_expression" => PRIMARY,
            // Kotlin's grammar takes `a + b<T>()` for a call of `a + b`.
            "call_expression" if self.rank_of(node) < PRIMARY => 0,
            "method_invocation"
            | "field_access"
            | "array_access"
            | "method_reference"
            | "call_expression"
            | "navigation_expression"
            | "indexing_expression"
            | "postfix_expression"
            | "field_expression"
                if is_first =>
            {
                PRIMARY
            }
            _ => 0,
        }
    }
}

/// Those for which a comparison holds.
pub(super) fn relations_of(symbol: &str) -> Option<u8> {
    let place = |symbols: &[&str]| symbols.iter().position(|&other| other == symbol);
    let of_identity = IDENTITIES.iter().find_map(|pair| place(pair));
    (of_identity.map(|place| [EQUAL, UNEQUAL][place]))
        .or(place(&COMPARISONS).map(|it| it as u8 + 1))
}

/// The node and all that is in it, in the order of the text.
pub(super) fn descendants(root: Node) -> impl Iterator<Item = Node> {
    let mut cursor = root.walk();
    std::iter::successors(Some(root), move |_| {
        if !cursor.goto_first_child() {
            while !cursor.goto_next_sibling() {
                cursor.goto_parent().then_some(())?;
            }
        }
        Some(cursor.node())
    })
}

pub(super) fn ancestors(node: Node) -> impl Iterator<Item = Node> {
    std::iter::successors(node.parent(), Node::parent)
}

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

/// Whether it has an operator between two operands. Kotlin's assignments are no expressions.
pub(super) fn is_binary(node: Node) -> bool {
    node.kind().strip_suffix("_expression").is_some_and(|kind| {
        matches!(
            kind,
            "binary"
                | "infix"
                | "multiplicative"
                | "additive"
                | "range"
                | "elvis"
                | "check"
                | "comparison"
                | "equality"
                | "conjunction"
                | "disjunction"
        )
    })
}

pub(super) fn operator_token(node: Node) -> Option<Node> {
    let nth = |place| {
        let mut cursor = node.walk();
        let mut parts = node.children(&mut cursor).filter(|it| !it.is_extra());
        parts.nth(place)
    };
    match node.kind() {
        "update_expression" => child_of_kind(node, "++").or_else(|| child_of_kind(node, "--")),
        "unary_expression" | "prefix_expression" | "type_test" | "range_test" => nth(0),
        "assignment" | "assignment_expression" | "postfix_expression" => nth(1),
        _ => nth(1).filter(|_| is_binary(node)),
    }
}

/// Java's, each of which is a kind of node. Empty for a node without one.
pub(super) fn operator(node: Node) -> &'static str {
    operator_token(node).map_or("", |token| token.kind())
}

/// Of a binary operator or an assignment.
pub(super) fn sides(node: Node) -> Option<(Node, Node)> {
    let parts = children(node);
    let has_sides = is_binary(node) || node.kind().starts_with("assignment");
    (parts.first().copied())
        .zip(parts.last().copied())
        .filter(|_| has_sides)
}

/// Whether it is an `instanceof` that declares variables.
pub(super) fn binds(node: Node) -> bool {
    node.kind() == "instanceof_expression"
        && field(node, "name").or(field(node, "pattern")).is_some()
}
