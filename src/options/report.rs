//! The options of `opflip report`.

use std::path::PathBuf;

use super::formats::{self, FormatArgs};
use super::{Error, Format, paths};

#[derive(Clone, Debug, clap::Args)]
#[command(mut_arg("output_formats", |arg| arg.help(
    format!("The reports to write: {} [default: html]", formats::names())
)))]
pub struct ReportArgs {
    /// The report directory of a finished run, where the new reports go too
    #[arg(value_name = "DIR")]
    directory: PathBuf,

    #[command(flatten)]
    formats: FormatArgs,
}

impl ReportArgs {
    pub fn directory(&self) -> Result<PathBuf, Error> {
        paths::absolute("DIR", &self.directory)
    }

    pub fn formats(&self) -> Vec<Format> {
        let named = Some(self.formats.named()).filter(|named| !named.is_empty());
        named.unwrap_or(vec![Format::Html])
    }
}
