//! Runs, on fresh state and in suite order, every test that could notice the mutant.

use std::collections::HashSet;

use anyhow::{Result, bail};

use super::{Judge, Purpose, Ruling};
use crate::outcome::{Finding, Level};
use crate::profile::{NodeId, RunsOnce, Selection};
use crate::worker::protocol::NodeKind;

/// Failures that prove nothing, before the next level has to decide.
const MAX_FAILURES: usize = 10;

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
        while failures < MAX_FAILURES {
            let level = if by_definition {
                Level::FreshJvm
            } else {
                self.fresh_level(&selection)
            };
            let seen = self.run(purpose, level, &selection)?;
            if seen.passed() {
                for node in accused.drain() {
                    self.inquire(node)?;
                }
                if by_definition {
                    return Ok(Proof::Complete(
                        self.ruling(Finding::Unnoticed, Some(level)),
                    ));
                }
                if !seen.run.report.reached {
                    return Ok(Proof::Inconclusive);
                }
                let aftermath = self.profile.aftermath(&selection, self.coverage, &seen.run);
                if aftermath.changed_statics && self.coverage.runs_once == RunsOnce::No {
                    // The search has left the same in the warm classes.
                    self.lab.renew_warm_state();
                }
                match aftermath.wider {
                    Some(wider) => selection = wider,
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
            if !by_definition
                && self.may_kill_alone(seen.at)
                && let Some(kill) = self.confirm(seen.at, false)?
            {
                return Ok(Proof::Complete(kill));
            }
            let control = self.run(
                Purpose::Control,
                level,
                &self.profile.up_to(&selection, seen.at),
            )?;
            if !control.passed() {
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
