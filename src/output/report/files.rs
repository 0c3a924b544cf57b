//! The mutants by source file, with the text that the run saw.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::{MutantResult, Results};
use crate::mutation::source::{Origin, Text};

pub(super) struct SourceFile<'a> {
    /// Not unique: two modules may each have a file that was not found.
    pub path: String,
    pub module: Option<&'a str>,
    /// Or why there is none.
    pub text: Result<Text, String>,
    /// In the order of the source.
    pub entries: Vec<&'a MutantResult>,
}

/// Sorted by path.
pub(super) fn by_file(results: &Results) -> Vec<SourceFile<'_>> {
    let mut files = BTreeMap::<_, Vec<_>>::new();
    for (entry, _) in results.judged() {
        let file = (path(entry), entry.mutant.module.as_deref(), &entry.source);
        files.entry(file).or_default().push(entry);
    }
    let files = files.into_par_iter();
    let files = files.map(|((path, module, origin), mut entries)| {
        entries.sort_by_key(|entry| (line(entry), entry.change.as_ref().map(|it| it.start)));
        SourceFile {
            path,
            module,
            text: text(origin.as_deref()),
            entries,
        }
    });
    files.collect()
}

fn text(origin: Option<&Origin>) -> Result<Text, String> {
    let origin = origin.ok_or("The source file was not found under --sources")?;
    origin.load().map_err(|cause| cause.to_string())
}

/// A class compiled without the name of its source stands for itself.
pub(super) fn path(entry: &MutantResult) -> String {
    let of_class = || format!("{}.class", entry.mutant.class.replace('.', "/"));
    entry.path().unwrap_or_else(of_class)
}

/// Where the change starts, from 1 even in a class without line numbers.
pub(super) fn line(entry: &MutantResult) -> u32 {
    let of_change = entry.change.as_ref().map(|change| change.start.line);
    of_change.unwrap_or(entry.mutant.line).max(1)
}
