//! The `java` command line of a worker.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::{Launch, spill};
use crate::jvm::agent::{AGENT_JAR, RUNTIME_JAR};
use crate::jvm::paths::{agent_argument, argument};
use crate::jvm::snapshot::LIBRARY;
use crate::options::{arguments_in_effect, is_jacoco};
use crate::storage::is_plain;

const TEMPORARY_FOLDER: &str = "-Djava.io.tmpdir=";

const AGENT_FILE: &str = "opflip-agent.jar";
pub(super) const LIBRARY_FILE: &str = "libopflip-snapshot.so";
const RUNTIME_FILE: &str = "opflip-runtime.jar";

/// The JIT compilers that a JVM uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compiler {
    /// Most code runs too briefly to repay more.
    Quick,
    Optimising,
    /// The JVM's own choice, and of the collector too, as in a build.
    Ordinary,
}

pub struct JavaCommand {
    pub java: PathBuf,
    /// The user's, without JaCoCo's agent.
    pub arguments: Vec<String>,
    /// The same with those of argument files and variables.
    in_effect: Vec<String>,
    pub class_path: Vec<PathBuf>,
    byte_buddy: Option<PathBuf>,
    scratch: PathBuf,
}

impl JavaCommand {
    /// Unpacks the agent into `scratch`.
    pub fn new(
        java: &Path,
        arguments: &[String],
        class_path: Vec<PathBuf>,
        scratch: &Path,
    ) -> Result<Self> {
        for (name, bytes) in [
            (AGENT_FILE, AGENT_JAR),
            (RUNTIME_FILE, RUNTIME_JAR),
            (LIBRARY_FILE, LIBRARY),
        ] {
            let path = scratch.join(name);
            fs::write(&path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
        }
        let arguments: Vec<_> = arguments
            .iter()
            .filter(|argument| !is_jacoco(argument))
            .cloned()
            .collect();
        Ok(Self {
            java: java.into(),
            in_effect: arguments_in_effect(&arguments),
            arguments,
            byte_buddy: byte_buddy(&class_path, scratch)?,
            class_path,
            scratch: scratch.into(),
        })
    }

    pub fn scratch(&self) -> &Path {
        &self.scratch
    }

    /// `home` is the worker's own folder. Classes in `overlay` come before all others.
    pub(super) fn worker(
        &self,
        home: &Path,
        overlay: Option<&Path>,
        launch: Launch,
        more_arguments: &[String],
    ) -> Result<Command> {
        let entries: Vec<_> = (overlay.map(Path::to_path_buf).into_iter())
            .chain(self.class_path.iter().cloned())
            .collect();
        let heap = Vec::from_iter(self.doubled_heap().filter(|_| launch.is_roomy));
        let arguments = [&self.arguments, &heap, more_arguments].concat();
        let mut command = Command::new(&self.java);
        command
            .args(self.own_arguments(home, ""))
            .args(self.byte_buddy.iter().map(|it| argument("-javaagent:", it)))
            .arg(argument("-XX:ErrorFile=", &home.join("crash.log")))
            .args(self.tuning(launch))
            .arg("-ea")
            .args(spill::with_class_path(&arguments, &entries, home)?)
            .arg("dev.opflip.agent.Agent");
        Ok(command)
    }

    /// For a JVM that a test starts. It shares the worker's temporary folder, as it would in a build.
    pub(super) fn child(&self, home: &Path, port: u32) -> Vec<String> {
        let all = self.own_arguments(home, &format!("{port},")).into_iter();
        all.map(|it| it.to_string_lossy().into()).collect()
    }

    /// The agent, and a temporary folder unless the user has chosen one.
    fn own_arguments(&self, home: &Path, before_ticket: &str) -> Vec<OsString> {
        let (jar, ticket) = (self.scratch.join(AGENT_FILE), super::ticket(home));
        let agent = [
            argument("-Xbootclasspath/a:", &self.scratch.join(RUNTIME_FILE)),
            agent_argument(&jar, before_ticket, &ticket),
        ];
        let has_other_folder = (self.in_effect.iter()).any(|it| it.starts_with(TEMPORARY_FOLDER));
        let folder = argument(TEMPORARY_FOLDER, &super::temporary_folder(home));
        Vec::from_iter(
            agent
                .into_iter()
                .chain((!has_other_folder).then_some(folder)),
        )
    }

    pub fn limits_heap(&self) -> bool {
        self.doubled_heap().is_some()
    }

    /// Twice the user's limit, if there is one.
    fn doubled_heap(&self) -> Option<String> {
        let mut limits = self
            .in_effect
            .iter()
            .filter_map(|it| it.strip_prefix("-Xmx"));
        let limit = limits.next_back()?;
        let number = limit.trim_end_matches(char::is_alphabetic);
        let doubled = number.parse::<u64>().ok()?.checked_mul(2)?;
        Some(format!("-Xmx{doubled}{}", &limit[number.len()..]))
    }

    /// Flags that change speed, not behaviour. The user's come later, and so win.
    fn tuning(&self, launch: Launch) -> Vec<&'static str> {
        let Launch {
            compiler, is_roomy, ..
        } = launch;
        let mut flags = vec![
            "-XX:+DisplayVMOutputToStderr",
            // A killed JVM would leave its counters' file behind, and copies would share it.
            "-XX:+PerfDisableSharedMem",
            // Spares Mockito a helper JVM.
            "-Djdk.attach.allowAttachSelf=true",
        ];
        if compiler == Compiler::Ordinary {
            return flags;
        }
        flags.extend([
            // Instrumented methods can pass the size at which HotSpot stops compiling.
            "-XX:-DontCompileHugeMethods",
            // Hot code must throw the same exceptions as in a fresh JVM.
            "-XX:-OmitStackTraceInFastThrow",
            // A framework's many classes would otherwise force full collections.
            "-XX:MetaspaceSize=96m",
        ]);
        if cfg!(target_os = "linux") {
            // Spares most page faults; the JVM ignores it where the kernel says no.
            flags.push("-XX:+UseTransparentHugePages");
        }
        let given = Vec::from_iter(self.in_effect.iter().map(String::as_str));
        // Two collectors are an error.
        let names_collector = |flag: &&str| flag.starts_with("-XX:+Use") && flag.ends_with("GC");
        // Long tests may fill a limited heap. Past two thirds, each serial collection is a full one.
        let may_fill_heap = compiler == Compiler::Optimising && self.limits_heap();
        if !given.iter().any(names_collector) && (is_roomy || !may_fill_heap) {
            flags.push("-XX:+UseSerialGC");
        }
        let sizes_heap = |flag: &&str| {
            ["-Xm", "-XX:New", "-XX:MaxNew"]
                .iter()
                .any(|it| flag.starts_with(it) && !flag.starts_with("-Xmx"))
        };
        if compiler == Compiler::Quick && !given.iter().any(sizes_heap) {
            // The default follows the machine's memory. A copy also pays for each page that it writes.
            flags.extend(["-XX:NewSize=32m", "-XX:MaxNewSize=32m"]);
        }
        if compiler == Compiler::Quick && !given.iter().any(|flag| flag.contains("Tiered")) {
            flags.push("-XX:TieredStopAtLevel=1");
        }
        flags
    }
}

