//! What a build plugin tells opflip, and the runs that follow from it.
//!
//! The plugins only gather. They send one [`PluginRequest`] for a module, as a line of JSON on standard
//! input, so that the secrets in it reach neither a command line nor the disk.

mod choice;
mod command;
mod handover;
mod pairing;
mod recording;
mod stored_patterns;

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use clap::{CommandFactory, FromArgMatches};
pub use pairing::Pairing;
use recording::Recording;
pub use recording::{RECORDER_FILE, RecordedTests};
use serde::{Deserialize, Serialize};
use stored_patterns::BuildPatterns;
pub use stored_patterns::TestFilter;
use walkdir::WalkDir;

use super::table::{self, Settings};
use super::{Annotate, Error, Gates, Reporting, RunArgs, file, gates, jvm};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct PluginRequest {
    pub tool: Tool,
    /// The folder of the whole build.
    pub root: PathBuf,
    /// The `mvn` that runs the build, which need not be on `PATH`.
    #[serde(default)]
    pub maven: Option<PathBuf>,
    /// Whether the build has no other module.
    pub alone: bool,
    /// Whether the recorded run is one that the user has asked for, so that its tests must really run.
    #[serde(default)]
    pub runs_tests: bool,
    pub module: Module,
    /// With `crossModule`, the modules that may depend on this one.
    #[serde(default)]
    pub others: Vec<Module>,
    /// For the root of a build, the modules that have had their turn.
    pub parts: Option<Vec<Module>>,
    /// Those that should have had one, and that the build has finished without it.
    #[serde(default)]
    pub missing: Vec<String>,
    /// Whether modules have left their runs, and so their gates, to the last one.
    #[serde(default)]
    pub cross_module: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Tool {
    Maven,
    Gradle,
    /// `opflip run CLASSES -- COMMAND`.
    #[value(skip)]
    Command,
}

/// Paths are absolute, and need not exist.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Module {
    pub name: String,
    pub directory: PathBuf,
    pub report_dir: PathBuf,
    /// What the user set for opflip.
    options: BTreeMap<String, Vec<String>>,
    classes: Vec<PathBuf>,
    /// Jars of `classes`, which stand for them on other class paths.
    jars: Vec<PathBuf>,
    sources: Vec<PathBuf>,
    /// Whether it compiles code for the JVM that the plugin cannot tell from its tests.
    has_unknown_layout: bool,
    /// Of the sources, if the build names one.
    encoding: Option<String>,
    suites: Vec<Suite>,
}

/// An execution of Surefire, or a test task.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct Suite {
    name: String,
    /// Where an earlier task has left the suite.
    stored: Option<SealedFile>,
    recorded: Option<RecordedTests>,
    /// Whether the build asks for the order in which its classes ran.
    keeps_order: bool,
    tests: Vec<PathBuf>,
    /// All of it, in order.
    class_path: Vec<PathBuf>,
    working_directory: PathBuf,
    /// These two are only in a `replay/` of version 0.1.0.
    selection: Option<BuildPatterns>,
    arg_line: String,
    /// The build's settings under opflip's names. The user's replace them.
    options: BTreeMap<String, Vec<String>>,
    /// The user's come after these.
    jvm_args: Vec<String>,
    system_properties: BTreeMap<String, String>,
    /// Variables to set, and to unset.
    environment: BTreeMap<String, String>,
    unset: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct SealedFile {
    file: PathBuf,
    key: PathBuf,
}

#[derive(Debug, clap::Parser)]
struct ModuleArgs {
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    build: BuildArgs,
}

/// The options that only a build has.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Build")]
struct BuildArgs {
    /// Environment variables for the tests, kept out of reports and logs
    #[arg(long, value_name = "NAME=VALUE", value_parser = jvm::pair, help_heading = "JVM")]
    environment_variables: Vec<(String, String)>,

