//! `opflip run CLASSES -- COMMAND`: runs the command with the recorder, then judges with what it ran.

use std::ffi::OsString;
use std::{env, io, process};

use anyhow::{Context, Result};
use clap::{ArgMatches, Command};
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, Signal, System};

use super::build;
use super::exit_code::ExitCode;
use crate::jvm::output::Output;
use crate::jvm::recorder;
use crate::options::{PluginRequest, RunOptions, Secrets, quoted};
use crate::output::console::Console;
use crate::output::report::supersede_on_interrupt;
use crate::storage::interrupt::Cleanup;
use crate::storage::private_folder;

pub(super) fn run(
    command: &[OsString],
    given: (&Command, &ArgMatches),
    options: &RunOptions,
) -> Result<ExitCode> {
    let mark = supersede_on_interrupt(vec![options.reporting.report_dir.clone()]);
    // Recordings hold the tests' properties and variables.
    let folder = private_folder::temporary().context("cannot make a temporary folder")?;
    let mut arguments = env::var_os("JAVA_TOOL_OPTIONS").unwrap_or_default();
    arguments.push(format!(
        " {}",
        quoted(&recorder::prepare(folder.path(), false)?)
    ));
    let program = command[0].display();
    let words = Vec::from_iter(command.iter().map(|it| it.to_string_lossy().into_owned()));
    let mut output = Output::new(Secrets::with_command(options, &words).into());
    let (reader, writer) = io::pipe()?;
    output.pass_on(reader, io::stderr());
    let stop = Cleanup::new(end_descendants);
    let status = process::Command::new(&command[0])
        .args(&command[1..])
        .env("JAVA_TOOL_OPTIONS", arguments)
        .stdout(writer.try_clone()?)
        .stderr(writer)
        .status()
        .with_context(|| format!("cannot run {program}"))?;
    output.wait();
    drop(stop);
    if !status.success() && !options.suite.skip_failing_tests {
        Console::new(options.reporting.verbosity).error(&format_args!(
            "{program} ended with {status}. Fix the tests, or leave out those that fail with --skip-failing-tests"
        ));
        return Ok(ExitCode::TestsUnusable);
    }
    let request = PluginRequest::of_command(given, options, folder.path())?;
    drop((folder, mark));
    build::module_then_whole(&request)
}

/// The command shares opflip's process group, so that it can read from the terminal.
fn end_descendants() {
    let Ok(mut system) = System::new() else {
        return;
    };
    let details = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, details);
    let mut others = Vec::from_iter(system.processes().values());
    let mut parents = vec![Pid::from_u32(process::id())];
    while let Some(parent) = parents.pop() {
        // On Windows, the id of a parent may since have gone to another process.
        let born = system.process(parent).map_or(0, |it| it.start_time());
        for child in others.extract_if(.., |it| {
            it.parent() == Some(parent) && it.start_time() >= born
        }) {
            child
                .kill_with(Signal::Term)
                .unwrap_or_else(|| child.kill());
            parents.push(child.pid());
        }
    }
}
