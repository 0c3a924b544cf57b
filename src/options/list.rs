//! The options of `opflip list`.

use std::path::PathBuf;

use super::{Error, ScopeArgs, paths};

#[derive(Clone, Debug, clap::Args)]
pub struct ListArgs {
    /// List what is left out, and why
    #[arg(long)]
    pub filtered: bool,

    /// Show each mutant as a change to the source, and count those that have one
    #[arg(long, conflicts_with = "filtered", requires = "sources")]
    pub diffs: bool,

    /// Print JSON, with each mutant's diff if there are sources
    #[arg(long)]
    pub json: bool,

    /// Directories or jars that hold the sources, for diffs, paths and opflip:ignore comments
    #[arg(long, value_name = "PATH")]
    sources: Vec<PathBuf>,

    #[command(flatten)]
    pub scope: ScopeArgs,
}

impl ListArgs {
    pub fn source_roots(&self) -> Result<Vec<PathBuf>, Error> {
        paths::existing("--sources", &self.sources)
    }
}
