//! `opflip recheck`: the last run's undetected mutants again, on today's tests.

pub(super) mod forecast;
mod kills;
mod module;
pub(super) mod round;
mod stale;
mod standby;
mod suite;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

pub(super) use self::module::{Ended, Recheck, Renewed, Wanted};
pub(super) use self::standby::Standby;
pub(super) use self::suite::Suite;
use super::exit_code::ExitCode;
use super::{run, stored_suite};
use crate::options::{Annotate, RecheckArgs, Reporting, Verbosity};
use crate::output::accepted::AcceptedFile;
use crate::output::console::{Console, Diagnostics, in_source_order, summary};
use crate::output::json::Document;
use crate::output::report::{self, ReportDirectory, Results};
use crate::reuse::replay::{self, StoredRun};

/// The reports of a run, and how its tests were started.
pub(super) struct LastRun {
    directory: PathBuf,
    /// Each with its own report directory.
    pub modules: Vec<(PathBuf, Vec<StoredRun>)>,
}

impl LastRun {
    pub fn find(places: &[&Path]) -> Result<(Self, Results)> {
        let (results, directory) = report::latest_finished(places)?;
        ensure!(
            results.shard().is_none(),
            "{} holds a shard; run opflip on the whole first",
            directory.display()
        );
        let last = Self::in_directory(std::path::absolute(&directory)?)?;
        Ok((last, results))
    }

    fn in_directory(directory: PathBuf) -> Result<Self> {
        let mut modules = replay::modules(&directory)?;
        modules.retain(|(own, _)| ReportDirectory::holds_results(own));
        ensure!(
            !modules.is_empty(),
            "{}; run opflip first",
            stored_suite::lacks_recipe(&directory)
        );
        Ok(Self { directory, modules })
    }

    /// A recheck changes what is stored.
    pub fn read_again(&self) -> Result<Self> {
        Self::in_directory(self.directory.clone())
    }

    /// Updates the reports of each module, and of the whole build. Gives the exit code by the gates.
    pub fn recheck(
        &self,
        recheck: &Recheck,
        standby: &mut Standby,
        as_json: bool,
    ) -> Result<ExitCode> {
        // All forecasts come first, so that none waits for another module's suite.
        let mut forecast = Vec::new();
        for (directory, stored) in &self.modules {
            let suites = Vec::from_iter(stored.iter().map(Suite::as_stored));
            let earlier = report::read(directory)?;
            match recheck.forecast(&earlier, &suites, standby)? {
                Some(news) => forecast.push((directory, suites, (earlier, news))),
                None => return Ok(ExitCode::Interrupted),
            }
        }
        let (mut modules, mut judged) = (Vec::new(), HashSet::new());
        for (directory, suites, so_far) in forecast {
            let reporting = stored_suite::enter_root(&suites[0].stored.invocation)?;
            let accepted = AcceptedFile::find(reporting[0].gates.accepted.as_deref())?;
            match recheck.judge(so_far, &suites, &mut judged)? {
                Ended::Results(mut results, renewed) => {
                    accepted.mark(&mut results);
                    modules.push((directory, *results, renewed, reporting));
                }
                Ended::Stopped(code) => return Ok(code),
            }
        }
        // Only now, so that a module which stops leaves all reports as they were.
        let (mut parts, mut missed) = (Vec::new(), Vec::new());
        let (mut last, mut to_store) = (None, Vec::new());
        for (directory, results, renewed, [own, whole]) in modules {
            to_store.push((renewed, directory));
            if *directory == self.directory {
                last = Some(own);
            } else {
                ReportDirectory::open(directory)?.update(&results)?;
                missed.extend(results.missed_gates(&own.gates));
                last = Some(whole);
            }
            parts.push(results);
        }
        let results = report::merge(parts);
        let reporting = Reporting {
            annotate: Annotate::Never,
            ..last.expect("there is a module")
        };
        let place = ReportDirectory::open(&self.directory)?.update(&results)?;
        for (renewed, directory) in to_store {
            renewed.store(directory)?;
        }
        print(&results, &judged, as_json, recheck, &reporting)?;
        let code = run::apply_gates(&results, &place, &reporting, recheck.console)?;
        missed.iter().for_each(|it| recheck.console.error(it));
        Ok(match code {
            ExitCode::Success if !missed.is_empty() => ExitCode::GateMissed,
            code => code,
        })
    }
}

pub(super) fn recheck(args: &RecheckArgs) -> Result<ExitCode> {
    let (last, results) = LastRun::find(&args.run.places())?;
    let mut ids = HashSet::new();
    for id in &args.ids {
        let entries = results
            .with_id(id)
            .with_context(|| last.directory.display().to_string())?;
        ids.extend(entries.into_iter().map(|it| it.id.clone()));
    }
    drop(results);
    let recheck = Recheck {
        wanted: if ids.is_empty() {
            Wanted::Undetected
        } else {
            Wanted::These(ids)
        },
        console: &Console::new(Verbosity::Normal),
        prints_kills: !args.json,
        is_overtaken: &|| false,
    };
    last.recheck(&recheck, &mut Standby::default(), args.json)
}

fn undetected_ids(results: &Results) -> HashSet<String> {
    let undetected = results.mutants.iter().filter(|it| !it.is_detected());
    undetected.map(|it| it.id.clone()).collect()
}

fn print(
    results: &Results,
    judged: &HashSet<String>,
    as_json: bool,
    recheck: &Recheck,
    reporting: &Reporting,
) -> Result<()> {
    let entries = in_source_order(Vec::from_iter(
        results.mutants.iter().filter(|it| judged.contains(&it.id)),
    ));
    if as_json {
        return Ok(recheck
            .console
            .print_verbatim([Document::of_entries(results, &entries).text()])?);
    }
    let mut diagnostics = Diagnostics::new(&reporting.sources);
    let lines = match &recheck.wanted {
        Wanted::These(ids) => {
            let left = entries
                .iter()
                .filter(|it| ids.contains(&it.id) && !it.is_detected());
            Vec::from_iter(left.flat_map(|it| diagnostics.of_entry(it)))
        }
        _ => diagnostics.first_survivors(results),
    };
    recheck.console.print_lines(lines)?;
    Ok(recheck
        .console
        .print(summary::lines(results, &reporting.sources))?)
}
