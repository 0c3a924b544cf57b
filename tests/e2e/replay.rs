//! `opflip replay`: one mutant in a fresh JVM, started as the last run started it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::process::Stdio;

use opflip::output::report;

use crate::harness::{Project, files_under};

const SECRET: &str = "twelve-chars";

/// The id of the first mutant whose description has these words.
fn id(project: &Project, words: &str) -> String {
    let results = report::read(&project.path("opflip-reports")).unwrap();
    let mut entries = results.mutants.into_iter();
    entries
        .find(|entry| entry.mutant.description.contains(words))
        .unwrap()
        .id
}

#[test]
fn a_mutant_runs_again_with_the_runs_secrets_until_its_class_changes() {
    let project = Project::build("explanations");
    let key = format!("--system-property=gate.key={SECRET}");
    project.run(&[&key]).assert_exit(0);
    for file in files_under(&project.path("opflip-reports")) {
        let bytes = std::fs::read(&file).unwrap();
        assert!(
            !String::from_utf8_lossy(&bytes).contains(SECRET),
            "{file:?}"
        );
    }
    let (boundary, reports) = (
        id(&project, "boundary"),
        project.read(Project::RESULTS_JSON),
    );
    let replayed = project.opflip(&["replay", &boundary[..8]]);
    replayed
        .assert_exit(0)
        .assert_prints("In a fresh JVM: survived");
    assert_eq!(replayed.output.matches("measuring 150 with 12").count(), 1);

    let test = "test/app/GateTest.java";
    let stricter = project
        .read(test)
        .replace("150, 90", "120")
        .replace("> 120", ">= 120");
    project.write(test, stricter);
    let project = project.compile();
    (project.opflip(&["replay", &boundary]).assert_exit(0))
        .assert_prints("The tests have changed since the run")
        .assert_prints("at app.GateTest.expect(GateTest.java:")
        .assert_prints("In a fresh JVM: killed");
    assert_eq!(project.read(Project::RESULTS_JSON), reports);
    (project
        .opflip(&["replay", &boundary, "--only-tests", "other.*"])
        .assert_exit(2))
    .assert_prints("matches none");

    std::fs::rename(project.path("opflip-reports"), project.path("moved")).unwrap();
    (project
        .opflip(&["replay", &boundary, "--report-dir", "moved"])
        .assert_exit(2))
    .assert_prints("it is of a run in");
    std::fs::rename(project.path("moved"), project.path("opflip-reports")).unwrap();

    let main = "main/app/Gate.java";
    project.write(main, project.read(main).replace("120", "130"));
    let project = project.compile();
    (project.opflip(&["replay", &boundary]).assert_exit(2))
        .assert_prints("app.Gate has changed since the run");
}

#[test]
fn the_file_guard_is_on() {
    let project = Project::build("file-guard");
    let thesis = project.read("documents/thesis.txt");
    project.run(&[]).assert_exit(0);
    let results = report::read(&project.path("opflip-reports")).unwrap();
    let mut judged = results.judged();
    let guarded = judged.find(|(_, verdict)| {
        verdict.finding.status() == opflip::verdict::outcome::Status::RunError
    });
    (project
        .opflip(&["replay", &guarded.unwrap().0.id])
        .assert_exit(0))
    .assert_prints("The file guard stopped it");
    assert_eq!(project.read("documents/thesis.txt"), thesis);
}

#[test]
fn the_jvm_waits_for_a_debugger() {
    const HANDSHAKE: &[u8; 14] = b"JDWP-Handshake";
    let project = Project::build("explanations");
    project.run(&[]).assert_exit(0);
    let mut replay = crate::harness::binary()
        .current_dir(project.folder())
        .args(["replay", "--debug=0", &id(&project, "negated")])
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(replay.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    let listening = lines
        .find(|line| line.contains("Listening") || line.contains("measuring"))
        .unwrap();
    let port: u16 = listening
        .rsplit([' ', ':'])
        .next()
        .unwrap()
        .parse()
        .unwrap();

    let mut debugger = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).unwrap();
    debugger.write_all(HANDSHAKE).unwrap();
    // The answer, and the first byte of the event that says that the JVM has started.
    let mut answer = [0; 15];
    debugger.read_exact(&mut answer).unwrap();
    assert!(answer.starts_with(HANDSHAKE));
    // The JVM goes on once its debugger has left.
    drop(debugger);
    let rest: Vec<_> = lines.collect();
    assert!(
        rest.contains(&"In a fresh JVM: killed".to_owned()),
        "{rest:?}"
    );
    assert!(replay.wait().unwrap().success());
}
