//! `opflip recheck`: undetected mutants again, on today's tests.

use crate::harness::Project;

const REPORTS: &str = "opflip-reports";
const EDGE_TEST: &str = "package app; class EdgeTest { @org.junit.jupiter.api.Test void admits120() { \
                         org.junit.jupiter.api.Assertions.assertTrue(new Gate().admits(120)); } }";

#[test]
fn a_new_test_kills_a_survivor_and_edited_code_is_judged_anew() {
    let project = Project::build("explanations");
    project
        .opflip(&["recheck"])
        .assert_exit(2)
        .assert_prints("run opflip first");
    project
        .run(&["--output-formats=sarif", "--max-surviving=8"])
        .assert_exit(1);
    let boundary = project.id_of("admits", "CONDITIONALS_BOUNDARY");

    project.write("test/app/EdgeTest.java", EDGE_TEST);
    (project.opflip(&["recheck", &boundary]).assert_exit(1))
        .assert_prints("EdgeTest.java is newer than the compiled tests")
        .assert_prints("never 120");
    let project = project.compile();
    (project.opflip(&["recheck", &boundary]).assert_exit(0))
        .assert_prints("Gate.java:5:16: now killed by EdgeTest.admits120")
        .assert_prints("Reused 11 of 12 verdicts from an earlier run");
    assert!(
        !project
            .read("opflip-reports/opflip.sarif")
            .contains(&boundary)
    );
    let reused = |method, mutator| project.entry(method, mutator)["verdict"]["reused"].clone();
    assert!(reused("admits", "CONDITIONALS_BOUNDARY").is_null());
    assert_eq!(reused("fare", "MATH"), "earlier_run");

    project.replace("main/app/Gate.java", "return code;", "\nreturn -code;");
    let before = project.read(Project::RESULTS_JSON);
    project
        .opflip(&["recheck"])
        .assert_exit(2)
        .assert_prints("Gate.java is newer than its classes");
    assert_eq!(project.read(Project::RESULTS_JSON), before);
    let project = project.compile();
    project
        .opflip(&["recheck"])
        .assert_exit(1)
        .assert_prints("are all judged: app.Gate");
    project.run(&["--report-dir=full"]).assert_exit(0);
    assert_eq!(project.statuses(REPORTS), project.statuses("full"));
    project
        .opflip(&["replay", &boundary])
        .assert_prints("In a fresh JVM: killed");
}

#[test]
fn a_kill_that_the_whole_suite_does_not_repeat_does_not_count() {
    let project = Project::empty("cache", "junit-4.13");
    let test = |name: &str, code: &str| {
        let text = format!(
            "package app; public class {name} {{ @org.junit.Test public void runs() {{ {code} }} }}"
        );
        project.write(&format!("test/app/{name}.java"), text);
    };
    project.write(
        "main/app/Rate.java",
        "package app; class Rate { static int known; static void load(int base) { if (known == 0) known = base * 2; } }",
    );
    // It fills the cache with what the mutant would make of it too.
    test("ATest", "Rate.load(0); Rate.known = 6;");
    let project = project.compile();
    project
        .run(&["--mutators=MATH"])
        .assert_prints("1 survived");
    let text = "package app; public class BTest { @org.junit.Test public void runs() { Rate.load(3); org.junit.Assert.assertEquals(6, Rate.known); } }";
    project.write("test/app/BTest.java", text);
    let project = project.compile();
    project
        .opflip(&["recheck"])
        .assert_exit(0)
        .assert_prints("not killed after all")
        .assert_prints("1 survived");
}

#[test]
fn a_field_that_only_an_older_test_changes_is_no_constant() {
    let project = Project::empty("field", "junit-4.13");
    let test = |code: &str| format!("{{ @org.junit.Test public void runs() {{ {code}; }} }}");
    project.write(
        "main/app/Gate.java",
        "package app; class Gate { static int least = 120; static boolean admits(int a) { return a >= least; } }",
    );
    let lowers = test("Gate.least = 110; Gate.admits(200)");
    project.write(
        "test/app/ATest.java",
        format!("package app; public class ATest {lowers}"),
    );
    let project = project.compile();
    (project.run(&["--mutators=CONDITIONALS_BOUNDARY", "--max-surviving=0"])).assert_exit(1);
    let checks = test("org.junit.Assert.assertTrue(Gate.admits(120))");
    project.write(
        "test/app/BTest.java",
        format!("package app; public class BTest {checks}"),
    );
    let project = project.compile();
    (project.opflip(&["recheck"]).assert_exit(1)).assert_prints("not killed after all");
}

