//! Proves a kill: a test that has failed with the mutant passes without it, and then fails again.

use anyhow::Result;

use super::{Judge, Purpose, Ruling};
use crate::outcome::Level;
use crate::profile::{NodeId, RunsOnce, Selection};

/// A counter that every test bumps would make each kill run half the suite. Past this many
/// predecessors, a test is repeated on fresh state without them.
const MAX_COMPANY: usize = 32;

impl Judge<'_> {
    /// `failed_alone` says that nothing else ran in the trial in which the test failed.
    pub(super) fn confirm(&mut self, test: NodeId, failed_alone: bool) -> Result<Option<Ruling>> {
        let profile = self.profile;
        let stateful = profile.is_stateful(test);
        let setting = self.setting_of(test, stateful);
        // State that the original code built can make a harmless mutant fail.
        let warm_will_do =
            !stateful && profile.is_repeatable(test) && self.coverage.runs_once == RunsOnce::No;
        let level = if warm_will_do {
            Level::Warm
        } else {
            self.fresh_level(&setting)
        };

        let mut accused = test;
        let mut damaged = false;
        // In its setting, an earlier test may fail first, and then needs a control of its own.
        for _ in 0..2 {
            if !self.passes_unmutated(accused, &setting, level, &mut damaged)? {
                self.knowledge().needs_company.insert(profile.unit(test));
                return Ok(None);
            }
            let again = self.run(Purpose::Repeat, level, &setting)?;
            if damaged {
                self.lab.renew_warm_state();
            }
            if again.passed() {
                if damaged && setting.nodes() != [test] {
                    self.knowledge().needs_company.insert(test);
                }
                if failed_alone && level == Level::Warm && setting.nodes() == [test] {
                    self.inquire(test)?;
                }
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
        affordable.unwrap_or_else(|| Selection::of_tests(vec![self.profile.unit(test)]))
    }

    /// The control. Sets `damaged` if the test failed on the warm state, which is then renewed.
    fn passes_unmutated(
        &mut self,
        test: NodeId,
        setting: &Selection,
        level: Level,
        damaged: &mut bool,
    ) -> Result<bool> {
        // The baseline, or an earlier control, has shown that the setting passes on such state. That
        // leaves damage to rule out, for which the test alone will do.
        let known = match level {
            Level::Warm => true,
            Level::FreshLoader => {
                self.profile.is_repeatable(test) && self.knowledge().passes_fresh.contains(&test)
            }
            Level::FreshJvm => false,
        };

        if known {
            let alone = Selection::of_tests(vec![test]);
            if self.run(Purpose::Control, Level::Warm, &alone)?.passed() {
                return Ok(true);
            }
            *damaged = true;
            self.lab.renew_warm_state();
        }
        let passed = self.run(Purpose::Control, level, setting)?.passed();
        if passed && level == Level::FreshLoader {
            self.knowledge().passes_fresh.insert(test);
        }
        Ok(passed)
    }
}
