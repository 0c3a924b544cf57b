//! `stryker.json`, for the viewer and the dashboard of Stryker.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Value, json};

use super::wording;
use crate::mutation::source::{Position, Text};
use crate::output::explain;
use crate::output::report::files::{self, SourceFile};
use crate::output::report::{MutantResult, Results};
use crate::verdict::outcome::{Status, Verdict};

/// No class file can name a later line.
const LAST_LINE: u32 = u16::MAX as u32;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Report<'a> {
    framework: Value,
    schema_version: &'static str,
    thresholds: Value,
    files: BTreeMap<String, File<'a>>,
    test_files: BTreeMap<String, Value>,
}

#[derive(Serialize)]
struct File<'a> {
    language: &'static str,
    source: String,
    mutants: Vec<Mutant<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Mutant<'a> {
    id: String,
    mutator_name: &'a str,
    description: String,
    location: Location,
    #[serde(skip_serializing_if = "Option::is_none")]
    replacement: Option<&'a str>,
    status: &'static str,
    status_reason: String,
    tests_completed: u32,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    killed_by: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    covered_by: Vec<String>,
}

#[derive(Serialize)]
struct Location {
    start: Position,
    end: Position,
}

/// Hands out the ids, which Stryker wants unique across the report.
#[derive(Default)]
struct Ids<'a> {
    tests: HashMap<&'a str, usize>,
    mutants: HashSet<&'a str>,
}

pub(in crate::output::report) fn write(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let mut ids = Ids::default();
    let mut files = BTreeMap::new();
    for file in files::by_file(results) {
        let mut path = file.path.clone();
        while files.contains_key(&path) {
            path = format!("{}/{path}", file.module.unwrap_or("other"));
        }
        files.insert(path, describe(file, &results.suite.matrix_tests, &mut ids));
    }
    let report = Report {
        framework: json!({"name": "opflip", "version": results.opflip_version}),
        schema_version: "2",
        // Stryker's own. They only choose colours.
        thresholds: json!({"high": 80, "low": 60}),
        files,
        test_files: ids.test_files(),
    };
    serde_json::to_writer(&mut *out, &report)?;
    writeln!(out)
}

fn describe<'a>(file: SourceFile<'a>, columns: &'a [String], ids: &mut Ids<'a>) -> File<'a> {
    let mut source = file.text.as_ref().map_or("", Text::as_str).to_owned();
    // The viewer needs a line for every mutant, even where the source is missing.
    let last = file.entries.iter().map(|entry| files::line(entry)).max();
    let last = last.unwrap_or(1).min(LAST_LINE) as usize;
    source += &"\n".repeat(last.saturating_sub(source.matches('\n').count()));
    let mutants = file.entries.iter().filter_map(|&entry| {
        let verdict = entry.verdict.as_ref()?;
        let change = entry.change.as_ref().filter(|_| file.text.is_ok());
        let (killing, covering) = tests(verdict, columns);
        let description = wording::sentence(&entry.mutant.description);
        let description = [Some(description), wording::note(entry)].into_iter();
        let (status, status_reason) = match &entry.duplicate_of {
            Some(original) => ("Ignored", format!("The same program as {original}.")),
            None => (status(verdict), explain::sentences(entry).join(" ")),
        };
        Some(Mutant {
            id: ids.mutant(entry),
            mutator_name: &entry.mutant.mutator,
            description: Vec::from_iter(description.flatten()).join(" "),
            location: change.map_or_else(
                || whole_line(files::line(entry), file.text.as_ref().ok()),
                |change| Location {
                    start: change.start,
                    end: change.end,
                },
            ),
            replacement: change.filter(|it| it.is_java).map(|it| &*it.replacement),
            status,
            status_reason,
            tests_completed: verdict.tests_run,
            killed_by: killing.into_iter().map(|test| ids.test(test)).collect(),
            covered_by: covering.into_iter().map(|test| ids.test(test)).collect(),
        })
    });
    File {
        language: match file.path.rsplit('.').next() {
            Some("kt") => "kotlin",
            Some("scala") => "scala",
            Some("groovy") => "groovy",
            _ => "java",
        },
        source,
        mutants: mutants.collect(),
    }
}

fn status(verdict: &Verdict) -> &'static str {
    match verdict.finding.status() {
        Status::Killed | Status::MemoryError => "Killed",
        Status::TimedOut => "Timeout",
        Status::Survived => "Survived",
        Status::NoCoverage => "NoCoverage",
        Status::RunError => "RuntimeError",
    }
}

/// Those that kill it, and those that reach it if all are known.
fn tests<'a>(verdict: &'a Verdict, columns: &'a [String]) -> (Vec<&'a str>, Vec<&'a str>) {
    let names = |places: &[u32]| {
        let names = places.iter().filter_map(|&at| columns.get(at as usize));
        names.map(String::as_str).collect()
    };
    match &verdict.tests {
        Some(row) => (names(&row.killing), names(&row.covering)),
        None => (Vec::from_iter(verdict.finding.detecting_test()), Vec::new()),
    }
}

fn whole_line(line: u32, text: Option<&Text>) -> Location {
    let text = text.and_then(|text| text.line(line)).unwrap_or("");
    let after = |text: &str| Position {
        line,
        column: text.encode_utf16().count() as u32 + 1,
    };
    Location {
        start: after(&text[..text.len() - text.trim_start().len()]),
        end: after(text),
    }
}

impl<'a> Ids<'a> {
    fn mutant(&mut self, entry: &'a MutantResult) -> String {
        let is_new = self.mutants.insert(&entry.id);
        match &entry.mutant.module {
            Some(module) if !is_new => format!("{module}:{}", entry.id),
            _ => entry.id.clone(),
        }
    }

    fn test(&mut self, name: &'a str) -> String {
        let next = self.tests.len();
        self.tests.entry(name).or_insert(next).to_string()
    }

    /// By test class.
    fn test_files(&self) -> BTreeMap<String, Value> {
        let mut classes = BTreeMap::<_, Vec<_>>::new();
        for (name, id) in BTreeMap::from_iter(&self.tests) {
            let name = explain::readable_test(name);
            let class = name.split('.').next().unwrap_or_default().to_owned();
            let test = json!({"id": id.to_string(), "name": name});
            classes.entry(class).or_default().push(test);
        }
        let files = classes.into_iter();
        (files.map(|(class, tests)| (class, json!({"tests": tests})))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::output::report::merge;
    use crate::verdict::outcome::Finding;

    #[test]
    fn without_its_source_a_mutant_has_a_line_and_no_replacement() {
        let text = Results::survivor_with("Gone.java").written_by(write);
        let report: Value = serde_json::from_str(&text).unwrap();
        let file = &report["files"]["Gone.java"];
        assert_eq!(file["source"], "\n\n\n\n");
        assert_eq!(file["mutants"][0]["location"]["start"]["line"], 4);
        assert_eq!(file["mutants"][0].get("replacement"), None);
    }

    #[test]
    fn the_same_class_in_two_modules_has_two_files_and_two_ids() {
        let parts = ["a", "b"].map(|module| {
            let mut results = Results::sample(Finding::Unnoticed);
            results.assign_to(module);
            results
        });
        let report: Value = serde_json::from_str(&merge(parts.into()).written_by(write)).unwrap();
        let id = |path: &str| &report["files"][path]["mutants"][0]["id"];
        assert_eq!(id("com/ex/Calc.java"), "feda1e2214");
        assert_eq!(id("b/com/ex/Calc.java"), "b:feda1e2214");
    }
}
