//! The kill matrix, pseudo-tested methods, samples and higher-order mutants.

use std::collections::BTreeMap;

use regex::Regex;
use serde_json::Value;

use crate::harness::Project;

/// By `method mutator`, the methods in one of PIT's lists of tests.
fn lists(project: &Project, list: &str) -> BTreeMap<String, String> {
    let row =
        format!(r"<mutatedMethod>(.*)</mutatedMethod>.*\.(\w+)</mutator>.*<{list}>(.*)</{list}>");
    let method = Regex::new(r"(\w+)\(").unwrap();
    let xml = project.read(Project::MUTATIONS_XML);
    let row = Regex::new(&row).unwrap();
    let rows = row.captures_iter(&xml).map(|row| {
        let methods: Vec<_> = method
            .captures_iter(&row[3])
            .map(|test| test[1].to_owned())
            .collect();
        (format!("{} {}", &row[1], &row[2]), methods.join(" "))
    });
    rows.collect()
}

fn results(project: &Project) -> Value {
    serde_json::from_str(&project.read(Project::RESULTS_JSON)).unwrap()
}

#[test]
fn the_matrix_shows_which_value_kills_which_mutant() {
    let project = Project::build("kill-matrix");
    project
        .run(&["--mutators=RELATIONAL,ARITHMETIC_TO_SUBTRACT,EXTREME,-BODY_RETURNS_ZERO,-BODY_RETURNS_ONE"])
        .assert_exit(0)
        .assert_prints("unnoticed: 1\n  app.Rules.greet, line 21\n")
        .assert_prints("Tests that kill nothing: 2\n  app.RulesTest.greet(");
    let (killing, succeeding) = (
        lists(&project, "killingTests"),
        lists(&project, "succeedingTests"),
    );
    for (mutant, killers) in [
        ("isOldEnough RELATION_TO_GREATER_OR_EQUAL", "age14"),
        ("isOldEnough RELATION_TO_EQUAL", "age14 age15"),
        ("isOldEnough RELATION_TO_NOT_EQUAL", "age0 age13"),
        ("isOldEnough RELATION_TO_LESS", "age0 age13 age15"),
        (
            "isOldEnough RELATION_TO_LESS_OR_EQUAL",
            "age0 age13 age14 age15",
        ),
        ("isOldEnough CONDITION_TRUE", "age0 age13 age14"),
        ("isOldEnough CONDITION_FALSE", "age15"),
        ("isTallEnough RELATION_TO_EQUAL", "length121"),
        ("add ARITHMETIC_TO_SUBTRACT", "add"),
        (
            "next ARITHMETIC_TO_SUBTRACT",
            "next1Hangs next2Exits next4Fails",
        ),
        ("greet BODY_RETURNS_NULL", ""),
    ] {
        assert_eq!(killing[mutant], killers, "{mutant}");
    }
    assert_eq!(
        succeeding["isTallEnough RELATION_TO_EQUAL"],
        "length119 length120"
    );
    assert_eq!(succeeding["next ARITHMETIC_TO_SUBTRACT"], "next3Passes");
    assert_eq!(
        lists(&project, "coveringTests")["greet BODY_RETURNS_NULL"],
        "greet"
    );

    let findings = &results(&project)["findings"]["matrix"];
    let redundant = findings["redundant_tests"].to_string();
    assert!(
        redundant.contains("age13") && !redundant.contains("age14"),
        "{redundant}"
    );
    // `add`, and the opposite of each comparison.
    assert_eq!(findings["trivial_mutants"].as_array().unwrap().len(), 3);
    assert!(
        project
            .read("opflip-reports/matrix.csv")
            .contains(",replaced > with >=,,passes,passes,kills,passes,,")
    );
}

#[test]
fn a_test_kills_through_state_that_others_leave_and_verdicts_stay_the_same() {
    let project = Project::build("relayed-state");
    project
        .run(&["--full-mutation-matrix"])
        .assert_expected_verdicts();
    let xml = project.read(Project::MUTATIONS_XML);
    let lists = Regex::new(
        r"<killingTests>[^|<]*allApplesArrive[^|<]*</killingTests><succeedingTests>[^|<]*applesAreStored",
    );
    assert!(lists.unwrap().is_match(&xml), "{xml}");
}

#[test]
fn a_flaky_test_has_no_column() {
    let project = Project::build("fails-once");
    let server = super::flaky_tests::server_that_answers_once();
    let run = project.run(&["--full-mutation-matrix", &server]);
    let columns = run.assert_expected_verdicts().suite_list("matrix_tests");
    assert!(
        !columns.is_empty() && !columns.concat().contains("startsFromCold"),
        "{columns:?}"
    );
}

#[test]
fn a_sample_of_higher_order_mutants_agrees_with_isolate_and_has_an_interval() {
    let project = Project::build("every-mutator");
    let detections = |more: &[&str]| {
        let options = [
            &["--mutators=ALL", "--order=2", "--sample=3", "--seed=3"],
            more,
        ]
        .concat();
        let run = project.run(&options);
        run.assert_exit(0)
            .assert_prints("With 95% confidence, all ");
        Vec::from_iter(
            run.mutations()
                .into_iter()
                .map(|m| (m.index, m.mutator, m.detected)),
        )
    };
    let fast = detections(&[]);
    assert_eq!((fast.len(), &*fast[0].1), (3, "HIGHER_ORDER"));
    assert_eq!(detections(&["--isolate"]), fast);
}
