//! JVMs that tests start.

use crate::harness::{Project, verdicts_hold};

#[test]
fn a_child_gets_the_mutant_and_the_guard_and_its_coverage_counts() {
    let project = Project::build("child-jvms");
    project.run(&[]).assert_expected_verdicts();
    assert!(project.path("precious.txt").exists());
}

#[test]
fn an_earlier_release_that_a_child_runs_is_not_mutated() {
    let project = Project::empty("earlier-release", "junit-4.13");
    let code = "package app; public class Fee { public static int of(int n) { return n + 2; } }";
    project.write("main/app/Fee.java", code);
    project.write("main/app/Name.java", "package app; class Name { int old; }");
    project.write(
        "test/app/FeeTest.java",
        r#"package app; public class FeeTest {
            public static void main(String[] all) { System.exit(Fee.of(5)); }
            @org.junit.Test public void isAsBefore() throws Exception {
                String jvm = System.getProperty("java.home") + "/bin/java";
                String path = "release" + java.io.File.pathSeparator + "test-classes";
                org.junit.Assert.assertEquals(new ProcessBuilder(jvm, "-cp", path, "app.FeeTest").start().waitFor(), Fee.of(5));
            } }"#,
    );
    let project = project.compile();
    std::fs::rename(project.path("classes"), project.path("release")).unwrap();
    project.write("main/app/Name.java", "package app; class Name { }");
    (project.compile().run(&[]))
        .assert_exit(0)
        .assert_prints("2 mutants: 2 killed")
        .assert_prints("release");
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
        .assert_prints("start through: env.");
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
