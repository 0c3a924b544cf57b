//! Which verdicts may rest on something that opflip cannot see, told without a trace of the methods.

use std::collections::HashSet;

use super::TraceState;
use crate::verdict::Trial;
use crate::verdict::outcome::{Level, Verdict};
use crate::verdict::profile::{Passes, ROOT, Recording, Usage};

#[derive(Default)]
pub(super) struct Blind {
    /// An unmutated test has used such a thing, and may have left some of it for any stateful one.
    stateful_tests: bool,
    /// It may also have gone into a constant, or into the choice of tests.
    all_tests: bool,
    /// Those with which a test has used one.
    mutants: HashSet<usize>,
}

impl TraceState<'_> {
    fn is_blind(&self, usage: &Usage) -> bool {
        usage.footprint.all().any(|id| self.outside.is_unseen(id))
    }

    pub(super) fn find_blind_tests(&mut self, passes: &Passes) {
        for pass in [&passes.cold, &passes.warm] {
            for (node, usage) in pass.usage.iter().enumerate() {
                if self.is_blind(usage) {
                    self.blind.stateful_tests = true;
                    self.blind.all_tests |= node == ROOT || !usage.initialised.is_empty();
                }
            }
        }
    }

    pub(super) fn find_blind_mutants(&mut self, trial: &Trial, run: &Recording) {
        if run.usage.iter().any(|usage| self.is_blind(usage)) {
            self.blind.mutants.extend(&trial.mutants);
        }
    }
}

impl Blind {
    pub fn affects(&self, mutant: usize, verdict: &Verdict) -> bool {
        let is_own_kill = verdict.level == Some(Level::Warm)
            && verdict.finding.detecting_test().is_some()
            && verdict.tests.is_none();
        self.all_tests || self.stateful_tests && !is_own_kill || self.mutants.contains(&mutant)
    }
}
