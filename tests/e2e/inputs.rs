//! Paths and class paths as users have them.

use std::{env, fs};

use assert_cmd::assert::OutputAssertExt;

use crate::harness::{Project, jdk};

fn copy_jars_into(project: &Project, folder: &str) -> Vec<String> {
    let mut copies = Vec::new();
    for jar in project.jars() {
        let copy = format!("{folder}/{}", jar.file_name().unwrap().display());
        project.write(&copy, fs::read(jar).unwrap());
        copies.push(copy);
    }
    copies
}

#[test]
fn paths_may_hold_spaces_commas_and_non_ascii_letters() {
    let project = Project::build("one-of-each").renamed("crème brûlée 料理");
    let jars = copy_jars_into(&project, "früh, spät");
    let class_path = env::join_paths(jars.iter().map(|jar| project.path(jar))).unwrap();
    project
        .run(&["--class-path", class_path.to_str().unwrap()])
        .assert_expected_verdicts();
}

#[test]
#[cfg(unix)]
fn the_project_and_the_temporary_folder_may_hold_the_signs_that_split_a_jvms_arguments() {
    let project = Project::build("one-of-each");
    let odd = project.path("12:30 a=b,c \"é\" 100%p#!");
    fs::create_dir(&odd).unwrap();
    for folder in ["classes", "test-classes", "main", "libraries.txt"] {
        fs::rename(project.path(folder), odd.join(folder)).unwrap();
    }
    let reports = project.path("opflip-reports");
    let mut command = project.command("classes", &["--report-dir", reports.to_str().unwrap()]);
    command.current_dir(&odd).env("TMPDIR", &odd);
    let run = crate::harness::Run::to_the_end(&project, command);
    fs::rename(odd.join("main"), project.path("main")).unwrap();
    run.assert_expected_verdicts();
}

#[test]
#[cfg_attr(not(jdk = "11"), ignore = "needs JDK 11")]
fn module_path_may_be_longer_than_a_command_line() {
    let project = Project::build("one-of-each");
    let entries = (0..1000).map(|n| project.path(&format!("{} {n}", "x".repeat(200))));
    let module_path = env::join_paths(entries).unwrap().into_string().unwrap();
    project.write("opflip.toml", format!("jvm-args = ['-p', '{module_path}']"));
    project.run(&[]).assert_expected_verdicts();
}

#[test]
fn class_path_may_be_longer_than_a_command_line() {
    let project = Project::build("one-of-each");
    let deep = vec!["x".repeat(200); 4].join("/");
    let mut entries: Vec<_> = (0..260)
        .map(|n| project.path(&format!("{deep}/{n}")))
        .collect();
    for entry in &entries {
        fs::create_dir_all(entry).unwrap();
    }
    // Last, so that a class path that was cut short fails.
    entries.extend(project.jars());
    let class_path = env::join_paths(entries).unwrap();
    assert!(class_path.len() > 200 * 1024);
    project.write("libraries.txt", class_path.as_encoded_bytes());
    project.run(&[]).assert_expected_verdicts();
}

#[test]
fn class_path_file_may_have_a_bom_crlf_and_blank_lines() {
    let project = Project::build("one-of-each");
    let lines = copy_jars_into(&project, "lib").join("\r\n\r\n");
    project.write("libraries.txt", format!("\u{feff}{lines}\r\n"));
    project.run(&[]).assert_expected_verdicts();
}

#[test]
fn classes_and_tests_may_be_jars_and_libraries_a_wildcard() {
    let project = Project::build("one-of-each");
    copy_jars_into(&project, "lib");
    for (jar, folder) in [("app.jar", "classes"), ("tests.jar", "test-classes")] {
        jdk::tool("jar")
            .args(["cf", jar, "-C", folder, "."])
            .current_dir(project.folder())
            .assert()
            .success();
        fs::remove_dir_all(project.path(folder)).unwrap();
    }
    project
        .run_on(
            "app.jar",
            &["--tests", "tests.jar", "--class-path", "lib/*"],
        )
        .assert_expected_verdicts();
}

#[test]
#[cfg_attr(not(jdk = "11"), ignore = "needs JDK 11")]
fn a_multi_release_jar_is_mutated_in_the_version_that_the_jvm_loads() {
    let project = Project::copy("jqwik", "multi-release");
    project.write("base/app/Oven.java", "package app; public final class Oven { public int minutesFor(int kilos) { return -kilos; } }");
    let project = project.compile();
    jdk::compile(&project.path("base"), &project.path("base-classes"), &[], 8);
    jdk::tool("jar")
        .args(["--create", "--file", "app.jar", "-C", "base-classes", "."])
        .args(["--release", "9", "-C", "classes", "."])
        .current_dir(project.folder())
        .assert()
        .success();
    project.run_on("app.jar", &[]).assert_expected_verdicts();
}
