//! The fast path agrees with the definition, whatever the thread count.

use crate::harness::{Project, Run};

/// Only whether each mutant is detected has to agree, not how.
fn isolate_agrees_on(name: &str) {
    let project = Project::build(name);
    let fast = detections(project.run(&[]).assert_expected_verdicts());
    assert_eq!(detections(project.run(&["--isolate"]).assert_exit(0)), fast);
}

fn detections(run: &Run) -> Vec<String> {
    let mutations = run.mutations();
    assert!(mutations.iter().all(|m| m.status != "RUN_ERROR"));
    mutations
        .iter()
        .map(|m| {
            format!(
                "{}:{} {} #{} {}",
                m.file, m.line, m.mutator, m.index, m.detected
            )
        })
        .collect()
}

#[test]
fn isolate_agrees_for_every_mutator() {
    isolate_agrees_on("every-mutator");
}

#[test]
fn isolate_agrees_on_state_that_tests_hand_on() {
    isolate_agrees_on("relayed-state");
}

#[test]
fn isolate_applies_the_same_rule_for_hangs() {
    for name in ["slow-loop", "swallowed-overrun"] {
        Project::build(name)
            .run(&["--isolate"])
            .assert_expected_verdicts();
    }
}

#[test]
fn one_and_three_threads_agree() {
    let project = Project::build("lasting-damage");
    for threads in ["1", "3"] {
        project
            .run(&["--threads", threads])
            .assert_expected_verdicts();
    }
}
