//! The subcommands, and the exit code that each ending gets.

mod accept;
mod build;
mod class_folders;
mod exit_code;
mod inputs;
mod list;
mod manual;
mod merge;
mod mutators;
mod plugin_calls;
mod plugin_sources;
mod portion;
mod recheck;
mod record;
mod recorded_filters;
mod replay;
mod report;
mod reuse;
mod run;
mod shard_folders;
mod show;
mod since;
mod stored_suite;
mod subprocess;
mod suite_process;
mod test_classes;
mod watch;

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches};

use crate::cli::exit_code::ExitCode;
use crate::jvm::recorder;
use crate::jvm::worker::reaper;
use crate::options::{
    self, AcceptArgs, EarlierRun, Invocation, ListArgs, MergeArgs, RecheckArgs, ReplayArgs,
    ReportArgs, RunArgs, Secrets, ShowArgs, Tool, Verbosity,
};
use crate::output::console::Console;

/// Mutation testing for the JVM: makes small changes to compiled classes, and reports those that
/// no test notices
#[derive(Debug, clap::Parser)]
#[command(name = "opflip", version)]
pub enum Command {
    /// Run the tests against each mutant, and write the reports
    #[command(mut_arg("tests", |it| it.required(false).required_unless_present("command")))]
    Run {
        #[command(flatten)]
        args: Box<RunArgs>,
        /// A command that runs the tests, such as sbt test. It gives the tests, the class path and the JVM
        #[arg(last = true, help_heading = None)]
        command: Vec<OsString>,
    },
    /// Show mutants of the last run as changes to the source, and explain their verdicts
    Show(ShowArgs),
    /// Run one mutant of the last run in a fresh JVM, with the tests' output
    Replay(ReplayArgs),
    /// Judge the last run's undetected mutants again on today's tests, and update its reports
    Recheck(RecheckArgs),
    /// Judge again whenever classes change, with the options of the last run
    Watch(EarlierRun),
    /// Write undetected mutants of the last run to opflip-accepted.txt, so that gates fail only on new ones
    Accept(AcceptArgs),
    /// Serve an editor on standard input and output: undetected mutants as diagnostics, with hovers and actions
    Lsp,
    /// List the mutants, or what is left out and why; needs no JVM
    List(Box<ListArgs>),
    /// List the mutators, each with an example, and their groups
    Mutators,
    /// Write other formats from the results of a finished run
    Report(ReportArgs),
    /// Join the reports of several runs into one, with one verdict for each mutant
    Merge(MergeArgs),
    /// Print a script that completes opflip's commands and options in a shell
    Completions { shell: clap_complete::Shell },
    /// Print the manual page, in the format that man reads
    Man,
    /// Started by the build plugins, and by itself for each suite
    #[command(name = "__build", hide = true)]
    Build { suite: Option<usize> },
    /// Asked by the Gradle plugin: succeeds if the build may cache the results of a request
    #[command(name = "__cacheable", hide = true)]
    Cacheable,
    /// Started by the builds of the plugins themselves
    #[command(name = "__plugin-sources", hide = true)]
    PluginSources { tool: Tool, folder: PathBuf },
    /// Asked by the plugins: makes a folder for the recorder, and prints its path
    #[command(name = "__folder", hide = true)]
    Folder,
    /// Asked by the plugins: puts the recorder into a folder, and says how to run the tests with it
    #[command(name = "__recorder", hide = true)]
    Recorder { folder: PathBuf },
    /// Asked by the plugins once the tests have run with it: makes a suite of the folder's recordings
    #[command(name = "__recorded", hide = true)]
    Recorded { folder: PathBuf },
    /// Started by the recorder, to hook a class of a test framework
    #[command(name = "__hook", hide = true)]
    Hook { class: String, file: PathBuf },
    /// Started by `replay` for each suite
    #[command(name = "__replay", hide = true)]
    ReplaySuite,
    /// Started by `recheck` and `watch` for each suite
    #[command(name = "__recheck", hide = true)]
    RecheckSuite,
    /// Started before that, to try the tests that have changed
    #[command(name = "__forecast", hide = true)]
    Forecast,
    /// Started by `run`, to end its JVMs should it be killed
    #[command(name = "__reap", hide = true)]
    Reap,
}

