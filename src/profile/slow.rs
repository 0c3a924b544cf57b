//! The slow tests of a long suite. A proof spares those in which the mutant makes no difference,
//! and that would have found static state as they do without it.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use super::heavy::{self, MIN_TIME};
use super::recording::{Pass, Usage};
use super::statics::FieldId;
use super::{NodeId, Profile, Recording, RunsOnce, Selection};
use crate::worker::protocol::{Difference, NodeKind};

/// Tests that take less together are quicker to run than to argue about.
pub const WORTH_SPARING: Duration = Duration::from_secs(5);

#[derive(Default)]
pub(super) struct Slow {
    /// The heavy nodes and, in a long suite, every other unit that takes as long.
    nodes: BTreeSet<NodeId>,
    /// By mutant, the stateful units that it infects in the suite's own order.
    infected_in_suite: HashMap<usize, Vec<NodeId>>,
}

/// The place in a run at which spared tests would have used erratic fields.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Checkpoint {
    pub after: NodeId,
    pub fields: BTreeSet<FieldId>,
    spared: Vec<NodeId>,
}

/// By checkpoint and field. `None` if it could not be taken.
pub type Readings = HashMap<(NodeId, FieldId), Option<u64>>;

impl Slow {
    pub fn new(profile: &Profile, cold: &[Usage]) -> Self {
        let tree = &profile.tree;
        let is_slow = |&unit: &NodeId| {
            let light = tree
                .subtree(unit)
                .filter(|&node| !profile.is_in_heavy(node));
            light.map(|node| profile.facts[node].time).sum::<Duration>() >= MIN_TIME
                && (tree.subtree(unit)).all(|node| heavy::leaves_nothing(&cold[node]))
                && !tree.involved(unit).any(|n| profile.circles.contains(n))
        };
        let is_unit =
            |&node: &NodeId| profile.units[node] == node && tree[node].kind != NodeKind::Divisible;
        let units = || tree.nodes().filter(is_unit);
        let mut slow = Self {
            nodes: &units().filter(is_slow).collect() | &profile.heavy,
            ..Self::default()
        };
        if profile.time_of_nodes(&slow.nodes) < WORTH_SPARING {
            slow.nodes.clone_from(&profile.heavy);
        }
        if slow.nodes != profile.heavy {
            for unit in units().filter(|&unit| profile.involves_state(unit)) {
                let hits = tree.subtree(unit).flat_map(|node| &cold[node].hits);
                let infections = hits
                    .filter(|hit| hit.difference == Difference::Infected && !hit.in_initialiser);
                for mutant in BTreeSet::from_iter(infections.map(|hit| hit.mutant as usize)) {
                    slow.infected_in_suite.entry(mutant).or_default().push(unit);
                }
            }
        }
        slow
    }
}

impl Profile {
    /// The slow nodes that neither hold one of the `needed` nodes nor lie in one.
    pub fn slow_except(&self, needed: impl IntoIterator<Item = NodeId>) -> BTreeSet<NodeId> {
        self.apart_from(&self.slow.nodes, needed)
    }

    /// The time of the selection's slow tests, except those with threads, which mostly wait.
    pub fn computing_time_of(&self, selection: &Selection) -> Duration {
        let computes = |&node: &NodeId| {
            selection.holds(node, &self.tree)
                && (self.heavy.contains(&node) || !self.has_threads(node))
        };
        self.time_of_nodes(&self.slow.nodes.iter().copied().filter(computes).collect())
    }

    /// With all that is under them, counted once.
    pub fn time_of_nodes(&self, nodes: &BTreeSet<NodeId>) -> Duration {
        let is_outermost =
            |&&node: &&NodeId| !(self.tree.lineage(node).skip(1)).any(|n| nodes.contains(&n));
        let outermost = nodes.iter().filter(is_outermost);
        outermost.map(|&node| self.facts[node].total).sum()
    }

    pub fn are_heavy(&self, nodes: &BTreeSet<NodeId>) -> bool {
        nodes.is_subset(&self.heavy)
    }

    /// Each comes after the last of `tests` that could have changed such a field by then.
    pub fn checkpoints(&self, tests: &Selection, spared: &BTreeSet<NodeId>) -> Vec<Checkpoint> {
        let mut checkpoints: Vec<Checkpoint> = Vec::new();
        for &node in spared {
            let fields = &self.erratic_fields_of(node) | &self.statics.erratic_enums();
            let mut earlier = tests.nodes().iter().rev().filter(|&&test| test < node);
            let is_user = |&&test: &&NodeId| !self.erratic_fields_of(test).is_empty();
            let Some(&after) = (!fields.is_empty())
                .then(|| earlier.find(is_user))
                .flatten()
            else {
                continue;
            };
            match checkpoints.last_mut().filter(|last| last.after == after) {
                Some(last) => {
                    last.fields.extend(fields);
                    last.spared.push(node);
                }
                None => checkpoints.push(Checkpoint {
                    after,
                    fields,
                    spared: vec![node],
                }),
            }
        }
        checkpoints
    }

