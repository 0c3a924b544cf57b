//! One `file:line` row per mutant, which editors and terminals can follow.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::text;
use crate::mutation::mutant::Mutant;
use crate::mutation::source::{Origin, SourceChange};
use crate::output::report::{Description, MutantResult};

/// In the order of the source, and safe to print. `note` gives an id or a reason for each place.
pub fn listing(
    mutants: &[&Mutant],
    note: impl Fn(usize) -> String + Sync,
    sources: &[PathBuf],
) -> Vec<String> {
    let mut files = BTreeMap::<_, Vec<usize>>::new();
    let mut places = 0..;
    for same in mutants.chunk_by(|a, b| (&a.class, &a.source_file) == (&b.class, &b.source_file)) {
        let file = files.entry(Description::from(same[0]).source_path());
        file.or_default().extend(places.by_ref().take(same.len()));
    }
    let rows_of_file = |(path, mut places): (Option<PathBuf>, Vec<usize>)| {
        places.sort_by_key(|&place| mutants[place].line);
        let file = path.map(|path| spell(path, sources));
        let row = |place: usize| {
            let mutant = Description::from(mutants[place]);
            let (file, tail) = (file.as_ref(), tail(&mutant, &note(place)));
            let (file, line) = (file.unwrap_or(&mutant.class), mutant.line);
            text::one_line(&format!("{file}:{line}: {}:{tail}", mutant.mutator))
        };
        Vec::from_iter(places.into_iter().map(row))
    };
    files.into_par_iter().flat_map_iter(rows_of_file).collect()
}

pub fn row_of_entry(entry: &MutantResult, label: &str, sources: &[PathBuf]) -> String {
    let place = place_of(
        &entry.mutant,
        entry.source.as_deref(),
        entry.change.as_deref(),
        sources,
    );
    format!("{place}: {label}:{}", tail(&entry.mutant, &entry.id))
}

pub(super) fn tail(mutant: &Description, note: &str) -> String {
    format!(" {} (in {}) [{note}]", mutant.description, mutant.method)
}

/// What to sort rows by, to have them in the order of the source.
pub fn source_order(mutant: &Description) -> (Option<PathBuf>, u32) {
    (mutant.source_path(), mutant.line)
}

/// With a column where the change is known.
pub(super) fn place_of(
    mutant: &Description,
    source: Option<&Origin>,
    change: Option<&SourceChange>,
    sources: &[PathBuf],
) -> String {
    let file = file_of(mutant, source, sources);
    match change {
        Some(SourceChange { start, .. }) => format!("{file}:{}:{}", start.line, start.column),
        None => format!("{file}:{}", mutant.line),
    }
}

pub(super) fn file_of(
    mutant: &Description,
    source: Option<&Origin>,
    sources: &[PathBuf],
) -> String {
    match (source, mutant.source_path()) {
        (Some(source), _) => source.path.clone(),
        (_, Some(path)) => spell(path, sources),
        _ => mutant.class.clone(),
    }
}

fn spell(path: PathBuf, sources: &[PathBuf]) -> String {
    find(&path, sources).unwrap_or(path).display().to_string()
}

/// The file under the first root that has it, relative to the current directory where possible.
fn find(path: &Path, sources: &[PathBuf]) -> Option<PathBuf> {
    let file = sources
        .iter()
        .map(|root| root.join(path))
        .find(|file| file.is_file())?;
    let here = std::env::current_dir().unwrap_or_default();
    Some(file.strip_prefix(here).unwrap_or(&file).to_owned())
}
