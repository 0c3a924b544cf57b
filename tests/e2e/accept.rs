//! `opflip accept`, and the gates that then fail only on new mutants.

use crate::harness::Project;

const FILE: &str = "opflip-accepted.txt";
const GATES: [&str; 2] = ["--max-surviving=0", "--mutation-threshold=100"];

#[test]
fn accepted_mutants_pass_the_gates_until_they_are_killed_or_gone() {
    let project = Project::build("explanations");
    project.run(&GATES).assert_exit(1);
    let boundary = project.id_of("admits", "CONDITIONALS_BOUNDARY");
    let killed = project.id_of("admits", "NEGATE_CONDITIONALS");
    project
        .opflip(&["accept", &killed])
        .assert_exit(2)
        .assert_prints("is not undetected");
    project
        .opflip(&["accept", &boundary[..6], "--reason", "see #12"])
        .assert_prints("1 added, 0 dropped. Undetected and not accepted: 8");
    project.opflip(&["accept"]).assert_prints("8 added");
    let first = format!(
        "app.Gate#admits [{boundary}] CONDITIONALS_BOUNDARY: length >= 120 => length > 120  # see #12\n"
    );
    assert!(
        project
            .read(FILE)
            .contains(&format!("\n\n{first}app.Gate#echo "))
    );
    project
        .opflip(&["show", &boundary])
        .assert_prints("It is accepted: see #12");

    // Lines move, one method is edited away and one comes, and the file is saved on Windows.
    project.replace(FILE, "app.Gate#echo", "# Only for show.\napp.Gate#echo");
    let clean = project.read(FILE);
    project.write(
        FILE,
        format!("\u{feff}{}\r\n", clean.replace('\n', " \r\n")),
    );
    project.replace("main/app/Gate.java", "package app;", "package app;\n\n");
    project.replace("main/app/Gate.java", "int unused(", "int spare(");
    project.replace(
        "test/app/GateTest.java",
        "expect(5L, gate.fare(5, 0))",
        "expect(7L, gate.fare(5, 2))",
    );
    let project = project.compile();
    (project.run(&GATES).assert_exit(1))
        .assert_prints("Had 1 surviving mutants")
        .assert_prints("Undetected: 1 new, 7 accepted")
        .assert_prints("Mutation score  33% (4/12)")
        .assert_prints("Accepted, but now detected: app.Gate#fare")
        .assert_prints("Accepted, but gone: app.Gate#unused");
    project
        .opflip(&["accept"])
        .assert_prints("1 added, 2 dropped");
    let is_kept = |line: &&str| {
        !["#fare", "#unused", "#spare"]
            .iter()
            .any(|it| line.contains(it))
    };
    assert!(
        project
            .read(FILE)
            .lines()
            .filter(is_kept)
            .eq(clean.lines().filter(is_kept))
    );

    // A narrower run knows nothing of the other entries.
    let before = project.read(FILE);
    for narrower in [
        "--lines=Gate.java:7",
        "--excluded-methods=queue,greet,fare,spare,echo",
        "--shard=1/2",
    ] {
        let run = project.run(&[GATES[0], narrower]);
        assert!(!run.assert_exit(0).output.contains("Accepted, but"));
        project
            .opflip(&["accept"])
            .assert_prints("0 added, 0 dropped");
    }
    assert_eq!(project.read(FILE), before);
    project
        .run(&["--shard=2/2", "--report-dir=second"])
        .assert_exit(0);
    let merge = [
        "merge",
        "opflip-reports",
        "second",
        "--report-dir=whole",
        GATES[0],
    ];
    project
        .opflip(&merge)
        .assert_exit(0)
        .assert_prints("0 new, 8 accepted");

    project.write(FILE, format!("{before}<<<<<<< HEAD\n"));
    project
        .opflip(&merge)
        .assert_exit(2)
        .assert_prints("opflip-accepted.txt, line 13: expected a mutant");
    project
        .run(&["--accepted=missing.txt"])
        .assert_exit(2)
        .assert_prints("cannot read missing.txt");
}