    /// The part of `tests` that decides what the checkpoints show.
    pub fn leading_to(&self, tests: &Selection, checkpoints: &[Checkpoint]) -> Selection {
        let last = checkpoints.last().map(|checkpoint| checkpoint.after);
        let matters = |&node: &NodeId| {
            let changes_settings = self.settings.changers.contains(&node);
            Some(node) <= last && (self.involves_state(node) || changes_settings)
        };
        Selection::of_tests(tests.nodes().iter().copied().filter(matters).collect())
    }

    pub fn readings(&self, checkpoints: &[Checkpoint], run: &Recording) -> Readings {
        let run = Pass::new(run, &self.tree);
        let taken = run.usage().filter(|(_, usage)| !usage.readings.is_empty());
        let taken: HashMap<_, _> = taken.collect();
        let mut readings = Readings::new();
        for Checkpoint { after, fields, .. } in checkpoints {
            for (place, &field) in fields.iter().enumerate() {
                let reading = taken
                    .get(after)
                    .and_then(|usage| *usage.readings.get(place)?);
                readings.insert((*after, field), reading);
            }
        }
        readings
    }

    /// The spared nodes that might have found something else than they do without the mutant.
    pub fn disturbed(
        &self,
        checkpoints: &[Checkpoint],
        [mutated, unmutated]: [&Readings; 2],
    ) -> Vec<NodeId> {
        let mut disturbed = Vec::new();
        for checkpoint in checkpoints {
            let differs = |field: &FieldId| {
                let place = (checkpoint.after, *field);
                mutated[&place].is_none() || mutated[&place] != unmutated[&place]
            };
            let in_enum = self.statics.erratic_enums().iter().any(differs);
            let notices = |&node: &NodeId| self.erratic_fields_of(node).iter().any(differs);
            disturbed.extend((checkpoint.spared.iter().copied()).filter(|n| in_enum || notices(n)));
        }
        disturbed
    }

    /// The spared nodes for want of which a test may have missed the mutant that it meets in the suite.
    pub fn missed(&self, mutant: usize, spared: &BTreeSet<NodeId>, run: &Recording) -> Vec<NodeId> {
        let run = Pass::new(run, &self.tree);
        let meetings = run.usage().filter(|(_, usage)| usage.met_mutant);
        let met: BTreeSet<_> = meetings.map(|(node, _)| self.units[node]).collect();
        let fields_of = |unit| -> BTreeSet<_> {
            let nodes = self.tree.involved(unit);
            (nodes.flat_map(|node| self.statics.dependencies(node))).collect()
        };
        let infected = self.slow.infected_in_suite.get(&mutant).into_iter();
        let mut missed = Vec::new();
        for &unit in infected.flatten().filter(|unit| !met.contains(unit)) {
            let fields = fields_of(unit);
            let earlier = spared.range(..unit).copied();
            missed.extend(earlier.filter(|&node| !fields_of(node).is_disjoint(&fields)));
        }
        missed
    }

    /// Whether what the mutant's code computes once may be kept outside the project's static fields.
    pub fn is_kept_out_of_sight(&self, mutant: usize) -> bool {
        if self.coverage[mutant].runs_once < RunsOnce::Lazily {
            return false;
        }
        let is_per_jvm = self.coverage[mutant].runs_once == RunsOnce::PerJvm;
        let mut sites = (self.remembered.iter()).filter(|site| site.mutant as usize == mutant);
        sites.any(|site| {
            site.is_skipped(self.has_threads(site.unit))
                && (is_per_jvm || !self.involves_state(site.unit))
        })
    }

    fn has_threads(&self, node: NodeId) -> bool {
        (self.tree.subtree(node)).any(|node| self.facts[node].uses_threads)
    }

    fn involves_state(&self, node: NodeId) -> bool {
        (self.tree.involved(node)).any(|node| self.statics.is_stateful(node))
    }

    fn erratic_fields_of(&self, node: NodeId) -> BTreeSet<FieldId> {
        let fields = (self.tree.involved(node)).flat_map(|node| self.statics.dependencies(node));
        (fields.filter(|&field| self.statics.is_erratic(field))).collect()
    }
}
