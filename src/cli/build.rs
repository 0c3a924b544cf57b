//! A run within a build: one module, then the whole build.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};

use super::recheck::{Ended, Recheck, Renewed, Standby, Suite, Wanted};
use super::run::{finish, nothing_to_judge};
use super::suite_process::{self, Answers};
use super::{merge, shard_folders};
use crate::cli::exit_code::ExitCode;
use crate::options::{
    BuildReporting, Invocation, PluginRequest, Reporting, Tool, USUAL_PLACES, Verbosity,
};
use crate::output::accepted::AcceptedFile;
use crate::output::console::Console;
use crate::output::report::{self, JudgedScope, ReportDirectory};
use crate::reuse::replay;

pub(super) fn console(request: &PluginRequest, verbosity: Verbosity) -> Console {
    match request.tool {
        Tool::Maven => Console::new(verbosity).for_maven(),
        Tool::Gradle | Tool::Command => Console::new(verbosity),
    }
}

pub(super) fn enter(directory: &Path) -> Result<()> {
    // Surefire makes a working directory that is missing.
    fs::create_dir_all(directory)
        .and_then(|()| env::set_current_dir(directory))
        .with_context(|| format!("cannot work in {}", directory.display()))
}

pub(super) fn module_then_whole(request: &PluginRequest) -> Result<ExitCode> {
    request.check_layout()?;
    enter(&request.module.directory)?;
    let mut reporting = request.reporting()?;
    // Rows name files from where the build was started.
    enter(&request.root)?;
    let console = console(request, reporting.module.verbosity);
    let directories = [&reporting.module, &reporting.whole].map(|it| it.report_dir.clone());
    // A module is not told where the whole build's report goes, but `show` looks only there.
    let of_whole = USUAL_PLACES[1..].iter().map(|it| request.root.join(it));
    let of_whole = of_whole.filter(|it| !request.alone && it.exists());
    let _mark = report::supersede_on_interrupt(directories.into_iter().chain(of_whole).collect());
    let Some(parts) = &request.parts else {
        return module(request, &reporting, &console);
    };
    let mut folders = Vec::from_iter(parts.iter().map(|it| it.report_dir.clone()));
    if request.module.has_classes() {
        let code = module(request, &reporting, &console)?;
        if code != ExitCode::Success {
            return Ok(code);
        }
        folders.push(reporting.module.report_dir);
    }
    if !request.missing.is_empty() {
        let message = format!(
            "The whole build's report lacks {}, where the goal did not run. If Maven's build cache is the cause, \
             pass -Dmaven.build.cache.alwaysRunPlugins=opflip-maven-plugin:mutate",
            request.missing.join(", ")
        );
        if reporting.whole.gates.has_limit() || request.cross_module {
            console.error(&message);
            return Ok(ExitCode::Usage);
        }
        console.notice(&message);
        reporting.whole.gates.fail_when_no_mutations = false;
    }
    whole((&request.root, &folders), reporting.whole, &console)
}

fn module(request: &PluginRequest, all: &BuildReporting, console: &Console) -> Result<ExitCode> {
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
    let accepted = AcceptedFile::find(reporting.gates.accepted.as_deref())?;
    let rechecked = match all.is_recheck {
        true => recheck(request, &reporting.report_dir, console)?,
        false => None,
    };
    let mut to_store = Renewed::default();
    let mut results = if let Some(ended) = rechecked {
        match ended {
            Ended::Results(results, renewed) => {
                to_store = renewed;
                *results
            }
            Ended::Stopped(code) => return Ok(code),
        }
    } else if all.shards.is_empty() {
        let gates = &reporting.gates;
        let is_whole = request.alone && (gates.fail_when_no_mutations || gates.has_limit());
        let fail = |reason: &str| {
            console.error(&reason);
            Ok(ExitCode::TestsUnusable)
        };
        match suite_process::ask_all(request)? {
            Answers::Results(parts) => report::merge(parts),
            Answers::Stopped(code) => return Ok(code),
            // Among many modules, a choice of tests is bound to miss some.
            Answers::NoneRan(reason) if request.alone || gates.has_limit() => {
                return fail(&format!("none of the tests of {name} ran: {reason}"));
            }
            Answers::NoneRan(_) => return pass_over("none of its tests is chosen"),
            Answers::NoTests if request.tool == Tool::Command => {
                return fail(
                    "the command ran no test of JUnit, TestNG, ScalaTest or MUnit. A build that finds its tests up to date needs to be told to run them",
                );
            }
            Answers::NoTests if is_whole => {
                return fail(&format!(
                    "{name} has no tests, so nothing is judged. If that is right, set no gate and pass --fail-when-no-mutations=false"
                ));
            }
            Answers::NoTests => return pass_over("it has no tests"),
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
    accepted.mark(&mut results);
    let directory = ReportDirectory::open(&reporting.report_dir)?;
    let code = if results.mutants.is_empty() {
        let nothing = nothing_to_judge(&results);
        console.notice(&format!("Passing over {name}: it has {nothing}"));
        directory.save(&results, &reporting.formats)?;
        ExitCode::Success
    } else {
        finish(&results, &directory, reporting, console)?
    };
    to_store.store(&reporting.report_dir)?;
    Ok(code)
}

/// `None` if the module has no earlier run of these suites, and so needs a whole one.
fn recheck(request: &PluginRequest, directory: &Path, console: &Console) -> Result<Option<Ended>> {
    let (stored, count) = (
        replay::recipes(directory).unwrap_or_default(),
        request.pairings().len(),
    );
    let earlier = report::read(directory)
        .ok()
        .filter(|it| it.shard().is_none());
    let Some(earlier) = earlier.filter(|_| stored.len() == count && count > 0) else {
        if count > 0 {
            console.notice(&format!(
                "{} has no earlier run to recheck, so all is judged",
                request.module.name
            ));
        }
        return Ok(None);
    };
    let line = serde_json::to_string(request)?;
    let suite = |(number, stored)| Suite {
        stored,
        recorded: Some(Invocation::Suite {
            request: line.clone(),
            number,
            count,
        }),
    };
    let suites = Vec::from_iter(stored.into_iter().enumerate().map(suite));
    let recheck = Recheck {
        wanted: Wanted::Undetected,
        console,
        prints_kills: true,
        is_overtaken: &|| false,
    };
    Ok(Some(
        match recheck.forecast(&earlier, &suites, &mut Standby::default())? {
            Some(news) => recheck.judge((earlier, news), &suites, &mut Default::default())?,
            None => Ended::Stopped(ExitCode::Interrupted),
        },
    ))
}

fn whole(
    (root, directories): (&Path, &[PathBuf]),
    mut reporting: Reporting,
    console: &Console,
) -> Result<ExitCode> {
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
    if reporting.gates.fail_when_no_mutations
        && let Some(unmet) = JudgedScope::mistyped_range(&results.scopes, root)
    {
        console.error(unmet);
        return Ok(ExitCode::Usage);
    }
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
