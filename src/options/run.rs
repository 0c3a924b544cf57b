//! The options of `opflip run`, as written and as resolved.

use std::ffi::OsString;
use std::path::PathBuf;

use encoding_rs::Encoding;
use serde::Serialize;

use super::jvm::{self, JvmArgs};
use super::output::OutputArgs;
use super::portion::{PortionArgs, Since};
use super::replay::{Invocation, Replay};
use super::reuse::{HistoryFiles, Reuse};
use super::{
    Draw, Error, Gates, JudgingOptions, Reporting, ScopeArgs, SuiteOptions, class_path, paths,
};
use crate::mutation::{Scope, Shard};

/// The options as written. `RunArgs::try_parse_from` reads them from any list of arguments.
#[derive(Clone, Debug, clap::Parser)]
pub struct RunArgs {
    /// Directories or jars that hold the compiled tests
    #[arg(long, value_name = "PATH", required = true, num_args = 1..)]
    tests: Vec<PathBuf>,

    /// The tests' libraries, as for java -cp, or @FILE for a file that lists them
    #[arg(long, value_name = "PATHS|@FILE")]
    class_path: Vec<OsString>,

    /// PIT's form, in which commas separate the entries
    #[arg(long = "classPath", value_delimiter = ',', hide = true)]
    pit_class_path: Vec<OsString>,

    /// A file that lists more of the tests' libraries
    #[arg(long, hide = true)]
    class_path_file: Option<String>,

    /// Directories or jars that hold the sources, to show each mutant as a change to them
    #[arg(long, value_name = "PATH")]
    sources: Vec<PathBuf>,

    #[command(flatten)]
    judging: JudgingOptions,
    #[command(flatten)]
    scope: ScopeArgs,
    #[command(flatten)]
    pub(super) suite: SuiteOptions,
    #[command(flatten)]
    jvm: JvmArgs,
    #[command(flatten)]
    portion: PortionArgs,
    #[command(flatten)]
    pub(super) reuse: Reuse,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    gates: Gates,
}

/// The options with every default filled in and every path absolute.
///
/// Stored verdicts are reused only while this serialises the same. So a new option counts as
/// affecting verdicts, unless it is marked `#[serde(skip)]` or lies in a part that is.
#[derive(Clone, Debug, Serialize)]
pub struct RunOptions {
    pub judging: JudgingOptions,
    pub suite: SuiteOptions,

    // The fingerprint has these by their contents, so that a project can move.
    #[serde(skip)]
    pub classes: Vec<PathBuf>,
    #[serde(skip)]
    pub tests: Vec<PathBuf>,
    /// Libraries, with `lib/*` expanded. Entries need not exist, and may repeat `classes` or `tests`.
    #[serde(skip)]
    pub class_path: Vec<PathBuf>,
    /// The `java` executable.
    #[serde(skip)]
    pub jvm: PathBuf,
    #[serde(skip)]
    pub jvm_args: Vec<String>,
    /// These may be secrets: they belong in no report, log or command line.
    #[serde(skip)]
    pub system_properties: Vec<(String, String)>,
    /// What a build added to the environment of this process. Secret as well.
    #[serde(skip)]
    pub environment: Vec<(String, String)>,

    // These only choose among mutants, or share out the work.
    #[serde(skip)]
    pub scope: Scope,
    #[serde(skip)]
    pub draw: Draw,
    #[serde(skip)]
    pub since: Option<Since>,
    #[serde(skip)]
    pub shard: Option<Shard>,
    #[serde(skip)]
    pub reuse: Reuse,
    #[serde(skip)]
    pub threads: usize,

    // These only shape the reports.
    #[serde(skip)]
    pub reporting: Reporting,
    #[serde(skip)]
    pub input_encoding: &'static Encoding,
    /// Where the paths in reports start: the directory in which the user began.
    #[serde(skip)]
    pub root: PathBuf,

    /// What fetches a missing part of JUnit, if not the `mvn` on `PATH`.
    #[serde(skip)]
    pub maven: Option<PathBuf>,
    /// Tells apart the runs of a build, which may share a report directory or a history. Else empty.
    #[serde(skip)]
    pub suite_name: String,
    /// How the run was started, which it keeps for `opflip replay`.
    #[serde(skip)]
    pub invocation: Option<Invocation>,
    /// Set while a mutant is replayed.
    #[serde(skip)]
    pub replay: Option<Replay>,
}

