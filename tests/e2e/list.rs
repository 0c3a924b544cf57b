//! `opflip list`, through the real binary.

use std::process::{Command, Stdio};

use assert_cmd::assert::OutputAssertExt;
use tempfile::TempDir;

use crate::harness::{jdk, write};

const SOURCE: &str = "package app;
class Ride {
    int fare(int age) { return age * -1; }
}";

fn project() -> TempDir {
    let project = TempDir::new().unwrap();
    write(&project.path().join("my src/app/Ride.java"), SOURCE);
    jdk::compile(
        &project.path().join("my src"),
        &project.path().join("classes"),
        &[],
        8,
    );
    project
}

fn list(project: &TempDir) -> Command {
    let mut opflip = crate::harness::binary();
    opflip
        .current_dir(project)
        .env("PATH", "")
        .env_remove("JAVA_HOME")
        .arg("list");
    opflip
}

#[test]
fn lists_mutants_and_reasons_without_a_jvm() {
    let project = project();
    let rows = |options: &[&str]| {
        let done = list(&project)
            .arg("classes")
            .args(options)
            .assert()
            .success();
        String::from_utf8_lossy(&done.get_output().stdout).replace('\\', "/")
    };
    // The id is spelled out because people keep ids from one release to the next.
    assert_eq!(
        rows(&["--sources", "my src"]),
        "my src/app/Ride.java:3: PRIMITIVE_RETURNS: \
         replaced int return with 0 for app/Ride::fare (in fare) [a01d2bd53d]\n"
    );
    assert_eq!(
        rows(&["--filtered"]),
        "app/Ride.java:3: MATH: Replaced integer multiplication with division (in fare) \
         [equivalent-identity: it computes the same for every operand]\n"
    );
    assert_eq!(rows(&["--mutators", "-RETURNS"]), "");
    assert_eq!(rows(&["--excluded-classes", "app.*"]), "");
}

#[test]
fn bad_usage_is_named_with_exit_2() {
    let folder = TempDir::new().unwrap();
    for (arguments, named) in [
        (&["nowhere"][..], "CLASSES: cannot read nowhere"),
        (&[".", "--mutators=math"], "no such mutator"),
        (&[".", "--target-classes=~("], "--target-classes"),
    ] {
        let done = list(&folder).args(arguments).assert().code(2);
        let message = String::from_utf8_lossy(&done.get_output().stderr);
        assert!(message.contains(named), "{message}");
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let project = project();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    list(&project)
        .arg("classes")
        .stdout(Stdio::from(writer))
        .assert()
        .success();
}
