//! The options that take verdicts from an earlier run.

use std::path::{Path, PathBuf};

use super::{Error, paths};

/// The history's name in the report directory, where it lies by default.
pub const HISTORY_FILE: &str = "history.json";

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Less work")]
pub struct Reuse {
    /// Keep a history, and reuse each verdict for which nothing that it depends on has changed
    #[arg(long)]
    with_history: bool,

    /// Where the history is kept; turns it on [default: history.json in the report directory]
    #[arg(long, value_name = "FILE")]
    history_file: Option<PathBuf>,

    /// Read the history from this file instead; turns it on
    #[arg(long, value_name = "FILE", hide = true)]
    history_input_file: Option<PathBuf>,

    /// Write the history to this file instead; turns it on
    #[arg(long, value_name = "FILE", hide = true)]
    history_output_file: Option<PathBuf>,

    /// Go on from the journal that an unfinished run left in the report directory
    #[arg(long)]
    pub resume: bool,
}

#[derive(Clone, Debug)]
pub struct HistoryFiles {
    pub input: PathBuf,
    pub output: PathBuf,
}

impl Reuse {
    /// Relative paths start from `folder`.
    pub(super) fn with_absolute_paths(mut self, folder: &Path) -> Result<Self, Error> {
        let files = [
            &mut self.history_file,
            &mut self.history_input_file,
            &mut self.history_output_file,
        ];
        for file in files.into_iter().flatten() {
            *file = paths::absolute("--history-file", &folder.join(&file))?;
        }
        Ok(self)
    }

    /// In the file that the options name, or else in the usual one.
    pub fn keep_history(&mut self) {
        (self.with_history, self.resume) = (true, false);
    }

    pub(super) fn is_on(&self) -> bool {
        self.resume || self.history_files(Path::new(""), false).is_some()
    }

    /// `None` if history is off. Shards may share a disk, so each leaves its own for the merge.
    pub(super) fn history_files(&self, report_dir: &Path, is_shard: bool) -> Option<HistoryFiles> {
        let both = self.history_file.clone();
        let input = self.history_input_file.clone().or(both.clone());
        let output = self.history_output_file.clone().or(both);
        let or_default = |file: Option<_>| file.unwrap_or_else(|| report_dir.join(HISTORY_FILE));
        (self.with_history || input.is_some() || output.is_some()).then(|| HistoryFiles {
            input: or_default(input),
            output: or_default(output.filter(|_| !is_shard)),
        })
    }
}
