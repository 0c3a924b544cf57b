//! A suite's own process, which judges mutants again on the whole suite.

use std::collections::HashSet;
use std::io::{self, Write};
use std::thread;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::stale::KnownSources;
use super::suite::{Suite, internal_names};
use crate::bytecode::program::Program;
use crate::cli::exit_code::ExitCode;
use crate::cli::inputs::Inputs;
use crate::cli::run::{Judged, judge_inputs};
use crate::cli::stored_suite;
use crate::cli::subprocess::stop_with_the_parent;
use crate::cli::test_classes::some_names;
use crate::mutation::catalog::Catalog;
use crate::options::{RunOptions, Verbosity};
use crate::output::console::Console;
use crate::output::report::{self, Results};
use crate::reuse::replay::StoredRun;
use crate::verdict::outcome::Outcome;

#[derive(Serialize, Deserialize)]
pub(super) struct Request {
    pub suite: Suite,
    /// Without it, this is a full run with a history.
    pub part: Option<Part>,
    pub sources: KnownSources,
}

/// What to judge beside earlier verdicts. Mutants that are new, or whose class has changed, are judged too.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Part {
    pub wanted: HashSet<String>,
    /// The ids in the reports.
    pub known: HashSet<String>,
    /// Whether other mutants belong there too.
    pub is_whole_scope: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Answer {
    Results {
        /// With every mutant, but verdicts only for those that were judged.
        results: Box<Results>,
        /// The dotted names of those that have changed or gone.
        changed_classes: Vec<String>,
        /// To be stored once all suites have answered.
        renewed: Box<StoredRun>,
    },
    NoTests,
    /// Why the earlier verdicts cannot stand beside new ones.
    NeedsFullRun(String),
    /// It has said why.
    Stopped(ExitCode),
}

pub(in crate::cli) fn serve() -> Result<ExitCode> {
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    thread::spawn(stop_with_the_parent);
    let quiet = Console::new(Verbosity::Quiet);
    let answer = serde_json::from_str::<Request>(&line)?.answer();
    let answer = answer.unwrap_or_else(|error| Answer::Stopped(crate::cli::fail(&error, &quiet)));
    io::stdout().write_all(&serde_json::to_vec(&answer)?)?;
    Ok(ExitCode::Success)
}

impl Request {
    fn answer(mut self) -> Result<Answer> {
        let Suite { stored, recorded } = &self.suite;
        let (mut options, console) = (self.options()?, Console::new(Verbosity::Normal));
        let (program, tests) = self.suite.read_classes(&options)?;
        let mut inputs = Inputs::new(program, tests, &options)?;
        let changed = stored.changed_classes(&inputs.program, &options.scope);
        self.sources
            .check((&inputs, &changed), &options, &console)?;
        let mut rest = Catalog::default();
        if let Some(part) = &self.part {
            if let Some(reason) = part.objection(stored, (&inputs.program, &changed), &options) {
                return Ok(Answer::NeedsFullRun(reason));
            }
            rest = part.split(&mut inputs.catalog, &mut options, &changed);
            if let Some(names) = some_names(&changed) {
                console.notice(&format!(
                    "Classes that have changed since the run, and whose mutants are all judged: {names}"
                ));
            }
        }
        let mut others = Results::new(&rest, Outcome::default());
        let locations = (inputs.sources).locate(&inputs.program, &rest.mutants, &options.root);
        others.locate(&rest, locations);
        options
            .suite
            .left_out
            .clone_from(&inputs.tests.not_recorded);
        let renewed = stored.renewed(&options, &inputs.program, recorded.clone());
        Ok(match judge_inputs(inputs, &options, &console)? {
            Judged::Results(results) if results.complete => Answer::Results {
                results: Box::new(report::merge(vec![*results, others])),
                changed_classes: changed,
                renewed: Box::new(renewed),
            },
            Judged::Results(_) => Answer::Stopped(ExitCode::Interrupted),
            Judged::NoTests(_) => Answer::NoTests,
            Judged::Red(message) => {
                let ordered = recorded.as_ref().map(stored_suite::in_own_order);
                if let Some(ordered) = ordered.transpose()?.flatten() {
                    self.suite.recorded = Some(ordered);
                    return self.answer();
                }
                console.error(&message);
                Answer::Stopped(ExitCode::TestsUnusable)
            }
            Judged::Stopped(code) => Answer::Stopped(code),
        })
    }

    fn options(&self) -> Result<RunOptions> {
        let mut options = self.suite.enter()?;
        if self.part.is_none() {
            options.reuse.keep_history();
        } else {
            (options.reuse, options.since) = (Default::default(), None);
            options.reporting.gates.fail_when_no_mutations = false;
        }
        Ok(options)
    }
}

impl Part {
    /// Why the earlier verdicts cannot stand beside new ones.
    fn objection(
        &self,
        stored: &StoredRun,
        (program, changed): (&Program, &[String]),
        options: &RunOptions,
    ) -> Option<String> {
        if let Some(test) = stored.gone_test(program) {
            Some(format!("{test} is gone"))
        } else if options.judging.full_mutation_matrix && !stored.changed_tests(program).is_empty()
        {
            Some("The kill matrix lacks today's tests".into())
        } else if !self.is_whole_scope && !changed.is_empty() {
            Some("The run chose its mutants from other classes".into())
        } else {
            None
        }
    }

    /// Leaves in the catalog what is to be judged, and gives what else the reports are to hold.
    fn split(
        &self,
        catalog: &mut Catalog,
        options: &mut RunOptions,
        changed: &[String],
    ) -> Catalog {
        // The reports say what was drawn.
        options.draw.sample = None;
        options.draw.apply_to(catalog);
        options.draw.order = 1;
        if !self.is_whole_scope {
            catalog.mutants.retain(|it| self.known.contains(&it.id));
        }
        let changed = internal_names(changed);
        let originals = catalog.originals();
        let mut is_judged = vec![false; originals.len()];
        for (mutant, &original) in catalog.mutants.iter().zip(&originals) {
            let is_new = changed.contains(&*mutant.class) || !self.known.contains(&mutant.id);
            is_judged[original] |= is_new || self.wanted.contains(&mutant.id);
        }
        let mut is_judged = originals.iter().map(|&original| is_judged[original]);
        let others = (catalog.mutants).extract_if(.., |_| is_judged.next() == Some(false));
        Catalog {
            mutants: others.collect(),
            ..Catalog::default()
        }
    }
}
