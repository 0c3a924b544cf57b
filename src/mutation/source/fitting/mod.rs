//! Finds the piece of source that each instruction stands for.
//!
//! A line number cannot tell two operators apart, nor show that the source has been edited since it
//! was compiled. So each method's source is turned into a [`pattern`] of the instructions that a
//! compiler may emit for it, and the method's code is fitted to that from end to end. An instruction
//! is placed only if every best way of fitting gives it the same place. One that no way explains
//! was not written by a person.
//!
//! [`java`] fits exactly. Kotlin and Scala, whose compilers add and drop much more, fit [`loose`]ly.

mod authorship;
mod fit;
mod java;
mod literals;
mod loose;
mod pattern;
mod rewrite;
mod syntax;
mod tokens;

use std::collections::{HashMap, HashSet};

use tree_sitter::Tree;

pub use self::authorship::{Authorship, with_authorship};
use self::fit::Fit;
use self::pattern::{Role, Site};
use self::rewrite::RewriteContext;
use self::syntax::Syntax;
use super::{Language, SourceChange, SourceFile};
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::Label;
use crate::mutation::mutant::{Edit, Mutant};
use crate::mutation::mutators::{self, Mutator};

pub(super) struct ParsedFile<'t> {
    file: &'t SourceFile,
    bodies: Bodies<'t>,
}

enum Bodies<'t> {
    Java(java::Bodies<'t>),
    Loose(loose::Bodies<'t>),
}

/// Where the instructions of one class come from. Methods go by their positions.
struct Placement<'t> {
    file: &'t SourceFile,
    sites: HashMap<(usize, Label), Site<'t>>,
    /// Compilers repeat a `finally` block at each exit, and an initialiser in each constructor.
    /// These are the methods of a site's instructions.
    copies: HashMap<Site<'t>, Vec<usize>>,
    /// What the source has nothing for.
    foreign_code: HashSet<(usize, Label)>,
    foreign_methods: HashSet<usize>,
    /// Methods of a tool's making, into which it has moved what a person wrote.
    moved: HashSet<usize>,
    /// Whether the class shows that it was not compiled from this text.
    is_stale: bool,
}

impl<'t> ParsedFile<'t> {
    pub fn new(file: &'t SourceFile, tree: &'t Tree) -> Self {
        let (root, syntax) = (tree.root_node(), Syntax::of(file));
        let bodies = match file.language {
            Language::Java => Bodies::Java(java::Bodies::index(root, syntax.source)),
            _ => Bodies::Loose(loose::Bodies::index(root, syntax)),
        };
        Self { file, bodies }
    }

    /// One for each mutant. They are all of the class that has these methods.
    pub fn changes(&self, methods: &[Method], mutants: &[&Mutant]) -> Vec<Option<SourceChange>> {
        let placement = self.place(methods);
        let changes = mutants.iter().map(|mutant| {
            let found = methods.binary_search_by_key(&mutant.method_position, |m| m.position);
            placement.change(&methods[found.ok()?], mutant)
        });
        changes.collect()
    }

    fn place(&self, methods: &[Method]) -> Placement<'t> {
        let mut placement = Placement {
            file: self.file,
            sites: HashMap::new(),
            copies: HashMap::new(),
            foreign_code: HashSet::new(),
            foreign_methods: HashSet::new(),
            moved: HashSet::new(),
            is_stale: false,
        };
        match &self.bodies {
            Bodies::Java(bodies) => bodies.place(methods, &mut placement),
            Bodies::Loose(bodies) => bodies.place(methods, &mut placement),
        }
        placement
    }
}

impl<'t> Placement<'t> {
    fn add_sites(&mut self, method: &Method, fit: &Fit<'t>) {
        for &(at, site) in &fit.sites {
            self.sites.insert((method.position, at), site);
            self.copies.entry(site).or_default().push(method.position);
        }
    }

    fn context<'a>(
        &self,
        method: &'a Method<'a>,
        mutator: &Mutator,
        edit: &'a Edit,
    ) -> Option<RewriteContext<'a, 't>> {
        let at = rewrite::anchor(mutator.rewrite, edit);
        Some(RewriteContext {
            text: &self.file.text,
            syntax: Syntax::of(self.file),
            method,
            rewrite: mutator.rewrite,
            edit,
            at,
            site: *self.sites.get(&(method.position, at))?,
        })
    }

    fn count_copies(&self, method: &Method, site: Site<'t>) -> usize {
        let (class, syntax) = (method.class, Syntax::of(self.file));
        let copies = self.copies[&site].iter();
        match syntax.language {
            Language::Java => copies.count(),
            // Scala returns each of a test's two values by an instruction of its own.
            Language::Scala if site.role == Role::Returned => 1,
            // A bridge or a forwarder fits loosely too, but only calls the method.
            _ if method.name != "<init>" => copies.filter(|&&it| it == method.position).count(),
            _ => copies
                .filter(|&&it| class.methods[it].name(&class.pool) == "<init>")
                .count(),
        }
    }

    fn change(&self, method: &Method, mutant: &Mutant) -> Option<SourceChange> {
        let mutator = mutators::with_report_name(mutant.mutator)?;
        let context = self.context(method, mutator, mutant.edits.first()?)?;
        let site_of = |edit| Some(self.context(method, mutator, edit)?.site);
        // Any further edits are to inlined copies.
        let own_edits = mutant.edits.get(..mutant.indexes.len())?;
        let is_one_place = (own_edits.iter()).all(|edit| site_of(edit) == Some(context.site));
        if !is_one_place {
            return None;
        }
        let mut change = context.change()?;
        if self.count_copies(method, context.site) > own_edits.len() {
            let only = "The compiler repeats this code, and only one copy is changed.";
            let notes = change.note.as_deref().into_iter().chain([only]);
            change.note = Some(notes.collect::<Vec<_>>().join(" "));
            change.is_java = false;
        }
        Some(change)
    }
}
