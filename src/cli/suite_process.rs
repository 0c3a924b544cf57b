//! Judges a module against each of its suites. Each has a process of its own, for its environment and working directory.

use std::collections::HashSet;
use std::io::{self, Write};
use std::process::Command;
use std::{env, thread};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::build::{console, enter};
use super::run::{Judged, NoTests, interrupted, judge};
use super::subprocess::{Subprocess, stop_with_the_parent};
use crate::cli::exit_code::ExitCode;
use crate::mutation::catalog::Catalog;
use crate::options::{Invocation, Pairing, PluginRequest, RunOptions, Verbosity};
use crate::output::report::{ReportDirectory, Results};
use crate::verdict::outcome::{Outcome, Status};

/// What a suite's process prints.
#[derive(Serialize, Deserialize)]
enum SuiteResult {
    Results(Box<Results>),
    NoTests(NoTests),
    /// It has said why.
    Stopped(ExitCode),
}

/// What a suite's process reads after the request: the ids to judge in place of its own choice.
type Chosen = Option<HashSet<String>>;

/// What a module's suites have come to.
pub(super) enum Answers {
    Results(Vec<Results>),
    /// There are tests, and this is why none ran.
    NoneRan(String),
    NoTests,
    Stopped(ExitCode),
}

pub(super) fn ask_all(request: &PluginRequest) -> Result<Answers> {
    let line = &serde_json::to_string(request)?;
    let mut unrun = None;
    let pairings = request.pairings();
    let mut answered = Vec::new();
    let mut more = Vec::new();
    for (number, pairing) in pairings.iter().enumerate() {
        match ask_suite(line, number, pairing, None)? {
            SuiteResult::Results(results) => answered.push((number, *results)),
            SuiteResult::NoTests(none) => {
                unrun = unrun.or(none.has_unrun_tests.then_some(none.reason));
                // The merge must not take the shard for missing.
                let empty = Results::new(&Catalog::default(), Outcome::default());
                more.extend(none.shard.map(|mark| empty.into_portion(None, vec![*mark])));
            }
            SuiteResult::Stopped(code) => return Ok(Answers::Stopped(code)),
        }
    }
    // With --since, each suite chooses by its own changed tests. What escapes it must face the others.
    let open = unsettled(answered.iter().map(|(_, results)| results));
    for (number, first) in answered.iter().filter(|(_, first)| first.since.is_some()) {
        let chosen = &open - &first.mutants.iter().map(|entry| entry.id.clone()).collect();
        if chosen.is_empty() {
            continue;
        }
        match ask_suite(line, *number, &pairings[*number], Some(chosen))? {
            SuiteResult::Results(mut results) => {
                results.suite.tests = results.suite.tests.saturating_sub(first.suite.tests);
                more.push(*results);
            }
            SuiteResult::NoTests(_) => {}
            SuiteResult::Stopped(code) => return Ok(Answers::Stopped(code)),
        }
    }
    let all = Vec::from_iter(answered.into_iter().map(|(_, results)| results).chain(more));
    Ok(if all.is_empty() {
        unrun.map_or(Answers::NoTests, Answers::NoneRan)
    } else {
        Answers::Results(all)
    })
}

/// The ids of the mutants to whose verdict, or row of the kill matrix, another suite could add.
fn unsettled<'a>(parts: impl Iterator<Item = &'a Results>) -> HashSet<String> {
    let (mut all, mut settled) = (HashSet::new(), HashSet::new());
    for (entry, verdict) in parts.flat_map(Results::judged) {
        all.insert(entry.id.clone());
        if verdict.finding.status() == Status::Killed && verdict.tests.is_none() {
            settled.insert(entry.id.clone());
        }
    }
    &all - &settled
}

fn ask_suite(
    request_line: &str,
    number: usize,
    pairing: &Pairing,
    chosen: Chosen,
) -> Result<SuiteResult> {
    let mut command = Command::new(env::current_exe()?);
    command.args(["__build", &number.to_string()]);
    give_environment(&mut command, pairing)?;
    let lines = format!("{request_line}\n{}", serde_json::to_string(&chosen)?);
    let answer = Subprocess::start(command, &lines)?.answer(&|| false, &mut |()| Ok(()))?;
    Ok(answer.unwrap_or(SuiteResult::Stopped(ExitCode::Interrupted)))
}

pub(super) fn give_environment(command: &mut Command, pairing: &Pairing) -> Result<()> {
    for name in pairing.unset_variables() {
        command.env_remove(name);
    }
    command.envs(pairing.environment()?);
    Ok(())
}

pub(super) fn pairing(request: &PluginRequest, number: usize) -> Result<Pairing<'_>> {
    let found = request.pairings().into_iter().nth(number);
    found.context("the suite's classes have gone")
}

/// Goes to where the suite's tests run, and returns its options.
pub(super) fn enter_suite(pairing: &Pairing) -> Result<RunOptions> {
    enter(&pairing.tester.directory)?;
    let options = pairing.options()?;
    enter(&pairing.working_directory())?;
    Ok(options)
}

/// The suite's own process.
pub(super) fn serve(request: PluginRequest, number: usize) -> Result<ExitCode> {
    let mut chosen = String::new();
    io::stdin().read_line(&mut chosen)?;
    thread::spawn(stop_with_the_parent);
    let answer =
        run_suite(&request, number, serde_json::from_str(&chosen)?).unwrap_or_else(|error| {
            SuiteResult::Stopped(super::fail(&error, &console(&request, Verbosity::Quiet)))
        });
    io::stdout().write_all(&serde_json::to_vec(&answer)?)?;
    Ok(ExitCode::Success)
}

fn run_suite(request: &PluginRequest, number: usize, chosen: Chosen) -> Result<SuiteResult> {
    let (pairing, count) = (pairing(request, number)?, request.pairings().len());
    let mut options = enter_suite(&pairing)?;
    options.invocation = Some(Invocation::Suite {
        request: serde_json::to_string(request)?,
        number,
        count,
    });
    options.root = request.root.clone();
    if let Some(since) = &mut options.since {
        since.chosen.clone_from(&chosen);
    }
    let mut console = console(request, options.reporting.verbosity);
    if count > 1 || !request.others.is_empty() {
        console = console.with_heading(pairing.title());
    }
    Ok(match judge(&options, &console)? {
        Judged::Results(results) if results.complete => SuiteResult::Results(results),
        Judged::Results(results) => {
            let place =
                ReportDirectory::open(&options.reporting.report_dir)?.save(&results, &[])?;
            SuiteResult::Stopped(interrupted(&place, &console))
        }
        Judged::NoTests(none) => SuiteResult::NoTests(none),
        Judged::Red(_) if pairing.has_other_order() => {
            let request = request.clone().in_own_order();
            console.notice("The tests fail in the order of their classes' names, so the build's order is tried");
            return run_suite(&request, number, chosen);
        }
        Judged::Red(message) => {
            console.error(&message);
            SuiteResult::Stopped(ExitCode::TestsUnusable)
        }
        Judged::Stopped(code) => SuiteResult::Stopped(code),
    })
}
