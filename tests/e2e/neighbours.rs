//! Other agents, loaders, threads and streams in the JVM, and what workers share outside it.

use std::net::{Ipv4Addr, TcpListener};

use crate::harness::{Project, libraries, verdicts_hold};

#[test]
#[cfg_attr(not(jdk = "11"), ignore = "needs JDK 11")]
fn mockito_inline_mocks_and_strict_stubs_work() {
    verdicts_hold("mockito");
}

#[test]
#[cfg_attr(not(jdk = "11"), ignore = "needs JDK 11")]
fn mockito_strict_runner_can_kill() {
    verdicts_hold("mockito-strict-runner");
}

#[test]
fn mutants_reach_the_tests_own_class_loaders() {
    verdicts_hold("own-class-loaders");
}

#[test]
#[cfg_attr(not(jdk = "11"), ignore = "needs JDK 11")]
fn named_module_is_mutated() {
    verdicts_hold("module-path");
}

#[test]
fn mutants_reach_background_threads() {
    verdicts_hold("background-threads");
}

#[test]
fn tests_may_do_anything_with_the_standard_streams() {
    verdicts_hold("standard-streams");
}

#[test]
fn tests_cannot_see_the_instrumentation() {
    verdicts_hold("declared-members");
}

#[test]
fn shared_file_gives_no_false_kills() {
    verdicts_hold("shared-file");
}

#[test]
fn shared_port_gives_no_false_kills() {
    // Below the ports that the system hands out, and apart from other runs of this suite.
    let first = 20_000 + (std::process::id() % 10_000) as u16;
    let port = (first..first + 100)
        .find(|&port| TcpListener::bind((Ipv4Addr::LOCALHOST, port)).is_ok())
        .unwrap();
    for name in ["shared-port", "held-port"] {
        Project::build(name)
            .run(&[&format!("--jvm-arg=-Dapp.port={port}")])
            .assert_expected_verdicts();
    }
}

#[test]
fn jacoco_argument_changes_neither_verdicts_nor_coverage_data() {
    let project = Project::build("one-of-each");
    project.write("jacoco.exec", "the user's coverage");
    let agent = &libraries::jars("jacoco-agent")[0];
    let argument = format!(
        "--jvm-arg=-javaagent:{}=destfile=jacoco.exec",
        agent.display()
    );
    project.run(&[&argument]).assert_expected_verdicts();
    assert_eq!(project.read("jacoco.exec"), "the user's coverage");
}

#[test]
fn a_class_that_a_loader_rewrites_is_mutated_too() {
    verdicts_hold("rewoven-class");
}

#[test]
fn a_loader_that_ignores_the_class_path_makes_no_false_survivors() {
    (Project::build("extended-class").run(&[]))
        .assert_exit(4)
        .assert_prints("a class loader rewrites app.Hob")
        .assert_verdicts_as_commented();
}

#[test]
fn a_reader_never_sees_another_workers_change_to_a_file() {
    verdicts_hold("shared-file-reader");
}

#[test]
fn a_loader_that_copies_every_class_still_reaches_the_probes() {
    verdicts_hold("sandbox");
}

#[test]
#[cfg_attr(not(jdk = "11"), ignore = "needs JDK 11")]
fn jmockit_keeps_its_mocks_and_its_classes_get_their_mutants() {
    let project = Project::build("jmockit");
    let jars = project
        .jars()
        .into_iter()
        .map(|jar| jar.display().to_string());
    let agent = jars
        .into_iter()
        .find(|jar| jar.contains("jmockit"))
        .unwrap();
    project
        .run(&[&format!("--jvm-arg=-javaagent:{agent}")])
        .assert_expected_verdicts();
}

#[test]
#[cfg(unix)]
fn every_launcher_session_is_closed_and_a_suite_cannot_ask_for_parallel_tests() {
    let project = Project::build("launcher-session");
    project.run(&[]).assert_expected_verdicts();
    let sessions = project.read("sessions.txt");
    assert_eq!(
        sessions.matches("opened").count(),
        sessions.matches("closed").count()
    );
}
