//! The mutants of one class, through the filters and the proofs.

use anyhow::{Context, Result};

use super::{Catalog, duplicates, generate, order};
use crate::bytecode::analysis::Method;
use crate::bytecode::program::{Class, Program};
use crate::mutation::Scope;
use crate::mutation::equivalence::{Equivalence, Prover};
use crate::mutation::filters::{Filter, FilterContext, finally, generated, proved, scala};
use crate::mutation::inline::{self, LambdaSpot, SourceMap, Template};
use crate::mutation::mutant::Mutant;
use crate::mutation::mutators::{self, Mutator};
use crate::mutation::source::Authorship;

pub(super) struct ClassMutator<'a> {
    pub program: &'a Program,
    pub scope: &'a Scope,
    pub mutators: &'a [&'a Mutator],
}

/// The lists go by places in the catalog's mutants.
#[derive(Default)]
pub(super) struct Part {
    pub catalog: Catalog,
    /// For those that inlining may have copied.
    pub templates: Vec<(usize, Template)>,
    /// For those in a lambda that is inlined into a copied class.
    pub spots: Vec<(usize, LambdaSpot)>,
    /// Those that the sources rule out.
    pub foreign: Vec<(usize, &'static Filter)>,
}

impl ClassMutator<'_> {
    /// `of_whole` is the filter that leaves out the whole class, if one does.
    pub fn mutate<'t>(
        &self,
        class: &Class,
        of_whole: Option<&'static Filter>,
        examine: &dyn Fn(&[Method]) -> Authorship<'t>,
    ) -> Result<Part> {
        let file = class.parse()?;
        let methods = Method::all_of(&file, self.program).with_context(|| class.corrupt())?;
        let (kotlin, authorship) = (SourceMap::of(&file), examine(&methods));
        let context = FilterContext {
            program: self.program,
            scope: self.scope,
            class: &file,
            methods: &methods,
            kotlin: kotlin.as_ref(),
            authorship: &authorship,
        };
        let (mut part, mut texts) = (Part::default(), Default::default());
        for (method, marks) in methods.iter().zip(context.mark_code()) {
            let mut kept = Vec::new();
            for (mutator, mutant) in generate::mutate(method, self.mutators, &mut texts) {
                let filter = context.filter_of(method, &marks, mutator, &mutant.edits[0]);
                match filter
                    .filter(|it| it.narrows_scope())
                    .or(of_whole)
                    .or(filter)
                {
                    Some(filter) => part.catalog.leave_out(mutant, filter),
                    None => kept.push(mutant),
                }
            }
            kept = finally::merge_copies(method, kept);
            if kotlin.is_some() {
                kept = inline::merge_lambda_copies(method, kept);
            }
            part.catalog.add_unless_equivalent(method, kept);
        }
        let Catalog {
            mutants, filtered, ..
        } = &mut part.catalog;
        mutants.shrink_to_fit();
        mutants.sort_by(|a, b| order(a).cmp(&order(b)));
        filtered.sort_by(|a, b| order(&a.mutant).cmp(&order(&b.mutant)));
        for (place, mutant) in mutants.iter_mut().enumerate() {
            let method =
                &methods[methods.partition_point(|it| it.position < mutant.method_position)];
            if let Some(filter) = self.filter_by_source(&authorship, method, mutant) {
                part.foreign.push((place, filter));
            } else if let Some(template) = kotlin
                .as_ref()
                .and_then(|it| Template::of(mutant, method, it))
            {
                part.templates.push((place, template));
            }
            if kotlin.as_ref().is_some_and(SourceMap::is_copied_class) {
                (part.spots).extend(LambdaSpot::of(method, mutant).map(|spot| (place, spot)));
            }
            scala::edit_repeated_default(method, mutant);
            authorship.relocate(mutant);
        }
        if let Some(kotlin) = kotlin {
            let left_out = filtered.iter_mut().map(|it| &mut it.mutant);
            left_out.chain(mutants).for_each(|it| kotlin.relocate(it));
        }
        Ok(part)
    }

    /// Of a mutant with several edits, one that fits the source is enough.
    fn filter_by_source(
        &self,
        authorship: &Authorship,
        method: &Method,
        mutant: &Mutant,
    ) -> Option<&'static Filter> {
        authorship.is_known().then_some(())?;
        let mutator = mutators::with_report_name(mutant.mutator)?;
        let filters = mutant
            .edits
            .iter()
            .map(|edit| authorship.filter_of(method, mutator, edit));
        let is_off =
            |it: &Filter| self.scope.mutate_generated && it.name.starts_with(generated::PREFIX);
        filters.reduce(Option::and)?.filter(|it| !is_off(it))
    }
}

impl Catalog {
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
