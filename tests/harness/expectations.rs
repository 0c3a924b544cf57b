//! Compares a report with trailing comments such as `// boundary: survived; negate: killed`.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use super::files::{files_under, is_source};
use super::report::Mutation;

/// What is expected and what was reported for one mutator on one line, both in bytecode order.
#[derive(Default)]
struct Site<'a> {
    expected: Vec<String>,
    reported: Vec<&'a Mutation>,
}

/// One line for each wrong verdict, missing mutant or unexpected mutant.
pub fn mismatches(sources: &Path, mutations: &[Mutation]) -> Vec<String> {
    let mut sites: BTreeMap<(String, usize, &str), Site> = BTreeMap::new();
    for path in files_under(sources)
        .into_iter()
        .filter(|path| is_source(path))
    {
        let file = path.file_name().unwrap().to_str().unwrap();
        for (text, line) in fs::read_to_string(&path).unwrap().lines().zip(1..) {
            for (mutator, verdict) in claims(text) {
                let site = sites.entry((file.to_owned(), line, report_name(mutator)));
                site.or_default().expected.push(verdict.to_owned());
            }
        }
    }
    assert!(
        !sites.is_empty(),
        "no expectations in {}",
        sources.display()
    );
    for mutation in mutations {
        let site = sites.entry((mutation.file.clone(), mutation.line, &mutation.mutator));
        site.or_default().reported.push(mutation);
    }

    let mut mismatches = Vec::new();
    for (
        (file, line, mutator),
        Site {
            expected,
            mut reported,
        },
    ) in sites
    {
        reported.sort_by_key(|mutation| mutation.index);
        let all_met = expected
            .iter()
            .zip(&reported)
            .all(|(verdict, mutation)| is_met(verdict, mutation));
        if !all_met || expected.len() != reported.len() {
            let statuses: Vec<_> = reported.iter().map(|mutation| &mutation.status).collect();
            mismatches.push(format!(
                "{file}:{line} {mutator}: expected {expected:?}, got {statuses:?}"
            ));
        }
    }
    mismatches
}

/// A comment after code holds expectations; one on a line of its own is prose.
fn claims(line: &str) -> Vec<(&str, &str)> {
    match line.trim_start().split_once(" // ") {
        Some((code, comment)) if !code.starts_with("//") => comment
            .split("; ")
            .map(|claim| claim.split_once(": ").expect(line))
            .collect(),
        _ => Vec::new(),
    }
}

fn report_name(mutator: &str) -> &'static str {
    match mutator {
        "boundary" => "ConditionalsBoundaryMutator",
        "negate" => "NegateConditionalsMutator",
        "increment" => "IncrementsMutator",
        "invert" => "InvertNegsMutator",
        "math" => "MathMutator",
        "void" => "VoidMethodCallMutator",
        "true" => "BooleanTrueReturnValsMutator",
        "false" => "BooleanFalseReturnValsMutator",
        "zero" => "PrimitiveReturnsMutator",
        "empty" => "EmptyObjectReturnValsMutator",
        "null" => "NullReturnValsMutator",
        _ => panic!("no mutator is called {mutator:?}"),
    }
}

fn is_met(verdict: &str, mutation: &Mutation) -> bool {
    let (detected, statuses): (bool, &[&str]) = match verdict {
        "killed" => (true, &["KILLED"]),
        "timed-out" => (true, &["TIMED_OUT"]),
        "memory-error" => (true, &["MEMORY_ERROR"]),
        "detected" => (true, &["KILLED", "TIMED_OUT", "MEMORY_ERROR"]),
        "survived" => (false, &["SURVIVED"]),
        "no-coverage" => (false, &["NO_COVERAGE"]),
        "undetected" => (false, &["SURVIVED", "NO_COVERAGE"]),
        "guarded" | "unjudged" => (false, &["RUN_ERROR"]),
        _ => panic!("no verdict is called {verdict:?}"),
    };
    mutation.detected == detected && statuses.contains(&mutation.status.as_str())
}
