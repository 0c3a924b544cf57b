//! What the build plugins call. Each call reads a request from standard input.

use std::io;
use std::path::Path;
use std::thread;

use anyhow::{Context, Result, ensure};

use super::build::{console, enter, module_then_whole};
use super::suite_process;
use crate::cli::exit_code::ExitCode;
use crate::jvm::recorder;
use crate::options::{PluginRequest, Verbosity};
use crate::storage::private_folder;

fn read_request() -> Result<PluginRequest> {
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    serde_json::from_str(&line)
        .context("cannot understand the build plugin; it and this binary must be of one version")
}

/// Errors name options as the build tool spells them.
fn answer(call: impl FnOnce(PluginRequest) -> Result<ExitCode>) -> Result<ExitCode> {
    let request = read_request()?;
    let console = console(&request, Verbosity::Quiet);
    Ok(call(request).unwrap_or_else(|error| super::fail(&error, &console)))
}

pub(super) fn is_cacheable() -> Result<ExitCode> {
    ensure!(
        read_request()?.is_cacheable()?,
        "the run reads more than its inputs"
    );
    Ok(ExitCode::Success)
}

/// Only its owner can enter it, since recordings hold properties and variables.
pub(super) fn make_folder() -> Result<ExitCode> {
    answer(|_| {
        let folder = private_folder::temporary().context("cannot make a temporary folder")?;
        println!("{}", folder.keep().display());
        Ok(ExitCode::Success)
    })
}

/// Prints the JVM's argument and the user's choice of tests as a line of JSON, unless none is to run.
pub(super) fn prepare_recording(folder: &Path) -> Result<ExitCode> {
    answer(|request| {
        enter(&request.module.directory)?;
        if let Some(choice) = request.choice()? {
            let argument = recorder::prepare(folder, !request.runs_tests)?;
            println!(
                "{}",
                serde_json::json!({"argument": argument, "choice": choice})
            );
        }
        Ok(ExitCode::Success)
    })
}

pub(super) fn finish_recording(folder: &Path) -> Result<ExitCode> {
    answer(|request| {
        println!("{}", request.hand_over(folder)?);
        Ok(ExitCode::Success)
    })
}

pub(super) fn build(suite: Option<usize>) -> Result<ExitCode> {
    answer(|mut request| match suite {
        Some(number) => suite_process::serve(request, number),
        None => {
            thread::spawn(super::subprocess::stop_with_the_parent);
            request.open_stored_suites()?;
            module_then_whole(&request)
        }
    })
}
