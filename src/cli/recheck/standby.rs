//! Gets each suite's forecast: from a process that `watch` has kept waiting, or else from a new one.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::Result;

use super::forecast::{Answer, Kill, Request};
use super::suite::Suite;
use super::{LastRun, undetected_ids};
use crate::cli::subprocess::Subprocess;
use crate::output::report;

/// For one suite only, or a large build would fill the memory with idle JVMs.
#[derive(Default)]
pub(in crate::cli) struct Standby {
    /// The roots of the suite whose tests have changed last.
    suite: Vec<PathBuf>,
    process: Option<Subprocess>,
}

impl Standby {
    pub fn prepare(&mut self, last: &LastRun) -> Result<()> {
        self.process = None;
        let modules = last.modules.iter();
        let suites = modules.flat_map(|(directory, all)| all.iter().map(move |it| (directory, it)));
        let likeliest = suites.min_by_key(|(_, it)| it.roots != self.suite);
        let (directory, stored) = likeliest.expect("there is a suite");
        self.suite.clone_from(&stored.roots);
        let wanted = undetected_ids(&report::read(directory)?);
        self.process = Some(start(&Suite::as_stored(stored), &wanted, true)?);
        Ok(())
    }

    /// Returns false if it was interrupted or overtaken.
    pub(super) fn forecast(
        &mut self,
        (suite, wanted): (&Suite, &HashSet<String>),
        is_overtaken: &dyn Fn() -> bool,
        on_kill: &mut dyn FnMut(Kill) -> Result<()>,
    ) -> Result<bool> {
        let mut answer = Some(Answer::Unable);
        if let Some(mut process) = self.process.take_if(|_| self.suite == suite.stored.roots)
            // It has ended if it had no JVM to keep.
            && process.tell("").is_ok()
        {
            answer = process.answer(is_overtaken, on_kill).unwrap_or(answer);
        }
        if answer == Some(Answer::Unable) {
            answer = start(suite, wanted, false)?.answer(is_overtaken, on_kill)?;
        }
        if answer == Some(Answer::Tried) && self.suite != suite.stored.roots {
            (self.suite, self.process) = (suite.stored.roots.clone(), None);
        }
        Ok(answer.is_some())
    }
}

fn start(suite: &Suite, wanted: &HashSet<String>, is_standby: bool) -> Result<Subprocess> {
    let request = Request {
        suite: suite.clone(),
        wanted: wanted.clone(),
        is_standby,
    };
    suite.start("__forecast", &request)
}
