//! No piece of a secret is in what opflip prints or stores.

use std::fs;
use std::process::Command;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use opflip::output::report;

use crate::harness::{Project, Run, files_under, jdk};

const IN_FILE: &str = "Zq81x\"K4m'Pw09 hT5vB2";
const IN_VARIABLE: &str = "nLc7YdR3uJ6eW1sX";

/// Longer than a message may be, and of several lines.
fn token() -> String {
    let line = |number: u8| BASE64_STANDARD.encode(blake3::hash(&[number]).as_bytes());
    Vec::from_iter((0..20).map(line)).join("\n")
}

fn run<'a>(project: &'a Project, mut command: Command) -> Run<'a> {
    let quoted = IN_FILE.replace('"', "\\\"");
    project.write("arguments", format!("-Din.file=\"{quoted}\""));
    command
        .current_dir(project.folder())
        .env("API_TOKEN", token())
        .env("JAVA_TOOL_OPTIONS", format!("-Din.variable={IN_VARIABLE}"))
        .env("OPFLIP_TRACE", "1");
    let run = Run::to_the_end(project, command);
    let reports = project.path("opflip-reports");
    let files = reports.exists().then(|| files_under(&reports));
    let stored = files.into_iter().flatten().map(|it| fs::read(it).unwrap());
    for bytes in stored.chain([run.output.clone().into()]) {
        let text = String::from_utf8_lossy(&bytes);
        for secret in [&token(), IN_FILE, IN_VARIABLE] {
            for piece in (6..=secret.len()).map(|end| &secret[end - 6..end]) {
                assert!(!text.contains(piece), "{piece} is in {text}");
            }
        }
    }
    run
}

fn opflip<'a>(project: &'a Project, arguments: &[&str]) -> Run<'a> {
    let mut command = crate::harness::binary();
    command.args(arguments);
    run(project, command)
}

fn mutate<'a>(project: &'a Project, options: &[&str]) -> Run<'a> {
    let options = [&["--jvm-arg=@arguments", "--verbose"], options].concat();
    run(project, project.command("classes", &options))
}

#[test]
fn a_run_and_a_replay_repeat_none() {
    let project = Project::build("secrets");
    let formats = "--output-formats=html,csv,stryker,sarif,markdown";
    mutate(
        &project,
        &[formats, "--with-history", "--full-mutation-matrix"],
    )
    .assert_expected_verdicts();
    let results = report::read(&project.path("opflip-reports")).unwrap();
    let rows = ["***", "***2", "***3"];
    let rows = rows.map(|it| format!("app.LoginTest.dropsTheChecksum[{it}](app.LoginTest)"));
    assert_eq!(results.suite.matrix_tests, rows);
    opflip(&project, &["replay", &results.mutants[0].id])
        .assert_prints("trying ***")
        .assert_prints("Picked up JAVA_TOOL_OPTIONS: ***")
        .assert_prints("at app.LoginTest.dropsTheChecksum(LoginTest.java:");
}

#[test]
fn a_red_suite_and_a_jvm_that_cannot_start_repeat_none() {
    let project = Project::build("secrets");
    mutate(
        &project,
        &[&format!("--system-property=broken={IN_VARIABLE}")],
    )
    .assert_exit(3)
    .assert_prints("org.junit.ComparisonFailure: expected:<***> but was:<***[?]***>");
    let agent = format!("--jvm-arg=-agentlib:jdwp=transport=x,pass={IN_VARIABLE}");
    mutate(&project, &[&agent])
        .assert_exit(3)
        .assert_prints("the JVM did not start")
        .assert_prints("JDWP");
}

#[test]
fn the_output_of_a_recorded_command_repeats_none() {
    let project = Project::build("secrets");
    let java = jdk::chosen("java").unwrap_or("java".into());
    let command = ["run", "classes", "--", java.to_str().unwrap(), "-version"];
    opflip(&project, &command).assert_prints("Picked up JAVA_TOOL_OPTIONS: ***");
}

#[test]
fn a_message_about_a_misplaced_option_repeats_none() {
    let project = Project::empty("misplaced", "");
    project.write("classes/a", "");
    let property = format!("-Da.b={IN_VARIABLE}");
    let url = format!("db://ann:{IN_VARIABLE}@host");
    let pair = format!("db.password={IN_VARIABLE}");
    let start = ["run", "classes", "--tests=classes"];
    for more in [
        format!("--threads={property}"),
        format!("--jvm=java {property}"),
        format!("--sources={url}"),
        pair.clone(),
        format!("a.b={IN_VARIABLE}"),
    ] {
        opflip(&project, &[&start[..], &[&more]].concat()).assert_prints("***");
    }
    for line in [
        format!("mainProcessJvmArgs = ['''-Dkey={IN_FILE}''']"),
        format!("jvm = 'java {property}'"),
        format!("'{pair}' = true"),
    ] {
        project.write("opflip.toml", line);
        opflip(&project, &start).assert_prints("***");
    }
}
