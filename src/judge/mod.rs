//! Decides what to run next for a mutant, and when its verdict is proved. It does no I/O itself.
//!
//! A quick [`search`] for a killer comes first. It proves only kills; whatever it leaves goes to the
//! [`proof`], which runs on fresh state all that could notice the mutant.

mod confirm;
mod inquiry;
mod knowledge;
mod lab;
mod matrix;
mod order;
mod proof;
mod race;
mod search;
mod sparing;
#[cfg(test)]
mod tests;

use std::sync::{Mutex, MutexGuard};

use anyhow::{Result, ensure};

use crate::explain::{self, Evidence};
use crate::mutant::Mutant;
use crate::outcome::{Finding, Level, Verdict};
use crate::profile::{Coverage, NodeId, Observed, Profile, RunsOnce, Selection};
use crate::worker::command::Compiler;
use crate::worker::protocol::Ending;
pub use knowledge::Knowledge;
pub use lab::{Lab, Observation, Purpose, Trial};

pub struct Ruling {
    pub verdict: Verdict,
    /// The node that failed. Should it turn out flaky, the ruling is void.
    pub killer: Option<NodeId>,
}

pub struct Judge<'a> {
    profile: &'a Profile,
    knowledge: &'a Mutex<Knowledge>,
    number: usize,
    mutant: &'a Mutant,
    coverage: &'a Coverage,
    observed: &'a Observed,
    lab: &'a mut dyn Lab,
    tests_run: u32,
}

impl<'a> Judge<'a> {
    pub fn new(
        profile: &'a Profile,
        knowledge: &'a Mutex<Knowledge>,
        (number, mutant): (usize, &'a Mutant),
        lab: &'a mut dyn Lab,
    ) -> Self {
        Self {
            profile,
            knowledge,
            number,
            mutant,
            coverage: &profile.coverage[number],
            observed: &profile.observed[number],
            lab,
            tests_run: 0,
        }
    }

    pub fn judge(mut self) -> Ruling {
        if !self.coverage.reached {
            return self.ruling(Finding::Unreached, None);
        }
        if self.coverage.infected.is_empty() {
            return self.ruling(Finding::NeverDiffers, None);
        }
        let ruling = match self.search() {
            Ok(Some(kill)) => Ok(kill),
            Ok(None) => self
                .race()
                .and_then(|kill| kill.map_or_else(|| self.prove(), Ok)),
            Err(error) => Err(error),
        };
        // A fault of the fast path costs time, not the verdict.
        let ruling = ruling.or_else(|_| self.prove_by_definition());
        ruling.unwrap_or_else(|error| self.unjudged(&error))
    }

    /// Runs the definition once, and skips nothing.
    pub fn judge_in_isolation(mut self) -> Ruling {
        let level = Level::FreshJvm;
        match self.run_definition(level) {
            Ok(seen) if !seen.passed() => self.detected(seen, level),
            Ok(_) if self.coverage.reached => self.ruling(Finding::Unnoticed, Some(level)),
            Ok(_) => self.ruling(Finding::Unreached, Some(level)),
            Err(error) => self.unjudged(&error),
        }
    }

    fn run_definition(&mut self, level: Level) -> Result<Observation> {
        let suite = Selection::whole_suite();
        let compiler = self.compiler_for(&suite);
        let seen = self.run_with(compiler, Purpose::Definition, level, &suite)?;
        if !seen.passed() && self.knowledge().may_lack_heap {
            let control = self.run_with(compiler, Purpose::Control, level, &suite)?;
            ensure!(
                control.passed(),
                "the suite fails in a new JVM without the mutant too; raise -Xmx"
            );
            self.knowledge().may_lack_heap = false;
        }
        Ok(seen)
    }

    fn run(
        &mut self,
        purpose: Purpose,
        level: Level,
        selection: &Selection,
    ) -> Result<Observation> {
        self.run_with(Compiler::Quick, purpose, level, selection)
    }

    fn run_with(
        &mut self,
        compiler: Compiler,
        purpose: Purpose,
        level: Level,
        selection: &Selection,
    ) -> Result<Observation> {
        self.run_trial(&self.trial(compiler, purpose, level, selection))
    }

    fn trial<'s>(
        &self,
        compiler: Compiler,
        purpose: Purpose,
        level: Level,
        selection: &'s Selection,
    ) -> Trial<'s> {
        Trial {
            purpose,
            level,
            selection,
            compiler,
            tolerated: self.knowledge().tolerated(),
            checkpoints: &[],
        }
    }

    fn run_trial(&mut self, trial: &Trial) -> Result<Observation> {
        let seen = self.lab.run(trial)?;
        if trial.purpose.has_mutant_on() {
            self.tests_run += seen.run.report.tests;
        }
        Ok(seen)
    }

    /// The cheapest level at which these tests meet the mutant as they would in a new JVM.
    fn fresh_level(&self, selection: &Selection) -> Level {
        if self.coverage.runs_once < RunsOnce::PerJvm && self.profile.is_reloadable(selection) {
            Level::FreshLoader
        } else {
            Level::FreshJvm
        }
    }

    fn knowledge(&self) -> MutexGuard<'a, Knowledge> {
        self.knowledge.lock().unwrap()
    }

    fn detected(&self, seen: Observation, level: Level) -> Ruling {
        let test = self.profile.tree[seen.at].name.clone();
        let finding = match seen.run.report.ending {
            Ending::Passed => unreachable!("a passing run detects nothing"),
            Ending::Failed => Finding::Failed {
                test,
                exception: seen.run.report.detail,
            },
            Ending::Hung => Finding::Hung { test },
            Ending::Exited => Finding::Exited { test },
            Ending::OutOfMemory => Finding::OutOfMemory { test },
            Ending::Guarded => {
                return self.ruling(
                    Finding::Guarded {
                        path: seen.run.report.detail,
                    },
                    Some(level),
                );
            }
        };
        self.knowledge().order.note(self.mutant, seen.at, true);
        self.knowledge().hangs += u32::from(matches!(finding, Finding::Hung { .. }));
        // Only failures can be tolerated, so only they are worth judging again.
        let killer = matches!(finding, Finding::Failed { .. }).then_some(seen.at);
        let mut verdict = self.ruling(finding, Some(level)).verdict;
        verdict.evidence = killer
            .and(seen.run.report.failed_at)
            .map(Evidence::of_failure);
        Ruling { verdict, killer }
    }

    fn unjudged(&self, error: &anyhow::Error) -> Ruling {
        self.ruling(
            Finding::Unjudged {
                reason: format!("{error:#}"),
            },
            None,
        )
    }

    fn ruling(&self, finding: Finding, level: Option<Level>) -> Ruling {
        let mut verdict = Verdict {
            finding,
            level,
            tests_run: self.tests_run,
            tests: None,
            evidence: None,
            reused: None,
        };
        explain::add_evidence(&mut verdict, self.mutant, self.observed, &self.profile.tree);
        Ruling {
            verdict,
            killer: None,
        }
    }
}
