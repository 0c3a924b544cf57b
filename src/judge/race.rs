//! Repeats the tests that use several threads, since a mutant may deadlock them only now and then.

use std::time::Duration;

use anyhow::Result;

use super::confirm::Suspicion;
use super::order::LAUNCH_TIME;
use super::{Judge, Observation, Purpose, Ruling};
use crate::outcome::Level;
use crate::profile::{RunsOnce, Selection};
use crate::worker::protocol::Ending;

/// A deadlock that one run in twenty meets is missed one time in millions.
const MAX_RUNS: u32 = 300;
const TIME_FOR_RUNS: Duration = Duration::from_millis(500);

impl Judge<'_> {
    /// Only a hang counts: so many runs would also bring out the failures of slightly flaky tests.
    pub(super) fn race(&mut self) -> Result<Option<Ruling>> {
        let profile = self.profile;
        if !profile.coordinates_threads(&self.mutant.class)
            || self.coverage.runs_once != RunsOnce::No
        {
            return Ok(None);
        }
        let knowledge = self.knowledge();
        let is_fit = |&test: &_| {
            profile.uses_threads(test)
                && profile.time_alone(test) * 10 < TIME_FOR_RUNS
                && profile.is_repeatable(test)
                && !profile.is_stateful(test)
                && knowledge.may_kill(test, &profile.tree)
                && knowledge.works_alone(test, &profile.tree)
        };
        let tests: Vec<_> = self.coverage.infected_nodes().filter(is_fit).collect();
        drop(knowledge);
        if tests.is_empty() {
            return Ok(None);
        }
        let tests = Selection::of_tests(tests);
        let seen = self.run_until_it_fails(Purpose::Repeat, Level::Warm, &tests)?;
        match seen.run.report.ending {
            Ending::Hung if tests.nodes().contains(&seen.at) => {
                self.confirm(seen.at, Suspicion::Hung)
            }
            _ => Ok(None),
        }
    }

    /// Runs at least once, and as often as is cheap.
    pub(super) fn run_until_it_fails(
        &mut self,
        purpose: Purpose,
        level: Level,
        tests: &Selection,
    ) -> Result<Observation> {
        let affordable = match level {
            Level::FreshJvm => 1,
            _ => TIME_FOR_RUNS.div_duration_f64(LAUNCH_TIME + self.profile.time_of(tests)) as u32,
        };
        let mut seen = self.run(purpose, level, tests)?;
        for _ in 1..affordable.min(MAX_RUNS) {
            if !seen.passed() {
                break;
            }
            seen = self.run(purpose, level, tests)?;
        }
        Ok(seen)
    }
}
