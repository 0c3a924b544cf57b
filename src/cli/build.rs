//! What the build plugins call: one module against each of its suites, then the whole build.
//!
//! Each suite has a process of its own, since it has its own environment and working directory.

use std::collections::HashSet;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, thread};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::run::{Judged, NoTests, finish, interrupted, judge, nothing_to_judge};
use super::{merge, shard_folders};
use crate::cli::exit_code::ExitCode;
use crate::jvm::recorder;
use crate::mutation::catalog::Catalog;
use crate::options::{
    BuildReporting, Invocation, Pairing, PluginRequest, Reporting, RunOptions, Tool, Verbosity,
};
use crate::output::console::Console;
use crate::output::report::{self, ReportDirectory, Results};
use crate::reuse::replay;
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

fn read_request() -> Result<(PluginRequest, String)> {
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    let request = serde_json::from_str(&line)
        .context("cannot understand the build plugin; it and this binary must be of one version")?;
    Ok((request, line))
}

pub(super) fn is_cacheable() -> Result<ExitCode> {
    ensure!(
        read_request()?.0.is_cacheable()?,
        "the run reads more than its inputs"
    );
    Ok(ExitCode::Success)
}

/// Prints the JVM's argument and the user's choice of tests as a line of JSON, unless none is to run.
pub(super) fn prepare_recording(folder: &Path) -> Result<ExitCode> {
    let (request, _) = read_request()?;
    let console = console(&request, Verbosity::Quiet);
    enter(&request.module.directory)?;
    match request.choice() {
        Ok(None) => {}
        Ok(Some(choice)) => {
            let argument = recorder::prepare(folder, true)?;
            println!(
                "{}",
                serde_json::json!({"argument": argument, "choice": choice})
            );
        }
        Err(error) => return Ok(super::fail(&error.into(), &console)),
    }
    Ok(ExitCode::Success)
}

pub(super) fn build(suite: Option<usize>) -> Result<ExitCode> {
    let (mut request, line) = read_request()?;
    request.read_recordings()?;
    let mut chosen = String::new();
    if suite.is_some() {
        io::stdin().read_line(&mut chosen)?;
    }
    thread::spawn(stop_with_the_build);
    let done = match suite {
        Some(number) => answer_for_suite(&request, &line, number, serde_json::from_str(&chosen)?),
        None => module_then_whole(&request),
    };
    Ok(done.unwrap_or_else(|error| super::fail(&error, &console(&request, Verbosity::Quiet))))
}

/// Standard input stays open for as long as the build lives and wants the results.
pub(super) fn stop_with_the_build() {
    let _ = io::copy(&mut io::stdin(), &mut io::sink());
    // As an interrupt, so that finished verdicts are kept.
    #[cfg(unix)]
    let _ = rustix::process::kill_process(rustix::process::getpid(), rustix::process::Signal::TERM);
    #[cfg(not(unix))]
    std::process::exit(ExitCode::Interrupted as i32);
}

fn console(request: &PluginRequest, verbosity: Verbosity) -> Console {
    match request.tool {
        Tool::Maven => Console::new(verbosity).for_maven(),
        Tool::Gradle | Tool::Command => Console::new(verbosity),
    }
}

fn enter(directory: &Path) -> Result<()> {
    // Surefire makes a working directory that is missing.
    fs::create_dir_all(directory)
        .and_then(|()| env::set_current_dir(directory))
        .with_context(|| format!("cannot work in {}", directory.display()))
}

pub(super) fn module_then_whole(request: &PluginRequest) -> Result<ExitCode> {
    let line = &serde_json::to_string(request)?;
    enter(&request.module.directory)?;
    let reporting = request.reporting()?;
    // Rows name files from where the build was started.
    enter(&request.root)?;
    let console = console(request, reporting.module.verbosity);
    let mut parts = request.reports.clone().unwrap_or_default();
    if request.reports.is_none() || request.module.has_classes() {
        let code = module(request, line, &reporting, &console)?;
        if code != ExitCode::Success || request.reports.is_none() {
            return Ok(code);
        }
        parts.push(reporting.module.report_dir);
    }
    whole(&parts, reporting.whole, &console)
}

fn module(
    request: &PluginRequest,
    line: &str,
    all: &BuildReporting,
    console: &Console,
) -> Result<ExitCode> {
    let (name, reporting) = (&request.module.name, &all.module);
    let pass_over = |reason: &str| {
        console.notice(&format!("Passing over {name}: {reason}"));
        // An earlier report would be taken into the whole build's.
        ReportDirectory::discard(&reporting.report_dir)?;
        Ok(ExitCode::Success)
    };
    if !request.module.has_classes() {
        return pass_over("it has no code");
    }
    let mut results = if all.shards.is_empty() {
        let mut unrun = None;
        match ask_suites(request, line, &mut unrun)? {
            Ok(parts) if parts.is_empty() => {
                // Among many modules, a choice of tests is bound to miss some.
                let matters = request.alone || reporting.gates.has_limit();
                let reason = match (unrun, request.tool) {
                    (Some(reason), _) if matters => format!("none of the tests of {name} ran: {reason}"),
                    (Some(_), _) => return pass_over("none of its tests is chosen"),
                    (None, Tool::Command) => "the command ran no test of JUnit or TestNG. A build that finds its tests up to date needs to be told to run them".into(),
                    (None, _) => return pass_over("it has no tests"),
                };
                console.error(&reason);
                return Ok(ExitCode::TestsUnusable);
            }
            Ok(parts) => report::merge(parts),
            Err(code) => return Ok(code),
        }
    } else {
        let shards = shard_folders::of_module(name, request.alone, &all.shards)?;
        if shards.is_empty() {
            return pass_over("no shard has a report on it");
        }
        merge::join(&shards, all.history.as_deref(), reporting, console)?
    };
    if request.tool != Tool::Command {
        results.assign_to(name);
    }
    let directory = ReportDirectory::open(&reporting.report_dir)?;
    if results.mutants.is_empty() {
        let nothing = nothing_to_judge(&results);
        console.notice(&format!("Passing over {name}: it has {nothing}"));
        directory.save(&results, &reporting.formats)?;
        return Ok(ExitCode::Success);
    }
    finish(&results, &directory, reporting, console)
}

