//! Finds the piece of Java that each mutant changes.
//!
//! A line number cannot tell two operators apart, nor show that the source has been edited since it
//! was compiled. So each method's source is turned into a [`pattern`] of the instructions that a
//! compiler may emit for it, and the method's code must fit that from end to end. An instruction is
//! placed only if every way of fitting gives it the same place.

mod bodies;
mod conditions;
mod expressions;
mod fit;
mod literals;
mod pattern;
mod rewrite;
mod statements;
mod syntax;
mod tokens;

use std::collections::HashMap;

use tree_sitter::{Parser, Tree};

use self::bodies::Bodies;
use self::pattern::{Builder, Site};
use self::rewrite::RewriteContext;
use super::{SourceChange, Text};
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::Label;
use crate::mutation::mutant::Mutant;
use crate::mutation::mutators;

pub(super) fn parse(text: &Text) -> Option<Tree> {
    let mut parser = Parser::new();
    (parser.set_language(&tree_sitter_java::LANGUAGE.into()))
        .expect("the grammar fits the library");
    parser.parse(text.as_str(), None)
}

pub(super) struct JavaFile<'t> {
    text: &'t Text,
    bodies: Bodies<'t>,
}

/// Where the instructions of one class come from.
#[derive(Default)]
struct Placement<'t> {
    /// By the method's position and the instruction's.
    sites: HashMap<(usize, Label), Site<'t>>,
    /// Compilers repeat a `finally` block at each exit, and an initialiser in each constructor.
    copies: HashMap<Site<'t>, usize>,
}

impl<'t> JavaFile<'t> {
    pub fn new(text: &'t Text, tree: &'t Tree) -> Self {
        let bodies = Bodies::index(tree.root_node(), text.as_str());
        Self { text, bodies }
    }

    /// One for each mutant. They are all of the class that has these methods.
    pub fn changes(&self, methods: &[Method], mutants: &[&Mutant]) -> Vec<Option<SourceChange>> {
        let mut placement = Placement::default();
        for method in methods {
            for (at, site) in self.place(method).unwrap_or_default() {
                placement.sites.insert((method.position, at), site);
                *placement.copies.entry(site).or_default() += 1;
            }
        }
        let changes = mutants.iter().map(|mutant| {
            let found = methods.binary_search_by_key(&mutant.method_position, |m| m.position);
            self.change(&methods[found.ok()?], mutant, &placement)
        });
        changes.collect()
    }

    fn place(&self, method: &Method) -> Option<Vec<(Label, Site<'t>)>> {
        let tokens = tokens::of(method);
        let mut builder = Builder::new(self.text.as_str(), &tokens);
        builder.any_body(&self.bodies.candidates(method));
        fit::fit(&builder.finish()?, &tokens)
    }

    fn change(
        &self,
        method: &Method,
        mutant: &Mutant,
        all: &Placement<'t>,
    ) -> Option<SourceChange> {
        let rewrite = mutators::with_report_name(mutant.mutator)?.rewrite;
        let site_of = |at| all.sites.get(&(method.position, at)).copied();
        let anchor = |edit| rewrite::anchor(rewrite, edit);
        let edit = mutant.edits.first()?;
        let site = site_of(anchor(edit))?;
        let is_one_place = (mutant.edits.iter()).all(|edit| site_of(anchor(edit)) == Some(site));
        if !is_one_place || !mutant.elsewhere.is_empty() {
            return None;
        }
        let context = RewriteContext {
            text: self.text,
            method,
            rewrite,
            edit,
            at: anchor(edit),
            site,
        };
        let mut change = context.change()?;
        if all.copies[&site] > mutant.edits.len() {
            let only = "The compiler repeats this code, and only one copy is changed.";
            let notes = change.note.as_deref().into_iter().chain([only]);
            change.note = Some(notes.collect::<Vec<_>>().join(" "));
            change.is_java = false;
        }
        Some(change)
    }
}
