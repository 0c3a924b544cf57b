//! `opflip.sarif`: the undetected mutants, as code scanning takes them.

use std::collections::BTreeSet;
use std::io::{self, Write};

use serde_json::{Value, json};

use super::repository::Repository;
use super::wording;
use crate::mutation::mutators;
use crate::options::encode_path;
use crate::output::report::{MutantResult, Results, files};
use crate::verdict::outcome::Status;

/// GitHub shows no more than these, and rejects a file with five times as many.
const MOST_RESULTS: usize = 5_000;

const HELP: &str = "No test notices this change to the code. Add a test that fails with it, \
                    or remove the code if nothing needs it. `opflip show ID` explains the mutant.";

pub(in crate::output::report) fn write(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let repository = Repository::around_here();
    let mut best = results.best_first();
    let undetected = best.len();
    best.truncate(MOST_RESULTS);
    let mutators = BTreeSet::from_iter(best.iter().map(|entry| &*entry.mutant.mutator));
    let log = json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {
                "name": "opflip",
                "version": results.opflip_version,
                "rules": Vec::from_iter(mutators.into_iter().map(rule)),
            }},
            "columnKind": "utf16CodeUnits",
            "properties": {"undetectedMutants": undetected},
            "results": Vec::from_iter(best.iter().map(|entry| result(entry, &repository))),
        }],
    });
    serde_json::to_writer_pretty(&mut *out, &log)?;
    writeln!(out)
}

fn rule(mutator: &str) -> Value {
    let known = mutators::all().find(|known| known.id == mutator);
    let example = known.map_or(String::new(), |known| {
        let (before, after) = known.example;
        format!(", such as `{before}` becoming `{after}`")
    });
    json!({
        "id": mutator,
        "shortDescription": message(&format!("Undetected mutant: {mutator}")),
        "fullDescription": message(&format!("The tests pass with a change by {mutator}{example}.")),
        "help": message(HELP),
        "properties": {"tags": ["mutation-testing"]},
    })
}

fn result(entry: &MutantResult, repository: &Repository) -> Value {
    let region = match &entry.change {
        Some(change) => json!({
            "startLine": change.start.line, "startColumn": change.start.column,
            "endLine": change.end.line, "endColumn": change.end.column,
        }),
        None => json!({"startLine": files::line(entry)}),
    };
    let uri = encode_path(&repository.path(entry));
    let (title, lines) = (wording::title(entry), wording::lines(entry).join(" "));
    let mutant = &entry.mutant;
    let mut result = json!({
        "ruleId": mutant.mutator,
        "level": if entry.status == Some(Status::Survived) { "warning" } else { "note" },
        "message": message(&format!("{title}: {lines} (id {})", entry.id)),
        "locations": [{
            "physicalLocation": {"artifactLocation": {"uri": uri}, "region": region},
            "logicalLocations": [{
                "kind": "function",
                "fullyQualifiedName": format!("{}.{}", mutant.class, mutant.method),
            }],
        }],
        // GitHub reads only the first. A hash of the line would not tell its mutants apart.
        "partialFingerprints": {"primaryLocationLineHash": entry.id, "opflipMutantId/v1": entry.id},
    });
    if let Some(reason) = &entry.accepted {
        result["suppressions"] = json!([{"kind": "external", "justification": reason}]);
    }
    result
}

/// In SARIF, braces enclose a placeholder and `[text](target)` is a link.
fn message(text: &str) -> Value {
    let text = text.replace('{', "{{").replace('}', "}}");
    json!({"text": text.replace("](", "] (")})
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::verdict::outcome::Finding;

    fn run(results: &Results) -> Value {
        serde_json::from_str::<Value>(&results.written_by(write)).unwrap()["runs"][0].take()
    }

    #[test]
    fn users_text_makes_no_link_placeholder_or_scheme() {
        let result = &run(&Results::survivor_with("x:[a](1) {0}#é"))["results"][0];
        let text = result["message"]["text"].as_str().unwrap();
        assert!(text.starts_with("Mutant survived: `x:[a] (1) {{0}}#é` becomes `b`."));
        assert_eq!(
            result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"],
            "x%3A%5Ba%5D%281%29%20%7B0%7D%23%C3%A9"
        );
    }

    #[test]
    fn only_as_many_undetected_mutants_are_listed_as_github_shows() {
        let rows = (0..=MOST_RESULTS).map(|_| ("A.weak", Finding::Unnoticed));
        let killed = ("A.safe", Finding::Exited { test: "t".into() });
        let run = run(&Results::of_methods(rows.chain([killed])));
        assert_eq!(run["results"].as_array().unwrap().len(), 5000);
        assert_eq!(run["properties"]["undetectedMutants"], 5001);
    }
}
