//! The JDK that compiles and runs the projects: the one at `OPFLIP_TEST_JDK`, or else the one on `PATH`.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use assert_cmd::assert::OutputAssertExt;

use super::files::{copy_files, files_under, is_java};

/// A JVM reads non-ASCII paths only in a UTF-8 locale.
pub const LOCALE: (&str, &str) = ("LC_ALL", "C.UTF-8");

/// The path of one of the chosen JDK's programs, if a JDK was chosen.
pub fn chosen(program: &str) -> Option<PathBuf> {
    env::var_os("OPFLIP_TEST_JDK").map(|home| Path::new(&home).join("bin").join(program))
}

/// `javac` or `jar`, tuned to start quickly.
pub fn tool(program: &str) -> Command {
    let mut command = Command::new(chosen(program).unwrap_or_else(|| program.into()));
    command.envs([LOCALE]);
    if program == "javac" {
        command.args(["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"]);
    }
    command
}

pub fn release() -> u32 {
    static RELEASE: LazyLock<u32> = LazyLock::new(|| {
        let output = tool("javac").arg("-version").output().expect("no javac");
        // JDK 8 prints "javac 1.8.0_452" to standard error, later ones "javac 17.0.15" to standard output.
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        let pattern = regex::Regex::new(r"javac (?:1\.)?(\d+)").unwrap();
        pattern.captures(&text).expect(&text)[1].parse().unwrap()
    });
    *RELEASE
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
    let mut javac = tool("javac");
    javac
        .args(["-g", "-proc:none", "-encoding", "UTF-8", "-d"])
        .arg(output);
    javac.arg("-cp").arg(env::join_paths(class_path).unwrap());
    // JDK 8 has no such flag.
    if release() > for_release {
        javac.args(["--release", &for_release.to_string()]);
    }
    javac.args(java).assert().success();
}

/// With the compiler that is on the tests' own class path.
fn compile_groovy(files: &[PathBuf], output: &Path, class_path: &[PathBuf]) {
    tool("java")
        .args(["-XX:TieredStopAtLevel=1", "-cp"])
        .arg(env::join_paths(class_path).unwrap())
        .args(["org.codehaus.groovy.tools.FileSystemCompiler", "-d"])
        .arg(output)
        .args(files)
        .assert()
        .success();
}
