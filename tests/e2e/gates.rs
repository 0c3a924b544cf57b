//! Gates decide the exit code. `one-of-each` scores 33%, with a test strength of 50% and 2 mutants undetected.

use crate::harness::Project;

fn gate_is_missed(option: &str, limit: &str) {
    let mutations = Project::build("one-of-each")
        .run(&[option, limit])
        .assert_exit(1)
        .mutations();
    assert_eq!(mutations.len(), 3, "the report is still written");
}

#[test]
fn low_score_exits_1() {
    gate_is_missed("--mutation-threshold", "34");
}

#[test]
fn low_test_strength_exits_1() {
    gate_is_missed("--test-strength-threshold", "51");
}

#[test]
fn low_line_coverage_exits_1() {
    gate_is_missed("--coverage-threshold", "90");
}

#[test]
fn too_many_survivors_exit_1() {
    gate_is_missed("--max-surviving", "0");
}

#[test]
fn no_mutants_exit_1() {
    Project::build("one-of-each")
        .run(&["--excluded-methods", "*", "--fail-when-no-mutations"])
        .assert_exit(1);
}

#[test]
fn gates_that_are_just_met_exit_0() {
    let gates = [
        "--mutation-threshold=33",
        "--test-strength-threshold=50",
        "--coverage-threshold=60",
        "--max-surviving=2",
    ];
    Project::build("one-of-each")
        .run(&gates)
        .assert_expected_verdicts();
}
