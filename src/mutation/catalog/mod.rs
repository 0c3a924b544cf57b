//! Every mutant of a program: those to judge, and those left out with the reason.

mod draw;
mod duplicates;
mod generate;
mod higher_order;
mod ids;
mod sample_size;
mod shard;
mod suppression;

use std::collections::HashMap;

use anyhow::{Context, Result};
pub use draw::Population;
use rayon::prelude::*;
pub use sample_size::SampleSize;
pub use shard::Shard;
pub use suppression::Suppression;

use crate::bytecode::analysis::Method;
use crate::bytecode::program::{Class, Program};
use crate::mutation::Scope;
use crate::mutation::equivalence::{Equivalence, Prover};
use crate::mutation::filters::{Filter, FilterContext, UNMATCHED_IN_COPIES, finally, proved};
use crate::mutation::inline::{self, SourceMap, Template};
use crate::mutation::mutant::Mutant;
use crate::mutation::mutators::{self, Mutator};

/// Both lists are sorted by class, method name, descriptor, first index and mutator.
#[derive(Debug, Default)]
pub struct Catalog {
    pub mutants: Vec<Mutant>,
    pub filtered: Vec<Filtered>,
    /// Set if `mutants` is a sample.
    pub sampled_from: Option<Population>,
    pub suppressions: Vec<Suppression>,
}

#[derive(Debug)]
pub struct Filtered {
    pub mutant: Mutant,
    pub filter: &'static Filter,
    /// The user's own reason.
    pub note: Option<String>,
}

impl Filtered {
    pub fn reason(&self) -> &str {
        self.note.as_deref().unwrap_or(self.filter.reason)
    }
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
        catalog.mutants.reserve(
            parts
                .iter()
                .flatten()
                .map(|(part, _)| part.mutants.len())
                .sum(),
        );
        let mut templates = Vec::new();
        for part in parts {
            let (part, of_part) = part?;
            let first = catalog.mutants.len();
            templates.extend(of_part.into_iter().map(|(place, t)| (first + place, t)));
            catalog.mutants.extend(part.mutants);
            catalog.filtered.extend(part.filtered);
        }
        // Before the copies are looked at, so that an id does not depend on the tests.
        ids::assign(&mut catalog.mutants, program);
        let unmatched = inline::edit_copies(program, &mut catalog.mutants, &templates)?;
        let unmatched = unmatched
            .into_iter()
            .map(|place| (place, (UNMATCHED_IN_COPIES, None)));
        catalog.leave_out_some(unmatched.collect());
        Ok(catalog)
    }

    /// With the templates for those mutants that inlining may have copied, each with its place.
    fn of_class(
        class: &Class,
        program: &Program,
        scope: &Scope,
        mutators: &[&Mutator],
    ) -> Result<(Self, Vec<(usize, Template)>)> {
        let file = class.parse()?;
        let methods = Method::all_of(&file, program).with_context(|| class.corrupt())?;
        let kotlin = SourceMap::of(&file);
        let context = FilterContext {
            program,
            scope,
            class: &file,
            methods: &methods,
            kotlin: kotlin.as_ref(),
        };
        let (mut catalog, mut texts) = (Self::default(), Default::default());
        for (method, marks) in methods.iter().zip(context.mark_code()) {
            let mut kept = Vec::new();
            for (mutator, mutant) in generate::mutate(method, mutators, &mut texts) {
                match context.filter_of(method, &marks, mutator, &mutant.edits[0]) {
                    Some(filter) => catalog.leave_out(mutant, filter),
                    None => kept.push(mutant),
                }
            }
            kept = finally::merge_copies(method, kept);
            if kotlin.is_some() {
                kept = inline::merge_lambda_copies(method, kept);
            }
            catalog.add_unless_equivalent(method, kept);
        }
        catalog.mutants.shrink_to_fit();
        catalog.mutants.sort_by(|a, b| order(a).cmp(&order(b)));
        catalog
            .filtered
            .sort_by(|a, b| order(&a.mutant).cmp(&order(&b.mutant)));
        let Some(sources) = kotlin else {
            return Ok((catalog, Vec::new()));
        };
        let templates = catalog
            .mutants
            .iter()
            .enumerate()
            .filter_map(|(place, mutant)| {
                let method = methods
                    .iter()
                    .find(|m| m.position == mutant.method_position)?;
                Some((place, Template::of(mutant, method, &sources)?))
            });
        let templates = templates.collect();
        let left_out = catalog.filtered.iter_mut().map(|f| &mut f.mutant);
        left_out
            .chain(&mut catalog.mutants)
            .for_each(|mutant| sources.relocate(mutant));
        Ok((catalog, templates))
    }

    /// Whether the scope holds nothing to mutate, even before filters: the sign of a wrong option.
    pub fn is_scope_empty(&self) -> bool {
        self.mutants.is_empty() && self.filtered.iter().all(|f| f.filter.narrows_scope())
    }

    pub fn ids(&self) -> Vec<String> {
        self.mutants.iter().map(|m| m.id.clone()).collect()
    }

    fn leave_out(&mut self, mutant: Mutant, filter: &'static Filter) {
        self.filtered.push(Filtered {
            mutant,
            filter,
            note: None,
        });
    }

    /// Takes, by their places in `mutants`, the filter and the user's reason.
    pub fn leave_out_some(&mut self, mut some: HashMap<usize, (&'static Filter, Option<String>)>) {
        if some.is_empty() {
            return;
        }
        for (place, mutant) in std::mem::take(&mut self.mutants).into_iter().enumerate() {
            match some.remove(&place) {
                Some((filter, note)) => self.filtered.push(Filtered {
                    mutant,
                    filter,
                    note,
                }),
                None => self.mutants.push(mutant),
            }
        }
        self.filtered
            .sort_by(|Filtered { mutant: a, .. }, Filtered { mutant: b, .. }| {
                (&a.class, order(a)).cmp(&(&b.class, order(b)))
            });
    }

    /// Takes the mutants of one method that have passed the filters.
    fn add_unless_equivalent(&mut self, method: &Method, mutants: Vec<Mutant>) {
        if mutants.is_empty() {
            return;
        }
        let prover = Prover::new(method);
        let mut different = Vec::with_capacity(mutants.len());
        for mutant in mutants {
            match prover.as_ref().map(|prover| prover.examine(&mutant.edits)) {
                Some(Equivalence::Equivalent(proof)) => {
                    self.leave_out(mutant, proved::filter(proof))
                }
                Some(Equivalence::Different(digest)) => different.push((digest, mutant)),
                None => different.push((None, mutant)),
            }
        }
        duplicates::mark(&mut different, prover.as_ref());
        self.mutants
            .extend(different.into_iter().map(|(_, mutant)| mutant));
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