#[test]
fn a_reason_outlasts_edits_around_its_code() {
    let project = Project::build("explanations");
    project.run(&[]).assert_exit(0);
    let boundary = project.id_of("admits", "CONDITIONALS_BOUNDARY");
    for reason in ["first thought", "tall enough"] {
        project
            .opflip(&["accept", &boundary, "--reason", reason])
            .assert_exit(0);
    }
    // It is respaced, and another comparison takes its id.
    project.replace(
        "main/app/Gate.java",
        "length >= 120",
        "length < 9000 && length>=120",
    );
    let project = project.compile();
    // A part of the scope does not show which mutant is the entry's.
    project
        .run(&["--lines=Gate.java:5", GATES[0]])
        .assert_exit(1);
    project
        .opflip(&["accept", "--reason", "bulk"])
        .assert_exit(0);
    project.run(&[]).assert_exit(0);
    project.opflip(&["accept"]).assert_prints("1 dropped");
    assert!(project.read(FILE).contains("120  # tall enough\n"));

    project.replace("main/app/Gate.java", "length>=120", "length>=121");
    let project = project.compile();
    project.run(&[]).assert_prints("Accepted, but gone");
    project.opflip(&["accept"]).assert_prints("# tall enough");
}

#[test]
fn lines_narrow_the_mutants_to_a_file_or_a_part_of_it() {
    let project = Project::build("explanations");
    let count = |lines: &str| {
        project
            .list(&["--sources=main", "--lines", lines])
            .matches("Gate.java:")
            .count()
    };
    assert_eq!(
        [
            "Gate.java",
            "./main/app/Gate.java:5",
            "app\\Gate.java:5-9",
            "Gate.java:1-4"
        ]
        .map(count),
        [12, 3, 5, 0]
    );
    for (lines, message) in [
        ("other/Gate.java", "no mutant comes from that file"),
        ("Gate.java:5000-5010", "the file ends before that line"),
        ("Gate.java:9-5", "the first and the last"),
    ] {
        project
            .opflip(&["list", "classes", "--sources", "main", "--lines", lines])
            .assert_exit(2)
            .assert_prints(message);
    }
}

#[test]
fn an_entry_follows_its_change_and_covers_no_other() {
    let project = Project::build("explanations");
    project
        .run(&["--mutators=CONDITIONALS_BOUNDARY"])
        .assert_exit(0);
    let boundary = project.id_of("admits", "CONDITIONALS_BOUNDARY");
    let entry = |id: &str| {
        format!(
            "# Ours\napp.Gate#admits [{id}] CONDITIONALS_BOUNDARY: length >= 120 => length > 120  # rare\n"
        )
    };
    project.write(FILE, entry(&boundary));

    // The new comparison takes the old one's id.
    project.replace(
        "main/app/Gate.java",
        "return length >= 120",
        "return length > -9 && length >= 120",
    );
    let project = project.compile();
    let options = [
        GATES[0],
        "--mutators=CONDITIONALS_BOUNDARY",
        "--excluded-methods=queue",
    ];
    project
        .run(&options)
        .assert_exit(1)
        .assert_prints("1 new, 1 accepted");
    assert!(!project.opflip(&["show", &boundary]).output.contains("rare"));
    project
        .opflip(&["accept"])
        .assert_prints("1 added, 0 dropped");
    let file = project.read(FILE);
    let line = |end: &str| file.lines().find(|it| it.ends_with(end)).unwrap();
    assert!(line("length > -9 => length >= -9").contains(&boundary));
    assert!(!line("length > 120  # rare").contains(&boundary));
    assert!(file.starts_with("# Ours\n"));

    let run = project.run(&[options[1], "--ignore=Gate.java:5"]);
    assert!(!run.assert_exit(0).output.contains("Accepted, but"));
}
