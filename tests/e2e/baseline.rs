//! A suite that fails unmutated.

use crate::harness::{Project, shell};

const MESSAGE: &str = "the drawer is short";

#[test]
fn red_suite_is_explained_with_a_command_that_reproduces_it() {
    let project = Project::copy("red-baseline", "Ann's red & %OS% suite").compile();
    let run = project.run(&[]);
    run.assert_exit(3)
        .assert_prints("TillTest")
        .assert_prints("passesTheAudit")
        .assert_prints("IllegalStateException")
        .assert_prints(MESSAGE)
        .assert_no_report();

    let java_command = regex::Regex::new(r#"(?m)^  (\S.*)?\bjava(\.exe)?['"]? .*$"#).unwrap();
    let command = java_command.find(&run.output).expect("no java command");
    let repeated = shell(command.as_str())
        .current_dir(project.folder())
        .output()
        .unwrap();
    let output = String::from_utf8([repeated.stdout, repeated.stderr].concat()).unwrap();
    assert!(output.contains(MESSAGE), "{output}");
    assert!(!repeated.status.success(), "{output}");
}

#[test]
fn skipped_failing_test_is_named_and_kills_nothing() {
    let project = Project::build("red-baseline");
    let skipped = project
        .run(&["--skip-failing-tests"])
        .assert_expected_verdicts()
        .suite_list("skipped_failing_tests");
    assert!(
        matches!(&skipped[..], [test] if test.contains("passesTheAudit")),
        "{skipped:?}"
    );
}
