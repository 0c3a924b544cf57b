//! The options of `opflip merge`.

use std::path::PathBuf;

use super::output::OutputArgs;
use super::{Error, Gates, Reporting, paths};

#[derive(Clone, Debug, clap::Args)]
pub struct MergeArgs {
    /// Report directories of finished runs
    #[arg(required = true, value_name = "DIR")]
    directories: Vec<PathBuf>,

    /// Source roots, for the paths shown beside survivors
    #[arg(long, value_name = "PATH")]
    sources: Vec<PathBuf>,

    /// Where the histories of shards are joined [default: history.json in the report directory]
    #[arg(long, value_name = "FILE")]
    pub history_file: Option<PathBuf>,

    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    gates: Gates,
}

impl MergeArgs {
    /// With any repeats: for shards they are a mistake.
    pub fn directories(&self) -> Result<Vec<PathBuf>, Error> {
        let each = self
            .directories
            .chunks(1)
            .map(|one| paths::existing("DIR", one));
        Ok(each.collect::<Result<Vec<_>, _>>()?.concat())
    }

    pub fn reporting(self) -> Result<Reporting, Error> {
        self.output.reporting(&self.sources, self.gates)
    }
}
