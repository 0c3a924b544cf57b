//! `opflip merge`: shards or modules into one report.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::run::finish;
use super::shard_folders;
use crate::cli::exit_code::ExitCode;
use crate::options::{HISTORY_FILE, MergeArgs, Reporting};
use crate::output::accepted::AcceptedFile;
use crate::output::console::Console;
use crate::output::report::{self, ReportDirectory, Results};
use crate::reuse::history;

pub(super) fn merge(args: MergeArgs) -> Result<ExitCode> {
    let directories = args.directories()?;
    let history = args.history_file.clone();
    let reporting = args.reporting()?;
    let console = Console::new(reporting.verbosity);
    let accepted = AcceptedFile::find(reporting.gates.accepted.as_deref())?;
    let mut results = join(&directories, history.as_deref(), &reporting, &console)?;
    accepted.mark(&mut results);
    if results.is_empty() && reporting.gates.fail_when_no_mutations {
        console.error(&"No mutations found in any of the reports");
        return Ok(ExitCode::GateMissed);
    }
    let directory = ReportDirectory::open(&reporting.report_dir)?;
    finish(&results, &directory, &reporting, &console)
}

/// Also joins the histories of shards, in `history` or else in the report directory.
pub(super) fn join(
    directories: &[PathBuf],
    history: Option<&Path>,
    reporting: &Reporting,
    console: &Console,
) -> Result<Results> {
    let read = |directory: &PathBuf| Ok((directory.clone(), report::read(directory)?));
    let parts: Vec<_> = directories.iter().map(read).collect::<Result<_>>()?;
    let shards = parts.iter().filter(|(_, part)| part.shard().is_some());
    let histories: Vec<_> = shards
        .flat_map(|(folder, _)| shard_folders::histories(folder))
        .collect();
    let results = report::join(parts)?;
    let usual = reporting.report_dir.join(HISTORY_FILE);
    // It only saves time, so it must not cost the report.
    if let Err(error) = history::merge(&histories, history.unwrap_or(&usual)) {
        console.notice(&format!("The histories are not joined: {error:#}"));
    }
    Ok(results)
}
