//! A suite's own process, which tries undetected mutants on the test classes that have changed.
//!
//! Its kills are only printed. An older test may leave state on which a new one ends otherwise.

use std::collections::{BTreeSet, HashSet};
use std::io::{self, Write};
use std::sync::OnceLock;
use std::thread;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::stale::KnownSources;
use super::suite::{Suite, internal_names};
use crate::bytecode::outermost;
use crate::bytecode::program::Program;
use crate::cli::class_folders::ClassFolders;
use crate::cli::exit_code::ExitCode;
use crate::cli::inputs::Inputs;
use crate::cli::subprocess::stop_with_the_parent;
use crate::cli::test_classes::TestClasses;
use crate::mutation::catalog::Catalog;
use crate::mutation::mutant::Mutant;
use crate::options::{RunOptions, Verbosity};
use crate::output::console::Console;
use crate::run::{self, Job};
use crate::verdict::outcome::Event;

#[derive(Serialize, Deserialize)]
pub(super) struct Request {
    pub suite: Suite,
    pub wanted: HashSet<String>,
    pub sources: KnownSources,
    /// It starts its JVM now, and looks for changed tests once it is told another line.
    pub is_standby: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Answer {
    NoTestChanged,
    Tried,
    /// The round that follows says why, if that matters.
    Unable,
}

/// Told at once, on a line of its own, before the answer.
#[derive(Serialize, Deserialize)]
pub(super) struct Kill {
    pub id: String,
    pub test: String,
}

pub(in crate::cli) fn serve() -> Result<ExitCode> {
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    let request = serde_json::from_str::<Request>(&line)?;
    /// Whether a second line came, or the end of the input.
    static IS_TOLD: OnceLock<bool> = OnceLock::new();
    thread::spawn(move || {
        IS_TOLD.get_or_init(|| io::stdin().read_line(&mut line).is_ok_and(|read| read > 0));
        stop_with_the_parent();
    });
    let answer = match request.is_standby {
        true => request.on_standby(&IS_TOLD),
        false => request.at_once(),
    };
    io::stdout().write_all(&serde_json::to_vec(&answer.unwrap_or(Answer::Unable))?)?;
    Ok(ExitCode::Success)
}

impl Request {
    fn at_once(&self) -> Result<Answer> {
        let mut options = self.options()?;
        let (program, tests) = self.suite.read_classes(&options)?;
        let changed = selected_among(&self.suite.stored.changed_tests(&program), &tests);
        if changed.is_empty() {
            return Ok(Answer::NoTestChanged);
        }
        tests.complete(&mut options.suite);
        let (program, catalog) = self.mutants(program, tests, &options)?;
        let mutants = &catalog.distinct();
        if !mutants.is_empty() {
            let job = job(&options, &program, mutants, &changed);
            run::run(&job, &|event| tell_kill(event, mutants))?;
        }
        Ok(Answer::Tried)
    }

    fn on_standby(&self, is_told: &OnceLock<bool>) -> Result<Answer> {
        let given = self.options()?;
        // A JVM reads a folder's classes as it needs them, but keeps a jar open.
        let entries = [&given.class_path, &given.classes, &given.tests].into_iter();
        let is_fixed = |it: &&_| !given.tests.contains(it) || it.is_file();
        let fixed = ClassFolders::new(entries.flatten().filter(is_fixed).cloned());
        let state = fixed.state();

        let (program, tests) = self.suite.read_classes(&given)?;
        let mut options = given.clone();
        tests.complete(&mut options.suite);
        // A build's recording cannot name the tests that are to come.
        options.suite.selection.recorded = None;
        let (program, catalog) = self.mutants(program.without_tests(), tests, &options)?;
        let mutants = &catalog.distinct();
        let mut answer = Answer::Unable;
        let await_tests = |loaded: &[String]| {
            ensure!(*is_told.wait(), "the forecast is not wanted");
            let (program, tests) = self.suite.read_classes(&given)?;
            let changed = self.suite.stored.changed_tests(&program);
            let has_old_test = loaded.iter().any(|it| changed.contains(outermost(it)));
            let changed = selected_among(&changed, &tests);
            answer = match changed.is_empty() {
                true => Answer::NoTestChanged,
                false if has_old_test || fixed.state() != state => Answer::Unable,
                false => Answer::Tried,
            };
            Ok((answer == Answer::Tried).then_some(changed))
        };
        if mutants.is_empty() {
            return Ok(answer);
        }
        let job = job(&options, &program, mutants, &[]);
        let is_due = || is_told.get().is_some();
        let ended = run::on_standby(&job, (&is_due, await_tests), &|it| tell_kill(it, mutants));
        Ok(match ended {
            // Its sandbox does not see a folder that has been deleted and made again.
            Err(run::Error::NoTests(_)) => Answer::Unable,
            _ => answer,
        })
    }

    fn options(&self) -> Result<RunOptions> {
        let mut options = self.suite.enter()?;
        options.judging.full_mutation_matrix = false;
        options.reporting.gates.fail_when_no_mutations = false;
        options.draw.sample = None;
        Ok(options)
    }

    /// Those of a changed class are left out, since an id may now stand for another.
    fn mutants(
        &self,
        program: Program,
        tests: TestClasses,
        options: &RunOptions,
    ) -> Result<(Program, Catalog)> {
        let inputs = Inputs::new(program, tests, options)?;
        let changed = (self.suite.stored).changed_classes(&inputs.program, &options.scope);
        let quiet = &Console::new(Verbosity::Quiet);
        self.sources.check((&inputs, &changed), options, quiet)?;
        let (program, mut catalog, changed) =
            (inputs.program, inputs.catalog, internal_names(&changed));
        options.draw.apply_to(&mut catalog);
        (catalog.mutants)
            .retain(|it| self.wanted.contains(&it.id) && !changed.contains(&*it.class));
        Ok((program, catalog))
    }
}

/// `changed` are outermost classes.
fn selected_among(changed: &BTreeSet<String>, tests: &TestClasses) -> Vec<String> {
    let is_changed = |it: &&String| changed.contains(outermost(it));
    tests.selected.iter().filter(is_changed).cloned().collect()
}

fn job<'a>(
    options: &'a RunOptions,
    program: &'a Program,
    mutants: &'a [Mutant],
    test_classes: &'a [String],
) -> Job<'a> {
    Job {
        options,
        program,
        mutants,
        test_classes,
        past: Default::default(),
        is_forecast: true,
    }
}

fn tell_kill(event: Event, mutants: &[Mutant]) {
    if let Event::Ruled {
        mutant, verdict, ..
    } = event
        && let Some(test) = verdict.finding.detecting_test()
    {
        let kill = Kill {
            id: mutants[mutant].id.to_string(),
            test: test.into(),
        };
        // If nobody listens, the answer fails too.
        let _ = writeln!(io::stdout(), "{}", serde_json::json!(kill));
    }
}
