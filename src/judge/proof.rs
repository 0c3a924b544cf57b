//! Runs, on fresh state and in suite order, every test that could notice the mutant.

use std::collections::HashSet;
use std::time::Duration;

use anyhow::{Result, bail};

use super::confirm::Suspicion;
use super::{Judge, Purpose, Ruling};
use crate::outcome::{Finding, Level};
use crate::profile::{NodeId, RunsOnce, Selection};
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
        let mut load = match !by_definition && self.coverage.runs_once == RunsOnce::No {
            true => Load::Light,
            false => Load::All,
        };
        while failures < MAX_FAILURES {
            let level = if by_definition {
                Level::FreshJvm
            } else {
                self.fresh_level(&selection)
            };
            let tests = self.tests_of(&selection, &mut load);
            let compiler = match self.profile.heavy_time_of(&tests) > WORTH_OPTIMISING {
                true => Compiler::Optimising,
                false => Compiler::Quick,
            };
            let seen = self.run_with(compiler, purpose, level, &tests)?;
            if seen.passed() {
                for node in accused.drain() {
                    self.inquire(node)?;
                }
                if by_definition {
                    return Ok(Proof::Complete(
                        self.ruling(Finding::Unnoticed, Some(level)),
                    ));
                }
                if load == Load::Light {
                    load = Load::Infected;
                    continue;
                }
                if !seen.run.report.reached {
                    return Ok(Proof::Inconclusive);
                }
                let aftermath = self.profile.aftermath(&selection, self.coverage, &seen.run);
                if aftermath.changed_statics && self.coverage.runs_once == RunsOnce::No {
                    // The search has left the same in the warm classes.
                    self.lab.renew_warm_state();
                }
                let spared_some = !aftermath.is_clean && tests != selection;
                if !aftermath.is_clean {
                    load = Load::All;
                }
                match aftermath.wider {
                    Some(wider) => selection = wider,
                    None if spared_some => {}
                    None => {
                        return Ok(Proof::Complete(
                            self.ruling(Finding::Unnoticed, Some(level)),
                        ));
                    }
                }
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
            let control = self.run_with(
                compiler,
                Purpose::Control,
                level,
                &self.profile.up_to(&tests, seen.at),
            )?;
            if !control.passed() && tests != selection {
                // It needs one of the tests that were left out.
                load = Load::All;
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

    /// The part of the selection to run. Moves on from a `load` that would change nothing.
    fn tests_of(&self, selection: &Selection, load: &mut Load) -> Selection {
        if *load == Load::All {
            return selection.clone();
        }
        let infected = self
            .profile
            .lightened(selection, self.coverage.infected_nodes());
        if *load == Load::Light {
            match self.profile.lightened(selection, []) {
                Some(light) if infected.as_ref() != Some(&light) => return light,
                _ => *load = Load::Infected,
            }
        }
        infected.unwrap_or_else(|| selection.clone())
    }

    /// Whether confirming the failure without the tests before it can be a shortcut.
    fn may_kill_alone(&self, node: NodeId) -> bool {
        let knowledge = self.knowledge();
        self.profile.tree[node].kind == NodeKind::Test
            && self.coverage.runs_once <= RunsOnce::InInitialiser
            && knowledge.works_alone(node, &self.profile.tree)
    }
}

/// The heavy tests that a proof runs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Load {
    /// None, in case another test kills sooner.
    Light,
    /// Those in which the mutant differs.
    Infected,
    All,
}

enum Proof {
    Complete(Ruling),
    /// The named test fails without the mutant too.
    ControlFailed(String),
    /// The tests missed the mutant, or their failures did not repeat.
    Inconclusive,
}
