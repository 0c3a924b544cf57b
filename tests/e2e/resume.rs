//! `--resume` goes on from the journal, wherever that was cut off, and only on the same inputs.

use serde_json::Value;

use crate::harness::Project;

const JOURNAL: &str = "opflip-reports/journal.jsonl";

fn results(project: &Project) -> Value {
    serde_json::from_str(&project.read(Project::RESULTS_JSON)).unwrap()
}

/// Leaves what SIGKILL would, in the middle of the verdict after the first `whole` ones.
fn cut_journal(project: &Project, whole: usize) {
    let journal = project.read(JOURNAL);
    let (start, _) = journal.match_indices("{\"verdict\"").nth(whole).unwrap();
    project.write(JOURNAL, &journal[..start + 20]);
}

#[test]
fn a_journal_that_ends_in_mid_line_is_resumed_and_can_be_again() {
    let project = Project::build("one-of-each");
    project
        .run(&["--resume", "--full-mutation-matrix"])
        .assert_prints("no journal to resume");
    let full = results(&project);
    for whole in [1, 2] {
        cut_journal(&project, whole);
        project
            .run(&["--resume", "--full-mutation-matrix"])
            .assert_expected_verdicts()
            .assert_prints("from the journal");
        let resumed = results(&project);
        assert_eq!(resumed["reused"]["journal"], whole);
        assert_eq!(resumed["suite"], full["suite"]);
        let rows = |results: &Value| {
            let mutants = results["mutants"].as_array().unwrap().iter();
            Vec::from_iter(mutants.map(|mutant| mutant["verdict"]["tests"].clone()))
        };
        assert_eq!(rows(&resumed), rows(&full));
    }
}

#[test]
fn a_journal_of_other_inputs_is_refused_and_kept() {
    let project = Project::build("bakery");
    project.run(&[]).assert_expected_verdicts();
    cut_journal(&project, 1);
    let journal = project.read(JOURNAL);
    let refuses = |option: &str, cause: &str| {
        project
            .run(&["--resume", option])
            .assert_exit(2)
            .assert_prints(cause);
        assert_eq!(project.read(JOURNAL), journal);
    };
    refuses("--jvm-arg=-Dx=1", "differs in the JVM's arguments");
    refuses("--mutators=ALL", "differs in the choice of mutants");
    project.write("test-classes/app/sales.txt", "1 3");
    refuses(
        "--quiet",
        "differs in the file ./test-classes/app/sales.txt",
    );
}

#[test]
fn the_verdicts_of_an_older_engine_are_judged_again() {
    let project = Project::build("one-of-each");
    project.run(&[]).assert_expected_verdicts();
    cut_journal(&project, 2);
    // The first engine wrote the version alone.
    let engine = regex::Regex::new(", engine [0-9]+").unwrap();
    project.write(JOURNAL, &*engine.replace(&project.read(JOURNAL), ""));
    project
        .run(&["--resume"])
        .assert_expected_verdicts()
        .assert_prints("of another version of opflip");
    assert_eq!(
        results(&project)["reused"]["journal"].as_u64().unwrap_or(0),
        0
    );
}
