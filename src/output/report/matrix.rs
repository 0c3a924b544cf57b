//! What the kill matrix says about the tests, and the matrix as a table.

use std::collections::HashMap;
use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use super::Results;
use super::formats::csv::CsvWriter;
use crate::verdict::outcome::Row;

#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatrixFindings {
    pub tests_that_kill_nothing: Vec<String>,
    /// Tests that kill, but only what others kill too. Each could go; not all of them together.
    pub redundant_tests: Vec<String>,
    /// The ids of the mutants that every test reaching them kills.
    pub trivial_mutants: Vec<String>,
    /// The ids of the mutants on which some test has no verdict. Such a test is in no list here.
    pub incomplete_mutants: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Worth {
    KillsNothing,
    Redundant,
    Needed,
}

impl MatrixFindings {
    /// `None` unless every mutant has its row.
    pub(super) fn of(results: &Results) -> Option<Self> {
        let names = Some(&results.suite.matrix_tests).filter(|names| !names.is_empty())?;
        let mut worth = vec![Worth::KillsNothing; names.len()];
        let mut findings = Self::default();
        for (entry, verdict) in results.scored() {
            let row = verdict.tests.as_ref()?;
            let of_killers = if row.killing.len() == 1 {
                Worth::Needed
            } else {
                Worth::Redundant
            };
            let killers = row.killing.iter().map(|&test| (test, of_killers));
            for (test, at_least) in
                killers.chain(row.undecided.iter().map(|&test| (test, Worth::Needed)))
            {
                let worth = worth.get_mut(test as usize)?;
                *worth = at_least.max(*worth);
            }
            if !row.undecided.is_empty() {
                findings.incomplete_mutants.push(entry.id.clone());
            } else if !row.killing.is_empty() && row.succeeding().next().is_none() {
                findings.trivial_mutants.push(entry.id.clone());
            }
        }
        for (name, worth) in names.iter().zip(worth) {
            match worth {
                Worth::KillsNothing => findings.tests_that_kill_nothing.push(name.clone()),
                Worth::Redundant => findings.redundant_tests.push(name.clone()),
                Worth::Needed => {}
            }
        }
        Some(findings)
    }
}

/// Adds to `whole` the tests of `part` that it lacks, and points the rows of `part` at it.
pub(super) fn share_columns(whole: &mut Vec<String>, part: &mut Results) {
    let mut columns: HashMap<_, _> = whole.iter().cloned().zip(0..).collect();
    let column_of = |name: String| {
        *columns.entry(name).or_insert_with_key(|name| {
            whole.push(name.clone());
            whole.len() as u32 - 1
        })
    };
    let moved: Vec<_> = part.suite.matrix_tests.drain(..).map(column_of).collect();
    for entry in &mut part.mutants {
        if let Some(row) = entry
            .verdict
            .as_mut()
            .and_then(|verdict| verdict.tests.as_mut())
        {
            row.renumber(|test| moved.get(test as usize).copied());
        }
    }
}

/// A row for each mutant and a column for each test.
pub(super) fn write_csv(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let tests = &results.suite.matrix_tests;
    let mut table = CsvWriter::new(out);
    let headings = ["id", "class", "line", "mutator", "description"].into_iter();
    table.row(headings.chain(tests.iter().map(String::as_str)))?;
    for (entry, verdict) in results.judged() {
        let Some(row) = &verdict.tests else { continue };
        let (mutant, line) = (&entry.mutant, entry.mutant.line.to_string());
        let start = [
            &*entry.id,
            &mutant.class,
            &line,
            &mutant.mutator,
            &mutant.description,
        ];
        let cells = (0..tests.len() as u32).map(|test| cell(row, test));
        table.row(start.into_iter().chain(cells.map(|it| it as &str)))?;
    }
    table.finish()
}

fn cell(row: &Row, test: u32) -> &'static str {
    let lists = [
        (&row.killing, "kills"),
        (&row.undecided, "?"),
        (&row.covering, "passes"),
    ];
    let holding = lists
        .into_iter()
        .find(|(tests, _)| tests.binary_search(&test).is_ok());
    holding.map_or("", |(_, word)| word)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::output::report::merge;
    use crate::verdict::outcome::Finding;

    /// One mutant that all `tests` reach and the first kills.
    fn killed_by_first(tests: &[&str]) -> Results {
        let mut results = Results::sample(Finding::Exited {
            test: tests[0].into(),
        });
        results.suite.matrix_tests = tests.iter().map(|&test| test.into()).collect();
        let row = Row::new([0].into(), (0..tests.len() as u32).collect(), [].into());
        results.mutants[0].verdict.as_mut().unwrap().tests = Some(row.into());
        results
    }

    #[test]
    fn merged_runs_have_one_row_with_the_tests_of_both() {
        let merged = merge(vec![
            killed_by_first(&["a", "idle"]),
            killed_by_first(&["b,\"", "idle"]),
        ]);
        let mut csv = Vec::new();
        write_csv(&merged, &mut csv).unwrap();
        let csv = String::from_utf8(csv).unwrap();
        assert!(csv.starts_with("id,class,line,mutator,description,a,idle,\"b,\"\"\"\n"));
        assert!(csv.ends_with(",kills,passes,kills\n"), "{csv}");
        let findings = merged.findings.matrix.unwrap();
        assert_eq!(findings.tests_that_kill_nothing, ["idle"]);
        assert_eq!(findings.redundant_tests, ["a", "b,\""]);
    }
}
