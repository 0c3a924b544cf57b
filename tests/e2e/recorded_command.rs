//! `opflip run CLASSES -- COMMAND`.

use crate::harness::{Project, Run, jdk};

/// It repeats `JAVA_TOOL_OPTIONS` on the command line, as sbt's script does.
fn script(tests: &str) -> String {
    let java = jdk::chosen("java").unwrap_or("java".into());
    format!(
        "cd test-classes && MORE_CUPS=3 '{}' $JAVA_TOOL_OPTIONS -Dcups=5 -cp \".:../classes:$(cat ../libraries.txt)\" org.junit.runner.JUnitCore {tests}",
        java.display()
    )
}

fn run_with_history<'a>(project: &'a Project, tests: &str) -> Run<'a> {
    let command = ["--", "sh", "-c", &script(tests)];
    project.opflip(&[&["run", "classes", "--with-history"], &command[..]].concat())
}

#[test]
fn the_command_gives_the_tests_their_order_and_their_jvm_and_a_replay_does_not_need_it() {
    let project = Project::build("recorded-command");
    let tests = "app.Filling app.Boiling";
    let run = run_with_history(&project, tests);
    run.assert_expected_verdicts()
        .assert_prints("the build's order is tried");
    let again = run_with_history(&project, tests);
    again
        .assert_expected_verdicts()
        .assert_prints("Reused 5 of 5");

    let rows = project.list(&[]);
    let row = rows.lines().find(|row| row.contains("(in fill)")).unwrap();
    let id = row.rsplit('[').next().unwrap().trim_end_matches(']');
    project
        .opflip(&["replay", id])
        .assert_exit(0)
        .assert_prints("In a fresh JVM: killed");
}

#[test]
fn a_command_that_fails_or_runs_no_test_is_an_error() {
    let project = Project::build("recorded-command");
    for (script, message) in [
        (script("app.Boiling"), "sh ended with"),
        (script(""), "ran no test"),
    ] {
        let run = project.opflip(&["run", "classes", "--", "sh", "-c", &script]);
        run.assert_exit(3).assert_prints(message).assert_no_report();
    }
}

#[test]
fn a_history_is_not_reused_once_a_filter_leaves_out_a_member_of_a_suite() {
    let project = Project::copy("recorded-command", "filtered");
    let suite = "package app; import org.junit.runners.Suite; @org.junit.runner.RunWith(Suite.class) \
                 @Suite.SuiteClasses({Filling.class, Boiling.class, CostTest.class}) public class All { }";
    project.write("test/app/All.java", suite);
    let marked = "@org.junit.experimental.categories.Category(Runnable.class) @Test";
    project.write(
        "test/app/CostTest.java",
        project
            .read("test/app/CostTest.java")
            .replace("@Test", marked),
    );
    let project = project.compile();
    let run = |tests| run_with_history(&project, tests);
    run("app.All").assert_exit(0).assert_prints("5 killed");
    run("--filter=org.junit.experimental.categories.ExcludeCategories=java.lang.Runnable app.All")
        .assert_expected_verdicts();
}
