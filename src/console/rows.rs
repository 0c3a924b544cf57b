//! One `file:line` row per mutant, which editors and terminals can follow.

use std::path::{Path, PathBuf};

use crate::report::{Description, Entry};
use crate::source::{Change, Origin};

/// `label` is a verdict or a mutator, and `note` an id or a reason.
pub fn row(mutant: &Description, label: &str, note: &str, sources: &[PathBuf]) -> String {
    let place = place_of(mutant, None, None, sources);
    format!("{place}: {label}:{}", tail(mutant, note))
}

pub(super) fn row_of_entry(entry: &Entry, label: &str, sources: &[PathBuf]) -> String {
    let place = place_of(
        &entry.mutant,
        entry.source.as_ref(),
        entry.change.as_ref(),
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
    change: Option<&Change>,
    sources: &[PathBuf],
) -> String {
    let file = file_of(mutant, source, sources);
    match change {
        Some(Change { start, .. }) => format!("{file}:{}:{}", start.line, start.column),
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
        (_, Some(path)) => find(&path, sources).unwrap_or(path).display().to_string(),
        _ => mutant.class.clone(),
    }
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
