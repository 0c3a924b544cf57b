//! The options of `opflip list`.

use std::path::PathBuf;

use super::{Error, Scope, paths};

#[derive(Clone, Debug, clap::Args)]
pub struct ListArgs {
    /// List what is left out, and why
    #[arg(long)]
    pub filtered: bool,

    /// Source roots, for opflip:ignore comments and the paths shown
    #[arg(long, value_name = "PATH")]
    sources: Vec<PathBuf>,

    #[command(flatten)]
    pub scope: Scope,
}

impl ListArgs {
    pub fn source_roots(&self) -> Result<Vec<PathBuf>, Error> {
        paths::existing("--sources", &self.sources)
    }
}
