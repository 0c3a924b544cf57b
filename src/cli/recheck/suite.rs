//! One round of a recheck for one suite, in a process of its own.

use std::collections::HashSet;
use std::io::{self, Write};
use std::thread;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::stale;
use crate::bytecode::outermost;
use crate::cli::exit_code::ExitCode;
use crate::cli::run::{Inputs, Judged, judge_inputs, read_inputs};
use crate::cli::{stored_suite, suite_process};
use crate::mutation::catalog::Catalog;
use crate::mutation::mutant::Mutant;
use crate::options::{Invocation, RunOptions, Verbosity};
use crate::output::console::Console;
use crate::output::report::{self, Results};
use crate::reuse::replay::StoredRun;
use crate::verdict::outcome::{Outcome, Verdict};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Round {
    /// The wanted mutants face only the test classes that are new or changed. Only kills are told.
    ChangedTests,
    /// The answer has every mutant, but verdicts only for those that were judged.
    WholeSuite,
    /// A full run, with a history.
    Everything,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Request {
    pub stored: StoredRun,
    /// In the place of the stored one.
    pub recorded: Option<Invocation>,
    pub round: Round,
    pub wanted: HashSet<String>,
    /// The ids in the reports.
    pub known: HashSet<String>,
    /// Whether other mutants belong there too.
    pub is_whole_scope: bool,
    /// Of the sources as the reports have them.
    pub source_digests: HashSet<String>,
    /// Of those that had mutants, the package and the path from the root.
    pub source_paths: HashSet<(String, String)>,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Answer {
    Results {
        results: Box<Results>,
        /// The dotted names of those that have changed or gone.
        changed_classes: Vec<String>,
        /// To be stored once all suites have answered.
        renewed: Box<StoredRun>,
    },
    Nothing,
    /// Why the earlier verdicts cannot stand beside new ones.
    NeedsFullRun(String),
    /// It has said why.
    Stopped(ExitCode),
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
    thread::spawn(suite_process::stop_with_the_build);
    let quiet = Console::new(Verbosity::Quiet);
    let answer = serde_json::from_str::<Request>(&line)?.answer();
    let answer = answer.unwrap_or_else(|error| Answer::Stopped(crate::cli::fail(&error, &quiet)));
    io::stdout().write_all(&serde_json::to_vec(&answer)?)?;
    Ok(ExitCode::Success)
}

impl Request {
    pub fn invocation(&self) -> &Invocation {
        self.recorded.as_ref().unwrap_or(&self.stored.invocation)
    }

    fn answer(mut self) -> Result<Answer> {
        let mut options = self.options()?;
        let is_first = self.round == Round::ChangedTests;
        let console = Console::new(if is_first {
            Verbosity::Quiet
        } else {
            Verbosity::Normal
        });
        let mut inputs = read_inputs(&options, &console)?;
        let changed_tests = self.stored.changed_tests(&inputs.program);
        if self.recorded.is_none() {
            inputs
                .tests
                .add_since_recording(&inputs.program, &self.stored, &options)?;
        }
        let changed = self.stored.changed_classes(&inputs.program, &options.scope);
        let mut rest = Catalog::default();
        if is_first {
            stale::check_complete(&inputs, &options, &changed, &self.source_paths)?;
            stale::check(
                &inputs,
                &options,
                &self.source_digests,
                &Console::new(Verbosity::Normal),
            )?;
            if let Some(test) = self.stored.gone_test(&inputs.program) {
                return Ok(Answer::NeedsFullRun(format!("{test} is gone")));
            }
            if options.judging.full_mutation_matrix && !changed_tests.is_empty() {
                return Ok(Answer::NeedsFullRun(
                    "The kill matrix lacks today's tests".into(),
                ));
            }
            if !self.is_whole_scope && !changed.is_empty() {
                return Ok(Answer::NeedsFullRun(
                    "The run chose its mutants from other classes".into(),
                ));
            }
            inputs
                .tests
                .selected
                .retain(|it| changed_tests.contains(outermost(it)));
        }
        if self.round != Round::Everything {
            rest = self.split(&mut inputs, &mut options, &changed);
        }
        if is_first && (inputs.tests.selected.is_empty() || inputs.catalog.mutants.is_empty()) {
            return Ok(Answer::Nothing);
        }
        if self.round == Round::WholeSuite && !changed.is_empty() {
            console.notice(&format!(
                "Classes that have changed since the run, and whose mutants are all judged: {}",
                crate::cli::test_classes::some_names(&changed).unwrap_or_default()
            ));
        }
        let mut others = Results::new(&rest, Outcome::default());
        others.locate(
            &rest,
            inputs
                .sources
                .locate(&inputs.program, &rest.mutants, &options.root),
        );
        options
            .suite
            .left_out
            .clone_from(&inputs.tests.not_recorded);
        // Later rounds may have edited code, whose places the reports do not yet know.
        let on_verdict = |mutant: &Mutant, verdict: &Verdict| {
            if let Some(test) = verdict.finding.detecting_test().filter(|_| is_first) {
                let kill = Kill {
                    id: mutant.id.to_string(),
                    test: test.into(),
                };
                // If nobody listens, the answer fails too.
                let _ = writeln!(io::stdout(), "{}", serde_json::json!(kill));
            }
        };
        let renewed = self
            .stored
            .renewed(&options, &inputs.program, self.recorded.clone());
        Ok(
            match judge_inputs(inputs, &options, &console, &on_verdict)? {
                Judged::Results(results) if results.complete && is_first => Answer::Nothing,
                Judged::Results(results) if results.complete => Answer::Results {
                    results: Box::new(report::merge(vec![*results, others])),
                    changed_classes: changed,
                    renewed: Box::new(renewed),
                },
                Judged::Results(_) => Answer::Stopped(ExitCode::Interrupted),
                Judged::NoTests(_) => Answer::Nothing,
                // Perhaps for want of the other tests. If not, the next round says so.
                Judged::Red(_) if is_first => Answer::Nothing,
                Judged::Red(message) => match self
                    .recorded
                    .as_ref()
                    .map(stored_suite::in_own_order)
                    .transpose()?
                    .flatten()
                {
                    Some(ordered) => {
                        self.recorded = Some(ordered);
                        return self.answer();
                    }
                    None => {
                        console.error(&message);
                        Answer::Stopped(ExitCode::TestsUnusable)
                    }
                },
                Judged::Stopped(code) => Answer::Stopped(code),
            },
        )
    }

    fn options(&self) -> Result<RunOptions> {
        let mut options = stored_suite::enter(self.invocation())
            .context("cannot start the tests as the run did")?;
        if self.recorded.is_none() {
            options.jvm.clone_from(&self.stored.jvm);
        }
        if self.round == Round::Everything {
            options.reuse.keep_history();
        } else {
            (options.reuse, options.since) = (Default::default(), None);
            options.reporting.gates.fail_when_no_mutations = false;
        }
        Ok(options)
    }

    /// Leaves in the catalog what this round judges, and gives what else the reports are to hold.
    fn split(&self, inputs: &mut Inputs, options: &mut RunOptions, changed: &[String]) -> Catalog {
        let catalog = &mut inputs.catalog;
        // The reports say what was drawn.
        options.draw.sample = None;
        options.draw.apply_to(catalog);
        options.draw.order = 1;
        if !self.is_whole_scope {
            catalog.mutants.retain(|it| self.known.contains(&it.id));
        }
        let changed = HashSet::<_>::from_iter(changed.iter().map(|it| it.replace('.', "/")));
        let originals = catalog.originals();
        let mut is_judged = vec![false; originals.len()];
        for (mutant, &original) in catalog.mutants.iter().zip(&originals) {
            let is_new = changed.contains(&*mutant.class) || !self.known.contains(&mutant.id);
            let is_wanted = self.wanted.contains(&mutant.id);
            is_judged[original] |= match self.round {
                Round::ChangedTests => is_wanted && !is_new,
                _ => is_wanted || is_new,
            };
        }
        let mut is_judged = originals.iter().map(|&original| is_judged[original]);
        let others = catalog
            .mutants
            .extract_if(.., |_| is_judged.next() == Some(false));
        let others = Vec::from_iter(others);
        Catalog {
            mutants: if self.round == Round::WholeSuite {
                others
            } else {
                Vec::new()
            },
            ..Catalog::default()
        }
    }
}