fn whole(directories: &[PathBuf], mut reporting: Reporting, console: &Console) -> Result<ExitCode> {
    let written = directories
        .iter()
        .filter(|folder| ReportDirectory::holds_results(folder));
    let parts: Vec<_> = written
        .map(|folder| Ok((folder.clone(), report::read(folder)?)))
        .collect::<Result<_>>()?;
    shard_folders::pack(&parts, &reporting.report_dir)?;
    if parts.is_empty() {
        ReportDirectory::discard(&reporting.report_dir)?;
        let message = "No module has both code and tests that run, so there is no report";
        if reporting.gates.fail_when_no_mutations || reporting.gates.has_limit() {
            console.error(&message);
            return Ok(ExitCode::GateMissed);
        }
        console.notice(message);
        return Ok(ExitCode::Success);
    }
    let results = report::merge(parts.into_iter().map(|(_, part)| part).collect());
    if results.is_empty() && reporting.gates.fail_when_no_mutations {
        console.error(&"No mutations found in any module. Check the scope options, or pass --fail-when-no-mutations=false");
        return Ok(ExitCode::GateMissed);
    }
    if let Err(error) = replay::keep_modules(&reporting.report_dir, directories) {
        console.detail(&format!("`opflip replay` will not work: {error:#}"));
    }
    console.print(["The whole build".to_owned()])?;
    // Each module has listed its survivors.
    reporting.verbosity = Verbosity::Quiet;
    finish(
        &results,
        &ReportDirectory::open(&reporting.report_dir)?,
        &reporting,
        console,
    )
}

/// The results of the module's suites, or the code with which one has stopped.
/// If a suite has tests and runs none, `unrun` says why.
fn ask_suites(
    request: &PluginRequest,
    line: &str,
    unrun: &mut Option<String>,
) -> Result<Result<Vec<Results>, ExitCode>> {
    let pairings = request.pairings();
    let mut answered = Vec::new();
    let mut more = Vec::new();
    for (number, pairing) in pairings.iter().enumerate() {
        match ask_suite(line, number, pairing, None)? {
            SuiteResult::Results(results) => answered.push((number, *results)),
            SuiteResult::NoTests(none) => {
                *unrun = unrun.take().or(none.has_unrun_tests.then_some(none.reason));
                // The merge must not take the shard for missing.
                let empty = Results::new(&Catalog::default(), Outcome::default());
                more.extend(none.shard.map(|mark| empty.into_portion(None, vec![*mark])));
            }
            SuiteResult::Stopped(code) => return Ok(Err(code)),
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
            SuiteResult::Stopped(code) => return Ok(Err(code)),
        }
    }
    let first = answered.into_iter().map(|(_, results)| results);
    Ok(Ok(first.chain(more).collect()))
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
    let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut child = spawned.context("cannot start a process for the suite")?;
    let mut lifeline = child.stdin.take().expect("it is piped");
    let chosen = serde_json::to_string(&chosen)?;
    writeln!(lifeline, "{}\n{chosen}", request_line.trim_end())?;
    let mut answer = Vec::new();
    child
        .stdout
        .take()
        .expect("it is piped")
        .read_to_end(&mut answer)?;
    let status = child.wait()?;
    ensure!(
        status.success(),
        "the process for the suite ended with {status}"
    );
    Ok(serde_json::from_slice(&answer)?)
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

fn answer_for_suite(
    request: &PluginRequest,
    line: &str,
    number: usize,
    chosen: Chosen,
) -> Result<ExitCode> {
    let answer = run_suite(request, line, number, chosen).unwrap_or_else(|error| {
        SuiteResult::Stopped(super::fail(&error, &console(request, Verbosity::Quiet)))
    });
    io::stdout().write_all(&serde_json::to_vec(&answer)?)?;
    Ok(ExitCode::Success)
}

fn run_suite(
    request: &PluginRequest,
    line: &str,
    number: usize,
    chosen: Chosen,
) -> Result<SuiteResult> {
    let (pairing, count) = (pairing(request, number)?, request.pairings().len());
    let mut options = enter_suite(&pairing)?;
    options.invocation = Some(Invocation::Suite {
        request: line.into(),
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
            return run_suite(&request, &serde_json::to_string(&request)?, number, chosen);
        }
        Judged::Red(message) => {
            console.error(&message);
            SuiteResult::Stopped(ExitCode::TestsUnusable)
        }
        Judged::Stopped(code) => SuiteResult::Stopped(code),
    })
}
