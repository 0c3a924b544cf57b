//! The options of `opflip show`.

use std::path::{Path, PathBuf};

/// Where the command line, Maven and Gradle put the reports.
pub const USUAL_PLACES: [&str; 3] = [
    "opflip-reports",
    "target/opflip-reports",
    "build/reports/opflip",
];

#[derive(Clone, Debug, clap::Args)]
pub struct ShowArgs {
    /// Ids of mutants, or their first few characters [default: every undetected mutant]
    #[arg(value_name = "ID")]
    pub ids: Vec<String>,

    /// Print JSON, with all that is needed to write each mutant's test
    #[arg(long)]
    pub json: bool,

    #[command(flatten)]
    pub run: EarlierRun,
}

/// Which run a command is about.
#[derive(Clone, Debug, clap::Args)]
pub struct EarlierRun {
    /// The reports of the run [default: the newest of opflip-reports, target/opflip-reports and build/reports/opflip]
    #[arg(long, value_name = "DIR")]
    report_dir: Option<PathBuf>,
}

impl EarlierRun {
    /// The places in which its reports may be.
    pub fn places(&self) -> Vec<&Path> {
        match &self.report_dir {
            Some(directory) => vec![directory],
            None => USUAL_PLACES.map(Path::new).into(),
        }
    }
}
