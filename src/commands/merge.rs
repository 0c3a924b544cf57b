//! `opflip merge`: shards or modules into one report.

use std::path::PathBuf;

use anyhow::Result;

use super::run::finish;
use crate::config::MergeArgs;
use crate::console::Console;
use crate::exit_code::ExitCode;
use crate::report::{self, ReportDirectory, Results};

pub(super) fn merge(args: MergeArgs) -> Result<ExitCode> {
    let directories = args.directories()?;
    let results = join(&directories)?;
    let ending = args.ending()?;
    let console = Console::new(ending.verbosity);
    if results.is_empty() && ending.gates.fail_when_no_mutations {
        console.error(&"No mutations found in any of the reports");
        return Ok(ExitCode::GateMissed);
    }
    let directory = ReportDirectory::open(&ending.report_dir)?;
    finish(&results, &directory, &ending, &console)
}

pub(super) fn join(directories: &[PathBuf]) -> Result<Results> {
    let read = |directory: &PathBuf| Ok((directory.clone(), report::read(directory)?));
    report::join(directories.iter().map(read).collect::<Result<_>>()?)
}
