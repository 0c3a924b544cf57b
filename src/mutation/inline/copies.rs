//! Finds the copies of mutated inline functions, in main and test classes, and edits them.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::{Context, Result};
use rayon::prelude::*;

use super::returns::Return;
use super::template::{Anchor, Host, of_kind};
use super::{Scopes, SourceMap, Template};
use crate::bytecode::analysis::Method;
use crate::bytecode::classfile::Label;
use crate::bytecode::program::{Class, Program};
use crate::mutation::mutant::{Edit, Mutant};

/// By the class and the line that they come from: the templates, each with its mutant's place.
type Index<'a> = HashMap<&'a str, HashMap<u32, Vec<(usize, &'a Template)>>>;

/// The copies of one mutant's line in one method.
struct Found {
    mutant: usize,
    method_position: usize,
    edits: Vec<Edit>,
}

/// Adds to each mutant that has a template the edits to its copies. Gives the places of those whose
/// line has copies, none of which holds the instruction.
pub fn edit_copies(
    program: &Program,
    mutants: &mut [Mutant],
    templates: &[(usize, Template)],
) -> Result<BTreeSet<usize>> {
    if templates.is_empty() {
        return Ok(BTreeSet::new());
    }
    let mut index = Index::new();
    for (mutant, template) in templates {
        let lines = index.entry(&template.class).or_default();
        lines
            .entry(template.line)
            .or_default()
            .push((*mutant, template));
    }
    let classes: Vec<_> = program.classes().collect();
    let search =
        |class: &&Class| in_class(program, class, &index, mutants).with_context(|| class.corrupt());
    let found: Vec<_> = classes.par_iter().map(search).collect();

    let mut unmatched = BTreeSet::new();
    for (class, found) in classes.iter().zip(found) {
        for copy in found? {
            unmatched.insert(copy.mutant);
            for edit in copy.edits {
                mutants[copy.mutant].add_edit(&class.name, copy.method_position, edit);
            }
        }
    }
    unmatched.retain(|&mutant| mutants[mutant].elsewhere.is_empty());
    Ok(unmatched)
}

fn in_class(
    program: &Program,
    class: &Class,
    index: &Index,
    mutants: &[Mutant],
) -> Result<Vec<Found>> {
    let file = class.parse()?;
    let sources = SourceMap::of(&file);
    let Some(sources) = sources.filter(|s| s.source_classes().any(|c| index.contains_key(c)))
    else {
        return Ok(Vec::new());
    };
    let mut found = Vec::new();
    for method in Method::all_of(&file, program)? {
        let caller = Caller {
            scopes: Scopes::of(&method),
            method: &method,
            sources: &sources,
        };
        let mut edits_by_mutant = BTreeMap::<usize, Vec<Edit>>::new();
        for (line, positions) in caller.copied_lines() {
            let origin = sources.origin(line);
            let templates = origin.and_then(|o| index.get(o.class)?.get(&o.line));
            for &(place, template) in templates.into_iter().flatten() {
                let mutant = &mutants[place];
                let is_its_copy = mutant.method == method.name && mutant.class != class.name;
                if matches!(template.host, Host::AnonymousClass) && !is_its_copy {
                    continue;
                }
                let edits = edits_by_mutant.entry(place).or_default();
                for edit in caller.edits(template, mutant, &positions) {
                    let is_apart = |other: &Edit| {
                        other.range.end <= edit.range.start || edit.range.end <= other.range.start
                    };
                    if edits.iter().all(is_apart) {
                        edits.push(edit);
                    }
                }
            }
        }
        found.extend(edits_by_mutant.into_iter().map(|(mutant, edits)| Found {
            mutant,
            method_position: method.position,
            edits,
        }));
    }
    Ok(found)
}

/// The words of a description. The copy of an anonymous class has another name.
fn without_classes(description: &str) -> impl Iterator<Item = &str> {
    description
        .split(' ')
        .filter_map(|word| word.rsplit("::").next())
}

struct Caller<'a> {
    method: &'a Method<'a>,
    scopes: Scopes<'a>,
    sources: &'a SourceMap<'a>,
}

impl Caller<'_> {
    /// The instructions on each line that is a copy. Each call has lines of its own.
    fn copied_lines(&self) -> BTreeMap<u32, Vec<Label>> {
        let mut lines = BTreeMap::<_, Vec<_>>::new();
        for at in self.method.positions() {
            if !self.sources.is_written_here(self.method, &self.scopes, at) {
                lines.entry(self.method.lines[at]).or_default().push(at);
            }
        }
        lines
    }

    fn edits(&self, template: &Template, mutant: &Mutant, on_line: &[Label]) -> Vec<Edit> {
        let (kind, ranks, total) = match &template.anchor {
            Anchor::Return(anchor) => return self.edits_of_return(template, anchor, on_line),
            Anchor::Instruction { kind, ranks, total } => (kind, ranks, *total),
        };
        let alike = of_kind(self.method, &self.scopes, on_line.iter().copied(), kind);
        // A call is itself copied when it stands in a `finally`, or in a lambda that is called twice.
        let scope_of = |&at: &Label| self.scopes.innermost(at).map(|scope| scope.range.start);
        let calls = alike.iter().map(scope_of).collect::<BTreeSet<_>>().len();
        if total == 0 || (alike.len() != total && alike.len() != total * calls) {
            return Vec::new();
        }
        let sites = alike
            .chunks(total)
            .flat_map(|copy| ranks.iter().map(|&rank| copy[rank]));
        let changes = sites.filter_map(|at| (template.mutator.mutate)(self.method, at));
        changes
            .filter(|change| {
                without_classes(&change.description).eq(without_classes(&mutant.description))
            })
            .filter(|change| match template.host {
                Host::Function(_) => !change
                    .edit
                    .range
                    .clone()
                    .any(|at| self.method.code.instructions[at].is_return()),
                Host::AnonymousClass => true,
            })
            .map(|change| change.edit)
            .collect()
    }

    fn edits_of_return(
        &self,
        template: &Template,
        anchor: &Return,
        on_line: &[Label],
    ) -> Vec<Edit> {
        let Host::Function(marker) = &template.host else {
            return Vec::new();
        };
        let copies = || self.scopes.iter().filter(|scope| scope.marker == marker);
        // Where a suspension has cut a scope, its end is not the function's.
        if copies().any(|scope| !scope.is_first_part) {
            return Vec::new();
        }
        let with_line = copies().filter(|copy| on_line.iter().any(|at| copy.range.contains(at)));
        let edits = with_line.flat_map(|copy| {
            let line_at = |at: Label| {
                let is_own = std::ptr::eq(self.scopes.innermost(at)?, copy);
                let origin = self.sources.origin(self.method.lines[at])?;
                let is_moved = origin.line != self.method.lines[at];
                (is_own && is_moved && origin.class == template.class).then_some(origin.line)
            };
            anchor.edits(self.method, copy, line_at)
        });
        edits.collect()
    }
}
