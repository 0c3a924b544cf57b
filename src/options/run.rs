//! The options of `opflip run`, as written and as resolved.

use std::ffi::OsString;
use std::path::PathBuf;

use encoding_rs::Encoding;

use super::jvm::{self, JvmArgs};
use super::output::OutputArgs;
use super::portion::{PortionArgs, Since};
use super::replay::{Invocation, Replay};
use super::reuse::{HistoryFiles, Reuse};
use super::{
    Annotate, Draw, Ending, Error, Format, Gates, ScopeArgs, TestFilter, Verbosity, class_path,
    list_item, paths,
};
use crate::mutation::{Glob, Scope, Shard};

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

    /// Start a new JVM for each mutant and skip nothing: slow, but the definition of a verdict
    #[arg(long)]
    isolate: bool,

    /// Take true state from copies of a running JVM where the system allows it, not only from new JVMs
    #[arg(long, value_name = "BOOL", default_value = "true", action = clap::ArgAction::Set)]
    #[arg(num_args = 0..=1, default_missing_value = "true", require_equals = true)]
    snapshots: bool,

    /// Find every test that kills each mutant, not just one, and name the tests that add nothing
    #[arg(long)]
    full_mutation_matrix: bool,

    #[command(flatten)]
    scope: ScopeArgs,
    #[command(flatten)]
    test_args: TestArgs,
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

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Tests")]
struct TestArgs {
    #[command(flatten)]
    selection: TestSelection,

    /// Run only tests with these JUnit 5 tag expressions or JUnit 4 categories
    #[arg(long, value_name = "GROUPS", value_delimiter = ',', value_parser = list_item)]
    included_groups: Vec<String>,

    /// Do not run tests with these tag expressions or categories
    #[arg(long, value_name = "GROUPS", value_delimiter = ',', value_parser = list_item)]
    excluded_groups: Vec<String>,

    /// Do not run these test methods, each written com.example.FooTest#method
    #[arg(long, value_name = "METHODS", value_delimiter = ',', value_parser = test_method)]
    excluded_test_methods: Vec<String>,

    /// Leave out tests that fail unmutated, instead of stopping
    #[arg(long)]
    skip_failing_tests: bool,

    /// TestNG suite files, which then decide what runs
    #[arg(long, value_name = "FILES")]
    suite_xml_files: Vec<PathBuf>,

    /// Run a failing test up to N more times, and let it pass if one of those does
    #[arg(long, value_name = "N", default_value = "0")]
    reruns: u32,
}

fn test_method(text: &str) -> Result<String, &'static str> {
    match text.trim().split_once('#') {
        Some((class, method)) if !class.is_empty() && !method.is_empty() && !text.contains('*') => {
            Ok(text.trim().to_owned())
        }
        _ => Err("expected a class, # and a method, without wildcards"),
    }
}

/// Which classes under `--tests` run.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct TestSelection {
    /// Run the test classes that match [default: Test*, *Test, *Tests and *TestCase]
    #[arg(long, value_name = "GLOBS", value_delimiter = ',')]
    pub target_tests: Vec<Glob>,

    /// Do not run test classes that match
    #[arg(long, value_name = "GLOBS", value_delimiter = ',')]
    pub excluded_test_classes: Vec<Glob>,

    /// Takes the place of the default naming rule.
    #[arg(skip)]
    pub of_build: Option<TestFilter>,
}

