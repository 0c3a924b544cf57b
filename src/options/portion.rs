//! The options that leave some mutants to another run.

use std::collections::HashSet;
use std::path::PathBuf;

use super::{Draw, Error, paths};
use crate::mutation::Shard;

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Less work")]
pub(super) struct PortionArgs {
    /// Judge only the mutants that the changes since this branch, tag or commit bear on
    #[arg(long, value_name = "GIT_REF", value_parser = reference)]
    since: Option<String>,

    /// Judge the Kth of N equal shares of the mutants, and leave the gates to the merge
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
}

#[derive(Clone, Debug)]
pub struct Since {
    pub reference: String,
    /// Somewhere in the repository. The tests' working directory need not be.
    pub folder: PathBuf,
    /// The ids to judge in place of this run's own choice: those that another suite has chosen.
    pub chosen: Option<HashSet<String>>,
}

impl PortionArgs {
    pub fn shard(&self) -> Option<Shard> {
        self.shard
    }

    pub fn has_since(&self) -> bool {
        self.since.is_some()
    }

    pub fn since(&self, draw: &Draw) -> Result<Option<Since>, Error> {
        let Some(reference) = self.since.clone() else {
            return Ok(None);
        };
        if draw.order > 1 {
            return Err(Error::Clash(
                "--since cannot go with --order, whose mutants are on no one line",
            ));
        }
        if draw.sample.is_some() && self.shard.is_some() {
            return Err(Error::Clash(
                "--since can go with --sample or --shard but not both, since the shards could not agree on the sample",
            ));
        }
        let folder = paths::absolute("--since", ".".as_ref())?;
        Ok(Some(Since {
            reference,
            folder,
            chosen: None,
        }))
    }
}

fn reference(text: &str) -> Result<String, &'static str> {
    match text.trim() {
        text if text.contains("..") => {
            Err("expected one commit and no range; it is compared with the working tree")
        }
        text if text.is_empty() || text.starts_with('-') => {
            Err("expected a branch, tag or commit, such as origin/main")
        }
        text => Ok(text.to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_option_or_a_range_never_reaches_git() {
        for text in ["--output=x", " -p", "main..HEAD", "main...", ""] {
            assert!(reference(text).is_err(), "{text}");
        }
    }
}
