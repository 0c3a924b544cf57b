//! `--shard` and `opflip merge`.

use serde_json::Value;

use crate::harness::Project;

fn merge(project: &Project, arguments: &str) -> (Option<i32>, String) {
    let mut command = crate::harness::binary();
    command.current_dir(project.folder()).arg("merge");
    let ended = command.args(arguments.split(' ')).output().unwrap();
    let output = String::from_utf8([ended.stdout, ended.stderr].concat()).unwrap();
    (ended.status.code(), output)
}

/// All that the order of judging does not decide.
fn essence(project: &Project, folder: &str) -> Vec<Value> {
    let results = project.read(&format!("{folder}/results.json"));
    let results: Value = serde_json::from_str(&results).unwrap();
    let mutants = results["mutants"].as_array().unwrap().iter();
    let verdicts = mutants.flat_map(|entry| [&entry["id"], &entry["status"]]);
    let (suite, rest) = (
        &results["suite"],
        ["score", "filtered", "findings", "shards"],
    );
    let figures = ["tests", "classes", "lines_total"].map(|key| &suite[key]);
    let all = verdicts.chain(figures).chain(rest.map(|key| &results[key]));
    all.cloned().collect()
}

#[test]
fn a_shared_history_parts_the_slow_mutants_and_merge_notices_a_shard_without_it() {
    let project = Project::build("slow-kills");
    let history = "--history-file=kept.json";
    project.run(&[history]).assert_expected_verdicts();
    let slow_mutants = |shard: &str, folder: &str, history: &str| {
        let options = ["--shard", shard, "--report-dir", folder, history];
        project.run(&options).assert_exit(0);
        let report = project.read(&format!("{folder}/mutations.xml"));
        [">triangle<", ">pentagon<"].map(|it| report.matches(it).count())
    };
    let mut shares = [("1/2", "1"), ("2/2", "2")].map(|it| slow_mutants(it.0, it.1, history));
    shares.sort_unstable();
    assert_eq!(shares, [[0, 1], [1, 0]]);
    assert_eq!(merge(&project, "1 2 --report-dir all").0, Some(0));

    // What a shard has written, the others do not have.
    let own = "--history-file=1/history.json";
    assert_eq!(slow_mutants("2/2", "other", own), [0, 0]);
    let (code, output) = merge(&project, "1 other --report-dir refused");
    assert!(
        code == Some(2) && output.contains("different histories"),
        "{output}"
    );
}

#[test]
fn shards_apply_no_gates_and_merge_into_the_full_run_only_if_they_fit() {
    let project = Project::build("bakery");
    project.run(&[]).assert_expected_verdicts();
    let shard = |shard: &str, folder: &str, more: &[&str]| {
        let options = [
            "--shard",
            shard,
            "--report-dir",
            folder,
            "--max-surviving=0",
            "--history-file=kept.json",
        ];
        project.run(&[&options, more].concat()).assert_exit(0);
    };
    for number in ["1", "2", "3"] {
        shard(&format!("{number}/3"), number, &[]);
    }
    assert!(!project.path("kept.json").exists());
    let (code, output) = merge(
        &project,
        "3 1 2 --report-dir all --max-surviving=1 --history-file kept.json",
    );
    assert_eq!(code, Some(1), "{output}");
    assert_eq!(
        essence(&project, "all"),
        essence(&project, "opflip-reports")
    );

    project
        .run(&["--history-file=kept.json"])
        .assert_expected_verdicts()
        .assert_prints("Reused 6 of 6");

    shard("3/3", "other-jvm", &["--jvm-arg=-Dday=monday"]);
    shard("3/3", "other-scope", &["--target-classes=app.Till"]);
    shard("3/1000", "other-count", &[]);
    for (folders, cause) in [
        ("1 3", "shard 2/3 is missing"),
        ("1", "shards are missing: 2/3, 3/3"),
        ("1 2 3 2", "shard 2/3 is repeated"),
        ("1 2 other-jvm", "they differ in the JVM's arguments"),
        ("1 2 other-scope", "they differ in the choice of mutants"),
        ("1 2 other-count", "is shard 3/1000"),
        ("1 2 3 opflip-reports", "opflip-reports is no shard"),
    ] {
        let (code, output) = merge(&project, &format!("{folders} --report-dir refused"));
        assert!(
            code == Some(2) && output.contains(cause),
            "{folders}: {output}"
        );
        assert!(!project.path("refused").exists());
    }
}