impl Command {
    pub fn execute(arguments: Vec<OsString>) -> ExitCode {
        let done = Self::read(arguments).and_then(|(command, all)| command.dispatch(all));
        done.unwrap_or_else(|error| fail(&error, &Console::new(Verbosity::Quiet)))
    }

    /// Also returns the arguments with those of `opflip.toml` among them.
    fn read(arguments: Vec<OsString>) -> Result<(Self, Vec<OsString>)> {
        let arguments = options::with_file_options(&Self::program(), arguments)?;
        Ok((Self::parse(&arguments)?, arguments))
    }

    fn program() -> clap::Command {
        Self::command().mut_subcommands(options::with_pits_spellings)
    }

    fn parse(arguments: &[OsString]) -> Result<Self> {
        let given = Self::program().try_get_matches_from(arguments);
        let given = given.unwrap_or_else(|error| {
            let message = error.to_string();
            match without_secrets(&message) {
                hidden if error.use_stderr() && hidden != message => {
                    clap::Error::raw(error.kind(), hidden.trim_start_matches("error: ")).exit()
                }
                _ => error.exit(),
            }
        });
        Ok(Self::from_arg_matches(&given)?)
    }

    fn dispatch(self, arguments: Vec<OsString>) -> Result<ExitCode> {
        match self {
            Self::Run { args, command } if !command.is_empty() => {
                let program = Self::program();
                let given = program.clone().get_matches_from(arguments);
                let run = program
                    .find_subcommand("run")
                    .zip(given.subcommand_matches("run"));
                record::run(&command, run.expect("it has been parsed"), &args.resolve()?)
            }
            Self::Run { args, .. } => {
                let mut options = args.resolve()?;
                let directory = options.root.clone();
                options.invocation = Some(Invocation::Command {
                    arguments,
                    directory,
                });
                run::run(&options, &Console::new(options.reporting.verbosity))
            }
            Self::Show(args) => show::show(&args, &Console::new(Verbosity::Normal)),
            Self::Replay(args) => replay::replay(&args, &Console::new(Verbosity::Normal)),
            Self::Accept(args) => accept::accept(&args, &Console::new(Verbosity::Normal)),
            Self::Recheck(args) => recheck::recheck(&args),
            Self::RecheckSuite => recheck::round::serve(),
            Self::Forecast => recheck::forecast::serve(),
            Self::Watch(run) => watch::watch(&run),
            Self::Lsp => crate::output::lsp::serve().map(|()| ExitCode::Success),
            Self::ReplaySuite => replay::serve(&Console::new(Verbosity::Normal)),
            Self::List(args) => list::list(&args, &Console::new(Verbosity::Normal)),
            Self::Mutators => mutators::mutators(&Console::new(Verbosity::Normal)),
            Self::Report(args) => report::report(&args),
            Self::Merge(args) => merge::merge(args),
            Self::Completions { shell } => {
                manual::completions(&Self::command(), shell, &Console::new(Verbosity::Normal))
            }
            Self::Man => manual::man(&Self::command(), &Console::new(Verbosity::Normal)),
            Self::Build { suite } => plugin_calls::build(suite),
            Self::Cacheable => plugin_calls::is_cacheable(),
            Self::PluginSources { tool, folder } => plugin_sources::write(tool, &folder),
            Self::Folder => plugin_calls::make_folder(),
            Self::Recorder { folder } => plugin_calls::prepare_recording(&folder),
            Self::Recorded { folder } => plugin_calls::finish_recording(&folder),
            Self::Hook { class, file } => {
                recorder::hook_file(&class, &file).map(|()| ExitCode::Success)
            }
            Self::Reap => {
                reaper::serve();
                Ok(ExitCode::Success)
            }
        }
    }
}

/// A message about an option may repeat a JVM's argument that was written in the wrong place.
fn without_secrets(message: &str) -> String {
    let arguments = std::env::args_os().map(|it| it.to_string_lossy().into_owned());
    Secrets::among_options(arguments.chain(message.lines().map(String::from))).hide(message)
}

fn fail(error: &anyhow::Error, console: &Console) -> ExitCode {
    console.error(&without_secrets(&format!("{error:#}")));
    error
        .downcast_ref()
        .map_or(ExitCode::Usage, ExitCode::of_bad_option)
}
