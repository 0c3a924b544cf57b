//! What a process that a test starts is given, so that a JVM among them gets the agent.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::process::Command;
use std::sync::{LazyLock, OnceLock};

use regex::Regex;

use super::Worker;
use super::command::LIBRARY_FILE;
use super::message::NewProcess;
use super::wire::Encoder;
use crate::bytecode::program::{Class, Program};
use crate::jvm::guard::resolve;
use crate::options::path_of_url;

/// `snapshot/src/launcher.rs` reads it.
const ARGUMENTS_VARIABLE: &str = "OPFLIP_JAVA_ARGUMENTS";
const PRELOAD_VARIABLE: &str = "LD_PRELOAD";

impl Worker<'_> {
    fn leaves_alone(&self, process: &NewProcess) -> bool {
        let nodes = self.setup.with_children_left_alone.lock().unwrap();
        process.path.iter().any(|it| nodes.contains(it))
    }

    /// Those to put first.
    pub(super) fn arguments_for(&self, process: &NewProcess) -> Vec<String> {
        match is_java(&process.command[0]) && !self.leaves_alone(process) {
            true => self
                .setup
                .command
                .child(self.home.folder.path(), process.port),
            false => Vec::new(),
        }
    }

    /// Names and values in turn. Any other program may start a `java`, which the library then catches.
    pub(super) fn variables_for(&self, process: &NewProcess) -> Vec<String> {
        let library = self.setup.scratch.join(LIBRARY_FILE);
        if is_java(&process.command[0]) || self.leaves_alone(process) || !can_preload(&library) {
            return Vec::new();
        }
        let arguments = self
            .setup
            .command
            .child(self.home.folder.path(), process.port);
        vec![
            PRELOAD_VARIABLE.into(),
            library.to_string_lossy().into(),
            ARGUMENTS_VARIABLE.into(),
            arguments.join("\n"),
        ]
    }

    /// Not if any class there is another version of the project's, as in an earlier release that a test compares with.
    pub(super) fn holds_this_build(&self, url: &str) -> bool {
        let setup = self.setup;
        let Some(path) = path_of_url(url).map(|it| resolve(&it, true)) else {
            return true;
        };
        // A test may have put it there.
        let seen = self
            .namespace()
            .map_or(path.clone(), |it| it.view_of(&path));
        let overlay = super::overlay(self.home.folder.path());
        let mut own = setup.command.class_path.iter().chain([&overlay]);
        let is_same = |class: &Class| {
            setup
                .program
                .get(&class.name)
                .is_none_or(|it| it.bytes == class.bytes)
        };
        own.any(|it| resolve(it, true) == path)
            || Program::read(&[seen], &[]).map_or(true, |found| found.classes().all(is_same))
    }

    /// As `ChildJvm.java` reads it.
    pub(super) fn greet_child<'e>(&self, greeting: &'e mut Encoder) -> &'e mut Encoder {
        (self.setup.describe_program(greeting))
            .strings(&Vec::from_iter(crate::jvm::jdk_hooks::classes(false)))
            .ints(&self.mutants)
    }
}

pub(super) fn is_java(program: &str) -> bool {
    let name = Path::new(program).file_name().unwrap_or_default();
    let names = ["java", "java.exe", "javaw", "javaw.exe"];
    names.iter().any(|it| name.eq_ignore_ascii_case(it))
}

impl NewProcess {
    /// The program, if it is a script or its command speaks of Java or of one. `git status` is no cause for a warning.
    pub(super) fn possible_jvm(&self) -> Option<&str> {
        static SIGNS: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?i)(^|[\s/\\])javaw?(\.exe)?(\s|$)|\.(jar|sh|bat|cmd)\b")
                .expect("it is a constant")
        });
        let (program, mut start) = (&self.command[0], [0; 2]);
        let is_script = which::which(program).is_ok_and(|it| {
            File::open(it)
                .and_then(|mut it| it.read_exact(&mut start))
                .is_ok()
                && start == *b"#!"
        });
        (is_script || self.command.iter().any(|it| SIGNS.is_match(it))).then_some(program)
    }
}

/// Where it cannot, as on a `noexec` mount, the dynamic linker would complain to the tests.
fn can_preload(library: &Path) -> bool {
    static WORKS: OnceLock<bool> = OnceLock::new();
    let works = || {
        let mut shell = Command::new("/bin/sh");
        let ended = shell.args(["-c", ":"]).env(PRELOAD_VARIABLE, library);
        (ended.output()).is_ok_and(|it| it.status.success() && it.stderr.is_empty())
    };
    !crate::jvm::snapshot::LIBRARY.is_empty() && *WORKS.get_or_init(works)
}