    /// Run no tests, and merge the reports of --shard builds that lie under these folders
    #[arg(
        long,
        value_name = "DIRS",
        value_delimiter = ',',
        conflicts_with = "shard"
    )]
    merge_shards: Vec<PathBuf>,

    /// Judge only the last run's undetected mutants again, and code that has changed
    #[arg(long, conflicts_with_all = ["shard", "merge_shards"])]
    recheck: bool,

    /// Fail when the mutation score of the whole build is below this
    #[arg(long, default_value = "0", value_parser = gates::percentage)]
    aggregated_mutation_threshold: f64,

    /// Fail when the test strength of the whole build is below this
    #[arg(long, default_value = "0", value_parser = gates::percentage)]
    aggregated_test_strength_threshold: f64,

    /// Fail when the line coverage of the whole build is below this
    #[arg(long, default_value = "0", value_parser = gates::percentage)]
    aggregated_coverage_threshold: f64,

    /// Fail when more mutants than this go undetected in the whole build; -1 is no limit
    #[arg(long, default_value = "-1", value_parser = clap::value_parser!(i64).range(-1..))]
    aggregated_max_surviving: i64,
}

impl BuildArgs {
    fn gates(&self, fail_when_no_mutations: bool) -> Gates {
        Gates {
            mutation_threshold: self.aggregated_mutation_threshold,
            test_strength_threshold: self.aggregated_test_strength_threshold,
            coverage_threshold: self.aggregated_coverage_threshold,
            max_surviving: self.aggregated_max_surviving,
            accepted: None,
            fail_when_no_mutations,
        }
    }
}

/// How a module's results end, and how the whole build's do if the module is its root.
pub struct BuildReporting {
    pub module: Reporting,
    pub whole: Reporting,
    /// Where the shards are, if the results are to come from those.
    pub shards: Vec<PathBuf>,
    /// Where their histories are joined, if not in the module's report directory.
    pub history: Option<PathBuf>,
    /// Whether the results are those of the last run, judged again.
    pub is_recheck: bool,
}

/// Every option there is.
pub(super) fn command() -> clap::Command {
    table::with_pits_spellings(ModuleArgs::command())
}

fn parse(layers: &[&Settings]) -> Result<ModuleArgs, Error> {
    let command = table::relaxed(&command());
    let arguments = table::arguments(&command, layers, HashSet::new());
    let matches = command.try_get_matches_from(arguments);
    matches
        .and_then(|matches| ModuleArgs::from_arg_matches(&matches))
        .map_err(Error::Refused)
}

fn setting(name: &str, paths: &[PathBuf]) -> (String, Vec<String>) {
    let texts = paths.iter().map(|path| path.to_string_lossy().into_owned());
    (name.to_owned(), texts.collect())
}

fn existing(paths: &[PathBuf]) -> Vec<PathBuf> {
    paths.iter().filter(|path| path.exists()).cloned().collect()
}

/// An output folder may hold nothing but resources.
fn holds_class(folder: &Path) -> bool {
    let mut files = WalkDir::new(folder)
        .follow_links(true)
        .into_iter()
        .flatten();
    files.any(|file| file.path().extension() == Some("class".as_ref()))
}

impl Module {
    pub fn has_classes(&self) -> bool {
        self.classes.iter().any(|folder| holds_class(folder))
            || self.options.contains_key("classes")
    }

    fn arguments(&self, root: &Path) -> Result<ModuleArgs, Error> {
        let [in_build, in_file] = self.user_settings(root)?;
        parse(&[&in_build, &in_file])
    }

