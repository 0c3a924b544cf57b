//! Starts a suite's tests again as a run started them, for `replay`, `recheck` and `watch`.

use std::env;
use std::path::{Path, PathBuf};
use std::process;

use anyhow::{Context, Result, bail};

use super::{Command, build, suite_process};
use crate::options::{Invocation, PluginRequest, Reporting, RunOptions};

/// opflip itself, with the variables that the suite's tests get.
pub(super) fn own_process(invocation: &Invocation, subcommand: &str) -> Result<process::Command> {
    let mut command = process::Command::new(env::current_exe()?);
    if let Invocation::Suite {
        request, number, ..
    } = invocation
    {
        let request = PluginRequest::of_replay(request)?;
        suite_process::give_environment(&mut command, &suite_process::pairing(&request, *number)?)?;
    }
    command.arg(subcommand);
    Ok(command)
}

/// Goes to where the tests ran, and works out the run's options again.
pub(super) fn enter(invocation: &Invocation) -> Result<RunOptions> {
    match invocation {
        Invocation::Command {
            arguments,
            directory,
        } => {
            env::set_current_dir(directory).with_context(|| directory.display().to_string())?;
            match Command::parse(arguments)? {
                Command::Run { args, .. } => Ok(args.resolve()?),
                _ => bail!("it was no run"),
            }
        }
        Invocation::Suite {
            request, number, ..
        } => {
            let request = PluginRequest::of_replay(request)?;
            let mut options =
                suite_process::enter_suite(&suite_process::pairing(&request, *number)?)?;
            options.root = request.root;
            Ok(options)
        }
    }
}

/// Where the run or its build was started.
pub(super) fn root(invocation: &Invocation) -> Result<PathBuf> {
    Ok(match invocation {
        Invocation::Command { directory, .. } => directory.clone(),
        Invocation::Suite { request, .. } => PluginRequest::of_replay(request)?.root,
    })
}

/// Goes to where the run was started. Gives how its module reports, and how its whole build does.
pub(super) fn enter_root(invocation: &Invocation) -> Result<[Reporting; 2]> {
    match invocation {
        Invocation::Command { .. } => {
            let reporting = enter(invocation)?.reporting;
            Ok([reporting.clone(), reporting])
        }
        Invocation::Suite { request, .. } => {
            let request = PluginRequest::of_replay(request)?;
            build::enter(&request.module.directory)?;
            let reporting = request.reporting()?;
            build::enter(&request.root)?;
            Ok([reporting.module, reporting.whole])
        }
    }
}

/// The same suite in the order in which the build ran its classes, if that is another.
pub(super) fn in_own_order(invocation: &Invocation) -> Result<Option<Invocation>> {
    let &Invocation::Suite {
        ref request,
        number,
        count,
    } = invocation
    else {
        return Ok(None);
    };
    let request = PluginRequest::of_replay(request)?;
    let has_other = suite_process::pairing(&request, number)?.has_other_order();
    let request = serde_json::to_string(&request.in_own_order())?;
    Ok(has_other.then_some(Invocation::Suite {
        request,
        number,
        count,
    }))
}

/// For a report directory that does not say how its tests were started.
pub(super) fn lacks_recipe(directory: &Path) -> String {
    format!(
        "{} does not say how the tests were started, as after `opflip merge`, or if no key could be \
         kept in the home folder",
        directory.display()
    )
}