impl RunOptions {
    /// `None` if history is off.
    pub fn history_files(&self) -> Option<HistoryFiles> {
        (self.reuse).history_files(&self.reporting.report_dir, self.shard.is_some())
    }

    /// The version of [`Self::jvm`], which decides what a multi-release jar holds.
    pub fn java_feature_version(&self) -> Result<u32, Error> {
        jvm::feature_version(&self.jvm).ok_or_else(|| Error::NotJava(self.jvm.clone()))
    }
}

impl RunArgs {
    pub(super) fn reporting(self) -> Result<Reporting, Error> {
        self.output.reporting(&self.sources, self.gates)
    }

    pub(super) fn fails_when_no_mutations(&self) -> bool {
        self.gates.fail_when_no_mutations
    }

    /// Whether the run reads git, a history, a journal, or a file of accepted mutants that it names.
    pub(super) fn reads_beyond_its_inputs(&self) -> bool {
        self.portion.has_since() || self.reuse.is_on() || self.gates.accepted.is_some()
    }

    pub fn resolve(self) -> Result<RunOptions, Error> {
        self.resolve_after(&[])
    }

    /// A build's JVM arguments come first, so that the user's win.
    pub(super) fn resolve_after(self, jvm_args: &[String]) -> Result<RunOptions, Error> {
        let listing = self.class_path_file.map(|file| format!("@{file}").into());
        let class_path = [
            self.class_path,
            self.pit_class_path,
            Vec::from_iter(listing),
        ]
        .concat();
        Ok(RunOptions {
            classes: self.scope.class_roots()?,
            tests: paths::existing("--tests", &self.tests)?,
            class_path: class_path::resolve(&class_path)?,
            reporting: self.output.reporting(&self.sources, self.gates)?,
            root: paths::absolute("the working directory", ".".as_ref())?,
            since: self.portion.since(&self.scope.draw)?,
            shard: self.portion.shard(),
            scope: self.scope.to_scope(),
            input_encoding: self.scope.silence.input_encoding,
            draw: self.scope.draw,
            suite: SuiteOptions {
                suite_xml_files: paths::existing("--suite-xml-files", &self.suite.suite_xml_files)?,
                ..self.suite
            },
            jvm: self.jvm.executable()?,
            threads: self.jvm.threads(jvm_args),
            jvm_args: [jvm_args, &self.jvm.arguments()].concat(),
            environment: Vec::new(),
            system_properties: self.jvm.system_properties,
            judging: self.judging,
            reuse: self.reuse.with_absolute_paths("".as_ref())?,
            suite_name: String::new(),
            maven: None,
            invocation: None,
            replay: None,
        })
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    fn parse(options: &[&str]) -> Result<RunArgs, clap::Error> {
        RunArgs::try_parse_from(["run", "src", "--tests", "src"].iter().chain(options))
    }

    #[test]
    fn lists_take_commas_or_repeats_but_jvm_arguments_stay_whole() {
        let options = parse(&[
            "--included-groups=a, b",
            "--included-groups=c",
            "--jvm-arg",
            "-Dx=1,2 3",
        ]);
        let options = options.unwrap().resolve().unwrap();
        assert_eq!(options.suite.included_groups, ["a", "b", "c"]);
        assert_eq!(options.jvm_args, ["-Dx=1,2 3"]);
    }

    #[test]
    fn a_jdk_home_stands_for_its_java() {
        let default = parse(&[]).unwrap().resolve().unwrap().jvm;
        let home = default.ancestors().nth(2).unwrap().to_str().unwrap();
        let options = parse(&["--jvm", home]).unwrap().resolve().unwrap();
        assert_eq!(options.jvm, default);
        assert!(options.java_feature_version().unwrap() >= 8);
        let not_a_home = parse(&["--jvm", "src"]).unwrap().resolve();
        assert!(matches!(not_a_home, Err(Error::NotJava(_))));
    }

    #[test]
    fn values_out_of_range_are_refused() {
        for option in [
            "--threads=0",
            "--mutation-threshold=101",
            "--coverage-threshold=NaN",
            "--max-surviving=-2",
            "--avoid-calls-to=a,,b",
        ] {
            assert!(parse(&[option]).is_err(), "{option}");
        }
    }
}
