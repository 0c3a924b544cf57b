//! What `--json` prints: mutants, each with all that is needed to write its test.
//!
//! `docs/json.schema.json` describes it.

use std::collections::HashMap;

use serde::Serialize;

use super::explain::{readable_test, sentences};
use super::report::{Description, MutantResult, Results, Score};
use crate::mutation::source::{Origin, SourceChange, Text};
use crate::verdict::evidence::Values;
use crate::verdict::outcome::{Source, Status};

/// Raised when a field changes its meaning or goes, not when one is added.
const SCHEMA_VERSION: u32 = 1;

#[derive(Serialize)]
pub struct Document<'a> {
    schema_version: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<Score>,
    mutants: Vec<Mutant<'a>>,
    #[serde(skip)]
    texts: HashMap<&'a Origin, Option<Text>>,
}

#[derive(Serialize)]
struct Mutant<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
    file: Option<String>,
    #[serde(flatten)]
    description: Description,
    change: Option<&'a SourceChange>,
    diff: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    left_out: Option<LeftOut<'a>>,
    #[serde(flatten)]
    judged: Option<Judged<'a>>,
}

#[derive(Serialize)]
pub struct LeftOut<'a> {
    pub filter: &'a str,
    pub reason: &'a str,
}

#[derive(Serialize)]
struct Judged<'a> {
    status: Status,
    explanation: Vec<String>,
    accepted: Option<&'a str>,
    reused: Option<Source>,
    duplicate_of: Option<&'a str>,
    values: &'a [Values],
    tests: Vec<Test<'a>>,
    test_count: u32,
    best_test: Option<Test<'a>>,
    killed_by: Option<Test<'a>>,
}

#[derive(Serialize)]
struct Test<'a> {
    name: String,
    full_name: &'a str,
}

impl<'a> From<&'a str> for Test<'a> {
    fn from(full_name: &'a str) -> Self {
        Self {
            name: readable_test(full_name),
            full_name,
        }
    }
}

impl<'a> Document<'a> {
    pub fn new(score: Option<Score>) -> Self {
        Self {
            schema_version: SCHEMA_VERSION,
            score,
            mutants: Vec::new(),
            texts: HashMap::new(),
        }
    }

    pub fn of_entries(results: &'a Results, entries: &[&'a MutantResult]) -> Self {
        let mut document = Self::new(results.complete.then_some(results.score));
        let neighbours = super::best_test::Neighbours::of(results);
        for entry in entries {
            let place = (entry.source.as_deref(), entry.change.as_deref());
            let mut mutant = document.mutant(Some(&entry.id), entry.mutant.clone(), place);
            mutant.judged = entry.verdict.as_ref().map(|verdict| {
                let evidence = verdict.evidence.as_deref();
                let tests = evidence.into_iter().flat_map(|it| &it.tests);
                Judged {
                    status: verdict.finding.status(),
                    explanation: sentences(entry),
                    accepted: entry.accepted.as_deref(),
                    reused: verdict.reused,
                    duplicate_of: entry.duplicate_of.as_deref(),
                    values: evidence.map_or(&[], |it| &it.values),
                    tests: tests.map(|it| it.as_str().into()).collect(),
                    test_count: evidence.map_or(0, |it| it.test_count),
                    best_test: neighbours.best_test(entry).map(Test::from),
                    killed_by: verdict.finding.detecting_test().map(Test::from),
                }
            });
            document.mutants.push(mutant);
        }
        document
    }

    /// A mutant that no run has judged. One that is left out has no id.
    pub fn add(
        &mut self,
        fate: Result<&'a str, LeftOut<'a>>,
        description: Description,
        place: (Option<&'a Origin>, Option<&'a SourceChange>),
    ) {
        let mut mutant = self.mutant(fate.as_ref().ok().copied(), description, place);
        mutant.left_out = fate.err();
        self.mutants.push(mutant);
    }

    fn mutant(
        &mut self,
        id: Option<&'a str>,
        description: Description,
        (source, change): (Option<&'a Origin>, Option<&'a SourceChange>),
    ) -> Mutant<'a> {
        let diff = source.zip(change).and_then(|(source, change)| {
            let text = self
                .texts
                .entry(source)
                .or_insert_with(|| source.load().ok());
            unified_diff(&source.path, text.as_ref()?, change)
        });
        Mutant {
            id,
            file: description.path(source),
            description,
            change,
            diff,
            left_out: None,
            judged: None,
        }
    }

    pub fn text(&self) -> String {
        // As a whole it is safe to print: JSON escapes control characters, and no line starts with users' text.
        let text = serde_json::to_string_pretty(self).expect("its keys are strings");
        text.replace("##[", "##\\u005b")
    }
}

/// Without lines of context.
fn unified_diff(path: &str, text: &Text, change: &SourceChange) -> Option<String> {
    let [old, new] = text.changed_lines(change)?;
    let first = change.start.line;
    let (old_count, new_count) = (old.split('\n').count(), new.split('\n').count());
    let (old, new) = (old.replace('\n', "\n-"), new.replace('\n', "\n+"));
    Some(format!(
        "--- a/{path}\n+++ b/{path}\n@@ -{first},{old_count} +{first},{new_count} @@\n-{old}\n+{new}\n"
    ))
}
