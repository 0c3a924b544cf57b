//! Each supported test framework, from its oldest release.

use std::collections::BTreeSet;

use crate::harness::{Project, jdk, verdicts_hold};

#[test]
fn junit_3_runs_on_its_own_jar() {
    verdicts_hold("junit-3");
}

#[test]
fn junit_3_suite_method_is_honoured() {
    verdicts_hold("junit-3-suite-method");
}

#[test]
fn junit_4_11_runs() {
    verdicts_hold("junit-4-11");
}

#[test]
fn junit_4_parameterized_and_categories_are_honoured() {
    verdicts_hold("junit-4-runners");
}

#[test]
fn jupiter_5_7_runs() {
    verdicts_hold("jupiter-5-7");
}

#[test]
#[cfg_attr(not(jdk = "17"), ignore = "needs JDK 17")]
fn junit_6_runs() {
    verdicts_hold("junit-6");
}

#[test]
#[cfg_attr(not(jdk = "11"), ignore = "needs JDK 11")]
fn testng_7_runs() {
    verdicts_hold("testng");
}

#[test]
fn missing_launcher_is_found() {
    verdicts_hold("missing-launcher");
}

#[test]
fn missing_engine_is_found() {
    verdicts_hold("missing-engine");
}

#[test]
fn jqwik_runs() {
    verdicts_hold("jqwik");
}

#[test]
fn spock_runs() {
    verdicts_hold("spock");
}

#[test]
fn kotest_runs() {
    verdicts_hold("kotest");
}

#[test]
fn scalatest_and_munit_run_as_they_are_found_and_as_a_command_chooses() {
    let project = Project::build("scala-suites");
    project.run(&[]).assert_expected_verdicts();

    if cfg!(unix) {
        let java = jdk::chosen("java").unwrap_or("java".into());
        let runner = format!(
            "'{}' -cp \"classes:$(cat libraries.txt)\" org.scalatest.tools.Runner -o -R test-classes -l Slow -Dcrates=2",
            java.display()
        );
        let run = project.opflip(&["run", "classes", "--", "sh", "-c", &runner]);
        let undetected = run.mutations().into_iter().filter(|it| !it.detected);
        // Only a slow test checks `weight`, and only MUnit `lorries`. `labels` is now checked.
        let lines = BTreeSet::from_iter(undetected.map(|it| it.line));
        assert_eq!(lines, [10, 12, 14, 16].into());
    }
}

#[test]
fn cucumber_runs() {
    verdicts_hold("cucumber");
}

#[test]
#[cfg_attr(not(jdk = "11"), ignore = "needs JDK 11")]
fn testng_suite_file_decides_what_runs() {
    verdicts_hold("testng-suite-file");
}

#[test]
fn testng_6_runs() {
    let project = Project::copy("testng", "testng-6");
    project
        .with_libraries("testng-6")
        .compile()
        .run(&[])
        .assert_expected_verdicts();
}

#[test]
fn tests_without_an_engine_do_not_run_beside_the_platform() {
    let project = Project::build("mixed-frameworks");
    (project.run(&[]).assert_expected_verdicts())
        .assert_prints("JUnit 3 or 4 tests: app.FourTest, app.ThreeTest. Add org.junit.vintage:")
        .assert_prints("TestNG tests: app.NgTest. Add org.junit.support:testng-engine");

    let shelf = "main/app/Shelf.java";
    project.write(shelf, project.read(shelf).replace("no-coverage", "killed"));
    let project = project
        .with_libraries("jupiter-vintage-and-testng")
        .compile();
    let run = project.run(&[]);
    assert!(!run.assert_expected_verdicts().output.contains("vintage"));
}
