//! What the build plugins call: one module against each of its suites, then the whole build.
//!
//! Each suite has a process of its own, since it has its own environment and working directory.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, thread};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::run::{Judged, finish, judge};
use crate::config::{Ending, Pairing, Request, Tool, Verbosity};
use crate::console::Console;
use crate::exit_code::ExitCode;
use crate::report::{self, ReportDirectory, Results};

/// What a suite's process prints.
#[derive(Serialize, Deserialize)]
enum Answer {
    Results(Box<Results>),
    NoTests,
    /// It has said why.
    Stopped(ExitCode),
}

pub(super) fn build(suite: Option<usize>) -> Result<ExitCode> {
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    let request: Request = serde_json::from_str(&line)
        .context("cannot understand the build plugin; it and this binary must be of one version")?;
    thread::spawn(stop_with_the_build);
    let done = match suite {
        Some(number) => answer_for_suite(&request, number),
        None => module_then_whole(&request, &line),
    };
    Ok(done.unwrap_or_else(|error| super::fail(&error, &console(&request, Verbosity::Quiet))))
}

/// Standard input stays open for as long as the build lives and wants the results.
fn stop_with_the_build() {
    let _ = io::copy(&mut io::stdin(), &mut io::sink());
    // As an interrupt, so that finished verdicts are kept.
    #[cfg(unix)]
    let _ = rustix::process::kill_process(rustix::process::getpid(), rustix::process::Signal::TERM);
    #[cfg(not(unix))]
    std::process::exit(ExitCode::Interrupted as i32);
}

fn console(request: &Request, verbosity: Verbosity) -> Console {
    match request.tool {
        Tool::Maven => Console::new(verbosity).for_maven(),
        Tool::Gradle => Console::new(verbosity),
    }
}

fn enter(directory: &Path) -> Result<()> {
    // Surefire makes a working directory that is missing.
    fs::create_dir_all(directory)
        .and_then(|()| env::set_current_dir(directory))
        .with_context(|| format!("cannot work in {}", directory.display()))
}

fn module_then_whole(request: &Request, line: &str) -> Result<ExitCode> {
    enter(&request.module.directory)?;
    let endings = request.endings()?;
    // Rows name files from where the build was started.
    enter(&request.root)?;
    let console = console(request, endings.module.verbosity);
    let mut parts = request.reports.clone().unwrap_or_default();
    if request.reports.is_none() || request.module.has_classes() {
        let code = module(request, line, &endings.module, &console)?;
        if code != ExitCode::Success || request.reports.is_none() {
            return Ok(code);
        }
        parts.push(endings.module.report_dir);
    }
    whole(&parts, endings.whole, &console)
}

fn module(request: &Request, line: &str, ending: &Ending, console: &Console) -> Result<ExitCode> {
    let name = &request.module.name;
    let pass_over = |reason: &str| {
        console.notice(&format!("Passing over {name}: {reason}"));
        // An earlier report would be taken into the whole build's.
        ReportDirectory::discard(&ending.report_dir)?;
        Ok(ExitCode::Success)
    };
    if !request.module.has_classes() {
        return pass_over("it has no code");
    }
    let pairings = request.pairings();
    let mut parts = Vec::new();
    for (number, pairing) in pairings.iter().enumerate() {
        match ask_suite(line, number, pairing)? {
            Answer::Results(results) => parts.push(*results),
            Answer::NoTests => {}
            Answer::Stopped(code) => return Ok(code),
        }
    }
    if parts.is_empty() {
        return pass_over("it has no tests");
    }
    let mut results = report::merge(parts);
    results.assign_to(name);
    let directory = ReportDirectory::open(&ending.report_dir)?;
    if results.mutants.is_empty() {
        console.notice(&format!("Passing over {name}: it has nothing to mutate"));
        directory.save(&results, &ending.formats)?;
        return Ok(ExitCode::Success);
    }
    finish(&results, &directory, ending, console)
}

fn whole(directories: &[PathBuf], mut ending: Ending, console: &Console) -> Result<ExitCode> {
    let written = directories
        .iter()
        .filter(|folder| ReportDirectory::holds_results(folder));
    let parts: Vec<_> = written
        .map(|folder| report::read(folder))
        .collect::<Result<_>>()?;
    if parts.is_empty() {
        console.notice("No module has both code and tests, so there is no report");
        ReportDirectory::discard(&ending.report_dir)?;
        return Ok(ExitCode::Success);
    }
    let results = report::merge(parts);
    if results.is_empty() && ending.gates.fail_when_no_mutations {
        console.error(&"No mutations found in any module. Check the scope options, or pass --fail-when-no-mutations=false");
        return Ok(ExitCode::GateMissed);
    }
    console.print(["The whole build".to_owned()])?;
    // Each module has listed its survivors.
    ending.verbosity = Verbosity::Quiet;
    finish(
        &results,
        &ReportDirectory::open(&ending.report_dir)?,
        &ending,
        console,
    )
}

fn ask_suite(request_line: &str, number: usize, pairing: &Pairing) -> Result<Answer> {
    let mut command = Command::new(env::current_exe()?);
    command.args(["__build", &number.to_string()]);
    for name in pairing.unset_variables() {
        command.env_remove(name);
    }
    command.envs(pairing.environment()?);
    let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut child = spawned.context("cannot start a process for the suite")?;
    let mut lifeline = child.stdin.take().expect("it is piped");
    lifeline.write_all(request_line.as_bytes())?;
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

fn answer_for_suite(request: &Request, number: usize) -> Result<ExitCode> {
    let answer = run_suite(request, number).unwrap_or_else(|error| {
        Answer::Stopped(super::fail(&error, &console(request, Verbosity::Quiet)))
    });
    io::stdout().write_all(&serde_json::to_vec(&answer)?)?;
    Ok(ExitCode::Success)
}

fn run_suite(request: &Request, number: usize) -> Result<Answer> {
    let pairings = request.pairings();
    let pairing = pairings
        .get(number)
        .context("the suite's classes have gone")?;
    enter(&pairing.tester.directory)?;
    let mut options = pairing.options()?;
    options.root = request.root.clone();
    enter(pairing.working_directory())?;
    let mut console = console(request, options.verbosity);
    if pairings.len() > 1 || !request.others.is_empty() {
        console = console.with_heading(pairing.title());
    }
    Ok(match judge(&options, &console)? {
        Judged::Results(results) if results.complete => Answer::Results(results),
        Judged::Results(results) => {
            let place = ReportDirectory::open(&options.report_dir)?.save(&results, &[])?;
            console.notice(&format!(
                "Interrupted; the finished verdicts are in {}",
                place.display()
            ));
            Answer::Stopped(ExitCode::Interrupted)
        }
        Judged::NoTests(_) => Answer::NoTests,
        Judged::Stopped(code) => Answer::Stopped(code),
    })
}
