//! Copies of a JVM stand in for new JVMs wherever they can, and a run says when they cannot.

use std::net::{Ipv4Addr, TcpListener};
use std::thread;

use serde_json::Value;

use crate::harness::Project;

/// Where the true state for each kill came from.
fn levels_of_kills(project: &Project) -> Vec<Value> {
    let results: Value = serde_json::from_str(&project.read(Project::RESULTS_JSON)).unwrap();
    let mutants = results["mutants"].as_array().unwrap().iter();
    let killed = mutants.filter(|mutant| mutant["status"] == "KILLED");
    Vec::from_iter(killed.map(|mutant| mutant["verdict"]["level"].clone()))
}

#[test]
#[cfg_attr(not(jdk = "17"), ignore = "needs JDK 17")]
fn a_cached_context_is_copied_unless_the_user_says_no() {
    let project = Project::build("spring-shared-bean");
    let run = project.run(&[]);
    assert!(!run.assert_expected_verdicts().output.contains("slower"));
    assert_eq!(levels_of_kills(&project), ["snapshot"]);
    let run = project.run(&["--snapshots=false"]);
    assert!(!run.assert_expected_verdicts().output.contains("slower"));
    assert_eq!(levels_of_kills(&project), ["fresh_jvm"]);
}

#[test]
fn a_connection_to_another_process_means_new_jvms_and_a_line_that_says_so() {
    let server = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = server.local_addr().unwrap().port();
    thread::spawn(move || server.incoming().for_each(drop));
    let project = Project::build("outside-server");
    project
        .run(&[&format!("--jvm-arg=-Dapp.port={port}")])
        .assert_expected_verdicts()
        .assert_prints("which is slower: the tests connect to another process");
    assert_eq!(levels_of_kills(&project), ["fresh_jvm"]);
}

#[test]
#[cfg_attr(not(jdk = "17"), ignore = "needs JDK 17")]
fn survivors_that_hide_each_other_are_told_apart() {
    let project = Project::build("spring-hidden-survivor");
    project.run(&[]).assert_expected_verdicts();
    (project.run(&["--snapshots=false"])).assert_expected_verdicts();
}

#[test]
fn the_platforms_own_reports_do_not_keep_scouts_from_deciding() {
    let project = Project::build("report-listeners");
    project
        .run(&["--jvm-arg=-Djunit.platform.listeners.uid.tracking.enabled=true"])
        .assert_expected_verdicts();
    assert_eq!(levels_of_kills(&project), ["warm", "warm"]);
}
