//! What a node of Kotlin or Scala does, as far as that shows in the order of its instructions.

use tree_sitter::Node;

pub(super) enum Form<'t> {
    Name,
    Literal,
    Unary(Node<'t>),
    /// Also an assignment, a type test and a call that is written between its operands.
    Binary(Node<'t>, Node<'t>),
    Member {
        receiver: Node<'t>,
        name: Node<'t>,
        /// With `?.`
        is_safe: bool,
    },
    Call {
        callee: Node<'t>,
        arguments: Vec<Node<'t>>,
    },
    If {
        condition: Node<'t>,
        branches: Vec<Node<'t>>,
    },
    /// A `while` or a `do`, whose parts run in the order in which they are written.
    While {
        condition: Node<'t>,
    },
    For {
        over: Vec<Node<'t>>,
        body: Option<Node<'t>>,
    },
    /// A `when` or a `match`.
    Choice {
        subject: Option<Node<'t>>,
        cases: Vec<Case<'t>>,
    },
    Try {
        parts: Vec<Node<'t>>,
        finally: Option<Node<'t>>,
    },
    Return {
        value: Option<Node<'t>>,
        /// Whether it leaves a lambda, and not the function around that.
        has_label: bool,
    },
    /// With its statements.
    Lambda(Vec<Node<'t>>),
    /// Statements, of which the last gives the value.
    Block(Vec<Node<'t>>),
    /// Expressions that are evaluated in this order.
    Parts(Vec<Node<'t>>),
}

pub(super) struct Case<'t> {
    pub node: Node<'t>,
    /// Each is held against the subject.
    pub tests: Vec<Node<'t>>,
    pub conditions: Vec<Node<'t>>,
    pub body: Vec<Node<'t>>,
}

/// A piece of source that compiles to a method, or to part of a constructor.
#[derive(Clone, Copy)]
pub(super) struct Body<'t> {
    pub kind: BodyKind<'t>,
    /// All the lines that its code may be on.
    pub declaration: Node<'t>,
    pub code: Node<'t>,
}

impl<'t> Body<'t> {
    /// `None` for a declaration without code.
    pub fn new(kind: BodyKind<'t>, declaration: Node<'t>, code: Option<Node<'t>>) -> Option<Self> {
        code.map(|code| Self {
            kind,
            declaration,
            code,
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum BodyKind<'t> {
    Function(&'t str),
    /// An accessor, or a function whose name in the class is another.
    Renamed,
    Lambda,
    LazyValue,
    DefaultValue,
    Initialiser,
}

/// How a method comes from its bodies.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin<'a> {
    /// From a function that has one of the names within this one. If there is none, it is a
    /// lambda's where that is possible.
    Function {
        name: &'a str,
        may_be_lambda: bool,
    },
    Lambda,
    /// From lambdas that are inlined into a copy of an anonymous class.
    InlinedLambdas,
    LazyValue,
    /// From the default values, or from one of them.
    DefaultValues,
    Initialisers,
    Compiler,
}
