//! The JDK that compiles and runs the projects: the one at `OPFLIP_TEST_JDK`, or else the one on `PATH`.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use assert_cmd::assert::OutputAssertExt;
use tempfile::TempDir;

use super::files::{absolute, cache, copy_files, files_under, is_java, write};

/// A JVM reads non-ASCII paths only in a UTF-8 locale.
pub const LOCALE: (&str, &str) = ("LC_ALL", "C.UTF-8");

pub const QUICK_START: [&str; 2] = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"];

/// The path of one of the chosen JDK's programs, if a JDK was chosen.
pub fn chosen(program: &str) -> Option<PathBuf> {
    env::var_os("OPFLIP_TEST_JDK").map(|home| absolute(home).join("bin").join(program))
}

/// One of its programs; `javac` is tuned to start quickly.
pub fn tool(program: &str) -> Command {
    let mut command = Command::new(chosen(program).unwrap_or_else(|| program.into()));
    command.envs([LOCALE]);
    if program == "javac" {
        command.args(QUICK_START.map(|it| format!("-J{it}")));
        command.args(["-encoding", "UTF-8"]);
    }
    command
}

pub fn release() -> u32 {
    env!("TEST_JDK_RELEASE").parse().unwrap()
}

/// The classes of these files, in a new folder.
pub fn classes_of(files: &[PathBuf], flags: &[&str]) -> TempDir {
    // A static's folder is never removed.
    let classes = TempDir::new_in(cache()).unwrap();
    let mut javac = tool("javac");
    javac.args(flags).arg("-d").arg(classes.path());
    javac.args(files).assert().success();
    classes
}

/// The same for a file with this name and text.
pub fn classes_of_text(name: &str, text: &str, flags: &[&str]) -> TempDir {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join(name).with_extension("java");
    write(&file, text);
    classes_of(&[file], flags)
}

/// Compiles the Java or else the Groovy files under `sources` into `output`, and copies the other files there.
pub fn compile(sources: &Path, output: &Path, class_path: &[PathBuf], for_release: u32) {
    let (java, resources): (Vec<_>, Vec<_>) = files_under(sources)
        .into_iter()
        .partition(|file| is_java(file));
    std::fs::create_dir_all(output).unwrap();
    copy_files(&resources, sources, output);
    if java.is_empty() {
        return compile_groovy(&resources, output, class_path);
    }
    let (class_path, for_this) = (
        env::join_paths(class_path).unwrap(),
        for_release.to_string(),
    );
    let mut arguments = vec!["-g", "-proc:none", "-encoding", "UTF-8"];
    arguments.extend([
        "-d",
        output.to_str().unwrap(),
        "-cp",
        class_path.to_str().unwrap(),
    ]);
    // JDK 8 has no such flag.
    if release() > for_release {
        arguments.extend(["--release", &for_this]);
    }
    arguments.extend(java.iter().map(|it| it.to_str().unwrap()));
    super::javac::compile(&arguments);
}

/// With the compiler that is on the tests' own class path.
fn compile_groovy(files: &[PathBuf], output: &Path, class_path: &[PathBuf]) {
    tool("java")
        .args(QUICK_START)
        .arg("-cp")
        .arg(env::join_paths(class_path).unwrap())
        .args(["org.codehaus.groovy.tools.FileSystemCompiler", "-d"])
        .arg(output)
        .args(files)
        .assert()
        .success();
}
