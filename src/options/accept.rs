//! The options of `opflip accept`.

use std::path::PathBuf;

use super::EarlierRun;

pub const ACCEPTED_FILE: &str = "opflip-accepted.txt";

#[derive(Clone, Debug, clap::Args)]
pub struct AcceptArgs {
    /// Ids of mutants, or their first few characters [default: every undetected mutant]
    #[arg(value_name = "ID")]
    pub ids: Vec<String>,

    /// Why they are accepted; for those entries that have no reason yet
    #[arg(long, value_name = "TEXT")]
    pub reason: Option<String>,

    /// The file to write [default: the one that the run read, or else opflip-accepted.txt]
    #[arg(long, value_name = "FILE")]
    pub accepted: Option<PathBuf>,

    #[command(flatten)]
    pub run: EarlierRun,
}
