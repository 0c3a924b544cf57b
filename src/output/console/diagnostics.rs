//! A mutant as a compiler would report it: the place, the change to the source, and the reason.

use std::collections::HashMap;
use std::path::PathBuf;

use super::diff::{self, margin};
use super::line::{Line, TextStyle};
use super::rows::{self, place_of};
use crate::mutation::source::{Origin, SourceChange, Text, Unavailable};
use crate::output::explain;
use crate::output::report::{Description, MutantResult, Results};
use crate::verdict::outcome::Finding;

/// Unless all are asked for.
const SURVIVORS_SHOWN: usize = 10;

/// Reads each source file once.
pub struct Diagnostics<'a> {
    /// For mutants whose file the run did not find.
    roots: &'a [PathBuf],
    texts: HashMap<Origin, Result<Text, Unavailable>>,
}

impl<'a> Diagnostics<'a> {
    pub fn new(roots: &'a [PathBuf]) -> Self {
        Self {
            roots,
            texts: HashMap::new(),
        }
    }

    /// The best few of the undetected mutants, and a count of the rest.
    pub fn first_survivors(&mut self, results: &Results) -> Vec<Line> {
        let best = results.new_first();
        let shown = best.iter().take(SURVIVORS_SHOWN);
        let mut lines: Vec<_> = shown.flat_map(|entry| self.of_entry(entry)).collect();
        if !best.is_empty()
            && self.roots.is_empty()
            && best.iter().all(|entry| entry.source.is_none())
        {
            lines.push(
                "With --sources, a run shows each as a change to the source"
                    .to_owned()
                    .into(),
            );
            lines.push(Line::default());
        }
        if best.len() > SURVIVORS_SHOWN {
            let more = best.len() - SURVIVORS_SHOWN;
            lines.push(
                format!("And {more} more undetected; `opflip show` explains them all").into(),
            );
            lines.push(Line::default());
        }
        lines
    }

    pub fn all_survivors(&mut self, results: &Results) -> Vec<Line> {
        let all = in_source_order(results.best_first());
        all.iter().flat_map(|entry| self.of_entry(entry)).collect()
    }

    /// Ends in an empty line.
    pub fn of_entry(&mut self, entry: &MutantResult) -> Vec<Line> {
        let (source, change) = (entry.source.as_deref(), entry.change.as_deref());
        let label = label(entry.verdict.as_ref().map(|verdict| &verdict.finding));
        let mut lines = self.of_mutant(&entry.mutant, source, change, label, &entry.id);
        let same = (entry.duplicate_of.iter())
            .map(|id| format!("It is the same program as {id}, which is counted in its place."));
        let reasons = explain::sentences(entry)
            .into_iter()
            .chain(explain::standing(entry))
            .chain(same);
        lines.extend(reasons.map(|reason| remark(&reason)));
        lines.push(Line::default());
        lines
    }

    /// The same, with the names by which options and other reports know the mutant.
    pub fn in_full(&mut self, entry: &MutantResult) -> Vec<Line> {
        let mut lines = self.of_entry(entry);
        let Description {
            class,
            method,
            descriptor,
            mutator,
            ..
        } = &entry.mutant;
        let module = (entry.mutant.module.iter()).map(|module| format!(", of the module {module}"));
        let names = format!(
            "It is {mutator} in {class}#{method}{descriptor}{}.",
            String::from_iter(module)
        );
        let no_diff = match (&entry.source, &entry.change) {
            (None, _) => {
                Some("There is no diff, since the run did not find the source; see --sources.")
            }
            (_, None) => Some("There is no diff, since its place in the source is not certain."),
            _ => None,
        };
        let end = lines.len() - 1;
        lines.splice(end..end, no_diff.into_iter().chain([&*names]).map(remark));
        lines
    }

    /// `label` is a verdict or a mutator, and `note` an id.
    pub fn of_mutant(
        &mut self,
        mutant: &Description,
        source: Option<&Origin>,
        change: Option<&SourceChange>,
        label: &str,
        note: &str,
    ) -> Vec<Line> {
        let place = place_of(mutant, source, change, self.roots);
        let heading = Line::default().with(TextStyle::Heading, &format!("{place}: {label}:"));
        let mut lines = vec![heading.with(TextStyle::Plain, &rows::tail(mutant, note))];
        let (Some(source), Some(change)) = (source, change) else {
            return lines;
        };
        let text = (self.texts.entry(source.clone())).or_insert_with(|| source.load());
        lines.extend(diff::lines(change, text.as_ref().ok()));
        lines.extend(change.note.as_deref().map(remark));
        if let Err(why) = text {
            lines.push(remark(&format!("{why}, so the place may be wrong.")));
        }
        lines
    }
}

pub fn in_source_order(mut entries: Vec<&MutantResult>) -> Vec<&MutantResult> {
    entries.sort_by_cached_key(|entry| {
        let start = entry.change.as_ref().map(|change| change.start);
        (rows::source_order(&entry.mutant), start)
    });
    entries
}

fn remark(text: &str) -> Line {
    margin(None)
        .with(TextStyle::Margin, "= ")
        .with(TextStyle::Plain, text)
}

pub fn label(finding: Option<&Finding>) -> &'static str {
    match finding {
        Some(Finding::Failed { .. } | Finding::Exited { .. }) => "killed",
        Some(Finding::Hung { .. }) => "timed out",
        Some(Finding::OutOfMemory { .. }) => "out of memory",
        Some(Finding::Unnoticed | Finding::NeverDiffers) => "survived",
        Some(Finding::Unreached) => "not covered",
        Some(Finding::Guarded { .. }) => "guarded",
        Some(Finding::Unjudged { .. }) | None => "not judged",
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    fn first_survivors(results: &Results, roots: &[PathBuf]) -> Vec<String> {
        let lines = Diagnostics::new(roots).first_survivors(results);
        lines.iter().map(Line::plain).collect()
    }

    #[test]
    fn a_survivor_is_shown_under_the_source_root_that_has_its_file() {
        let results = Results::sample(Finding::Unnoticed);
        let rest = ":4: survived: Replaced XOR with AND (in <init>) [feda1e2214]";
        let relative = Path::new("com").join("ex").join("Calc.java");
        assert_eq!(
            first_survivors(&results, &[])[0],
            format!("{}{rest}", relative.display())
        );

        let root = tempfile::tempdir().unwrap();
        let file = root.path().join(relative);
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        std::fs::write(&file, "").unwrap();
        let roots = [root.path().join("other"), root.path().to_owned()];
        assert_eq!(
            first_survivors(&results, &roots)[0],
            format!("{}{rest}", file.display())
        );
    }

    #[test]
    fn a_detected_mutant_is_not_shown() {
        let results = Results::sample(Finding::Hung { test: "t".into() });
        assert!(first_survivors(&results, &[]).is_empty());
    }

    #[test]
    fn after_the_first_few_comes_a_count() {
        let results = Results::of_methods([(); 13].map(|()| ("A.f", Finding::Unreached)));
        let lines = first_survivors(&results, &[]);
        assert_eq!(
            lines
                .iter()
                .filter(|line| line.contains(": not covered: "))
                .count(),
            10
        );
        assert!(lines[lines.len() - 2].starts_with("And 3 more undetected"));
        let all = Diagnostics::new(&[]).all_survivors(&results);
        assert_eq!(
            all.iter()
                .filter(|line| line.plain().contains(": not covered: "))
                .count(),
            13
        );
    }
}
