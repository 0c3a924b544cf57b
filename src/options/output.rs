//! Where results go, and how much is said about them.

use std::path::PathBuf;

use super::formats::FormatArgs;
use super::{Error, Format, Gates, paths};

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Output")]
pub(super) struct OutputArgs {
    /// Where the reports go
    #[arg(long, value_name = "DIR", default_value = "opflip-reports")]
    report_dir: PathBuf,

    #[command(flatten)]
    formats: FormatArgs,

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

/// When to print annotations for GitHub Actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Annotate {
    Never,
    /// For a module of a build. A step shows only a few, so the whole build chooses them if it can.
    OnFailure,
    Always,
}

impl Annotate {
    fn at(verbosity: Verbosity) -> Self {
        let on_actions = std::env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true");
        if on_actions && verbosity > Verbosity::Quiet {
            Self::Always
        } else {
            Self::Never
        }
    }
}

/// What becomes of a set of results, however they were reached.
#[derive(Clone, Debug)]
pub struct Reporting {
    pub report_dir: PathBuf,
    pub formats: Vec<Format>,
    pub annotate: Annotate,
    pub sources: Vec<PathBuf>,
    pub verbosity: Verbosity,
    pub gates: Gates,
}

impl OutputArgs {
    pub fn reporting(&self, sources: &[PathBuf], gates: Gates) -> Result<Reporting, Error> {
        Ok(Reporting {
            report_dir: paths::absolute("--report-dir", &self.report_dir)?,
            formats: self.formats.of_run(),
            annotate: Annotate::at(self.verbosity()),
            sources: paths::existing("--sources", sources)?,
            verbosity: self.verbosity(),
            gates,
        })
    }

    /// Both can be set, as when one is in `opflip.toml`. Whoever asks for detail is looking for a fault.
    fn verbosity(&self) -> Verbosity {
        match (self.verbose, self.quiet) {
            (true, _) => Verbosity::Verbose,
            (_, true) => Verbosity::Quiet,
            _ => Verbosity::Normal,
        }
    }
}
