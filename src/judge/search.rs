//! Looks for one test that kills the mutant by itself: it fails, passes without the mutant, and fails again.

use std::collections::{BTreeSet, VecDeque};
use std::time::Duration;

use anyhow::Result;

use super::confirm::Suspicion;
use super::order::LAUNCH_TIME;
use super::{Judge, Purpose, Ruling};
use crate::outcome::Level;
use crate::profile::{NodeId, ROOT, RunsOnce, Selection};
use crate::worker::protocol::Ending;

const MAX_CANDIDATES: usize = 128;
/// About what loading classes again costs.
const RELOAD_TIME: Duration = Duration::from_millis(10);
/// Past this, slow tests are better left to the proof, where loading is a small part of their time.
const QUICK_SHARE: Duration = Duration::from_millis(100);
/// A fresh loader is worth filling with this many tests.
const FRESH_BATCH: usize = 8;
/// Proving a hang takes so long that it pays to try this many tests for a plain failure.
const MAX_SUSPECTS: usize = 16;
/// About what proving a hang takes.
const TIME_FOR_SUSPECTS: Duration = Duration::from_secs(1);
/// A test that cannot be stopped takes its JVM with it.
const MAX_LOST_JVMS: usize = 2;

impl Judge<'_> {
    pub(super) fn search(&mut self) -> Result<Option<Ruling>> {
        let (level, mut batch_size) = match self.coverage.runs_once {
            RunsOnce::No if self.profile.is_repeatable(ROOT) => (Level::Warm, 1),
            RunsOnce::No | RunsOnce::InInitialiser => (Level::FreshLoader, FRESH_BATCH),
            // What such code leaves behind depends on which test comes first.
            RunsOnce::Lazily | RunsOnce::PerJvm => return Ok(None),
        };
        let (mut candidates, mut time_left) = self.candidates(level);
        let (mut suspects, mut lost_jvms) = (Vec::new(), 0);
        let mut lost_time = Duration::ZERO;
        while suspects.len() < MAX_SUSPECTS
            && lost_jvms < MAX_LOST_JVMS
            && lost_time < TIME_FOR_SUSPECTS
        {
            let batch = self.next_batch(&mut candidates, batch_size, &mut time_left);
            if batch.is_empty() {
                break;
            }
            let seen = self.run(Purpose::Search, level, &Selection::of_tests(batch.clone()))?;
            if seen.passed() {
                let mut knowledge = self.knowledge();
                batch
                    .iter()
                    .for_each(|&test| knowledge.order.note(self.mutant, test, false));
                batch_size *= 2;
                continue;
            }
            // The failure may be a container's, or a JVM's that died without saying where.
            let under = |test: &&NodeId| {
                self.profile
                    .tree
                    .lineage(**test)
                    .any(|node| node == seen.at)
            };
            let test = *batch.iter().filter(under).min().unwrap_or(&batch[0]);
            batch
                .iter()
                .rev()
                .filter(|&&other| other > test)
                .for_each(|&skipped| candidates.push_front(skipped));
            if seen.run.report.ending == Ending::Hung || self.earlier_row_runs_away(test, level)? {
                suspects.push(test);
                // Confirming another row of the same test would run this one to its end.
                candidates.retain(|&other| self.profile.unit(other) != self.profile.unit(test));
                time_left += RELOAD_TIME;
                lost_time += seen.time;
                lost_jvms += usize::from(!seen.run.report.settled);
            } else if let Some(kill) = self.confirm(
                test,
                if batch.len() == 1 {
                    Suspicion::FailedAlone
                } else {
                    Suspicion::Failed
                },
            )? {
                return Ok(Some(kill));
            }
        }
        match suspects.first() {
            Some(&test) => self.confirm(test, Suspicion::Overran),
            None => Ok(None),
        }
    }

    /// A kill is repeated with the rows before it and with full patience, so look at those first.
    fn earlier_row_runs_away(&mut self, test: NodeId, level: Level) -> Result<bool> {
        let (tree, unit) = (&self.profile.tree, self.profile.unit(test));
        if tree.top_level(test) == unit || tree.tests_under(unit).next() == Some(test) {
            return Ok(false);
        }
        let seen = self.run(Purpose::Search, level, &Selection::of_tests(vec![unit]))?;
        Ok(seen.run.report.ending == Ending::Hung)
    }

    /// The tests to try, and how long to try them: a survivor runs them all again on fresh state.
    fn candidates(&self, level: Level) -> (VecDeque<NodeId>, Duration) {
        let profile = self.profile;
        let mut nodes: BTreeSet<_> = self.coverage.infected_nodes().collect();
        if level == Level::FreshLoader {
            let fields = self
                .coverage
                .infected_nodes()
                .flat_map(|node| profile.statics.initialised(node));
            let fields: BTreeSet<_> = fields.collect();
            nodes.extend(
                fields
                    .into_iter()
                    .flat_map(|&field| profile.statics.readers(field)),
            );
        }
        let is_outermost = |&&node: &&NodeId| {
            !profile
                .tree
                .lineage(node)
                .skip(1)
                .any(|node| nodes.contains(&node))
        };
        let tests: Vec<_> = nodes
            .iter()
            .filter(is_outermost)
            .flat_map(|&node| profile.tree.tests_under(node))
            .collect();
        let total: Duration = tests.iter().map(|&test| profile.time_alone(test)).sum();
        let knowledge = self.knowledge();
        let is_fit = |&test: &NodeId| {
            knowledge.may_kill(test, &profile.tree)
                && knowledge.works_alone(test, &profile.tree)
                && match level {
                    Level::Warm => profile.is_repeatable(test),
                    _ => profile.is_reloadable(&Selection::of_tests(vec![test])),
                }
        };
        let tests = tests.into_iter().filter(is_fit).collect();
        let best = knowledge
            .order
            .best(self.mutant, tests, MAX_CANDIDATES, profile);
        (
            best.into(),
            RELOAD_TIME + (total / 2).min(QUICK_SHARE + total / 20),
        )
    }

    fn next_batch(
        &self,
        candidates: &mut VecDeque<NodeId>,
        size: usize,
        time_left: &mut Duration,
    ) -> Vec<NodeId> {
        let mut batch = Vec::new();
        while let Some(test) = candidates.pop_front() {
            if let Some(left) = time_left.checked_sub(LAUNCH_TIME + self.profile.time_alone(test)) {
                *time_left = left;
                batch.push(test);
            }
            if batch.len() == size {
                break;
            }
        }
        batch
    }
}
