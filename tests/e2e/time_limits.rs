//! Tests with time limits of their own, which opflip's instrumentation must not make them miss.

use crate::harness::{Project, verdicts_hold};

#[test]
fn a_test_that_only_probes_slow_down_is_green_and_still_kills() {
    (Project::build("time-limits").run(&[]))
        .assert_expected_verdicts()
        .assert_prints("and 1 more pass only without opflip's probes");
}

#[test]
fn so_is_one_of_junit_4_or_testng() {
    verdicts_hold("older-time-limits");
}

#[test]
fn a_mutant_that_is_slow_only_under_instrumentation_survives() {
    let project = Project::build("narrow-limit");
    project.run(&[]).assert_expected_verdicts();
    project.run(&["--isolate"]).assert_expected_verdicts();
}
