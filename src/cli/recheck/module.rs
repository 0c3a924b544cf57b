//! A recheck of one module: first with the tests that have changed, then with the whole suites.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;

use super::forecast;
use super::kills::NewKills;
use super::round::{Answer, Part, Request};
use super::stale::KnownSources;
use super::standby::Standby;
use super::suite::Suite;
use super::undetected_ids;
use crate::cli::exit_code::ExitCode;
use crate::output::console::Console;
use crate::output::report::{self, Results};
use crate::reuse::replay::StoredRun;

pub(in crate::cli) enum Wanted {
    Undetected,
    These(HashSet<String>),
    /// As in a full run, with a history.
    All,
}

pub(in crate::cli) struct Recheck<'a> {
    /// Mutants that are new, or whose class has changed, are judged too.
    pub wanted: Wanted,
    pub console: &'a Console,
    pub prints_kills: bool,
    /// Whether the classes have changed again, so that the work is to be thrown away.
    pub is_overtaken: &'a dyn Fn() -> bool,
}

pub(in crate::cli) enum Ended {
    Results(Box<Results>, Renewed),
    /// The reason has been printed, if there is one.
    Stopped(ExitCode),
}

/// Says that the reports are of today's classes, so it is stored only once they are written.
#[derive(Default)]
pub(in crate::cli) struct Renewed(Vec<StoredRun>);

impl Renewed {
    pub fn store(self, directory: &Path) -> Result<()> {
        self.0.into_iter().try_for_each(|it| it.store(directory))
    }
}

impl<'a> Recheck<'a> {
    /// Prints what the changed tests kill. `None` if it was interrupted or overtaken.
    pub fn forecast(
        &self,
        earlier: &Results,
        suites: &[Suite],
        standby: &mut Standby,
    ) -> Result<Option<NewKills<'a>>> {
        let mut news = NewKills::new(earlier, self.console, self.prints_kills);
        for suite in suites.iter().filter(|_| self.prints_kills) {
            let request = forecast::Request {
                suite: suite.clone(),
                wanted: self.wanted_ids(earlier),
                sources: self.sources(earlier),
                is_standby: false,
            };
            let on_kill = &mut |kill| news.print(&kill, earlier);
            if !standby.forecast(&request, self.is_overtaken, on_kill)? {
                return Ok(None);
            }
        }
        Ok(Some(news))
    }

    /// Adds to `judged` the ids that it has judged.
    pub fn judge(
        &self,
        (mut earlier, news): (Results, NewKills),
        suites: &[Suite],
        judged: &mut HashSet<String>,
    ) -> Result<Ended> {
        let (mut part, mut sources) = (self.part(&earlier), self.sources(&earlier));
        let (mut parts, mut changed, mut renewed) = (Vec::new(), HashSet::new(), Vec::new());
        let mut to_ask = suites.iter();
        while let Some(suite) = to_ask.next() {
            let request = Request {
                suite: suite.clone(),
                part: part.clone(),
                sources: sources.clone(),
            };
            let process = suite.start("__recheck", &request)?;
            match process.answer(self.is_overtaken, &mut |()| Ok(()))? {
                Some(Answer::Results {
                    results,
                    changed_classes,
                    renewed: stored,
                }) => {
                    renewed.push(*stored);
                    parts.push(*results);
                    changed.extend(changed_classes);
                }
                Some(Answer::NoTests) => {}
                Some(Answer::NeedsFullRun(reason)) => {
                    (self.console).notice(&format!("{reason}, so all is judged again"));
                    sources.allow_edits();
                    (part, to_ask, parts, renewed) = (None, suites.iter(), Vec::new(), Vec::new());
                }
                Some(Answer::Stopped(code)) => return Ok(Ended::Stopped(code)),
                None => return Ok(Ended::Stopped(ExitCode::Interrupted)),
            }
        }
        if parts.is_empty() {
            (self.console).error(&"no test runs any more; check that the tests are compiled");
            return Ok(Ended::Stopped(ExitCode::TestsUnusable));
        }
        let mut results = report::merge(parts);
        if let Some(module) = earlier.module() {
            results.assign_to(module);
        }
        judged.extend(results.judged().map(|(it, _)| it.id.clone()));
        if part.is_some() {
            earlier.mark_as_earlier();
            results = earlier.updated_by(results, &changed);
        }
        news.finish(&results)?;
        Ok(Ended::Results(Box::new(results), Renewed(renewed)))
    }

    fn wanted_ids(&self, earlier: &Results) -> HashSet<String> {
        match &self.wanted {
            Wanted::These(ids) => ids.clone(),
            Wanted::Undetected | Wanted::All => undetected_ids(earlier),
        }
    }

    fn part(&self, earlier: &Results) -> Option<Part> {
        (!matches!(self.wanted, Wanted::All)).then(|| Part {
            wanted: self.wanted_ids(earlier),
            known: earlier.mutants.iter().map(|it| it.id.clone()).collect(),
            is_whole_scope: earlier.since.is_none() && earlier.samples.is_empty(),
        })
    }

    fn sources(&self, earlier: &Results) -> KnownSources {
        let mut sources = KnownSources::of(earlier);
        if matches!(self.wanted, Wanted::All) {
            sources.allow_edits();
        }
        sources
    }
}
