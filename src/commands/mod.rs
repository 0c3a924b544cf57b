//! The subcommands, and the exit code that each ending gets.

mod list;
mod merge;
mod run;
mod test_classes;

use anyhow::Result;

use crate::config::{self, ListArgs, MergeArgs, RunArgs, Verbosity};
use crate::console::Console;
use crate::exit_code::ExitCode;
use crate::worker::reaper;

/// Mutation testing for the JVM: makes small changes to compiled classes, and reports those that
/// no test notices
#[derive(Debug, clap::Parser)]
#[command(name = "opflip", version)]
pub enum Command {
    /// Run the tests against each mutant, and write the reports
    Run(Box<RunArgs>),
    /// List the mutants, or what is left out and why; needs no JVM
    List(Box<ListArgs>),
    /// Join the reports of several runs into one, with one verdict for each mutant
    Merge(MergeArgs),
    /// Started by `run`, to end its JVMs should it be killed
    #[command(name = "__reap", hide = true)]
    Reap,
}

impl Command {
    pub fn execute(self) -> ExitCode {
        self.dispatch().unwrap_or_else(|error| {
            Console::new(Verbosity::Quiet).error(&format_args!("{error:#}"));
            error
                .downcast_ref()
                .map_or(ExitCode::Usage, config::Error::exit_code)
        })
    }

    fn dispatch(self) -> Result<ExitCode> {
        match self {
            Self::Run(args) => {
                let options = args.resolve()?;
                run::run(&options, &Console::new(options.verbosity))
            }
            Self::List(args) => list::list(&args, &Console::new(Verbosity::Normal)),
            Self::Merge(args) => merge::merge(args),
            Self::Reap => {
                reaper::serve();
                Ok(ExitCode::Success)
            }
        }
    }
}
