//! `opflip replay`: one mutant of the last run under `--isolate`, with its JVM in plain view.
//!
//! As in a build, each suite has a process of its own, for its environment and working directory.

use std::io::{self, Write};
use std::process::Stdio;
use std::{slice, thread};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::inputs::Inputs;
use super::{stored_suite, subprocess};
use crate::cli::exit_code::ExitCode;
use crate::mutation::Glob;
use crate::mutation::catalog::Catalog;
use crate::mutation::mutant::Mutant;
use crate::options::{Replay, ReplayArgs, RunOptions};
use crate::output::console::{Console, Diagnostics, label};
use crate::output::explain::sentences;
use crate::output::report::{self, MutantResult};
use crate::reuse::replay::{self, StoredRun};
use crate::run::{self, Job};
use crate::storage::interrupt;
use crate::verdict::outcome::{Event, Finding};

/// What a suite's process reads from standard input, where no other user can see it.
#[derive(Serialize, Deserialize)]
struct ReplayRequest<R, E> {
    recipe: R,
    entry: E,
    replay: Replay,
}

pub(super) fn replay(args: &ReplayArgs, console: &Console) -> Result<ExitCode> {
    let (results, directory) = report::latest(&args.run.places())?;
    let place = directory.display();
    let entry = results.with_id(&args.id).context(place.to_string())?[0];
    let mut recipes = replay::recipes(&directory)?;
    recipes.retain(|recipe| recipe.mutates(&class_of(entry)));
    ensure!(
        !recipes.is_empty(),
        "{}; run opflip on {} first",
        stored_suite::lacks_recipe(&directory),
        entry.mutant.class
    );
    console.print_lines(Diagnostics::new(&[]).of_entry(entry))?;
    for recipe in &recipes {
        let replay = args.replay.clone();
        let code = in_own_process(&ReplayRequest {
            recipe,
            entry,
            replay,
        })?;
        if code != ExitCode::Success {
            return Ok(code);
        }
    }
    Ok(ExitCode::Success)
}

fn class_of(entry: &MutantResult) -> String {
    entry.mutant.class.replace('.', "/")
}

fn in_own_process(order: &ReplayRequest<&StoredRun, &MutantResult>) -> Result<ExitCode> {
    let spawned = stored_suite::own_process(&order.recipe.invocation, "__replay")?
        .stdin(Stdio::piped())
        .spawn();
    let mut child = spawned.context("cannot start a process for the suite")?;
    let mut lifeline = child.stdin.take().expect("it is piped");
    writeln!(lifeline, "{}", serde_json::to_string(order)?)?;
    let takeover = subprocess::close_on_interrupt(lifeline);
    let status = child.wait()?;
    drop(takeover);
    use ExitCode::*;
    if interrupt::has_come() {
        return Ok(Interrupted);
    }
    let known = [Success, Usage, TestsUnusable, Unjudged, Interrupted];
    let code = known
        .into_iter()
        .find(|&code| status.code() == Some(code as i32));
    code.with_context(|| format!("the process for the suite ended with {status}"))
}

/// The suite's own process.
pub(super) fn serve(console: &Console) -> Result<ExitCode> {
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    let ReplayRequest::<StoredRun, MutantResult> {
        recipe,
        mut entry,
        replay,
    } = serde_json::from_str(&line)?;
    thread::spawn(subprocess::stop_with_the_parent);

    let mut options =
        stored_suite::enter(&recipe.invocation).context("cannot start the tests as the run did")?;
    options.jvm.clone_from(&recipe.jvm);
    (
        options.judging.isolate,
        options.judging.full_mutation_matrix,
    ) = (true, false);
    let Inputs {
        program,
        tests,
        catalog,
        ..
    } = Inputs::read(&options, console)?;
    ensure!(
        recipe.is_current(&class_of(&entry), &program),
        "{} has changed since the run, so {} may now be another mutant; run opflip again",
        entry.mutant.class,
        entry.id
    );
    if let Some(changed) = recipe.changes(&program) {
        console.notice(&format!(
            "{changed} have changed since the run, so the verdict may too"
        ));
    }
    let mutant = find(&entry.id, catalog, &options)?;
    tests.complete(&mut options.suite);
    let test_classes = narrowed(tests.selected, &replay)?;
    options.replay = Some(replay);

    let job = Job {
        options: &options,
        program: &program,
        mutants: slice::from_ref(&mutant),
        test_classes: &test_classes,
        past: Default::default(),
        is_forecast: false,
    };
    let outcome = match run::run(&job, &|event| tell(&event, &options, console)) {
        Ok(outcome) => outcome,
        Err(error @ run::Error::Input(..)) => bail!(error),
        Err(error) => {
            console.error(&error);
            return Ok(ExitCode::TestsUnusable);
        }
    };
    entry.verdict = outcome.verdicts.into_iter().next().flatten();
    let Some(verdict) = &entry.verdict else {
        return Ok(ExitCode::Interrupted);
    };
    let heading = format!("In a fresh JVM: {}", label(Some(&verdict.finding)));
    console.print(
        [String::new(), heading]
            .into_iter()
            .chain(sentences(&entry)),
    )?;
    Ok(match verdict.finding {
        Finding::Unjudged { .. } => ExitCode::Unjudged,
        _ => ExitCode::Success,
    })
}

fn find(id: &str, mut catalog: Catalog, options: &RunOptions) -> Result<Mutant> {
    if options.draw.order > 1 {
        options.draw.apply_to(&mut catalog);
    }
    let found = catalog.mutants.into_iter().find(|mutant| mutant.id == id);
    found.with_context(|| {
        format!("the run's options no longer give the mutant {id}; run opflip again")
    })
}

fn narrowed(mut test_classes: Vec<String>, replay: &Replay) -> Result<Vec<String>> {
    let globs = replay.only_tests.iter().map(|text| text.parse::<Glob>());
    let globs = globs
        .collect::<Result<Vec<_>, _>>()
        .context("--only-tests")?;
    if !globs.is_empty() {
        test_classes.retain(|class| Glob::any_matches(&globs, class));
        ensure!(
            !test_classes.is_empty(),
            "--only-tests matches none of the run's test classes"
        );
    }
    Ok(test_classes)
}

fn tell(event: &Event, options: &RunOptions, console: &Console) {
    let is_debugged = (options.replay.as_ref()).is_some_and(|replay| replay.debug.is_some());
    match event {
        Event::BaselineStarted { .. } => {
            if !options.suite_name.is_empty() {
                console.notice(&options.suite_name);
            }
            console.notice(
                "Running the tests without the mutant, to learn their limits and their files",
            );
        }
        Event::BaselineFinished { .. } if is_debugged => {
            console.notice("The mutant's JVM waits for a debugger on 127.0.0.1")
        }
        Event::BaselineFinished { .. } => console.notice("Running them with the mutant"),
        Event::Notice(text) => console.notice(text),
        _ => {}
    }
}
