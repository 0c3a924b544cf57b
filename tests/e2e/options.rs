//! Options from `opflip.toml` and in PIT's spelling, and merging. `one-of-each` scores 33%.

use crate::harness::{Project, opflip};

#[test]
fn the_file_gives_what_the_command_line_leaves_open() {
    let project = Project::build("one-of-each");
    project.write(
        "opflip.toml",
        "\u{feff}classes = ['classes']\r\ntests = 'test-classes'\r\nclass-path = '@libraries.txt'\r\n\
         mutation-threshold = 34\r\nquiet = true\r\n",
    );
    let (code, output) = opflip(project.folder(), &["run"]);
    assert_eq!(code, Some(1), "{output}");
    assert!(!output.contains(": survived:"), "{output}");

    let pits = [
        "run",
        "--mutationThreshold",
        "33",
        "--quiet=false",
        "--outputFormats=xml",
        "--jvmArgs=-Xss1m,-Xmx64m",
    ];
    let (code, output) = opflip(project.folder(), &pits);
    assert_eq!(code, Some(0), "{output}");
    assert!(output.contains(": survived:"), "{output}");
    assert!(opflip(project.folder(), &["list"]).1.contains("Mutants: 3"));

    let (code, output) = opflip(project.folder(), &["run", "--timeoutConst", "4000"]);
    assert_eq!(code, Some(2), "{output}");
    assert!(output.contains("by counting work"), "{output}");
}

#[test]
fn merged_runs_hold_each_mutant_once_and_meet_or_miss_a_gate() {
    let project = Project::build("one-of-each");
    project.run(&["--report-dir", "first"]).assert_exit(0);
    project.write("second/results.json", project.read("first/results.json"));
    let merge = |gate| {
        opflip(
            project.folder(),
            &["merge", "first", "second", "--mutation-threshold", gate],
        )
    };
    assert_eq!(merge("34").0, Some(1));
    let (code, output) = merge("33");
    assert_eq!(code, Some(0), "{output}");
    assert!(output.contains("Mutation score  33% (1/3)"), "{output}");

    let (code, output) = opflip(project.folder(), &["merge", "first", "main"]);
    assert_eq!(code, Some(2), "{output}");
    assert!(output.contains("results.json"), "{output}");
}
