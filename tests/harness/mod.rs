//! What the tests share: finding and compiling fixtures, running opflip and checking its reports.

mod catalog;
mod compilers;
mod expectations;
mod files;
mod javac;
pub mod jdk;
pub mod libraries;
pub mod processes;
mod project;
mod report;
mod results;
mod run;

use std::process::Command;

pub use catalog::catalog;
pub use compilers::Compiler;
pub use files::{copy_tree, files_under, in_repository, testdata, write};
pub use project::Project;
pub use run::Run;

/// The binary under test: the one at `OPFLIP_TEST_BINARY`, or else the one that cargo built.
pub fn binary() -> Command {
    let given = std::env::var_os("OPFLIP_TEST_BINARY");
    let path = given.unwrap_or(env!("CARGO_BIN_EXE_opflip").into());
    Command::new(files::absolute(path))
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

/// A line as a user would type it into the system's shell.
pub fn shell(line: &str) -> Command {
    let mut shell = Command::new(if cfg!(windows) { "cmd" } else { "sh" });
    #[cfg(unix)]
    shell.args(["-c", line]);
    #[cfg(windows)]
    std::os::windows::process::CommandExt::raw_arg(&mut shell, format!("/s /c \"{line}\""));
    shell
}
