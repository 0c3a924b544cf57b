//! Every mutant of a program: those to judge, and those left out with the reason.

mod draw;
mod duplicates;
mod generate;
mod higher_order;
mod ids;
mod of_class;
mod sample_size;
mod shard;
mod suppression;

use std::collections::{BTreeMap, HashMap};

use anyhow::Result;
pub use draw::Population;
use rayon::prelude::*;
pub use sample_size::SampleSize;
pub use shard::Shard;
pub use suppression::Suppression;

use self::of_class::{ClassMutator, Part};
use crate::bytecode::program::{Class, Program};
use crate::mutation::Scope;
use crate::mutation::filters::{Filter, INLINED_COPY, UNMATCHED_IN_COPIES};
use crate::mutation::inline;
use crate::mutation::lines::UnmetRange;
use crate::mutation::mutant::Mutant;
use crate::mutation::mutators;
use crate::mutation::source::{Provenance, Sources, with_authorship};

/// Both lists are sorted by class, method name, descriptor, first index and mutator.
#[derive(Debug, Default)]
pub struct Catalog {
    pub mutants: Vec<Mutant>,
    pub filtered: Vec<Filtered>,
    /// Set if `mutants` is a sample.
    pub sampled_from: Option<Population>,
    pub suppressions: Vec<Suppression>,
    /// Of `--lines`.
    pub unmet_ranges: Vec<UnmetRange>,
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
    pub fn build(program: &Program, scope: &Scope, sources: &Sources) -> Result<Self> {
        let mutators = mutators::select(&scope.mutators);
        let in_scope = |class: &&Class| scope.includes_class(&class.name.replace('/', "."));
        let classes: Vec<_> = program.main_classes().filter(in_scope).collect();
        // A file is parsed once for all its classes.
        let mut by_file = BTreeMap::<_, Vec<_>>::new();
        for (class, provenance) in classes.iter().zip(sources.provenance(program, &classes)) {
            let file = class.source_file.as_ref().unwrap_or(&class.name);
            let key = (&class.origin, class.package(), file);
            by_file.entry(key).or_default().push((*class, provenance));
        }
        let mutator = ClassMutator {
            program,
            scope,
            mutators: &mutators,
        };
        let parts = by_file.par_iter().flat_map_iter(|(_, classes)| {
            let (files, generated) = match &classes[0].1 {
                Provenance::Written(files) => (&files[..], None),
                Provenance::Generated(filter) => {
                    (&[][..], Some(*filter).filter(|_| !scope.mutate_generated))
                }
            };
            with_authorship(files, |examine| {
                let parts = classes
                    .iter()
                    .map(|(class, _)| (&class.name, mutator.mutate(class, generated, examine)));
                parts.collect::<Vec<_>>()
            })
        });
        let mut parts: Vec<_> = parts.collect();
        parts.sort_by_key(|(name, _)| *name);
        let parts = parts.into_iter().map(|(_, part)| part);
        let parts: Vec<Part> = parts.collect::<Result<_>>()?;
        let mut catalog = Self::default();
        catalog
            .mutants
            .reserve(parts.iter().map(|part| part.catalog.mutants.len()).sum());
        let (mut templates, mut foreign) = (Vec::new(), HashMap::new());
        let mut spots = HashMap::<_, Vec<usize>>::new();
        for part in parts {
            let first = catalog.mutants.len();
            for (place, spot) in part.spots {
                spots.entry(spot).or_default().push(first + place);
            }
            templates.extend(
                part.templates
                    .into_iter()
                    .map(|(place, it)| (first + place, it)),
            );
            foreign.extend(
                part.foreign
                    .into_iter()
                    .map(|(place, it)| (first + place, (it, None))),
            );
            catalog.mutants.extend(part.catalog.mutants);
            catalog.filtered.extend(part.catalog.filtered);
        }
        // Before any more are left out, so that an id depends on neither the tests nor the sources.
        ids::assign(&mut catalog.mutants, program);
        for place in inline::edit_copies(program, &mut catalog.mutants, &templates)? {
            foreign.insert(place, (UNMATCHED_IN_COPIES, None));
        }
        inline::edit_advice_copies(program, &mut catalog.mutants);
        // A call in a `finally` block is copied, and with it the class that holds its lambda.
        for places in spots.values() {
            for &place in &places[1..] {
                let copy = catalog.mutants[place].clone();
                for edit in copy.edits {
                    catalog.mutants[places[0]].add_edit(&copy.class, copy.method_position, edit);
                }
                foreign.insert(place, (INLINED_COPY, None));
            }
        }
        catalog.leave_out_some(foreign);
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
}

fn order(mutant: &Mutant) -> (&str, &str, u32, &str) {
    (
        &mutant.method,
        &mutant.descriptor,
        mutant.indexes[0],
        mutant.mutator,
    )
}
