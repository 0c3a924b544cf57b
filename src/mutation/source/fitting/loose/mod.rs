//! Kotlin and Scala. Their compilers add code of their own everywhere, and the source does not tell
//! which calls are inlined or which operators are calls. So any step may be missing, any instruction
//! may be left over, and the best fit is the one that explains the most.

mod form;
mod kotlin;
mod scala;
mod walk;

use tree_sitter::{Node, Point};

use self::form::{Body, BodyKind, Form, Origin};
use self::walk::Walk;
use super::Placement;
use super::fit::fit;
use super::syntax::{Syntax, descendants, lines};
use super::tokens::{self, Token};
use crate::bytecode::analysis::Method;
use crate::mutation::inline::SourceMap;
use crate::mutation::source::{Language, Text};

pub(super) struct Bodies<'t> {
    root: Node<'t>,
    syntax: Syntax<'t>,
    all: Vec<Body<'t>>,
}

impl<'t> Syntax<'t> {
    fn form(self, node: Node<'t>) -> Form<'t> {
        match self.language {
            Language::Scala => scala::form(node, self),
            _ => kotlin::form(node, self),
        }
    }

    /// The variable that the expression reads, or the function that it calls, in the end.
    pub fn last_name(self, node: Node<'t>) -> Option<&'t str> {
        match self.form(node) {
            Form::Name => Some(self.text(node)),
            Form::Member { name, .. } => Some(self.text(name)),
            Form::Call { callee, .. } => self.last_name(callee),
            Form::Binary(..) => Some(self.operator(node)),
            _ => None,
        }
    }
}

impl<'t> Bodies<'t> {
    pub fn index(root: Node<'t>, syntax: Syntax<'t>) -> Self {
        let mut all = Vec::new();
        for node in descendants(root) {
            match syntax.language {
                Language::Scala => scala::add_bodies(node, syntax, &mut all),
                _ => kotlin::add_bodies(node, syntax, &mut all),
            }
        }
        Self { root, syntax, all }
    }

    pub(super) fn place(&self, methods: &[Method], placement: &mut Placement<'t>) {
        let text = &placement.file.text;
        let inlined = methods.first().and_then(|it| SourceMap::of(it.class));
        let all = methods.iter().map(|method| {
            let mut tokens = tokens::of_own_lines(method, inlined.as_ref());
            tokens.retain(|token| text.line(token.line).is_some());
            (method, tokens)
        });
        let all = Vec::from_iter(all);
        let mut mutable = (all.iter().flat_map(|(_, it)| it)).filter(|it| it.does.is_operation());
        placement.is_stale = mutable.any(|token| self.has_no_code(text, token.line));
        if placement.is_stale {
            return;
        }
        for (method, tokens) in all.iter().filter(|(_, tokens)| !tokens.is_empty()) {
            self.place_method(method, tokens, placement);
        }
    }

    fn place_method(&self, method: &Method, tokens: &[Token], placement: &mut Placement<'t>) {
        let origin = match self.syntax.language {
            Language::Scala => scala::origin(method),
            _ => kotlin::origin(method),
        };
        let candidates = self.candidates(origin, tokens);
        if tokens.iter().any(|token| self.is_misread(token.line)) {
            return;
        }
        if candidates.is_empty() {
            // A lambda may come from a piece of source that we do not know for one, and an error
            // may hide a declaration far from it.
            if !matches!(origin, Origin::Lambda | Origin::InlinedLambdas) && !self.root.has_error()
            {
                placement.foreign_methods.insert(method.position);
            }
            return;
        }
        let mut walk = Walk::new(self.syntax, method, tokens);
        walk.bodies(&candidates, origin);
        let Some(fit) = walk.finish().and_then(|steps| fit(&steps, tokens)) else {
            return;
        };
        if scala::tests_a_pattern(method, &candidates, &fit) {
            placement.foreign_methods.insert(method.position);
            return;
        }
        placement.add_sites(method, &fit);
        // Too many constants and variables have no step for that to say anything.
        let operations = tokens.iter().filter(|token| token.does.is_operation());
        let added = operations.filter(|token| fit.unexplained.contains(&token.at));
        (placement.foreign_code).extend(added.map(|token| (method.position, token.at)));
    }

    fn candidates(&self, origin: Origin, tokens: &[Token]) -> Vec<Body<'t>> {
        let holds = |body: &Body, token: &Token| lines(body.declaration).contains(&token.line);
        let on_any_line = |is_wanted: &dyn Fn(BodyKind) -> bool| {
            let wanted = self.all.iter().filter(|body| is_wanted(body.kind));
            Vec::from_iter((wanted.copied()).filter(|it| tokens.iter().any(|t| holds(it, t))))
        };
        let lambdas = || {
            let mut found = on_any_line(&|kind| kind == BodyKind::Lambda);
            let mut operations = tokens.iter().filter(|token| token.does.is_operation());
            found.retain(|body| operations.clone().all(|token| holds(body, token)));
            operations.next().map_or(Vec::new(), |_| found)
        };
        match origin {
            Origin::Function {
                name,
                may_be_lambda,
            } => {
                let is_named = |kind: BodyKind| matches!(kind, BodyKind::Function(own) if tokens::is_name_within(own, name));
                let mut found = on_any_line(&is_named);
                if found.is_empty() && may_be_lambda {
                    found = lambdas();
                }
                if found.is_empty() {
                    found = on_any_line(&|kind| kind == BodyKind::Renamed);
                }
                found
            }
            Origin::Lambda => lambdas(),
            Origin::InlinedLambdas => on_any_line(&|kind| kind == BodyKind::Lambda),
            Origin::LazyValue => on_any_line(&|kind| kind == BodyKind::LazyValue),
            Origin::DefaultValues => on_any_line(&|kind| kind == BodyKind::DefaultValue),
            Origin::Initialisers => {
                on_any_line(&|kind| matches!(kind, BodyKind::Initialiser | BodyKind::DefaultValue))
            }
            Origin::Compiler => Vec::new(),
        }
    }

    /// Code on such a line shows that lines have moved since the class was compiled.
    fn has_no_code(&self, text: &Text, line: u32) -> bool {
        let content = text.line(line).unwrap_or_default();
        let column = content.len() - content.trim_start().len();
        let is_comment = |column| {
            let point = Point::new(line as usize - 1, column);
            let end = Point::new(point.row, column + 1);
            (self.root.descendant_for_point_range(point, end))
                .is_some_and(|node| node.kind().ends_with("comment"))
        };
        // Compilers put their own code on the first line.
        line > 1
            && (column == content.len()
                || content[column..].starts_with(['/', '*'])
                    && is_comment(column)
                    && is_comment(content.trim_end().len() - 1))
    }

    /// Whether the grammar has failed on the line.
    fn is_misread(&self, line: u32) -> bool {
        let mut pending = Vec::from_iter(self.root.has_error().then_some(self.root));
        while let Some(node) = pending.pop() {
            if node.is_error() || node.is_missing() {
                return true;
            }
            let mut cursor = node.walk();
            let children = node.children(&mut cursor);
            pending.extend(children.filter(|it| it.has_error() && lines(*it).contains(&line)));
        }
        false
    }
}
