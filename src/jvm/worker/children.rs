//! What a process that a test starts is given, so that a JVM among them gets the agent.

use std::path::Path;
use std::process::Command;
use std::sync::OnceLock;

use super::Worker;
use super::command::LIBRARY_FILE;
use super::wire::Encoder;

/// `snapshot/src/launcher.rs` reads it.
const ARGUMENTS_VARIABLE: &str = "OPFLIP_JAVA_ARGUMENTS";
const PRELOAD_VARIABLE: &str = "LD_PRELOAD";

impl Worker<'_> {
    /// Those to put first. At `port`, the worker waits for its children.
    pub(super) fn arguments_for(&self, program: &str, port: u32) -> Vec<String> {
        match is_java(program) {
            true => self.setup.command.child(self.home.folder.path(), port),
            false => Vec::new(),
        }
    }

    /// Names and values in turn. Any other program may start a `java`, which the library then catches.
    pub(super) fn variables_for(&self, program: &str, port: u32) -> Vec<String> {
        let library = self.setup.scratch.join(LIBRARY_FILE);
        if is_java(program) || !can_preload(&library) {
            return Vec::new();
        }
        let arguments = self.setup.command.child(self.home.folder.path(), port);
        vec![
            PRELOAD_VARIABLE.into(),
            library.to_string_lossy().into(),
            ARGUMENTS_VARIABLE.into(),
            arguments.join("\n"),
        ]
    }

    /// As `ChildJvm.java` reads it.
    pub(super) fn greet_child<'e>(&self, greeting: &'e mut Encoder) -> &'e mut Encoder {
        (self.setup.describe_program(greeting))
            .strings(&Vec::from_iter(crate::jvm::jdk_hooks::classes(false)))
            .ints(&self.mutants)
    }
}

fn is_java(program: &str) -> bool {
    let name = Path::new(program).file_name().unwrap_or_default();
    let names = ["java", "java.exe", "javaw", "javaw.exe"];
    names.iter().any(|it| name.eq_ignore_ascii_case(it))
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