#[test]
#[cfg(unix)]
fn tests_that_are_newer_than_a_recording_count_and_those_that_it_left_out_do_not() {
    let project = Project::copy("recorded-command", "newer");
    let ignored = "@org.junit.experimental.categories.Category(Runnable.class) @Test public void slow() { org.junit.Assert.fail(); }";
    project.replace(
        "test/app/Boiling.java",
        "public class Boiling {",
        &format!("public class Boiling {{ {ignored}"),
    );
    let project = project.compile();
    let java = crate::harness::jdk::chosen("java").unwrap_or("java".into());
    let script = format!(
        "MORE_CUPS=3 '{}' -Dcups=5 -cp \"test-classes:classes:$(cat libraries.txt)\" org.junit.runner.JUnitCore \
         --filter=org.junit.experimental.categories.ExcludeCategories=java.lang.Runnable app.Filling app.Boiling",
        java.display()
    );
    project
        .opflip(&["run", "classes", "--", "sh", "-c", &script])
        .assert_prints("2 not covered");
    // CostTest is no newer, and so stays out.
    project
        .opflip(&["recheck"])
        .assert_exit(0)
        .assert_prints("2 not covered");

    let added = "@Test public void costs() { assertEquals(3, Kettle.cost(2)); }";
    project.write(
        "test/app/NewTest.java",
        format!("package app; import org.junit.*; import static org.junit.Assert.*; public class NewTest {{ {added} }}"),
    );
    let project = project.compile();
    project.opflip(&["recheck"]).assert_prints("5 killed");
    for file in ["test/app/NewTest.java", "test-classes/app/NewTest.class"] {
        std::fs::remove_file(project.path(file)).unwrap();
    }
    project.opflip(&["recheck"]).assert_prints("2 not covered");

    project.replace(
        "test/app/Boiling.java",
        ignored,
        &format!("{ignored} {added}"),
    );
    let project = project.compile();
    project
        .opflip(&["recheck"])
        .assert_exit(0)
        .assert_prints("now killed by Boiling.costs")
        .assert_prints("5 killed");

    std::fs::remove_file(project.path("test-classes/app/Boiling.class")).unwrap();
    project
        .opflip(&["recheck"])
        .assert_prints("Boiling is gone");
    project.opflip(&["recheck"]).assert_exit(0);
}

#[test]
fn verdicts_do_not_outlast_the_classes_or_the_tests_that_they_rest_on() {
    let project = Project::copy("explanations", "gone");
    let reaches_the_rest = EDGE_TEST.replace("120));", "120) && new Gate().unused(1) == 1);");
    let project = project.compile();
    project.run(&[]).assert_prints("1 not covered");
    let unused = project.id_of("unused", "PRIMITIVE_RETURNS");
    project.write("test/app/EdgeTest.java", reaches_the_rest);
    let project = project.compile();
    project
        .opflip(&["recheck", &unused])
        .assert_prints("Line coverage   100%");

    for file in ["test/app/EdgeTest.java", "test-classes/app/EdgeTest.class"] {
        std::fs::remove_file(project.path(file)).unwrap();
    }
    (project.opflip(&["recheck"]))
        .assert_prints("app.EdgeTest is gone, so all is judged again")
        .assert_prints("1 not covered");

    let before = project.read(Project::RESULTS_JSON);
    project.write("main/other/Gate.java", "package other; class Gate {}");
    let project = project.compile();
    std::fs::remove_file(project.path("classes/app/Gate.class")).unwrap();
    project
        .opflip(&["recheck"])
        .assert_exit(2)
        .assert_prints("Gate.java has no classes");
    assert_eq!(project.read(Project::RESULTS_JSON), before);
}

#[test]
fn edited_code_is_drawn_again_after_a_sample() {
    let project = Project::build("explanations");
    project.run(&["--sample=11"]).assert_prints("11 mutants");
    project.replace("main/app/Gate.java", "return code;", "return code + 1;");
    let project = project.compile();
    project
        .opflip(&["recheck"])
        .assert_prints("so all is judged again")
        .assert_prints("11 mutants");
}

#[test]
fn no_kill_stands_that_the_whole_suite_cannot_confirm() {
    let project = Project::build("explanations");
    project.run(&[]).assert_exit(0);
    project.write("test/app/EdgeTest.java", EDGE_TEST);
    let project = project.compile();
    project.replace("main/app/Gate.java", ">= 120", ">= 100");
    let stale = project.opflip(&["recheck"]);
    assert!(!stale.assert_exit(2).output.contains("now killed"));

    project.replace("main/app/Gate.java", ">= 100", ">= 120");
    let breaks_an_old_test = "System.setOut(null); org.junit.jupiter.api.Assertions.";
    project.replace(
        "test/app/EdgeTest.java",
        "org.junit.jupiter.api.Assertions.",
        breaks_an_old_test,
    );
    let project = project.compile();
    (project.opflip(&["recheck"]).assert_exit(3))
        .assert_prints("now killed by EdgeTest.admits120")
        .assert_prints("The kills above do not count");
}
