//! What each test costs.

use std::time::Duration;

use super::recording::{NumberedPass, Recording, Usage};
use super::{NodeId, Profile, ROOT};
use crate::jvm::worker::message::Effort;
use crate::verdict::Selection;

/// A test computes for long if it takes this long and runs so many mutable instructions outside
/// initialisers. Time alone may be set-up, which happens once.
const LONG_TIME: Duration = Duration::from_millis(200);
const MANY_HITS: u64 = 3_000_000;

/// The optimising compiler needs some seconds for the code that a new JVM loads.
const WORTH_OPTIMISING: Duration = Duration::from_secs(4);

#[derive(Clone, Debug)]
pub(super) struct Times {
    /// Its own time in the cold pass, and in the faster pass.
    first: Duration,
    least: Duration,
    /// The least with all that is under it.
    total: Duration,
    /// Its costliest interval in either pass.
    pub peak: Effort,
    /// Its costliest interval in the faster pass: for a container, about its set-up.
    overhead: Duration,
    computes_long: bool,
    pub uses_threads: bool,
    /// What this node and the later ones take in the cold pass, without the tests that leave nothing.
    remaining: Duration,
}

pub(super) fn computes_long(cold: &Recording, node: NodeId) -> bool {
    let usages = || cold.tree.subtree(node).map(|node| &cold.usage[node]);
    let hits = usages().flat_map(|usage| &usage.hits);
    let counts = hits.filter(|hit| !hit.in_initialiser).map(|hit| hit.count);
    usages().map(|usage| usage.time).sum::<Duration>() >= LONG_TIME
        && counts.map(u64::from).sum::<u64>() >= MANY_HITS
}

/// By node; and the most that one spent only in the cold pass.
pub(super) fn of_passes(
    cold: &NumberedPass,
    warm: &NumberedPass,
    units: &[NodeId],
) -> (Vec<Times>, Effort) {
    let first = |(_, usage): (NodeId, &Usage)| Times {
        first: usage.time,
        least: usage.time,
        total: Duration::ZERO,
        peak: usage.peak,
        overhead: usage.peak.time,
        computes_long: false,
        uses_threads: usage.uses_threads,
        remaining: Duration::ZERO,
    };
    let mut all: Vec<_> = cold.usage().map(first).collect();
    let mut set_up = Effort::default();
    for (node, usage) in warm.usage() {
        let times = &mut all[node];
        set_up = set_up.max(times.peak.beyond(usage.peak));
        times.peak = times.peak.max(usage.peak);
        times.least = times.least.min(usage.time);
        times.uses_threads |= usage.uses_threads;
        times.overhead = times.overhead.min(usage.peak.time);
    }
    let tree = &cold.recording.tree;
    for node in tree.nodes().rev() {
        let total = all[node].total + all[node].least;
        all[node].total = total;
        if node != ROOT {
            all[tree.parent(node)].total += total;
        }
    }
    for &unit in units {
        all[unit].computes_long = computes_long(cold.recording, unit);
    }
    (all, set_up)
}

impl Profile {
    /// The node's costliest interval in either pass.
    pub fn peak(&self, node: NodeId) -> Effort {
        self.times[node].peak
    }

    pub(super) fn sum_up_stateful_times(&mut self) {
        let involved = Selection::of(self.stateful_units()).involved(&self.tree);
        let mut sum = Duration::ZERO;
        for (node, times) in self.times.iter_mut().enumerate().rev() {
            sum += times.first * u32::from(involved.contains(&node));
            times.remaining = sum;
        }
    }

    /// About how long a copy from before the node takes for all tests that may leave state.
    pub fn stateful_time_from(&self, node: NodeId) -> Duration {
        self.times[node].remaining
    }

    /// About how long the node takes by itself, in a JVM that has run it before.
    pub fn time_alone(&self, node: NodeId) -> Duration {
        let around = self.tree.lineage(node).skip(1).filter(|&it| it != ROOT);
        self.times[node].total + around.map(|it| self.times[it].overhead).sum::<Duration>()
    }

    pub fn time_of(&self, tests: &Selection) -> Duration {
        self.sum(tests, |times| times.least)
    }

    /// The same in a new JVM.
    pub fn first_time_of(&self, tests: &Selection) -> Duration {
        self.sum(tests, |times| times.first)
    }

    /// The part of a node's own time that it takes only in a new JVM.
    pub fn set_up_time(&self, node: NodeId) -> Duration {
        self.times[node].first - self.times[node].least
    }

    /// The time of those tests that compute for long.
    pub fn computing_time_of(&self, tests: &Selection) -> Duration {
        let units = tests.nodes().iter().flat_map(|&it| self.units_of(it));
        let long = units
            .map(|it| &self.times[it])
            .filter(|it| it.computes_long);
        long.map(|it| it.total).sum()
    }

    /// `earlier` is what the JVM would have been given to compute before.
    pub fn repays_optimising(&self, tests: &Selection, earlier: Duration) -> bool {
        earlier + self.computing_time_of(tests) > WORTH_OPTIMISING
    }

    /// A guess at what judging the mutant takes: the mean of its first tests.
    pub fn expected_time(&self, mutant: usize) -> Duration {
        let nodes = self.coverage[mutant].infected_nodes().take(16);
        let times: Vec<_> = nodes.map(|node| self.times[node].least).collect();
        let sum = times.iter().sum::<Duration>();
        sum.checked_div(times.len() as u32).unwrap_or_default()
    }

    fn sum(&self, tests: &Selection, time: fn(&Times) -> Duration) -> Duration {
        let nodes = tests.involved(&self.tree).into_iter();
        nodes
            .filter(|&it| it != ROOT)
            .map(|it| time(&self.times[it]))
            .sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::jvm::worker::message::{Difference, Hit};

    #[test]
    fn only_a_test_that_is_both_slow_and_busy_outside_initialisers_computes_for_long() {
        let is_long = |time, count, in_initialiser| {
            let mut cold = Recording::default();
            cold.usage[ROOT].time = time;
            let (mutant, difference) = (0, Difference::None);
            cold.usage[ROOT].hits = vec![Hit {
                mutant,
                count,
                difference,
                in_initialiser,
            }];
            computes_long(&cold, ROOT)
        };
        let many = MANY_HITS as u32;
        assert!(is_long(LONG_TIME, many, false));
        assert!(!is_long(LONG_TIME, many, true));
        assert!(!is_long(LONG_TIME, many - 1, false));
        assert!(!is_long(LONG_TIME / 2, many, false));
    }
}