/// Mockito would attach this agent by the id of its process, which is slow, and wrong in a copy.
fn byte_buddy(class_path: &[PathBuf], scratch: &Path) -> Result<Option<PathBuf>> {
    let is_agent = |entry: &&PathBuf| {
        let name = entry.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with("byte-buddy-agent-") && name.ends_with(".jar") && entry.is_file()
    };
    match class_path.iter().find(is_agent) {
        Some(jar) if !is_plain(jar) => {
            let copy = scratch.join("byte-buddy-agent.jar");
            fs::copy(jar, &copy).with_context(|| format!("cannot copy {}", jar.display()))?;
            Ok(Some(copy))
        }
        jar => Ok(jar.cloned()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn command(arguments: &[&str]) -> JavaCommand {
        let scratch = tempfile::tempdir().unwrap();
        let arguments: Vec<_> = arguments.iter().map(|&text| text.to_owned()).collect();
        JavaCommand::new(Path::new("java"), &arguments, Vec::new(), scratch.path()).unwrap()
    }

    #[test]
    fn only_jacocos_own_agent_is_dropped() {
        let other = "-javaagent:/jacoco-demo/weaver.jar=jacoco";
        let command = command(&[
            "-javaagent:/m2/org.jacoco.agent-0.8-runtime.jar=destfile=x",
            other,
        ]);
        assert_eq!(command.arguments, [other]);
    }

    #[test]
    fn a_child_has_the_temporary_folder_of_its_worker() {
        let folder = tempfile::tempdir().unwrap();
        let home = folder.path();
        for (in_variable, count) in [("-ea", 1), ("-Djava.io.tmpdir=/mine", 0)] {
            let mut java = command(&[]);
            java.in_effect = vec![in_variable.into()];
            let worker = java.worker(home, None, Launch::with(Compiler::Quick), &[]);
            let worker = worker.unwrap();
            let is_folder = |it: &String| it.starts_with(TEMPORARY_FOLDER);
            let of_worker = worker.get_args().map(|it| it.to_string_lossy().into());
            let of_worker = Vec::from_iter(of_worker.filter(is_folder));
            let of_child = java.child(home, 1).into_iter().filter(is_folder);
            assert_eq!(of_worker, Vec::from_iter(of_child));
            assert_eq!(of_worker.len(), count);
        }
    }

    #[test]
    fn the_users_collector_is_the_only_one() {
        assert!(
            !command(&["-XX:+UseG1GC"])
                .tuning(Launch::with(Compiler::Quick))
                .contains(&"-XX:+UseSerialGC")
        );
    }

    #[test]
    fn the_last_heap_limit_is_the_one_to_double() {
        let doubled = |arguments| command(arguments).doubled_heap();
        assert_eq!(doubled(&["-Xmx1G", "-Xmx512m"]).unwrap(), "-Xmx1024m");
        assert_eq!(doubled(&["-Xms1g"]), None);
    }
}
