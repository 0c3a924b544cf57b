//! Tests that belong together are run together.

use crate::harness::verdicts_hold;

#[test]
fn class_set_up_and_tear_down_can_kill() {
    verdicts_hold("before-and-after-all");
}

#[test]
fn ordered_tests_keep_their_order() {
    verdicts_hold("ordered-tests");
}

#[test]
fn dynamic_test_that_only_a_mutant_creates_can_kill() {
    verdicts_hold("dynamic-tests");
}

#[test]
fn inherited_nested_tests_can_kill() {
    verdicts_hold("nested-tests");
}

#[test]
fn rows_that_share_an_object_run_together() {
    verdicts_hold("shared-rows");
}

#[test]
fn parallel_suite_gets_the_same_verdicts() {
    verdicts_hold("parallel-suite");
}

#[test]
fn only_tests_with_the_chosen_tags_count() {
    verdicts_hold("tags");
}

#[test]
fn each_class_can_have_its_own_jvm() {
    verdicts_hold("jvm-per-class");
}

#[test]
fn a_test_that_passes_on_a_rerun_does_not_stop_the_run() {
    let project = crate::harness::Project::build("reruns");
    project.run(&[]).assert_expected_verdicts();
    project.run(&["--jvm-per-class"]).assert_expected_verdicts();
}

#[test]
fn a_test_in_which_a_mutant_makes_no_difference_runs_only_in_the_audit() {
    let project = crate::harness::Project::build("unaffected-test");
    project.run(&[]).assert_expected_verdicts();
    // The one test in the search, and all tests in the audit.
    let tests = results(&project)["suite"]["tests"].as_u64().unwrap();
    assert_eq!(tests_run_on_line(&project, 14), 1 + tests);
    let time = &results(&project)["times"][0];
    assert!(time["workers"]["survivors"].as_f64().unwrap() > 0.0);
    assert!(time["multiple_of_one_run"].as_f64().unwrap() > 1.0);
}

fn results(project: &crate::harness::Project) -> serde_json::Value {
    serde_json::from_str(&project.read("opflip-reports/results.json")).unwrap()
}

fn tests_run_on_line(project: &crate::harness::Project, line: u32) -> serde_json::Value {
    let results = results(project);
    let mut mutants = results["mutants"].as_array().unwrap().iter();
    mutants.find(|mutant| mutant["line"] == line).unwrap()["verdict"]["tests_run"].clone()
}
