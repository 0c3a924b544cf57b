//! Gets each suite's forecast: from a process that `watch` has kept waiting, or else from a new one.

use std::path::PathBuf;

use anyhow::Result;

use super::forecast::{Answer, Kill, Request};
use super::stale::KnownSources;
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
        let request = Request {
            suite: Suite::as_stored(stored),
            wanted: undetected_ids(&report::read(directory)?),
            sources: KnownSources::default(),
            is_standby: true,
        };
        self.process = Some(start(&request)?);
        Ok(())
    }

    /// Returns false if it was interrupted or overtaken.
    pub(super) fn forecast(
        &mut self,
        request: &Request,
        is_overtaken: &dyn Fn() -> bool,
        on_kill: &mut dyn FnMut(Kill) -> Result<()>,
    ) -> Result<bool> {
        let (roots, mut answer) = (&request.suite.stored.roots, Some(Answer::Unable));
        if let Some(mut process) = self.process.take_if(|_| self.suite == *roots)
            // It has ended if it had no JVM to keep.
            && process.tell("").is_ok()
        {
            answer = process.answer(is_overtaken, on_kill).unwrap_or(answer);
        }
        if answer == Some(Answer::Unable) {
            answer = start(request)?.answer(is_overtaken, on_kill)?;
        }
        if answer == Some(Answer::Tried) && self.suite != *roots {
            (self.suite, self.process) = (roots.clone(), None);
        }
        Ok(answer.is_some())
    }
}

fn start(request: &Request) -> Result<Subprocess> {
    request.suite.start("__forecast", request)
}
