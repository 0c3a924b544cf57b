//! Why a mutant survived, and the tests that are skipped because its difference dies.

use opflip::output::explain::sentences;
use opflip::output::report::{self, Results};

use crate::harness::Project;

const PIN: &str = "80417326";

fn results(project: &Project) -> Results {
    report::read(&project.path("opflip-reports")).unwrap()
}

#[test]
fn each_verdict_is_explained_without_the_users_strings_or_secrets() {
    let project = Project::build("explanations");
    let key = format!("--jvm-arg=-Dgate.key={PIN}");
    project.run(&[&key]).assert_expected_verdicts();
    let results = results(&project);
    let explained = |line, mutator: &str| {
        let mut entries = results.mutants.iter();
        let found = entries.find(|e| e.mutant.line == line && e.mutant.mutator.contains(mutator));
        sentences(found.unwrap()).join(" ")
    };
    for (line, mutator, expected) in [
        (
            5,
            "BOUNDARY",
            "`length` was 119 and 121, never 120. GateTest.admitsTheTall reaches it",
        ),
        (
            5,
            "NEGATE",
            "GateTest.admitsTheTall failed at GateTest.java:14 with AssertionFailedError: expected: <true>",
        ),
        (
            9,
            "MATH",
            "The result was 5 either way, since `base` was 5 and `extra` was 0.",
        ),
        (13, "BOUNDARY", "`minutes` was 3.5, never 2.5."),
        (
            13,
            "NEGATE",
            "In GateTest.looksAtNothing, `minutes` was 3.5, and the condition changed from true to false, but no assertion noticed.",
        ),
        (
            14,
            "INCREMENTS",
            "the new value of `people` changed from 5 to 3",
        ),
        (16, "RETURNS", "the returned value changed from 5 to 0"),
        (20, "RETURNS", "No test reaches this code."),
    ] {
        let told = explained(line, mutator);
        assert!(told.contains(expected), "line {line}: {told}");
    }
    let written = project.read(Project::RESULTS_JSON);
    assert!(!written.contains(PIN) && !written.contains("Private"));
}

#[test]
#[cfg_attr(not(jdk = "11"), ignore = "needs JDK 11")]
fn a_value_that_is_thrown_away_is_explained_so() {
    let project = Project::build("discarded-values");
    project.run(&[]).assert_expected_verdicts();
    let results = results(&project);
    let discarded = results
        .judged()
        .filter(|(_, verdict)| verdict.evidence.as_ref().is_some_and(|seen| seen.discarded));
    let mut places: Vec<_> = discarded.map(|(entry, _)| &entry.mutant.method).collect();
    places.sort();
    assert_eq!(places, ["dropped", "fit", "forwarded", "missing", "size"]);
}
