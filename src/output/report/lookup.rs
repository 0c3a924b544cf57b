//! Finds the latest run, and a mutant in it by the start of its id.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, bail, ensure};

use super::directory::{PARTIAL, RESULTS};
use super::read::read_file;
use super::{MutantResult, Results};

const CANDIDATES_NAMED: usize = 5;

/// The newest results in any of the directories, be they of an interrupted run, and where they are.
pub fn latest(directories: &[&Path]) -> Result<(Results, PathBuf)> {
    let dated = directories.iter().filter_map(|&directory| {
        let (written, name) = last_in(directory)?;
        Some((written, directory, name))
    });
    let (_, directory, name) = dated.max().with_context(|| {
        let names: Vec<_> = directories
            .iter()
            .map(|path| path.display().to_string())
            .collect();
        format!(
            "there is no {RESULTS} in {}; run opflip first, or pass --report-dir",
            names.join(" or ")
        )
    })?;
    Ok((read_file(directory, name)?, directory.to_owned()))
}

/// The same, for a command that rewrites the reports.
pub fn latest_finished(directories: &[&Path]) -> Result<(Results, PathBuf)> {
    let (results, directory) = latest(directories)?;
    ensure!(
        results.complete,
        "the last run in {} was interrupted; finish it with --resume first",
        directory.display()
    );
    Ok((results, directory))
}

/// Whether a run has begun its journal there since the last results, as one does that is then killed.
pub fn is_outdated(directory: &Path) -> bool {
    let files = directory.read_dir().into_iter().flatten().flatten();
    let journals = files.filter(|it| it.file_name().as_encoded_bytes().starts_with(b"journal"));
    let begun = journals.filter_map(|it| it.metadata().ok()?.modified().ok());
    begun.max() > last_in(directory).map(|it| it.0)
}

/// When the last results were written, and their file. A whole run removes those of an interrupted one.
pub(super) fn last_in(directory: &Path) -> Option<(SystemTime, &'static str)> {
    let dated = |name| Some((directory.join(name).metadata().ok()?.modified().ok()?, name));
    dated(PARTIAL).or_else(|| dated(RESULTS))
}

impl Results {
    /// More than one only if modules of a build have the same class, and so the same id.
    pub fn with_id(&self, typed: &str) -> Result<Vec<&MutantResult>> {
        // As it is printed, an id stands in brackets.
        let start = typed.trim().trim_matches(['[', ']']).to_lowercase();
        ensure!(
            !start.is_empty() && start.bytes().all(|byte| byte.is_ascii_hexdigit()),
            "\"{typed}\" is not an id; ids look like 4f06b0e9ce, and end the first line of each survivor"
        );
        let found: Vec<_> = (self.mutants.iter())
            .filter(|entry| entry.id.starts_with(&start))
            .collect();
        let mut ids: Vec<_> = found.iter().map(|entry| entry.id.as_str()).collect();
        ids.sort_unstable();
        ids.dedup();
        match ids.len() {
            0 => bail!("the run has no mutant whose id starts with {start}"),
            1 => Ok(found),
            count => {
                let more = if count > CANDIDATES_NAMED {
                    ", ..."
                } else {
                    ""
                };
                ids.truncate(CANDIDATES_NAMED);
                bail!(
                    "{count} ids start with {start}: {}{more}; give more of it",
                    ids.join(", ")
                )
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::verdict::outcome::Finding;

    #[test]
    fn the_start_of_an_id_is_enough_if_no_other_has_it() {
        let mut results =
            Results::of_methods([("A.f", Finding::Unnoticed), ("A.g", Finding::Unnoticed)]);
        results.mutants[0].id = "ab01234567".into();
        results.mutants[1].id = "abc1234567".into();
        for typed in ["abc", "ABC1", "[abc1234567]"] {
            assert_eq!(results.with_id(typed).unwrap()[0].mutant.method, "g");
        }
        for (typed, cause) in [
            ("ab", "2 ids start with ab: ab01234567, abc1234567"),
            ("abd", "no mutant whose id starts with abd"),
            ("Fare.java", "is not an id"),
            ("", "is not an id"),
        ] {
            let message = results.with_id(typed).unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        }
    }
}
