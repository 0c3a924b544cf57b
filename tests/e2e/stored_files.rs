//! What version 0.1.0 stored still opens, and its verdicts are judged again before they are reused.

use std::fs;

use crate::harness::{Project, testdata};

fn stored(name: &str) -> String {
    fs::read_to_string(testdata("stored/0.1.0").join(name)).unwrap()
}

fn with_stored(project: Project, names: &[&str]) -> Project {
    for name in names {
        project.write(&format!("opflip-reports/{name}"), stored(name));
    }
    project
}

#[test]
fn its_results_give_other_reports_and_can_be_merged() {
    let project = with_stored(Project::copy("bakery", "bakery"), &["results.json"]);
    let report = ["report", "opflip-reports", "--output-formats=xml"];
    project.opflip(&report).assert_expected_verdicts();
    project
        .opflip(&["merge", "opflip-reports", "--report-dir=all"])
        .assert_exit(0)
        .assert_prints("6 mutants: 4 killed, 1 survived, 1 not covered");
}

#[test]
fn its_history_and_its_journal_are_read_and_judged_again() {
    let project = with_stored(Project::build("bakery"), &["history.json", "journal.jsonl"]);
    let run = project.run(&["--with-history", "--resume"]);
    run.assert_expected_verdicts()
        .assert_prints("The history differs in opflip's version")
        .assert_prints("The journal's verdicts are of another version");
    assert!(!run.output.contains("Reused"));
}

/// Only there does a variable say where the key is kept.
#[test]
#[cfg(target_os = "linux")]
fn its_mutants_can_be_replayed() {
    use base64::prelude::{BASE64_STANDARD, Engine};
    use opflip::storage::{Digest, sealed};
    use serde_json::{Value, json};

    use crate::harness::{Run, binary, jdk};

    let project = with_stored(Project::build("bakery"), &["results.json"]);
    let decoded = |name| {
        BASE64_STANDARD
            .decode(stored(name).replace('\n', ""))
            .unwrap()
    };
    let key = project.path("data/opflip/replay.key");
    project.write("data/opflip/replay.key", decoded("replay.key.base64"));
    let text = sealed::open(&key, &decoded("replay.sealed.base64")).unwrap();

    // It names the folder and the JDK of its run, and the classes as that JDK compiled them.
    let text = String::from_utf8(text).unwrap();
    let text = text.replace("/tmp/project", project.folder().to_str().unwrap());
    let mut recipe: Value = serde_json::from_str(&text).unwrap();
    let suite = &mut recipe[2]["Suite"];
    suite["jvm"] = json!(jdk::chosen("java").unwrap_or_else(|| which::which("java").unwrap()));
    let class = fs::read(project.path("classes/app/Till.class")).unwrap();
    suite["mutated"]["app/Till"] = json!(Digest::of(class));
    let recipe = sealed::seal(&key, recipe.to_string().as_bytes()).unwrap();
    project.write("opflip-reports/replay/0.sealed", recipe);

    let results: Value = serde_json::from_str(&stored("results.json")).unwrap();
    let mut mutants = results["mutants"].as_array().unwrap().iter();
    let survivor = mutants.find(|it| it["status"] == "SURVIVED").unwrap();
    let mut command = binary();
    command
        .current_dir(project.folder())
        .env("XDG_DATA_HOME", project.path("data"));
    command.args(["replay", survivor["id"].as_str().unwrap()]);
    Run::to_the_end(&project, command)
        .assert_exit(0)
        .assert_prints("In a fresh JVM: survived");
}
