//! The options of `opflip replay`, and how the run that it repeats was started.

use std::ffi::OsString;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{EarlierRun, list_item};

#[derive(Clone, Debug, clap::Args)]
pub struct ReplayArgs {
    /// The mutant's id, or its first few characters
    pub id: String,

    #[command(flatten)]
    pub replay: Replay,

    #[command(flatten)]
    pub run: EarlierRun,
}

#[derive(Clone, Debug, clap::Args, Serialize, Deserialize)]
pub struct Replay {
    /// Wait for a debugger on this port of 127.0.0.1, and let the tests take any time [default: 5005]
    #[arg(long, value_name = "PORT", num_args = 0..=1, require_equals = true, default_missing_value = "5005")]
    pub debug: Option<u16>,

    /// Of the run's test classes, take only those that match
    #[arg(long, value_name = "GLOBS", value_delimiter = ',', value_parser = list_item)]
    pub only_tests: Vec<String>,
}

/// It may hold secrets.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Invocation {
    /// The command line of `opflip run`, with the options of `opflip.toml`.
    Command {
        arguments: Vec<OsString>,
        directory: PathBuf,
    },
    /// One of the suites of a build plugin's request.
    Suite {
        request: String,
        number: usize,
        count: usize,
    },
}

impl Replay {
    /// For the JVM that runs the mutant.
    pub fn jvm_arguments(&self) -> Vec<String> {
        let debugger = self.debug.map(|port| {
            format!(
                "-agentlib:jdwp=transport=dt_socket,server=y,suspend=y,address=127.0.0.1:{port}"
            )
        });
        let shows_failures = "-Dopflip.showFailures=true".to_owned();
        debugger.into_iter().chain([shows_failures]).collect()
    }
}
