//! One suite of the last run, as it is today.

use std::collections::HashSet;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::bytecode::program::Program;
use crate::cli::inputs::read_classes;
use crate::cli::stored_suite;
use crate::cli::subprocess::Subprocess;
use crate::cli::test_classes::TestClasses;
use crate::options::{Invocation, RunOptions, Verbosity};
use crate::output::console::Console;
use crate::reuse::replay::StoredRun;

#[derive(Clone, Serialize, Deserialize)]
pub(in crate::cli) struct Suite {
    pub stored: StoredRun,
    /// By a build, just now. It takes the place of the stored one.
    pub recorded: Option<Invocation>,
}

impl Suite {
    pub(super) fn as_stored(stored: &StoredRun) -> Self {
        Self {
            stored: stored.clone(),
            recorded: None,
        }
    }

    fn invocation(&self) -> &Invocation {
        self.recorded.as_ref().unwrap_or(&self.stored.invocation)
    }

    /// The suite's own process, with its environment.
    pub(super) fn start(&self, subcommand: &str, request: &impl Serialize) -> Result<Subprocess> {
        let command = stored_suite::own_process(self.invocation(), subcommand)?;
        Subprocess::start(command, &serde_json::to_string(request)?)
    }

    /// Goes to where its tests run.
    pub(super) fn enter(&self) -> Result<RunOptions> {
        let mut options = stored_suite::enter(self.invocation())
            .context("cannot start the tests as the run did")?;
        if self.recorded.is_none() {
            options.jvm.clone_from(&self.stored.jvm);
        }
        Ok(options)
    }

    pub(super) fn read_classes(&self, options: &RunOptions) -> Result<(Program, TestClasses)> {
        let (program, mut tests) = read_classes(options, &Console::new(Verbosity::Normal))?;
        if self.recorded.is_none() {
            tests.add_since_recording(&program, &self.stored, options)?;
        }
        Ok((program, tests))
    }
}

pub(super) fn internal_names(dotted: &[String]) -> HashSet<String> {
    dotted.iter().map(|it| it.replace('.', "/")).collect()
}
