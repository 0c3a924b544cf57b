//! Proves a kill: a test that has failed with the mutant passes without it, and then fails again.

use std::time::Duration;

use anyhow::Result;

use super::{Judge, Purpose, Ruling};
use crate::outcome::Level;
use crate::profile::{MAX_COMPANY, NodeId, RunsOnce, Selection};
use crate::worker::command::Compiler;

/// A control that takes longer is worth a new JVM for each repeat, where one control serves them all.
const SLOW_CONTROL: Duration = Duration::from_secs(3);

/// Optimised loops reach the limit in half the time, which repays another JVM only if more hangs follow.
const HANGS_BEFORE_OPTIMISING: u32 = 4;

/// How a test came under suspicion.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Suspicion {
    /// Nothing else ran in the trial in which it failed.
    FailedAlone,
    Failed,
    /// It has overrun quick patience.
    Overran,
    /// It has hung with full patience.
    Hung,
}

impl Judge<'_> {
    pub(super) fn confirm(&mut self, test: NodeId, suspicion: Suspicion) -> Result<Option<Ruling>> {
        let profile = self.profile;
        let stateful = profile.is_stateful(test);
        let setting = self.setting_of(test, stateful);
        let alone = Selection::of_tests(vec![test]);
        // State that the original code built can make a harmless mutant fail.
        let warm_will_do =
            !stateful && profile.is_repeatable(test) && self.coverage.runs_once == RunsOnce::No;
        let level = if profile.is_heavy(&setting) && profile.time_alone(test) > SLOW_CONTROL {
            Level::FreshJvm
        } else if warm_will_do {
            Level::Warm
        } else {
            self.fresh_level(&setting)
        };

        let compiler = match suspicion {
            Suspicion::Overran
                if level != Level::FreshJvm
                    && self.knowledge().hangs >= HANGS_BEFORE_OPTIMISING =>
            {
                Compiler::Optimising
            }
            // Its repeat is short, and so counts only in the JVM that has hung.
            Suspicion::Hung => Compiler::Quick,
            _ => self.compiler_for(&setting),
        };

        // What an earlier test leaves with the mutant has to be looked at.
        let unit = profile.unit(test);
        let repeat = match (setting.nodes().iter()).any(|&it| it < unit && self.infects(it)) {
            true => Purpose::Proof,
            false => Purpose::Repeat,
        };

        let mut accused = test;
        let mut damaged = false;
        // In its setting, an earlier test may fail first, and then needs a control of its own.
        for _ in 0..2 {
            if !self.passes_unmutated(accused, &setting, (compiler, level), &mut damaged)? {
                self.knowledge().needs_company.insert(unit);
                return Ok(None);
            }
            let again = match suspicion {
                Suspicion::Hung if accused == test => {
                    self.run_until_it_fails(Purpose::QuickRepeat, level, &setting)?
                }
                Suspicion::Overran => {
                    self.run_with(compiler, Purpose::Endurance, level, &setting)?
                }
                _ => self.run_with(compiler, repeat, level, &setting)?,
            };
            if damaged {
                self.lab.renew_warm_state();
            }
            if again.passed() {
                if damaged && setting != alone {
                    self.knowledge().needs_company.insert(test);
                }
                if suspicion == Suspicion::FailedAlone && level == Level::Warm && setting == alone {
                    self.inquire(test)?;
                }
                return Ok(None);
            }
            if repeat == Purpose::Proof
                && !profile.tidiers(&setting, &again.run, again.at).is_empty()
            {
                return Ok(None);
            }
            if profile.tree.lineage(accused).any(|node| node == again.at) {
                return Ok(Some(self.detected(again, level)));
            }
            accused = again.at;
        }
        Ok(None)
    }

    /// A test that fails by itself may pass after those that share objects or state with it.
    fn setting_of(&self, test: NodeId, stateful: bool) -> Selection {
        let company =
            stateful.then(|| self.profile.up_to(&self.profile.with_company([test]), test));
        let affordable = company
            .filter(|company| company.nodes().len() <= MAX_COMPANY && !company.is_whole_suite());
        let setting =
            affordable.unwrap_or_else(|| Selection::of_tests(vec![self.profile.unit(test)]));
        self.profile.lightened(&setting, [test]).unwrap_or(setting)
    }

    /// The control. Sets `damaged` if the test failed on the warm state, which is then renewed.
    fn passes_unmutated(
        &mut self,
        test: NodeId,
        setting: &Selection,
        (compiler, level): (Compiler, Level),
        damaged: &mut bool,
    ) -> Result<bool> {
        // The baseline, or an earlier control, has shown that the setting passes on such state. That
        // leaves damage to rule out, for which the test alone will do.
        let known = match level {
            Level::Warm => true,
            Level::FreshLoader => {
                self.profile.is_repeatable(test) && self.knowledge().passes_fresh.contains(setting)
            }
            Level::FreshJvm if self.knowledge().passes_in_new_jvm.contains(setting) => {
                return Ok(true);
            }
            Level::FreshJvm => false,
        };

        if known {
            let alone = Selection::of_tests(vec![test]);
            if self
                .run_with(compiler, Purpose::Control, Level::Warm, &alone)?
                .passed()
            {
                return Ok(true);
            }
            *damaged = true;
            self.lab.renew_warm_state();
        }
        let passed = self
            .run_with(compiler, Purpose::Control, level, setting)?
            .passed();
        if passed && level == Level::FreshLoader {
            self.knowledge().passes_fresh.insert(setting.clone());
        }
        // A heavy test shares nothing that could differ from one new JVM to the next.
        if passed && level == Level::FreshJvm && self.profile.is_heavy(setting) {
            self.knowledge().passes_in_new_jvm.insert(setting.clone());
        }
        Ok(passed)
    }
}
