//! One `file:line` row per mutant, which editors and terminals can follow.

use std::path::{Path, PathBuf};

use crate::outcome::Finding;
use crate::report::{Description, Results};

/// `label` is a verdict or a mutator, and `note` an id or a reason.
pub fn row(mutant: &Description, label: &str, note: &str, sources: &[PathBuf]) -> String {
    let (place, change) = (place(mutant, sources), &mutant.description);
    format!("{place}: {label}: {change} (in {}) [{note}]", mutant.method)
}

/// What to sort rows by, to have them in the order of the source.
pub fn source_order(mutant: &Description) -> (Option<PathBuf>, u32) {
    (mutant.source_path(), mutant.line)
}

/// The rows of the mutants that no test detected.
pub fn survivors(results: &Results, sources: &[PathBuf]) -> Vec<String> {
    let mut undetected: Vec<_> = results
        .scored()
        .filter_map(|(entry, verdict)| match verdict.finding {
            Finding::Unnoticed | Finding::NeverDiffers => Some((entry, "survived")),
            Finding::Unreached => Some((entry, "not covered")),
            _ => None,
        })
        .collect();
    undetected.sort_by_cached_key(|(entry, _)| source_order(&entry.mutant));
    let rows = undetected.into_iter();
    rows.map(|(entry, label)| row(&entry.mutant, label, &entry.id, sources))
        .collect()
}

fn place(mutant: &Description, sources: &[PathBuf]) -> String {
    let file = match mutant.source_path() {
        Some(path) => find(&path, sources).unwrap_or(path).display().to_string(),
        None => mutant.class.clone(),
    };
    format!("{file}:{}", mutant.line)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_survivor_is_shown_under_the_source_root_that_has_its_file() {
        let results = Results::sample(Finding::Unnoticed);
        let rest = ":4: survived: Replaced XOR with AND (in <init>) [feda1e2214]";
        let relative = Path::new("com").join("ex").join("Calc.java");
        assert_eq!(
            survivors(&results, &[]),
            [format!("{}{rest}", relative.display())]
        );

        let root = tempfile::tempdir().unwrap();
        let file = root.path().join(relative);
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        std::fs::write(&file, "").unwrap();
        let roots = [root.path().join("other"), root.path().to_owned()];
        assert_eq!(
            survivors(&results, &roots),
            [format!("{}{rest}", file.display())]
        );
    }

    #[test]
    fn a_detected_mutant_has_no_row() {
        let results = Results::sample(Finding::Hung { test: "t".into() });
        assert!(survivors(&results, &[]).is_empty());
    }
}
