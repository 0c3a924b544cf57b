//! Every mutant of a program: those to judge, and those left out with the reason.

mod draw;
mod duplicates;
mod generate;
mod higher_order;
pub mod ids;

use anyhow::{Context, Result};
use rayon::prelude::*;

use crate::analysis::Method;
use crate::config::Scope;
use crate::equivalence::Prover;
use crate::filters::{Filter, Subject, finally, proved};
use crate::mutant::Mutant;
use crate::mutators::{self, Mutator};
use crate::program::{Class, Program};
pub use draw::Population;

/// Both lists are sorted by class, method name, descriptor, first index and mutator.
#[derive(Debug, Default)]
pub struct Catalog {
    pub mutants: Vec<Mutant>,
    pub filtered: Vec<Filtered>,
    /// Set if `mutants` is a sample.
    pub sampled_from: Option<Population>,
}

#[derive(Debug)]
pub struct Filtered {
    pub mutant: Mutant,
    pub filter: &'static Filter,
}

impl Catalog {
    /// Mutates the program's main classes that are in scope.
    pub fn build(program: &Program, scope: &Scope) -> Result<Self> {
        let mutators = mutators::select(&scope.mutators);
        let in_scope = |class: &&Class| scope.includes_class(&class.name.replace('/', "."));
        let classes: Vec<_> = program.main_classes().filter(in_scope).collect();
        let parts: Vec<_> = classes
            .par_iter()
            .map(|class| Self::of_class(class, program, scope, &mutators))
            .collect();
        let mut catalog = Self::default();
        for part in parts {
            let part = part?;
            catalog.mutants.extend(part.mutants);
            catalog.filtered.extend(part.filtered);
        }
        ids::assign(&mut catalog.mutants);
        Ok(catalog)
    }

    fn of_class(
        class: &Class,
        program: &Program,
        scope: &Scope,
        mutators: &[&Mutator],
    ) -> Result<Self> {
        let file = class.parse()?;
        let methods = Method::all_of(&file, program).with_context(|| class.corrupt())?;
        let subject = Subject {
            program,
            scope,
            class: &file,
            methods: &methods,
        };
        let mut catalog = Self::default();
        for (method, marks) in methods.iter().zip(subject.mark_code()) {
            let mut kept = Vec::new();
            for (mutator, mutant) in generate::mutate(method, mutators) {
                match subject.filter_of(method, &marks, mutator, &mutant.edits[0]) {
                    Some(filter) => catalog.leave_out(mutant, filter),
                    None => kept.push(mutant),
                }
            }
            catalog.add_unless_equivalent(method, finally::merge_copies(method, kept));
        }
        catalog.mutants.sort_by(|a, b| order(a).cmp(&order(b)));
        catalog
            .filtered
            .sort_by(|a, b| order(&a.mutant).cmp(&order(&b.mutant)));
        Ok(catalog)
    }

    /// Whether the scope holds nothing to mutate, even before filters: the sign of a wrong option.
    pub fn is_scope_empty(&self) -> bool {
        self.mutants.is_empty() && self.filtered.iter().all(|f| f.filter.narrows_scope())
    }

    pub fn ids(&self) -> Vec<String> {
        self.mutants.iter().map(|m| m.id.clone()).collect()
    }

    fn leave_out(&mut self, mutant: Mutant, filter: &'static Filter) {
        self.filtered.push(Filtered { mutant, filter });
    }

    /// Takes the mutants of one method that have passed the filters.
    fn add_unless_equivalent(&mut self, method: &Method, mutants: Vec<Mutant>) {
        if mutants.is_empty() {
            return;
        }
        let prover = Prover::new(method);
        let first = self.mutants.len();
        for mutant in mutants {
            match prover.as_ref().and_then(|p| p.equivalence(&mutant.edits)) {
                Some(proof) => self.leave_out(mutant, proved::filter(proof)),
                None => self.mutants.push(mutant),
            }
        }
        duplicates::mark(&mut self.mutants[first..], prover.as_ref());
    }
}

fn order(mutant: &Mutant) -> (&str, &str, u32, &str) {
    (
        &mutant.method,
        &mutant.descriptor,
        mutant.indexes[0],
        mutant.mutator,
    )
}
