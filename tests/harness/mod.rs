//! What the tests share: finding and compiling fixtures, running opflip and checking its reports.

mod catalog;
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

pub use catalog::catalog;
pub use files::{copy_tree, files_under, in_repository, testdata, write};
pub use project::Project;
pub use run::Run;

/// The binary under test.
pub fn binary() -> std::process::Command {
    std::process::Command::new(env!("CARGO_BIN_EXE_opflip"))
}

/// Runs a project with its own options and checks every expectation in its sources.
pub fn verdicts_hold(name: &str) {
    Project::build(name).run(&[]).assert_expected_verdicts();
}

/// Any command of opflip: its exit code, and its standard output followed by its standard error.
pub fn opflip(directory: &std::path::Path, arguments: &[&str]) -> (Option<i32>, String) {
    let mut command = binary();
    let ended = command
        .current_dir(directory)
        .args(arguments)
        .output()
        .unwrap();
    let output = String::from_utf8([ended.stdout, ended.stderr].concat()).unwrap();
    (ended.status.code(), output)
}