/// The options with every default filled in and every path absolute.
#[derive(Clone, Debug)]
pub struct RunOptions {
    pub classes: Vec<PathBuf>,
    pub tests: Vec<PathBuf>,
    /// Libraries, with `lib/*` expanded. Entries need not exist, and may repeat `classes` or `tests`.
    pub class_path: Vec<PathBuf>,
    pub sources: Vec<PathBuf>,
    /// Where the paths in reports start: the directory in which the user began.
    pub root: PathBuf,
    pub scope: Scope,
    pub draw: Draw,
    pub input_encoding: &'static Encoding,
    pub test_selection: TestSelection,
    pub included_groups: Vec<String>,
    pub excluded_groups: Vec<String>,
    /// Each is `dotted.Class#method`.
    pub excluded_test_methods: Vec<String>,
    pub skip_failing_tests: bool,
    pub suite_xml_files: Vec<PathBuf>,
    pub reruns: u32,
    /// The `java` executable.
    pub jvm: PathBuf,
    pub jvm_args: Vec<String>,
    /// These may be secrets: they belong in no report, log or command line.
    pub system_properties: Vec<(String, String)>,
    /// What a build added to the environment of this process. Secret as well.
    pub environment: Vec<(String, String)>,
    pub jvm_per_class: bool,
    pub threads: usize,
    pub isolate: bool,
    pub snapshots: bool,
    pub full_mutation_matrix: bool,
    pub since: Option<Since>,
    pub shard: Option<Shard>,
    pub reuse: Reuse,
    /// Tells apart the runs of a build, which may share a report directory or a history. Else empty.
    pub suite_name: String,
    /// How the run was started, which it keeps for `opflip replay`.
    pub invocation: Option<Invocation>,
    /// Set while a mutant is replayed.
    pub replay: Option<Replay>,
    pub report_dir: PathBuf,
    pub formats: Vec<Format>,
    pub verbosity: Verbosity,
    pub gates: Gates,
}

impl RunOptions {
    pub fn ending(&self) -> Ending {
        Ending {
            report_dir: self.report_dir.clone(),
            formats: self.formats.clone(),
            annotate: Annotate::at(self.verbosity),
            sources: self.sources.clone(),
            verbosity: self.verbosity,
            gates: self.gates.clone(),
        }
    }

    /// `None` if history is off.
    pub fn history_files(&self) -> Option<HistoryFiles> {
        (self.reuse).history_files(&self.report_dir, self.shard.is_some())
    }

    /// The version of [`Self::jvm`], which decides what a multi-release jar holds.
    pub fn java_feature_version(&self) -> Result<u32, Error> {
        jvm::feature_version(&self.jvm).ok_or_else(|| Error::NotJava(self.jvm.clone()))
    }
}

impl RunArgs {
    pub(super) fn ending(self) -> Result<Ending, Error> {
        self.output.ending(&self.sources, self.gates)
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
            sources: paths::existing("--sources", &self.sources)?,
            root: paths::absolute("the working directory", ".".as_ref())?,
            since: self.portion.since(&self.scope.draw)?,
            shard: self.portion.shard(),
            scope: self.scope.to_scope(),
            input_encoding: self.scope.silence.input_encoding,
            draw: self.scope.draw,
            test_selection: self.test_args.selection,
            included_groups: self.test_args.included_groups,
            excluded_groups: self.test_args.excluded_groups,
            excluded_test_methods: self.test_args.excluded_test_methods,
            skip_failing_tests: self.test_args.skip_failing_tests,
            suite_xml_files: paths::existing("--suite-xml-files", &self.test_args.suite_xml_files)?,
            reruns: self.test_args.reruns,
            jvm: self.jvm.executable()?,
            threads: self.jvm.threads(jvm_args),
            jvm_args: [jvm_args, &self.jvm.arguments()].concat(),
            environment: Vec::new(),
            system_properties: self.jvm.system_properties,
            jvm_per_class: self.jvm.jvm_per_class,
            isolate: self.isolate,
            snapshots: self.snapshots,
            full_mutation_matrix: self.full_mutation_matrix,
            reuse: self.reuse.with_absolute_paths("".as_ref())?,
            suite_name: String::new(),
            invocation: None,
            replay: None,
            report_dir: self.output.report_dir()?,
            formats: self.output.formats.of_run(),
            verbosity: self.output.verbosity(),
            gates: self.gates,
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
        assert_eq!(options.included_groups, ["a", "b", "c"]);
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
