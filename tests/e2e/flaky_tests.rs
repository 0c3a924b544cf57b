//! Tests that both pass and fail unmutated.

use std::io::Write;
use std::net::{Ipv4Addr, TcpListener};
use std::thread;

use crate::harness::Project;

/// The option that `fails-once` needs.
pub fn server_that_answers_once() -> String {
    let server = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = server.local_addr().unwrap().port();
    thread::spawn(move || {
        server.accept().unwrap().0.write_all(b"1").unwrap();
        server.incoming().for_each(drop);
    });
    format!("--jvm-arg=-Dapp.port={port}")
}

#[test]
fn test_that_fails_only_once_is_named_and_may_not_kill() {
    let project = Project::build("fails-once");
    let flaky = project
        .run(&[&server_that_answers_once()])
        .assert_expected_verdicts()
        .suite_list("flaky_tests");
    assert!(
        matches!(&flaky[..], [test] if test.contains("startsFromCold")),
        "{flaky:?}"
    );
}

#[test]
fn one_in_ten_flaky_test_kills_at_most_two_percent() {
    const MUTANTS: usize = 500;
    // Each mutant changes a value, so none is settled without running the test.
    let sums: Vec<_> = (1..=MUTANTS).map(|n| format!("sum = x + {n};")).collect();
    let source = format!(
        "package app; class Harmless {{ int sum; void compute(int x) {{\n{}\n}} }}",
        sums.join("\n")
    );
    let project = Project::copy("one-in-ten", "one-in-ten");
    project.write("main/app/Harmless.java", source);

    let mutations = project.compile().run(&[]).assert_exit(0).mutations();
    assert_eq!(mutations.len(), MUTANTS);
    let false_kills = mutations.iter().filter(|m| m.detected).count();
    assert!(
        false_kills <= MUTANTS * 2 / 100,
        "{false_kills} false kills"
    );
}