    /// What the user set in the build, then what is in the module's `opflip.toml`, or else the root's.
    fn user_settings(&self, root: &Path) -> Result<[Settings; 2], Error> {
        let command = command();
        let in_build: Settings = self.options.clone().into_iter().collect();
        table::check(&command, &in_build, &self.name)?;
        let own = self.directory.join(file::NAME);
        let mut in_file = file::read(&if own.exists() {
            own
        } else {
            root.join(file::NAME)
        })?;
        // The file serves the command line too, which has to be told where things are.
        let places = ["classes", "tests", "class-path", "sources", "report-dir"];
        in_file.retain(|(key, _)| {
            !table::find(&command, key).is_some_and(|arg| places.contains(&table::name(arg)))
        });
        Ok([in_build, in_file])
    }
}

impl PluginRequest {
    /// Also reads the form that a `replay/` of version 0.1.0 holds.
    pub fn of_replay(text: &str) -> serde_json::Result<Self> {
        let mut fields: serde_json::Map<_, _> = serde_json::from_str(text)?;
        if fields.remove("reports").is_some_and(|it| it.is_array()) {
            fields.insert("parts".into(), serde_json::json!([]));
        }
        serde_json::from_value(fields.into())
    }

    /// An error if the module has code, and neither the plugin nor the user says where.
    pub fn check_layout(&self) -> Result<(), Error> {
        if self.module.has_unknown_layout && !self.module.has_classes() {
            return Err(Error::File(format!(
                "{} has no main source set, as with Android, so its code and its tests are not known. \
                 Name them with the options classes and testTasks, or leave it out with skip",
                self.module.name
            )));
        }
        Ok(())
    }

    /// The same, with each suite's classes in the order in which the build ran them.
    pub fn in_own_order(mut self) -> Self {
        self.suites().for_each(|suite| suite.keeps_order = true);
        self
    }

    fn suites(&mut self) -> impl Iterator<Item = &mut Suite> {
        let modules = [&mut self.module].into_iter().chain(&mut self.others);
        modules.flat_map(|module| &mut module.suites)
    }

    /// Whether the results follow from the classes, the tests and the options alone, so that a build
    /// may cache them. Not so if the run reads git, a history, a journal or shards, or accepted mutants
    /// from elsewhere than the root's usual file.
    pub fn is_cacheable(&self) -> Result<bool, Error> {
        let ModuleArgs { run, build } = self.module.arguments(&self.root)?;
        let mut above = self.root.ancestors().skip(1);
        let accepts_from_above = above.any(|it| it.join(super::ACCEPTED_FILE).exists());
        Ok(!run.reads_beyond_its_inputs()
            && build.merge_shards.is_empty()
            && !build.recheck
            && !accepts_from_above)
    }

    /// Relative paths start from the current directory.
    pub fn reporting(&self) -> Result<BuildReporting, Error> {
        let [mut in_build, in_file] = self.module.user_settings(&self.root)?;
        in_build.push(setting("sources", &existing(&self.module.sources)));
        in_build.push(setting(
            "report-dir",
            std::slice::from_ref(&self.module.report_dir),
        ));
        let ModuleArgs { run, build } = parse(&[&in_build, &in_file])?;
        let reuse = (run.reuse.clone()).with_absolute_paths(&self.module.directory)?;
        let history = reuse.history_files(&self.module_report_dir(), false);
        let mut module = run.reporting()?;
        let mut whole = Reporting {
            gates: build.gates(module.gates.fail_when_no_mutations),
            ..module.clone()
        };
        // Any module may set the gates of the whole build.
        let mut of_parts: Option<Gates> = None;
        for part in self.parts.iter().flatten() {
            let ModuleArgs { run, build } = part.arguments(&self.root)?;
            let gates = build.gates(run.fails_when_no_mutations());
            of_parts = Some(of_parts.map_or(gates.clone(), |it| it.and(&gates)));
        }
        if let Some(of_parts) = of_parts {
            whole.gates = Gates {
                // It is on by default, so the root can turn it off, and so can a parent of all modules.
                fail_when_no_mutations: whole.gates.fail_when_no_mutations
                    && of_parts.fail_when_no_mutations,
                ..whole.gates.and(&of_parts)
            };
        }
        if self.alone {
            module.gates = module.gates.and(&whole.gates);
        } else if module.annotate == Annotate::Always {
            module.annotate = Annotate::OnFailure;
        }
        module.report_dir = self.module_report_dir();
        let shards = build.merge_shards.iter().map(|dir| self.root.join(dir));
        Ok(BuildReporting {
            module,
            whole,
            shards: shards.collect(),
            history: history.map(|files| files.output),
            is_recheck: build.recheck,
        })
    }

