//! What a person reads: survivors as diagnostics, `opflip show`, completions and the manual page.

use std::fs;

use crate::harness::{Project, copy_tree, in_repository, opflip};

#[test]
fn a_survivor_is_shown_as_a_diff_by_the_run_and_afterwards() {
    let example = in_repository("examples/admission/src");
    let project = Project::empty("admission-shown", "jupiter");
    copy_tree(&example.join("main/java"), &project.path("main"));
    copy_tree(&example.join("test/java"), &project.path("test"));
    let project = project.compile();
    let root = project.path("");
    let run = "run classes --tests test-classes --class-path @libraries.txt --sources main --report-dir target/opflip-reports";
    let (code, output) = opflip(&root, &Vec::from_iter(run.split(' ')));
    let diagnostic = "example/RollerCoaster.java:6:16: survived: changed conditional boundary (in admits) [4f06b0e9ce]
     6 - return length >= 120;
     6 + return length > 120;
                       ^
       = ";
    assert!(
        code == Some(0) && output.contains(&format!("main/{diagnostic}")),
        "{output}"
    );

    for (directory, arguments) in [
        ("", &["show"][..]),
        ("", &["show", "4F06"]),
        (
            "main",
            &[
                "show",
                "4f06b0e9ce",
                "--report-dir=../target/opflip-reports",
            ],
        ),
    ] {
        let (code, output) = opflip(&project.path(directory), arguments);
        let path = if directory.is_empty() { "main/" } else { "" };
        assert!(
            code == Some(0) && output.starts_with(&format!("{path}{diagnostic}")),
            "{output}"
        );
    }
    for (directory, id, cause) in [
        ("", "4f07", "no mutant whose id starts with 4f07"),
        ("main", "4f06", "there is no results.json in opflip-reports"),
    ] {
        let (code, output) = opflip(&project.path(directory), &["show", id]);
        assert!(code == Some(2) && output.contains(cause), "{output}");
    }

    fs::write(
        project.path("main/example/RollerCoaster.java"),
        "class Other {}",
    )
    .unwrap();
    let (_, output) = opflip(&root, &["show", "4f06"]);
    assert!(
        output.contains("6 + length > 120\n") && output.contains("has changed since the run"),
        "{output}"
    );
}

#[test]
fn completions_and_the_manual_offer_what_the_help_does() {
    let folder = tempfile::tempdir().unwrap();
    for arguments in [
        &["completions", "bash"][..],
        &["completions", "zsh"],
        &["completions", "fish"],
        &["man"],
    ] {
        let (code, output) = opflip(folder.path(), arguments);
        let output = output.replace(r"\-", "-");
        assert!(
            code == Some(0) && output.contains("mutation-threshold"),
            "{output}"
        );
        assert!(
            !output.contains("__reap") && !output.contains("classPath"),
            "{output}"
        );
    }
}
