//! State that outlives a test hides no mutant and kills none.

use crate::harness::{Project, verdicts_hold};

#[test]
fn static_initialisers_enums_and_holders_run_with_the_mutant_on() {
    verdicts_hold("static-initialisers");
}

#[test]
fn a_mutant_that_initialises_a_class_too_soon_is_noticed_among_survivors() {
    let project = crate::harness::Project::build("early-initialiser");
    project.run(&[]).assert_expected_verdicts();
    (project.run(&["--snapshots=false"])).assert_expected_verdicts();
}

#[test]
fn lazy_caches_are_filled_with_the_mutant_on() {
    verdicts_hold("lazy-caches");
}

#[test]
fn tests_that_only_read_what_was_set_up_are_self_contained_and_still_notice_its_mutants() {
    let project = Project::build("late-constants");
    for snapshots in ["--snapshots=true", "--snapshots=false"] {
        (project.run(&["--verbose", snapshots]))
            .assert_expected_verdicts()
            .assert_prints("3 of 4 tests are self-contained");
    }
}

#[test]
fn a_late_constant_neither_hides_a_mutant_that_changes_it_nor_kills_in_a_second_set_up() {
    verdicts_hold("late-constants-changed");
}

#[test]
fn a_scouts_pass_on_another_value_of_a_late_constant_excuses_no_failure_in_the_audit() {
    let project = Project::build("late-constant-unset");
    (project.run(&["--threads", "1", "--snapshots=false"])).assert_expected_verdicts();
}

#[test]
fn later_test_kills_through_hidden_state() {
    verdicts_hold("hidden-state");
}

#[test]
fn later_test_kills_through_state_relayed_by_another() {
    verdicts_hold("relayed-state");
}

#[test]
fn later_test_kills_through_state_that_it_reads_by_reflection() {
    verdicts_hold("reflected-state");
}

#[test]
fn changed_hash_code_survives_a_static_map() {
    verdicts_hold("hash-code");
}

#[test]
fn jdk_defaults_neither_hide_nor_kill() {
    verdicts_hold("jdk-defaults");
}

#[test]
fn a_survivor_does_not_hide_a_mutant_that_leaves_the_locale_changed() {
    verdicts_hold("masked-locale");
}

#[test]
fn jdk_registries_hide_no_mutant() {
    verdicts_hold("jdk-registries");
}

#[test]
#[cfg_attr(not(jdk = "17"), ignore = "needs JDK 17")]
fn spring_context_is_built_with_the_mutant_on() {
    verdicts_hold("spring-context");
}

#[test]
fn damage_from_one_mutant_does_not_kill_the_next() {
    verdicts_hold("lasting-damage");
}

#[test]
fn state_that_a_later_test_clears_is_still_noticed() {
    verdicts_hold("passing-leak");
}

#[test]
fn state_that_a_test_in_between_clears_does_not_kill() {
    verdicts_hold("tidied-leak");
}

#[test]
fn a_cache_that_is_too_large_to_compare_carries_a_mutant_to_a_later_test() {
    verdicts_hold("large-cache");
}

#[test]
fn tests_in_which_no_mutant_differs_prepare_and_tidy_for_others() {
    verdicts_hold("uninfected-writers");
}

#[test]
fn a_test_in_between_makes_a_later_one_look() {
    verdicts_hold("look-on-request");
}

#[test]
fn a_file_carries_a_mutant_to_a_later_test() {
    verdicts_hold("handed-over-files");
}

#[test]
#[cfg_attr(not(jdk = "17"), ignore = "needs JDK 17")]
fn a_cached_bean_carries_a_mutant_to_a_later_test() {
    verdicts_hold("spring-shared-bean");
}

#[test]
fn files_from_earlier_runs_neither_kill_nor_hide_a_mutant() {
    let project = crate::harness::Project::build("held-until-exit");
    project.run(&[]).assert_expected_verdicts();
    project.run(&["--isolate"]).assert_expected_verdicts();
    assert!(!project.path("export.lock").exists());
}

#[test]
fn a_mutant_that_breaks_an_initialiser_is_not_tried_with_every_test() {
    const TESTS: usize = 20;
    let project = Project::empty("broken-initialiser", "junit-4.13");
    project.write(
        "main/app/Rates.java",
        "package app; class Rates { static final int[] ALL = new int[of(3)]; static int of(int n) { return 2 + n; } }",
    );
    let test =
        |number| format!("@org.junit.Test public void t{number}() {{ assert Rates.of(3) == 5; }}");
    let tests = String::from_iter((0..TESTS).map(test));
    project.write(
        "test/app/RatesTest.java",
        format!("package app; public class RatesTest {{ {tests} }}"),
    );
    let project = project.compile();
    let mut command = project.command("classes", &["--mutators=MATH", "--verbose"]);
    let output = command.env("OPFLIP_TRACE", "1").output().unwrap();
    let [log, summary] = [output.stderr, output.stdout].map(|it| String::from_utf8(it).unwrap());
    assert!(summary.contains("1 killed"), "{summary}");
    assert!(
        (1..TESTS / 2).contains(&log.matches("purpose=").count()),
        "{log}"
    );
}
