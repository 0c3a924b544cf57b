//! Where results go, and how much is said about them.

use std::path::PathBuf;

use super::{Error, Gates, paths};

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Output")]
pub(super) struct OutputArgs {
    /// Where the reports go
    #[arg(long, value_name = "DIR", default_value = "opflip-reports")]
    report_dir: PathBuf,

    /// Say more about what the run is doing
    #[arg(long, short)]
    verbose: bool,

    /// Print only errors, missed gates and the summary
    #[arg(long, short)]
    quiet: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verbosity {
    Quiet,
    Normal,
    Verbose,
}

/// What becomes of a set of results, however they were reached.
#[derive(Clone, Debug)]
pub struct Ending {
    pub report_dir: PathBuf,
    pub sources: Vec<PathBuf>,
    pub verbosity: Verbosity,
    pub gates: Gates,
}

impl OutputArgs {
    pub fn ending(&self, sources: &[PathBuf], gates: Gates) -> Result<Ending, Error> {
        Ok(Ending {
            report_dir: self.report_dir()?,
            sources: paths::existing("--sources", sources)?,
            verbosity: self.verbosity(),
            gates,
        })
    }

    pub fn report_dir(&self) -> Result<PathBuf, Error> {
        paths::absolute("--report-dir", &self.report_dir)
    }

    /// Both can be set, as when one is in `opflip.toml`. Whoever asks for detail is looking for a fault.
    pub fn verbosity(&self) -> Verbosity {
        match (self.verbose, self.quiet) {
            (true, _) => Verbosity::Verbose,
            (_, true) => Verbosity::Quiet,
            _ => Verbosity::Normal,
        }
    }
}
