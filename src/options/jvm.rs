//! Which `java` runs the tests, with what arguments, and how many at once.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use regex::Regex;

use super::paths::absolute;
use super::{Error, arguments_in_effect};

/// What a worker is taken to need. Its default heap limit is far higher, but is rarely reached.
const WORKER_BYTES: u64 = 512 << 20;

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "JVM")]
pub(super) struct JvmArgs {
    /// The java executable or JDK home [default: JAVA_HOME, or java on PATH]
    #[arg(long, value_name = "PATH")]
    jvm: Option<PathBuf>,

    /// An argument for the tests' JVMs; repeatable, never split
    #[arg(long = "jvm-arg", value_name = "ARG", allow_hyphen_values = true)]
    jvm_args: Vec<String>,

    /// PIT's form: commas separate the arguments, except within braces
    #[arg(long = "jvm-args", allow_hyphen_values = true, hide = true)]
    pit_jvm_args: Vec<String>,

    /// Arguments for the tests' JVMs in one line, where quotes protect spaces
    #[arg(long, value_name = "LINE", allow_hyphen_values = true)]
    arg_line: Option<String>,

    /// A system property for the tests, kept out of reports and logs; repeatable, never split
    #[arg(long = "system-property", value_name = "NAME=VALUE", value_parser = pair)]
    pub system_properties: Vec<(String, String)>,

    /// JVMs that run at once [default: the cores, as memory allows]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl JvmArgs {
    pub fn arguments(&self) -> Vec<String> {
        let lines = self.arg_line.iter().flat_map(|line| split_line(line));
        let lists = self.pit_jvm_args.iter().flat_map(|list| split_list(list));
        lines.chain(lists).chain(self.jvm_args.clone()).collect()
    }

    pub fn executable(&self) -> Result<PathBuf, Error> {
        let home = std::env::var_os("JAVA_HOME").filter(|home| !home.is_empty());
        let found = match (&self.jvm, home.map(PathBuf::from)) {
            (Some(given), _) => java_of_home(given)
                .or_else(|| which::which(given).ok())
                .ok_or_else(|| Error::NotJava(given.clone())),
            (None, Some(home)) => java_of_home(&home).ok_or(Error::BadJavaHome(home)),
            (None, None) => which::which("java").map_err(|_| Error::NoJava),
        };
        absolute("--jvm", &found?)
    }

    pub fn threads(&self, of_build: &[String]) -> usize {
        self.threads.map_or_else(
            || {
                let cores = std::thread::available_parallelism().map_or(1, usize::from);
                workers_that_fit(
                    cores,
                    super::memory::usable_bytes(),
                    &arguments_in_effect(&[of_build, &self.arguments()].concat()),
                )
            },
            usize::from,
        )
    }
}

