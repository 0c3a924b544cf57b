//! The lines that end a run.

use std::path::PathBuf;

use super::findings;
use super::rows::row_of_entry;
use super::text::count;
use crate::mutation::catalog::Suppression;
use crate::mutation::filters::{generated, proved, silenced};
use crate::output::accepted::{Acceptance, Why};
use crate::output::report::{Ratio, Results};
use crate::verdict::outcome::Finding;

/// First what was left out of the score and why, then the figures.
pub fn lines(results: &Results, sources: &[PathBuf]) -> Vec<String> {
    let mut lines = Vec::new();
    for (entry, verdict) in results.scored() {
        let (label, reason) = match &verdict.finding {
            Finding::Guarded { path } => ("guarded", format!("stopped from changing {path}")),
            Finding::Unjudged { reason } => ("not judged", reason.clone()),
            _ => continue,
        };
        let row = row_of_entry(entry, label, sources);
        lines.push(format!("{row}: {reason}"));
    }
    let suite = &results.suite;
    let flaky = suite.flaky_tests.iter();
    lines.extend(flaky.map(|test| format!("Flaky, so not allowed to kill: {test}")));
    let failing = suite.skipped_failing_tests.iter();
    lines.extend(failing.map(|test| format!("Skipped, since it fails unmutated: {test}")));
    lines.extend(results.suppressions.iter().filter_map(Suppression::warning));

    lines.extend(needless_entries(results));
    lines.extend(findings::lines(results));
    lines.extend(results.portion());
    lines.push(tally(results));
    lines.extend(reused(results));
    lines.extend(left_out(results));
    lines.extend(accepted(results));
    // Scores of the part that happened to finish would pass for the project's.
    if results.complete {
        lines.push(format!(
            "Mutation score  {}",
            results.score.mutation_score()
        ));
        lines.push(format!("Test strength   {}", results.score.test_strength()));
        lines.push(format!("Line coverage   {}", Ratio::line_coverage(suite)));
        lines.extend(findings::samples(results));
    }
    lines
}

fn needless_entries(results: &Results) -> Vec<String> {
    const NAMED: usize = 10;
    let Some(Acceptance { file, needless }) = &results.acceptance else {
        return Vec::new();
    };
    let named = needless.iter().take(NAMED).map(|it| match it.why {
        Why::Detected => format!("Accepted, but now detected: {}", it.entry),
        Why::Gone => format!("Accepted, but gone: {}", it.entry),
    });
    let all = count(needless.len(), "entry", "entries");
    let advice = format!("`opflip accept` drops {all} from {file}");
    named
        .chain((!needless.is_empty()).then_some(advice))
        .collect()
}

fn accepted(results: &Results) -> Option<String> {
    let (accepted, new) = (
        results.score.accepted,
        results.score.undetected() - results.score.accepted,
    );
    results
        .acceptance
        .as_ref()
        .map(|_| format!("Undetected: {new} new, {accepted} accepted"))
}

fn tally(results: &Results) -> String {
    let score = &results.score;
    let unfinished = results.mutants.len() - results.judged().count();
    let duplicates = results.judged().count() - results.scored().count();
    let parts: Vec<_> = [
        (score.killed, "killed"),
        (score.timed_out, "timed out"),
        (score.memory_errors, "out of memory"),
        (score.survived, "survived"),
        (score.no_coverage, "not covered"),
        (score.guarded, "guarded"),
        (score.unjudged, "not judged"),
        (duplicates as u32, "the same as another"),
        (unfinished as u32, "not run before the interrupt"),
    ]
    .iter()
    .filter(|(number, _)| *number > 0)
    .map(|(number, label)| format!("{number} {label}"))
    .collect();
    let total = count(results.mutants.len(), "mutant", "mutants");
    if parts.is_empty() {
        return total;
    }
    format!("{total}: {}", parts.join(", "))
}

fn reused(results: &Results) -> impl Iterator<Item = String> {
    let sources = [
        (results.reused.history, "the history"),
        (results.reused.journal, "the journal"),
        (
            results.reused.earlier_run,
            "an earlier run, without judging them again",
        ),
    ];
    let all = count(results.mutants.len(), "verdict", "verdicts");
    let used = sources.into_iter().filter(|&(number, _)| number > 0);
    used.map(move |(number, source)| format!("Reused {number} of {all} from {source}"))
}

/// What would have counted, but for a proof, its origin or the user's word.
fn left_out(results: &Results) -> Option<String> {
    let kinds = [
        (proved::PREFIX, "proved equivalent"),
        (generated::PREFIX, "in generated code"),
        (silenced::BY_USER.name, "silenced"),
    ];
    let parts = kinds.into_iter().filter_map(|(name, label)| {
        let number = results
            .filtered
            .iter()
            .filter(|entry| entry.filter.starts_with(name))
            .count();
        (number > 0).then(|| format!("{number} {label}"))
    });
    let parts: Vec<_> = parts.collect();
    (!parts.is_empty()).then(|| format!("Left out: {}", parts.join(", ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_left_out_of_the_score_is_named_with_its_reason() {
        let mut results = Results::sample(Finding::Guarded {
            path: "notes.txt".into(),
        });
        results.suite.flaky_tests.push("ClockTest.ticks".into());
        let lines = lines(&results, &[]);
        assert!(lines[0].ends_with("]: stopped from changing notes.txt"));
        assert_eq!(
            lines[1..4],
            [
                "Flaky, so not allowed to kill: ClockTest.ticks",
                "1 mutant: 1 guarded",
                "Mutation score  100% (0/0)",
            ]
        );
    }

    #[test]
    fn an_interrupted_run_shows_no_score() {
        let mut results = Results::sample(Finding::Unnoticed);
        results.complete = false;
        assert_eq!(lines(&results, &[]), ["1 mutant: 1 survived"]);
    }
}
