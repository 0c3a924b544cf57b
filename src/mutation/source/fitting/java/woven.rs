//! Classes that an annotation processor, a weaver or an enhancer has changed. It may have added
//! methods, added code to a person's methods, or moved their bodies into methods of its own.

use memchr::memmem;

use super::bodies::{Bodies, Body};
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::{Label, access, descriptor};
use crate::mutation::source::Text;
use crate::mutation::source::fitting::Placement;
use crate::mutation::source::fitting::fit::{Fit, UNEXPLAINED_TOKEN};
use crate::mutation::source::fitting::pattern::Role;
use crate::mutation::source::fitting::tokens::{self, TokenKind, written_name};

/// Whether the class declares or calls something by a name that its source lacks. This spares most
/// files the parser, and tells woven code from a source that was edited since.
pub fn may_be_woven(text: &Text, methods: &[Method]) -> bool {
    methods.iter().any(|method| {
        !is_javacs(method)
            && (!seems_declared(text, method) || unknown_calls(text, method).next().is_some())
    })
}

fn is_javacs(method: &Method) -> bool {
    method.member.is(access::BRIDGE)
        || method.name.starts_with("access$")
        || ["$values", "$deserializeLambda$"].contains(&method.name)
        || method.name.starts_with("$SWITCH_TABLE$")
        || method.class.super_name() == Some("java/lang/Enum")
            && ["values", "valueOf"].contains(&method.name)
        || method.class.super_name() == Some("java/lang/Record")
            && method.code.lines.len() == 1
            && (["toString", "hashCode", "equals"].contains(&method.name)
                || (method.class.fields.iter())
                    .any(|it| it.name(&method.class.pool) == method.name))
}

/// Whether its name, and then a brace that is still open, come before its first line ends.
fn seems_declared(text: &Text, method: &Method) -> bool {
    if method.name.starts_with('<') || method.name.starts_with("lambda$") {
        return true;
    }
    let first = method.code.lines.iter().map(|line| line.number).min();
    let head = first.and_then(|first| text.up_to_end_of(first.into()));
    let Some((head, line)) = head.map(|head| (head, head.rfind('\n').unwrap_or(0))) else {
        return first.is_none() && text.as_str().contains(method.name);
    };
    let is_of_word = |it: char| it.is_alphanumeric() || it == '_';
    let found = memmem::rfind_iter(head.as_bytes(), method.name);
    let starts =
        found.filter(|&at| !head[..at].ends_with(is_of_word) && !head[..at].ends_with(['.', '#']));
    let rests = starts.map(|at| &head[at + method.name.len()..]);
    // A call of it may also stand on the first line, or in a comment just above it.
    let mut rests = rests
        .filter(|after| after.trim_start().starts_with('('))
        .take(4);
    rests.any(|after| {
        let brace = after
            .find(['{', ';'])
            .filter(|&it| after[it..].starts_with('{'));
        let between = |brace: usize| head.get(head.len() - after.len() + brace..line);
        brace.is_some_and(|brace| between(brace).is_none_or(stays_open))
    })
}

/// Takes text that starts with a brace.
fn stays_open(text: &str) -> bool {
    let mut depth = 0;
    memchr::memchr2_iter(b'{', b'}', text.as_bytes()).all(|at| {
        depth += if text[at..].starts_with('{') { 1 } else { -1 };
        depth > 0
    })
}

/// Calls without a result, since those are what a weaver adds and a compiler does not.
fn unknown_calls(text: &Text, method: &Method) -> impl Iterator<Item = Label> {
    method.positions().filter(move |&at| {
        method.callee(at).is_some_and(|callee| {
            descriptor::return_type(callee.descriptor) == "V"
                && !["<init>", "close", "addSuppressed"].contains(&callee.name)
                && !callee.name.starts_with("access$")
                && !(text.line(method.lines[at]))
                    .is_some_and(|it| calls(it, written_name(callee.name)))
                && memmem::find(text.as_str().as_bytes(), callee.name.as_bytes()).is_none()
        })
    })
}

/// A weaver's accessor for a field ends in a name too, but that one is not called.
fn calls(line: &str, name: &str) -> bool {
    let mut rests = line.split(name).skip(1);
    rests.any(|after| after.trim_start().starts_with('('))
}

impl<'t> Bodies<'t> {
    /// `misfits` are those of the methods that do not fit a declaration as they are.
    pub(super) fn place_woven(
        &self,
        methods: &[Method],
        misfits: &[&Method],
        placement: &mut Placement<'t>,
    ) {
        let misfits = misfits.iter().filter(|method| !is_javacs(method));
        let (declared, undeclared): (Vec<&Method>, Vec<_>) =
            misfits.partition(|method| self.declares(method));
        for method in undeclared {
            if let Some(fit) = self.fit_moved(method) {
                placement.moved.insert(method.position);
                placement.add_woven(method, &fit);
            } else if method.class.is_synthetic(method.member) || !self.is_in_a_method(method) {
                placement.foreign_methods.insert(method.position);
            }
        }
        for method in declared {
            let candidates = self.candidates_on_any_line(method);
            let has_moved = |body: &Body| {
                let mut sites = placement.copies.keys();
                sites.any(|site| site.role == Role::Body && body.is_function_with(site.node))
            };
            // What is left of it may be on no line of its own.
            let is_shell = match &candidates[..] {
                [] => self.declarations(method, |_| true).iter().any(has_moved),
                all => all.iter().any(has_moved),
            };
            if is_shell {
                placement.foreign_methods.insert(method.position);
            } else if let Some(fit) = self.fit_with_additions(&candidates, method) {
                placement.add_woven(method, &fit);
            }
        }
        for method in methods {
            let unknown = unknown_calls(&placement.file.text, method);
            (placement.foreign_code).extend(unknown.map(|at| (method.position, at)));
        }
    }

    fn fit_moved(&self, method: &Method) -> Option<Fit<'t>> {
        // A setter has the field's name too.
        let initialisers = match method.descriptor.starts_with("()") {
            true => self.initialisers_named_in(method.name),
            false => Vec::new(),
        };
        let has_value = |fit: &Fit| fit.sites.iter().any(|(_, it)| it.role != Role::Returned);
        self.fit_with_additions(&initialisers, method)
            .filter(has_value)
            .or_else(|| self.fit_with_additions(&self.former_methods(method), method))
    }

    fn fit_with_additions(&self, candidates: &[Body<'t>], method: &Method) -> Option<Fit<'t>> {
        let mut tokens = tokens::of_java(method);
        for token in &mut tokens {
            if !matches!(token.does, TokenKind::Begin) {
                token.cost_of_passing.get_or_insert(UNEXPLAINED_TOKEN);
            }
        }
        self.fit(candidates, &tokens)
    }
}

impl<'t> Placement<'t> {
    fn add_woven(&mut self, method: &Method, fit: &Fit<'t>) {
        self.add_sites(method, fit);
        let tokens = tokens::of_java(method);
        // What a compiler may add is left to the filters that know it.
        let added = tokens
            .iter()
            .filter(|token| token.cost_of_passing.is_none() && fit.unexplained.contains(&token.at));
        (self.foreign_code).extend(added.map(|token| (method.position, token.at)));
    }
}
