//! `opflip report`: other formats from a finished run.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};

use crate::cli::exit_code::ExitCode;
use crate::options::{Format, ReportArgs, Verbosity};
use crate::output::console::Console;
use crate::output::report::{self, ReportDirectory};

pub(super) fn report(args: &ReportArgs) -> Result<ExitCode> {
    let (directory, formats) = (args.directory()?, args.formats());
    let results = report::read(&directory)?;
    ensure!(
        !formats.contains(&Format::LineCoverage)
            || results.suite.block_coverage.is_some()
            || results.mutants.is_empty(),
        "the run in {} did not keep what linecoverage.xml needs; run it again",
        directory.display()
    );
    let console = Console::new(Verbosity::Normal);
    if formats.contains(&Format::Html) || formats.contains(&Format::Stryker) {
        let origins = results.mutants.iter().flat_map(|entry| &entry.source);
        let origins = BTreeSet::from_iter(origins).into_iter();
        let mut lost = origins.filter_map(|origin| origin.load().err());
        if let Some(first) = lost.next() {
            let count = 1 + lost.count();
            console.notice(&format!("Source files left out: {count}. {first}"));
        }
    }
    let written = ReportDirectory::open(&directory)?.add(&results, &formats)?;
    console.print(written.iter().map(|file| file.display().to_string()))?;
    Ok(ExitCode::Success)
}
