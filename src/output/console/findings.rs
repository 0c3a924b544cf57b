//! The summary's lines on pseudo-tested methods, the kill matrix and samples.

use std::collections::HashSet;

use super::rows::row_of_entry;
use super::text::count;
use crate::output::report::Results;

/// `results.json` has them all.
const NAMES_SHOWN: usize = 20;

pub(super) fn lines(results: &Results) -> Vec<String> {
    let findings = &results.findings;
    let mut lines = Vec::new();
    let mut list = |heading: &str, names: Vec<String>| {
        if !names.is_empty() {
            lines.push(format!("{heading}: {}", names.len()));
        }
        lines.extend(
            names
                .iter()
                .take(NAMES_SHOWN)
                .map(|name| format!("  {name}")),
        );
        if names.len() > NAMES_SHOWN {
            lines.push(format!(
                "  and {} more, in results.json",
                names.len() - NAMES_SHOWN
            ));
        }
    };
    let methods = findings.pseudo_tested.iter();
    list(
        "Pseudo-tested methods, whose whole body can go unnoticed",
        methods
            .map(|m| format!("{}.{}, line {}", m.class, m.method, m.line))
            .collect(),
    );
    if let Some(matrix) = &findings.matrix {
        let mutants = |ids: &[String]| {
            let ids: HashSet<_> = ids.iter().collect();
            let entries = results
                .mutants
                .iter()
                .filter(|entry| ids.contains(&entry.id));
            let rows = entries.map(|entry| row_of_entry(entry, &entry.mutant.mutator, &[]));
            rows.collect()
        };
        list(
            "Tests that kill nothing",
            matrix.tests_that_kill_nothing.clone(),
        );
        list(
            "Tests that kill nothing that others do not",
            matrix.redundant_tests.clone(),
        );
        list(
            "Trivial mutants, killed by every test that reaches them",
            mutants(&matrix.trivial_mutants),
        );
        list(
            "Mutants on which some tests have no verdict",
            mutants(&matrix.incomplete_mutants),
        );
    }
    lines
}

pub(super) fn samples(results: &Results) -> impl Iterator<Item = String> {
    results.samples.iter().map(|sample| {
        let [low, high] = sample.interval;
        let module = sample.module.as_ref().map_or(String::new(), |name| format!(" of {name}"));
        let population = count(sample.population, "mutant", "mutants");
        format!(
            "With 95% confidence, all {population}{module} score {low:.1}% to {high:.1}% (sampled with seed {})",
            sample.seed
        )
    })
}