    /// A root that has code of its own leaves its report directory to the whole build.
    fn module_report_dir(&self) -> PathBuf {
        match self.parts {
            Some(_) => self.module.report_dir.join("module"),
            None => self.module.report_dir.clone(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_request_in_a_replay_of_version_0_1_0_still_opens() {
        let request = PluginRequest::of_replay(
            r#"{"tool": "maven", "root": "/p", "alone": false, "reports": ["/p/a/reports"],
                "module": {"reportDir": "/p/reports", "suites": [{"argLine": "-Da=1",
                "selection": {"by": "surefire", "version": "3.5.3", "includes": ["*Check"], "excludes": []}}]}}"#,
        )
        .unwrap();
        assert_eq!(request.module_report_dir(), Path::new("/p/reports/module"));
        let suite = &request.module.suites[0];
        let filter = suite.selection.as_ref().unwrap().filter().unwrap();
        assert!(filter.admits("a.BCheck", None) && !filter.admits("a.BTest", None));
        assert_eq!(suite.arg_line, "-Da=1");
    }

    #[test]
    fn only_the_root_or_all_modules_let_the_whole_build_pass_without_mutants() {
        let fails = |values: [bool; 3]| {
            let [root, a, b] = values.map(|it| {
                serde_json::json!({"reportDir": "r", "options": {"failWhenNoMutations": [it.to_string()]}})
            });
            let request = serde_json::json!({"tool": "maven", "root": "", "alone": false, "module": root, "parts": [a, b]});
            let request: PluginRequest = serde_json::from_value(request).unwrap();
            request
                .reporting()
                .unwrap()
                .whole
                .gates
                .fail_when_no_mutations
        };
        assert!(fails([true, false, true]));
        assert!(!fails([false, true, true]) && !fails([true, false, false]));
    }

    #[test]
    fn a_run_that_reads_git_a_history_a_journal_or_shards_is_not_cacheable() {
        let folder = tempfile::tempdir().unwrap();
        let is_cacheable = |in_build: &str, in_file: &[u8]| {
            std::fs::write(folder.path().join(file::NAME), in_file).unwrap();
            let options: serde_json::Value = serde_json::from_str(in_build).unwrap();
            let module = serde_json::json!({"directory": folder.path(), "options": options});
            let request =
                serde_json::json!({"tool": "gradle", "root": "", "alone": true, "module": module});
            serde_json::from_value::<PluginRequest>(request)
                .unwrap()
                .is_cacheable()
                .unwrap()
        };
        for text in [
            "",
            "# since = 'main'",
            "resume = false",
            "target-classes = 'history.*'",
        ] {
            assert!(
                is_cacheable(r#"{"shard": ["1/2"]}"#, text.as_bytes()),
                "{text}"
            );
        }
        for text in [
            "since = 'main'",
            "threads = 1\r\n 'withHistory'=true",
            "history-file = 'h'",
            "merge-shards = 's'",
        ] {
            let marked = format!("\u{feff}{text}");
            let utf16 = Vec::from_iter(marked.encode_utf16().flat_map(u16::to_le_bytes));
            assert!(
                !is_cacheable("{}", text.as_bytes()) && !is_cacheable("{}", &utf16),
                "{text}"
            );
        }
        assert!(!is_cacheable(r#"{"resume": ["true"]}"#, b""));
        assert!(is_cacheable(r#"{"resume": ["false"]}"#, b"resume = true"));
    }
}
