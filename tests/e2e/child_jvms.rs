//! JVMs that tests start.

use crate::harness::{Project, verdicts_hold};

#[test]
fn a_child_gets_the_mutant_and_the_guard_and_its_coverage_counts() {
    let project = Project::build("child-jvms");
    project.run(&[]).assert_expected_verdicts();
    assert!(project.path("precious.txt").exists());
}

#[test]
fn a_child_that_hangs_is_a_time_out() {
    verdicts_hold("hanging-child");
}

#[test]
#[cfg(target_os = "linux")]
fn a_script_is_followed_and_a_program_that_hides_its_jvm_is_named() {
    (Project::build("child-by-script").run(&[]))
        .assert_expected_verdicts()
        .assert_prints("found no JVM: env.");
}

#[test]
#[cfg(target_os = "linux")]
fn a_history_sees_what_a_child_now_reaches() {
    let project = Project::build("child-by-script");
    project
        .run(&["--history-file=history.json"])
        .assert_expected_verdicts();
    let edit = |file, old, new| project.write(file, project.read(file).replace(old, new));
    edit("test/app/TillTest.java", r#""env", "-i", "#, "");
    edit("main/app/Till.java", "no-coverage", "killed");
    (project.compile().run(&["--history-file=history.json"])).assert_expected_verdicts();
}
