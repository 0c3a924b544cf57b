//! Runs, on fresh state and in suite order, every test that could notice the mutant.

use std::collections::HashSet;
use std::time::Duration;

use anyhow::{Result, bail};

use super::confirm::Suspicion;
use super::sparing::Sparing;
use super::{Judge, Purpose, Ruling, Trial};
use crate::outcome::{Finding, Level};
use crate::profile::{NodeId, ROOT, RunsOnce, Selection};
use crate::worker::command::Compiler;
use crate::worker::protocol::{Ending, NodeKind};

/// Failures that prove nothing, before the next level has to decide.
const MAX_FAILURES: usize = 10;
/// The optimising compiler needs some seconds for the code that a fresh loader brings.
const WORTH_OPTIMISING: Duration = Duration::from_secs(4);

impl Judge<'_> {
    pub(super) fn prove(&mut self) -> Result<Ruling> {
        let selection = self.profile.with_company(self.coverage.infected_nodes());
        // The first JVM may be one that earlier mutants damaged.
        for _ in 0..2 {
            match self.prove_with(Purpose::Proof, selection.clone())? {
                Proof::Complete(ruling) => return Ok(ruling),
                Proof::ControlFailed(_) if self.fresh_level(&selection) == Level::FreshLoader => {
                    self.lab.replace_jvm()
                }
                _ => break,
            }
        }
        self.prove_by_definition()
    }

    /// The last level: the whole suite in a new JVM.
    pub(super) fn prove_by_definition(&mut self) -> Result<Ruling> {
        match self.prove_with(Purpose::Definition, Selection::whole_suite())? {
            Proof::Complete(ruling) => Ok(ruling),
            Proof::ControlFailed(test) => bail!("{test} now fails in a new JVM without the mutant"),
            Proof::Inconclusive => bail!("other tests fail in each new JVM"),
        }
    }

    fn prove_with(&mut self, purpose: Purpose, mut selection: Selection) -> Result<Proof> {
        let by_definition = purpose == Purpose::Definition;
        // Nodes that have failed with the mutant and then passed without it.
        let mut accused = HashSet::new();
        let mut failures = 0;
        let profile = self.profile;
        let needs_all = profile.is_kept_out_of_sight(self.number);
        let needed = (self.coverage.infected_nodes()).chain(needs_all.then_some(ROOT));
        let mut sparing = match by_definition {
            true => Sparing::default(),
            false => Sparing::new(needed, profile),
        };
        while failures < MAX_FAILURES {
            let level = if by_definition {
                Level::FreshJvm
            } else {
                self.fresh_level(&selection)
            };
            let round = sparing.next_round(&selection, profile);
            let (tests, compiler) = (&round.tests, self.compiler_for(&round.tests));
            let trial = Trial {
                checkpoints: &round.checkpoints,
                ..self.trial(compiler, purpose, level, tests)
            };
            let seen = self.run_trial(&trial)?;
            if seen.passed() {
                for node in accused.drain() {
                    self.inquire(node)?;
                }
                let survivor = Proof::Complete(self.ruling(Finding::Unnoticed, Some(level)));
                if by_definition {
                    return Ok(survivor);
                }
                let (is_whole, reached) = (round.put_off.is_empty(), seen.run.report.reached);
                if is_whole && !reached {
                    return Ok(Proof::Inconclusive);
                }
                let mut aftermath = profile.aftermath(&selection, self.coverage, &seen.run);
                if aftermath.changed_statics && self.coverage.runs_once == RunsOnce::No {
                    // The search has left the same in the warm classes.
                    self.lab.renew_warm_state();
                }
                if let Some(wider) = aftermath.wider.take().filter(|_| reached) {
                    selection = wider;
                    continue;
                }
                let needed = self.still_needed(&round, (&trial, &seen), aftermath)?;
                sparing.need(needed, profile);
                if is_whole && sparing.spares_all_of(&round.spared) {
                    return Ok(survivor);
                }
                continue;
            }
            // The test may have done, with the mutant, what a slow one does for it in the suite.
            if round.put_off.range(..seen.at).next().is_some() && !self.infects(seen.at) {
                sparing.need(Vec::new(), profile);
                continue;
            }
            let tidiers = profile.tidiers(tests, &seen.run, seen.at);
            if !tidiers.is_empty() {
                selection = profile.with_company(selection.nodes().iter().chain(&tidiers).copied());
                sparing.need(tidiers, profile);
                continue;
            }
            failures += 1;
            if !accused.insert(seen.at) {
                return Ok(Proof::Complete(self.detected(seen, level)));
            }
            let suspicion = match seen.run.report.ending {
                // The control that follows must be of the same JVM.
                Ending::Hung if compiler == Compiler::Quick => Suspicion::Hung,
                _ => Suspicion::Failed,
            };
            if !by_definition
                && self.may_kill_alone(seen.at)
                && let Some(kill) = self.confirm(seen.at, suspicion)?
            {
                return Ok(Proof::Complete(kill));
            }
            let excuses = self.possible_excuses(&round, (&trial, &seen))?;
            if !excuses.is_empty() {
                sparing.need(excuses, profile);
                accused.remove(&seen.at);
                failures -= 1;
                continue;
            }
            let control = self.run_with(
                compiler,
                Purpose::Control,
                level,
                &self.profile.up_to(tests, seen.at),
            )?;
            if !control.passed() && *tests != selection {
                // It needs one of the tests that were left out.
                sparing = Sparing::default();
                accused.remove(&seen.at);
            } else if !control.passed() {
                if !self.inquire(control.at)? {
                    return Ok(Proof::ControlFailed(
                        self.profile.tree[control.at].name.clone(),
                    ));
                }
                accused.remove(&seen.at);
            }
        }
        Ok(Proof::Inconclusive)
    }

    pub(super) fn compiler_for(&self, tests: &Selection) -> Compiler {
        match self.profile.computing_time_of(tests) > WORTH_OPTIMISING {
            true => Compiler::Optimising,
            false => Compiler::Quick,
        }
    }

    pub(super) fn infects(&self, node: NodeId) -> bool {
        let mut involved = self.profile.tree.involved(node);
        involved.any(|node| self.coverage.infected.binary_search(&(node as u32)).is_ok())
    }

    /// Whether confirming the failure without the tests before it can be a shortcut.
    fn may_kill_alone(&self, node: NodeId) -> bool {
        let knowledge = self.knowledge();
        self.profile.tree[node].kind == NodeKind::Test
            && self.coverage.runs_once <= RunsOnce::InInitialiser
            && knowledge.works_alone(node, &self.profile.tree)
    }
}

enum Proof {
    Complete(Ruling),
    /// The named test fails without the mutant too.
    ControlFailed(String),
    /// The tests missed the mutant, or their failures did not repeat.
    Inconclusive,
}
