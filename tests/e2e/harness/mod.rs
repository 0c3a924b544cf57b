//! What the tests share: building a project, running opflip on it and checking the report.

mod compilers;
mod expectations;
mod files;
pub mod jdk;
pub mod libraries;
#[cfg(target_os = "linux")]
pub mod processes;
mod project;
mod report;
mod run;

pub use files::{copy_tree, files_under, projects_folder};
pub use project::Project;
pub use run::Run;

/// Runs a project with its own options and checks every expectation in its sources.
pub fn verdicts_hold(name: &str) {
    if let Some(project) = Project::build_if_supported(name) {
        project.run(&[]).assert_expected_verdicts();
    }
}

/// Any command of opflip: its exit code, and its standard output followed by its standard error.
pub fn opflip(directory: &std::path::Path, arguments: &[&str]) -> (Option<i32>, String) {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_opflip"));
    let ended = command
        .current_dir(directory)
        .args(arguments)
        .output()
        .unwrap();
    let output = String::from_utf8([ended.stdout, ended.stderr].concat()).unwrap();
    (ended.status.code(), output)
}
