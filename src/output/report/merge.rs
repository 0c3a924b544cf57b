//! Joins runs into one: different mutants side by side, the same mutant under one verdict.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::{MutantResult, Results, matrix};
use crate::mutation::catalog::{Catalog, Suppression};
use crate::verdict::outcome::{ClassLines, Finding, Outcome, SuiteSummary, Verdict};

pub fn merge(parts: Vec<Results>) -> Results {
    let mut whole = Results::new(&Catalog::default(), Outcome::default());
    for mut part in parts {
        matrix::share_columns(&mut whole.suite.matrix_tests, &mut part);
        // Spelled out, so that a new field cannot be lost unnoticed.
        let Results {
            format_version: _,
            opflip_version: _,
            score: _,
            reused: _,
            findings: _,
            samples,
            since,
            shards,
            scopes,
            acceptance,
            complete,
            suite,
            mutants,
            filtered,
            suppressions,
            times,
            runs,
        } = part;
        whole.complete &= complete;
        whole.mutants.extend(mutants);
        whole.filtered.extend(filtered);
        whole.samples.extend(samples);
        if let Some(base) = since {
            let is_uncertain = base.is_uncertain;
            whole.since.get_or_insert(base).is_uncertain |= is_uncertain;
        }
        whole.shards.extend(shards);
        for scope in scopes {
            if !whole.scopes.contains(&scope) {
                whole.scopes.push(scope);
            }
        }
        if let Some(part) = acceptance {
            let whole = whole.acceptance.get_or_insert_default();
            whole.file = part.file;
            whole.needless.extend(part.needless);
        }
        whole.times.extend(times);
        for run in runs {
            if !whole.runs.contains(&run) {
                whole.runs.push(run);
            }
        }
        Suppression::merge(&mut whole.suppressions, suppressions);
        add_suite(&mut whole.suite, suite);
    }
    whole.mutants = one_of_each(whole.mutants);
    // A mutant that one run left out and another judged has a verdict.
    let mut listed: HashSet<_> = whole.mutants.iter().map(|e| e.mutant.clone()).collect();
    (whole.filtered).retain(|entry| listed.insert(entry.mutant.clone()));
    let mut sampled = HashSet::new();
    (whole.samples).retain(|sample| sampled.insert(sample.module.clone()));
    whole.conclude();
    whole
}

fn one_of_each(entries: Vec<MutantResult>) -> Vec<MutantResult> {
    let mut positions = HashMap::new();
    let mut merged: Vec<MutantResult> = Vec::new();
    for entry in entries {
        let key = (entry.mutant.module.clone(), entry.id.clone());
        let position = *positions.entry(key).or_insert(merged.len());
        match merged.get_mut(position) {
            Some(earlier) => add_verdict(earlier, entry),
            None => merged.push(entry),
        }
    }
    // The order of a single run. Names there have a slash where they have a dot here.
    merged.sort_by_cached_key(|MutantResult { mutant, .. }| {
        (
            mutant.class.replace('.', "/"),
            mutant.module.clone(),
            mutant.method.clone(),
            mutant.descriptor.clone(),
            mutant.indexes.first().copied(),
            mutant.pit_mutator.clone(),
        )
    });
    merged
}

fn add_verdict(entry: &mut MutantResult, other: MutantResult) {
    let tests_run = [&entry.verdict, &other.verdict].into_iter().flatten();
    let tests_run = tests_run.fold(0, |sum: u32, one| sum.saturating_add(one.tests_run));
    let rows = [&entry.verdict, &other.verdict].map(|verdict| verdict.as_ref()?.tests.as_ref());
    let row = rows[0].zip(rows[1]).map(|(one, other)| one.joined(other));
    if weight(other.verdict.as_ref()) > weight(entry.verdict.as_ref()) {
        entry.status = other.status;
        entry.accepted = other.accepted;
        entry.verdict = other.verdict;
    }
    if let Some(verdict) = &mut entry.verdict {
        verdict.tests_run = tests_run;
        verdict.tests = row.map(Box::new);
    }
}

/// One suite that detects a mutant is enough. To survive, it must get through all of them.
fn weight(verdict: Option<&Verdict>) -> u8 {
    match verdict.map(|verdict| &verdict.finding) {
        Some(Finding::Failed { .. } | Finding::Exited { .. }) => 8,
        Some(Finding::Hung { .. }) => 7,
        Some(Finding::OutOfMemory { .. }) => 6,
        None => 5,
        Some(Finding::Unjudged { .. }) => 4,
        Some(Finding::Guarded { .. }) => 3,
        Some(Finding::Unnoticed) => 2,
        Some(Finding::NeverDiffers) => 1,
        Some(Finding::Unreached) => 0,
    }
}

fn add_suite(whole: &mut SuiteSummary, part: SuiteSummary) {
    whole.tests = whole.tests.saturating_add(part.tests);
    for (names, more) in [
        (&mut whole.flaky_tests, part.flaky_tests),
        (&mut whole.skipped_failing_tests, part.skipped_failing_tests),
    ] {
        names.extend(more);
        names.sort();
        names.dedup();
    }
    if let Some(coverage) = part.block_coverage {
        whole.block_coverage.get_or_insert_default().add(coverage);
    }
    let mut classes = BTreeMap::<_, ClassLines>::new();
    for lines in whole.classes.drain(..).chain(part.classes) {
        let key = (lines.class.clone(), lines.module.clone());
        let sum = classes.entry(key).or_insert_with(|| lines.clone());
        sum.covered.extend(lines.covered);
        sum.missed = &(&sum.missed | &lines.missed) - &sum.covered;
    }
    whole.classes = classes.into_values().collect();
    whole.count_lines();
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::output::report::Score;

    fn covering(covered: &[u32], finding: Finding) -> Results {
        let mut results = Results::sample(finding);
        let (covered, missed) = (1..=4).partition(|line| covered.contains(line));
        results.suite.classes.push(ClassLines {
            module: None,
            class: "com.ex.Calc$In".into(),
            covered,
            missed,
        });
        results
    }

    #[test]
    fn the_stronger_verdict_wins_in_either_order() {
        let rising = [
            Finding::Unreached,
            Finding::NeverDiffers,
            Finding::Unnoticed,
            Finding::Guarded { path: "p".into() },
            Finding::Unjudged { reason: "r".into() },
            Finding::Hung { test: "t".into() },
            Finding::Exited { test: "t".into() },
        ];
        for pair in rising.windows(2) {
            for order in [[0, 1], [1, 0]] {
                let merged = merge(order.map(|at| Results::sample(pair[at].clone())).into());
                let [entry] = &merged.mutants[..] else {
                    panic!("{merged:?}")
                };
                let verdict = entry.verdict.as_ref().unwrap();
                assert_eq!((&verdict.finding, verdict.tests_run), (&pair[1], 6));
                assert_eq!(entry.status, Some(pair[1].status()));
                assert_eq!(merged.score, Score::of([&pair[1]]));
            }
        }
    }

    #[test]
    fn a_line_is_covered_if_any_run_covers_it() {
        let parts = [&[1, 2], &[2, 3]].map(|lines| covering(lines, Finding::Unnoticed));
        let suite = merge(parts.into()).suite;
        assert_eq!((suite.lines_covered, suite.lines_total), (3, 4));
    }

    #[test]
    fn classes_of_one_name_in_two_modules_stay_apart() {
        let parts = ["a", "b"].map(|module| {
            let mut results = covering(&[1], Finding::Unnoticed);
            results.assign_to(module);
            results
        });
        let merged = merge(parts.into());
        assert_eq!((merged.score.survived, merged.suite.lines_total), (2, 8));
    }
}
