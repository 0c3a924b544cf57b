//! The subcommands, and the exit code that each ending gets.

mod list;
pub mod test_classes;

use crate::config::{self, ListArgs, Verbosity};
use crate::console::Console;
use crate::exit_code::ExitCode;

/// Mutation testing for the JVM: makes small changes to compiled classes, and reports those that
/// no test notices
#[derive(Debug, clap::Parser)]
#[command(name = "opflip", version)]
pub enum Command {
    /// List the mutants, or what is left out and why; needs no JVM
    List(ListArgs),
}

impl Command {
    pub fn execute(self) -> ExitCode {
        let console = Console::new(Verbosity::Normal);
        let ended = match self {
            Self::List(args) => list::list(&args, &console),
        };
        ended.unwrap_or_else(|error| {
            console.error(&format_args!("{error:#}"));
            error
                .downcast_ref()
                .map_or(ExitCode::Usage, config::Error::exit_code)
        })
    }
}
