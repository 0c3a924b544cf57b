//! Gives each mutant its source file and, where that is certain, its change.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use super::fitting::ParsedFile;
use super::{Origin, SourceChange, SourceFile, Sources};
use crate::bytecode::analysis::Method;
use crate::bytecode::program::Program;
use crate::mutation::mutant::Mutant;

#[derive(Clone, Debug, Default)]
pub struct Location {
    pub source: Option<Arc<Origin>>,
    pub change: Option<Box<SourceChange>>,
}

impl Sources {
    /// One for each mutant. Paths start at `base` where they can.
    pub fn locate(&self, program: &Program, mutants: &[Mutant], base: &Path) -> Vec<Location> {
        let mut by_file = HashMap::<_, Vec<usize>>::new();
        for (place, mutant) in mutants.iter().enumerate() {
            let package = mutant.package();
            if let Some(name) = mutant.source_file.as_deref() {
                by_file.entry((package, name)).or_default().push(place);
            }
        }
        let found = self.files.par_iter().filter_map(|file| {
            let places = file
                .packages
                .iter()
                .filter_map(|it| by_file.get(&(it, &file.name)));
            let places =
                Some(Vec::from_iter(places.flatten().copied())).filter(|it| !it.is_empty())?;
            let own: Vec<_> = places.iter().map(|&place| &mutants[place]).collect();
            Some((
                places,
                Arc::new(self.origin(file, base)),
                changes(file, program, &own),
            ))
        });
        let mut found: Vec<_> = found.collect();
        // Of two files for one class, the one that fits best is written last; of equals, the first.
        found.reverse();
        found.sort_by_cached_key(|(_, _, changes)| changes.iter().flatten().count());
        let mut locations = vec![Location::default(); mutants.len()];
        for (places, origin, changes) in found {
            for (place, change) in places.into_iter().zip(changes) {
                let source = Some(origin.clone());
                locations[place] = Location { source, change };
            }
        }
        locations
    }
}

fn changes(
    file: &SourceFile,
    program: &Program,
    mutants: &[&Mutant],
) -> Vec<Option<Box<SourceChange>>> {
    let tree = file.language.parse(&file.text);
    let parsed = ParsedFile::new(file, &tree);
    let classes = mutants.chunk_by(|a, b| a.class == b.class);
    let of_class = |mutants: &[&Mutant]| {
        let class = program.get(&mutants[0].class)?.parse().ok()?;
        Some(parsed.changes(&Method::all_of(&class, program).ok()?, mutants))
    };
    let changes =
        classes.flat_map(|mutants| of_class(mutants).unwrap_or_else(|| vec![None; mutants.len()]));
    changes.map(|change| change.map(Box::new)).collect()
}
