//! The options of `opflip recheck`. All others are those of the run.

use super::EarlierRun;

#[derive(Clone, Debug, clap::Args)]
pub struct RecheckArgs {
    /// Ids of mutants, or their first few characters [default: every undetected mutant]
    #[arg(value_name = "ID")]
    pub ids: Vec<String>,

    /// Print the mutants that were judged as JSON
    #[arg(long)]
    pub json: bool,

    #[command(flatten)]
    pub run: EarlierRun,
}
