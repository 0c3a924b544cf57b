//! Every mutant of a program: those to judge, and those left out with the reason.

use std::collections::{HashMap, HashSet};
use std::hash::Hasher;

use anyhow::{Context, Result};
use rayon::prelude::*;

use crate::analysis::{Method, pit_blocks, pit_indexes};
use crate::config::Scope;
use crate::filters::{Filter, Subject, finally};
use crate::mutant::Mutant;
use crate::mutators::{self, Mutator};
use crate::program::{Class, Program};

/// Both lists are sorted by class, method name, descriptor, first index and mutator.
#[derive(Debug, Default)]
pub struct Catalog {
    pub mutants: Vec<Mutant>,
    pub filtered: Vec<Filtered>,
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
        Ok(catalog)
    }

    fn of_class(
        class: &Class,
        program: &Program,
        scope: &Scope,
        mutators: &[&Mutator],
    ) -> Result<Self> {
        let file = class.parse()?;
        let methods = Method::all_of(&file).with_context(|| class.corrupt())?;
        let subject = Subject {
            program,
            scope,
            class: &file,
            methods: &methods,
        };
        let mut catalog = Self::default();
        for (method, marks) in methods.iter().zip(subject.mark_code()) {
            let mut kept = Vec::new();
            for (mutator, mutant) in mutate(method, mutators) {
                let at = mutant.edits[0].range.start;
                match marks[at].or_else(|| subject.filter_of_mutant(method, mutator, at)) {
                    Some(filter) => catalog.filtered.push(Filtered { mutant, filter }),
                    None => kept.push(mutant),
                }
            }
            catalog.mutants.extend(finally::merge_copies(method, kept));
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

    /// A short, unique id for each of `mutants`. It is made from the method, the change, and how
    /// many such changes come earlier in that method; so edits elsewhere leave it as it is.
    pub fn ids(&self) -> Vec<String> {
        let mut earlier = HashMap::<_, u32>::new();
        let mut taken = HashSet::new();
        let mut ids = Vec::new();
        for mutant in &self.mutants {
            let key = [
                &mutant.class,
                &mutant.method,
                &mutant.descriptor,
                mutant.mutator,
                &mutant.description,
            ];
            let count = earlier.entry(key).or_default();
            // A second turn is needed only when two hashes collide.
            ids.push(loop {
                *count += 1;
                let hash = forty_bit_hash(*count, key);
                if taken.insert(hash) {
                    break format!("{hash:010x}");
                }
            });
        }
        ids
    }
}

fn mutate<'a>(method: &Method, mutators: &[&'a Mutator]) -> Vec<(&'a Mutator, Mutant)> {
    let indexes = pit_indexes::index_of_each_instruction(&method.code);
    let blocks = pit_blocks::block_of_each_instruction(&method.code);
    let mut mutants = Vec::new();
    for at in method.positions() {
        for &mutator in mutators {
            let Some(change) = (mutator.mutate)(method, at) else {
                continue;
            };
            let mutant = Mutant {
                class: method.class.name().to_owned(),
                method_position: method.position,
                method: method.name.to_owned(),
                descriptor: method.descriptor.to_owned(),
                source_file: method.class.source_file().map(str::to_owned),
                line: method.lines[at],
                mutator: mutator.report_name,
                description: change.description,
                indexes: vec![indexes[at]],
                blocks: vec![blocks[at]],
                edits: vec![change.edit],
                elsewhere: Vec::new(),
            };
            mutants.push((mutator, mutant));
        }
    }
    mutants
}

fn order(mutant: &Mutant) -> (&str, &str, u32, &str) {
    (
        &mutant.method,
        &mutant.descriptor,
        mutant.indexes[0],
        mutant.mutator,
    )
}

/// FNV-1a, since the standard library's hash may change between releases.
fn forty_bit_hash(count: u32, texts: [&str; 5]) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(&count.to_be_bytes());
    for text in texts {
        hasher.write(text.as_bytes());
        hasher.write(&[0]);
    }
    hasher.finish() >> 24
}
