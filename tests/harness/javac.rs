//! One javac for all projects. Started anew, it takes about as long as a small run of opflip.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::{LazyLock, Mutex};

use super::files::in_repository;
use super::jdk;

/// It ends with its input, and so with the tests.
static JAVAC: LazyLock<Mutex<Child>> = LazyLock::new(|| {
    let classes = jdk::classes_of(&[in_repository("tests/harness/Javac.java")], &[]).keep();
    let mut java = jdk::tool("java");
    java.args(jdk::QUICK_START).arg("-cp").arg(classes);
    java.arg("Javac").stdin(Stdio::piped());
    Mutex::new(java.stdout(Stdio::piped()).spawn().unwrap())
});

pub fn compile(arguments: &[&str]) {
    let mut answer = Vec::new();
    {
        let javac = &mut *JAVAC.lock().unwrap();
        writeln!(javac.stdin.as_ref().unwrap(), "{}", arguments.join("\0")).unwrap();
        let mut output = BufReader::new(javac.stdout.as_mut().unwrap());
        output.read_until(0, &mut answer).unwrap();
    }
    let answer = String::from_utf8_lossy(&answer);
    assert!(answer.ends_with("exit 0\0"), "{answer}");
}
