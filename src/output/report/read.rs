//! Reads a finished run back from its report directory.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::Results;
use super::directory::RESULTS;
use super::results::FORMAT_VERSION;
use crate::mutation::source::Origin;

/// Read first, since another version's other fields may mean something else.
#[derive(Deserialize)]
struct Header {
    format_version: u32,
}

pub fn read(directory: &Path) -> Result<Results> {
    let results = read_file(directory, RESULTS)?;
    let file = directory.join(RESULTS);
    ensure!(
        results.complete,
        "{} is of a run that was interrupted",
        file.display()
    );
    Ok(results)
}

pub(super) fn read_file(directory: &Path, name: &str) -> Result<Results> {
    let file = directory.join(name);
    let name = file.display();
    let bytes = fs::read(&file).with_context(|| format!("cannot read {name}"))?;
    let not_ours = || format!("{name} is not a report of opflip");
    let Header { format_version } = serde_json::from_slice(&bytes).with_context(not_ours)?;
    ensure!(
        format_version == FORMAT_VERSION,
        "{name} has format version {format_version}, and this opflip reads version {FORMAT_VERSION}"
    );
    let mut results: Results = serde_json::from_slice(&bytes).with_context(not_ours)?;
    let sources = results
        .mutants
        .iter_mut()
        .filter_map(|entry| entry.source.as_mut());
    Origin::see_from_here(sources, directory);
    // A file may be older than some of the findings.
    results.conclude();
    Ok(results)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::verdict::outcome::Finding;

    fn read_text(text: &str) -> Result<Results> {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(RESULTS), text).unwrap();
        read(folder.path())
    }

    #[test]
    fn a_report_reads_back_as_it_was_written() {
        let text = serde_json::to_string(&Results::sample(Finding::Unnoticed)).unwrap();
        let again = serde_json::to_string(&read_text(&text).unwrap()).unwrap();
        assert_eq!(again, text);
    }

    #[test]
    fn other_files_are_refused_with_the_cause() {
        let whole = serde_json::to_string(&Results::sample(Finding::Unnoticed)).unwrap();
        let partial = whole.replace(r#""complete":true"#, r#""complete":false"#);
        for (text, cause) in [
            (&whole[..40], "is not a report of opflip"),
            (r#"{"format_version": 2}"#, "has format version 2"),
            (&partial, "was interrupted"),
        ] {
            let message = read_text(text).unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        }
    }
}