/// Splits as Surefire does. Unlike in a shell, a backslash is itself, as in a Windows path.
pub(super) fn split_line(line: &str) -> Vec<String> {
    split(line, r#"(?:"[^"]*"|'[^']*'|\S)+"#, r#""([^"]*)"|'([^']*)'"#)
}

/// For `JAVA_TOOL_OPTIONS`. Only where it must be, since sbt's script takes quotes for part of the argument.
pub fn quoted(argument: &str) -> String {
    if argument.contains([' ', '\'']) {
        format!("\"{argument}\"")
    } else {
        argument.to_owned()
    }
}

fn split_list(list: &str) -> Vec<String> {
    split(list, r"(?:\{[^}]*\}|[^,])+", r"\{([^}]*)\}")
}

/// Each match of `item`, without the marks around its `protected` parts.
fn split(text: &str, item: &str, protected: &str) -> Vec<String> {
    let [item, protected] =
        [item, protected].map(|pattern| Regex::new(pattern).expect("a constant"));
    let items = item.find_iter(text).map(|item| item.as_str().trim());
    items
        .map(|item| protected.replace_all(item, "$1$2").into_owned())
        .collect()
}

/// The real paths in `--module-path` and `--patch-module`, wherever the JVM gets those.
pub fn module_path(arguments: &[String]) -> Vec<PathBuf> {
    let (arguments, mut entries) = (arguments_in_effect(arguments), Vec::new());
    for (place, argument) in arguments.iter().enumerate() {
        let next = arguments.get(place + 1).map_or("", String::as_str);
        let paths = match argument.split_once('=').unwrap_or((argument, next)) {
            ("--module-path" | "-p", paths) => paths,
            ("--patch-module", patch) => patch.split_once('=').map_or("", |it| it.1),
            _ => continue,
        };
        entries.extend(std::env::split_paths(paths).flat_map(dunce::canonicalize));
    }
    entries
}

/// JaCoCo adds members at load but not at a swap, and would overwrite the user's `jacoco.exec`.
pub fn is_jacoco(argument: &str) -> bool {
    let jar = argument
        .strip_prefix("-javaagent:")
        .and_then(|rest| rest.split('=').next());
    let name = jar.and_then(|jar| Path::new(jar).file_name());
    name.is_some_and(|name| name.to_string_lossy().to_lowercase().contains("jacoco"))
}

/// As with `java -D`, a name alone has an empty value.
pub(super) fn pair(text: &str) -> Result<(String, String), std::convert::Infallible> {
    let (name, value) = text.split_once('=').unwrap_or((text, ""));
    Ok((name.to_owned(), value.to_owned()))
}

/// Asks the JVM, which takes a start of it: 8 for `1.8`, 17 for `17`.
pub(super) fn feature_version(java: &Path) -> Option<u32> {
    let arguments = ["-XshowSettings:properties", "-version"];
    let output = std::process::Command::new(java)
        .args(arguments)
        .output()
        .ok()?;
    let settings = String::from_utf8_lossy(&output.stderr);
    let (_, rest) = settings.split_once("java.specification.version = ")?;
    rest.lines().next()?.trim_start_matches("1.").parse().ok()
}

fn java_of_home(home: &Path) -> Option<PathBuf> {
    which::which(home.join("bin").join("java")).ok()
}

fn workers_that_fit(cores: usize, memory: u64, jvm_args: &[String]) -> usize {
    // Of several -Xmx, the JVM takes the last.
    let heap = jvm_args.iter().rev().find_map(|arg| max_heap_bytes(arg));
    let fitting = memory / heap.unwrap_or(0).max(WORKER_BYTES);
    fitting.clamp(1, cores as u64) as usize
}

fn max_heap_bytes(arg: &str) -> Option<u64> {
    let size = arg.strip_prefix("-Xmx")?.to_ascii_lowercase();
    let (digits, shift) = [('k', 10), ('m', 20), ('g', 30), ('t', 40)]
        .into_iter()
        .find_map(|(unit, shift)| Some((size.strip_suffix(unit)?, shift)))
        .unwrap_or((&size, 0));
    digits.parse::<u64>().ok()?.checked_mul(1 << shift)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_and_braces_keep_an_argument_whole() {
        let line = split_line(" -Da='b c'\n\t\"-Dd=it's\" -Dp=C:\\tmp ");
        assert_eq!(line, ["-Da=b c", "-Dd=it's", r"-Dp=C:\tmp"]);
        assert_eq!(split_list("-Xmx1g, {-Da=1,2}"), ["-Xmx1g", "-Da=1,2"]);
    }

    #[test]
    fn memory_limits_the_default_thread_count() {
        assert_eq!(workers_that_fit(8, 64 << 30, &[]), 8);
        assert_eq!(workers_that_fit(8, 2 << 30, &[]), 4);
        let heaps = ["-Xmx64m".to_owned(), "-Xmx4G".to_owned()];
        assert_eq!(workers_that_fit(8, 8 << 30, &heaps), 2);
        assert_eq!(workers_that_fit(8, 1 << 30, &heaps), 1);
    }
}
