//! Keeps opflip's own slowness from deciding a verdict. Where a test may miss a time limit for that
//! reason, an ordinary JVM decides: one with the usual compilers, and no instrumentation but the mutant.

use std::sync::LazyLock;
use std::time::Duration;

use regex::Regex;

use super::case::{Flow, Judge, Ruling};
use super::judge::Failure;
use super::outcome::Finding;
use super::profile::{NodeId, Tree};
use super::scouting::Scouted;
use super::{Knowledge, Observation, Purpose, Selection, Start};
use crate::jvm::worker::message::Computing;

/// A test that computes less loses less to opflip than to the JIT or the scheduler in any JVM.
const NOTICEABLE: Computing = Computing {
    iterations: 100_000,
    cpu: Duration::from_millis(50),
};

static LIMIT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new("(?i)timed? ?out|deadline|interrupted").expect("it is a constant"));

impl Knowledge {
    /// Whether the node has computed for long, and has a time limit or may have one.
    pub fn may_be_slowness(&self, failure: &str, class: &str, computing: Computing) -> bool {
        (computing.iterations >= NOTICEABLE.iterations || computing.cpu >= NOTICEABLE.cpu)
            && (self.clock_users.contains(class) || LIMIT.is_match(failure))
    }

    pub fn is_slowed(&self, node: NodeId, tree: &Tree) -> bool {
        tree.lineage(node).any(|it| self.slowed.contains(&it))
    }
}

impl<'a> Judge<'a> {
    /// Whether a test may run the mutant's code that passes only in an ordinary JVM.
    pub(super) fn meets_a_slowed_test(&self) -> bool {
        let Knowledge { slowed, .. } = self.knowledge;
        let mut units = slowed.iter().flat_map(|&it| self.profile.units_of(it));
        self.knowledge.near_slowed.contains(&self.mutant)
            || units.any(|it| self.case.units.binary_search(&it).is_ok())
    }

    /// A scout may still find another test that kills it.
    pub(super) fn beside_a_slowed_test(&mut self) -> Flow<Ruling> {
        let scouted = match self.strategy.isolate {
            true => Scouted::ConcernsAll,
            false => self.scout()?,
        };
        let likely_killer = match scouted {
            Scouted::Killed(seen) if !self.is_doubtful(seen) => {
                return Ok(self.detected(seen, Start::Scout));
            }
            Scouted::Killed(seen) => Some(seen.at),
            Scouted::Undecided { failure, .. } => failure.map(|it| it.at),
            Scouted::ConcernsAll | Scouted::Passed => None,
        };
        self.in_ordinary_jvm(likely_killer)
    }

    /// Lets a ruling from instrumented JVMs stand, unless an ordinary one could end otherwise.
    pub(super) fn unless_slowness(&mut self, ruling: Ruling) -> Flow<Ruling> {
        let last_failure = self.runs_so_far().filter(|it| !it.passed()).last();
        match (&ruling.verdict.finding, last_failure) {
            (Finding::Unnoticed, _) if self.may_leave_state_for_a_slowed_test() => {
                self.in_ordinary_jvm(None)
            }
            (Finding::Unnoticed | Finding::Unreached | Finding::Guarded { .. }, _) => Ok(ruling),
            (_, Some(seen)) if self.is_doubtful(seen) => self.in_ordinary_jvm(Some(seen.at)),
            _ => Ok(ruling),
        }
    }

    /// Those with the mutant on.
    fn runs_so_far(&self) -> impl Iterator<Item = &'a Observation> {
        let read = self.case.trials.iter().zip(&self.used);
        let mutated = read.filter(|((trial, _), is_used)| **is_used && !trial.mutants.is_empty());
        mutated.filter_map(|((_, answer), _)| answer.as_ref().ok())
    }

    /// A cold test computes for long just to load classes, so one quick failure of the kind settles it.
    fn is_doubtful(&self, seen: &Observation) -> bool {
        let (tree, knowledge) = (&self.profile.tree, self.knowledge);
        let may_be_slowness = |Observation { report, at, .. }: &Observation| {
            // The test has passed with probes, so it misses no limit while it does no more than then.
            let (usual, done) = (self.profile.peak(*at), report.computing);
            let does_more = done.iterations > usual.ticks || done.cpu > usual.time;
            (does_more || LIMIT.is_match(&report.detail))
                && knowledge.may_be_slowness(&report.detail, &tree[*at].class, done)
        };
        let mut alike = self.runs_so_far().filter(|it| it.ended_like(seen));
        knowledge.is_slowed(seen.at, tree) || seen.failed() && alike.all(may_be_slowness)
    }

    /// The audit cannot show that, since it ignores such a test.
    fn may_leave_state_for_a_slowed_test(&self) -> bool {
        let Some(&last) = self.knowledge.slowed.last() else {
            return false;
        };
        self.strategy.isolate
            || self.coverage().is_in_initialiser
            || self.runs_so_far().any(Observation::has_changed_a_constant)
            || self.unsettled_units().first().is_some_and(|&it| it < last)
    }

    fn in_ordinary_jvm(&mut self, likely_killer: Option<NodeId>) -> Flow<Ruling> {
        let shorter = likely_killer.map(|it| self.profile.leading_to(it, &self.case.units));
        let mut reason = String::new();
        for tests in shorter.into_iter().chain([Selection::whole_suite()]) {
            let trial = self.trial(Start::NewJvm, tests, Purpose::Ordinary);
            match self.ask(&trial)? {
                Err(error) => {
                    reason.clone_from(error);
                    continue;
                }
                Ok(seen) if seen.passed() => {}
                Ok(seen) => match self.check(&trial, seen, None, false)? {
                    Failure::Kill => return Ok(self.detected(seen, trial.start)),
                    Failure::Chance => {}
                    Failure::NotTheMutants => {
                        reason = self.fails_unmutated(seen.at);
                        continue;
                    }
                },
            }
            if trial.tests.is_whole_suite() {
                return Ok(self.undetected(trial.start));
            }
        }
        Ok(self.unjudged(&reason))
    }
}
