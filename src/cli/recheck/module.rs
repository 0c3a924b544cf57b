//! A recheck of one module: first with the tests that have changed, then with the whole suites.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;

use super::kills::NewKills;
use super::suite::{Answer, Request, Round};
use crate::cli::exit_code::ExitCode;
use crate::cli::{stored_suite, suite_process};
use crate::options::Invocation;
use crate::output::console::Console;
use crate::output::report::{self, MutantResult, Results};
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

/// As it was stored, and as a build has just recorded it, if one has.
type Suite<'a> = (&'a StoredRun, Option<Invocation>);

/// What all suites say together.
struct Answers {
    results: Results,
    changed_classes: HashSet<String>,
    renewed: Vec<StoredRun>,
    /// The reason.
    needs_full_run: Option<String>,
}

impl Recheck<'_> {
    /// Adds to `judged` the ids that it has judged.
    pub fn module(
        &self,
        mut earlier: Results,
        suites: &[Suite],
        judged: &mut HashSet<String>,
    ) -> Result<Ended> {
        let wanted = match &self.wanted {
            Wanted::These(ids) => ids.clone(),
            _ => ids(earlier.mutants.iter().filter(|it| !it.is_detected())),
        };
        let mut news = NewKills::new(&earlier, self.console, self.prints_kills);
        // Only a forecast: an older test may leave state on which a new one ends otherwise.
        let first = match self.ask(suites, &earlier, &wanted, Round::ChangedTests, &mut news)? {
            Ok(answers) => answers,
            Err(code) => return Ok(Ended::Stopped(code)),
        };
        let round = match (&self.wanted, first.needs_full_run) {
            (Wanted::All, _) => Round::Everything,
            (_, Some(reason)) => {
                self.console
                    .notice(&format!("{reason}, so all is judged again"));
                Round::Everything
            }
            _ => Round::WholeSuite,
        };
        let Answers {
            mut results,
            changed_classes,
            renewed,
            ..
        } = match self.ask(suites, &earlier, &wanted, round, &mut news)? {
            Ok(answers) => answers,
            Err(code) => return Ok(Ended::Stopped(code)),
        };
        judged.extend(results.judged().map(|(it, _)| it.id.clone()));
        if round == Round::WholeSuite {
            earlier.mark_as_earlier();
            results = earlier.updated_by(results, &changed_classes);
        }
        news.finish(&results)?;
        Ok(Ended::Results(Box::new(results), Renewed(renewed)))
    }

    fn ask(
        &self,
        suites: &[Suite],
        earlier: &Results,
        wanted: &HashSet<String>,
        round: Round,
        news: &mut NewKills,
    ) -> Result<Result<Answers, ExitCode>> {
        let (mut parts, mut changed_classes, mut renewed) =
            (Vec::new(), HashSet::new(), Vec::new());
        let sources = earlier.mutants.iter().flat_map(|it| &it.source);
        let source_paths = HashSet::from_iter(earlier.mutants.iter().filter_map(|it| {
            let package = it.mutant.class.rsplit_once('.').unwrap_or_default().0;
            Some((
                package.replace('.', "/"),
                it.source.as_ref()?.path.to_string(),
            ))
        }));
        let source_digests = HashSet::from_iter(sources.map(|it| it.digest.clone()));
        let mut needs_full_run = None;
        for (stored, recorded) in suites {
            let request = Request {
                stored: (*stored).clone(),
                recorded: recorded.clone(),
                round,
                wanted: wanted.clone(),
                known: ids(&earlier.mutants),
                is_whole_scope: earlier.since.is_none() && earlier.samples.is_empty(),
                source_paths: source_paths.clone(),
                source_digests: match self.wanted {
                    // A compiler that is at work will change the classes.
                    Wanted::All => HashSet::new(),
                    _ => source_digests.clone(),
                },
            };
            let command = stored_suite::own_process(request.invocation(), "__recheck")?;
            let line = serde_json::to_string(&request)?;
            let on_kill = &mut |kill| news.print(&kill, earlier);
            match suite_process::converse(command, &line, self.is_overtaken, on_kill)? {
                Some(Answer::Results {
                    results,
                    changed_classes: changed,
                    renewed: stored,
                }) => {
                    renewed.push(*stored);
                    parts.push(*results);
                    changed_classes.extend(changed);
                }
                Some(Answer::Nothing) => {}
                Some(Answer::NeedsFullRun(reason)) => needs_full_run = Some(reason),
                Some(Answer::Stopped(code)) => return Ok(Err(code)),
                None => return Ok(Err(ExitCode::Interrupted)),
            }
        }
        if parts.is_empty() && round != Round::ChangedTests {
            self.console
                .error(&"no test runs any more; check that the tests are compiled");
            return Ok(Err(ExitCode::TestsUnusable));
        }
        let mut results = report::merge(parts);
        if let Some(module) = earlier.module() {
            results.assign_to(module);
        }
        Ok(Ok(Answers {
            results,
            changed_classes,
            renewed,
            needs_full_run,
        }))
    }
}

fn ids<'a>(entries: impl IntoIterator<Item = &'a MutantResult>) -> HashSet<String> {
    entries.into_iter().map(|it| it.id.clone()).collect()
}
