//! The slow tests of a long suite. A proof spares those in which the mutant makes no difference,
//! and that would have found static state as they do without it.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use super::heavy::{self, MIN_TIME};
use super::recording::{Pass, Usage};
use super::statics::FieldId;
use super::{NodeId, Profile, ROOT, Recording, RunsOnce, Selection};
use crate::worker::protocol::{Difference, NodeKind};

/// Tests that take less together are quicker to run than to argue about.
pub const WORTH_SPARING: Duration = Duration::from_secs(5);

/// Longer tests count as computing: a timer that an earlier test left makes them all seem to have threads.
const MAX_WAITING: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(super) struct Slow {
    /// The heavy nodes and, in a long suite, every other unit that takes as long.
    nodes: BTreeSet<NodeId>,
    /// The fields that a run without slow tests cannot be expected to leave as the suite does.
    pub unsteady: BTreeSet<FieldId>,
    /// By mutant, the stateful units that it infects in the suite's own order.
    infected_in_suite: HashMap<usize, Vec<NodeId>>,
}

impl Slow {
    pub fn new(profile: &Profile, cold: &[Usage]) -> Self {
        let Profile { tree, statics, .. } = profile;
        if !heavy::can_be_split(tree) {
            return Self::default();
        }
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
        if !slow.nodes.is_empty() {
            let written = slow.nodes.iter().flat_map(|&node| statics.changed_by(node));
            slow.unsteady = statics.erratic().chain(written).collect();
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
    /// The slow nodes that neither hold one of the `needed` nodes, nor lie in one, nor prepare one.
    pub fn slow_except(&self, needed: impl IntoIterator<Item = NodeId>) -> BTreeSet<NodeId> {
        match self.slow.nodes == self.heavy {
            true => self.apart_from(&self.heavy, needed),
            false => self.apart_from(&self.slow.nodes, self.with_preparers(needed)),
        }
    }

    /// Adds the earlier nodes that wrote what these read, and theirs in turn.
    fn with_preparers(&self, nodes: impl IntoIterator<Item = NodeId>) -> BTreeSet<NodeId> {
        let (mut pending, mut chosen) = (Vec::from_iter(nodes), BTreeSet::new());
        let mut visited = BTreeSet::new();
        while let Some(node) = pending.pop() {
            if !chosen.insert(node) {
                continue;
            }
            let involved = self.tree.involved(self.units[node]);
            if node != ROOT && visited.insert(self.units[node]) {
                pending.extend(involved.flat_map(|it| self.statics.preparers(it, &self.tree)));
            }
        }
        chosen
    }

    /// The time of the selection's slow tests, except those that seem to wait for other threads.
    pub fn computing_time_of(&self, selection: &Selection) -> Duration {
        let mut nodes = self.slow.nodes.clone();
        nodes.retain(|&node| selection.holds(node, &self.tree));
        if self.time_of_nodes(&nodes) < MAX_WAITING {
            nodes.retain(|&node| self.heavy.contains(&node) || !self.has_threads(node));
        }
        self.time_of_nodes(&nodes)
    }

    /// With all that is under them, counted once.
    pub fn time_of_nodes(&self, nodes: &BTreeSet<NodeId>) -> Duration {
        let is_outermost =
            |&&node: &&NodeId| !(self.tree.lineage(node).skip(1)).any(|n| nodes.contains(&n));
        let outermost = nodes.iter().filter(is_outermost);
        outermost.map(|&node| self.facts[node].total).sum()
    }

    pub(super) fn is_in_slow(&self, node: NodeId) -> bool {
        (self.tree.lineage(node)).any(|node| self.slow.nodes.contains(&node))
    }

    pub fn are_heavy(&self, nodes: &BTreeSet<NodeId>) -> bool {
        nodes.is_subset(&self.heavy)
    }

    /// The spared nodes for want of which a test may have missed the mutant that it meets in the suite.
    pub fn missed(&self, mutant: usize, spared: &BTreeSet<NodeId>, run: &Recording) -> Vec<NodeId> {
        let run = Pass::new(run, &self.tree);
        let meetings = run.usage().filter(|(_, usage)| usage.met_mutant);
        let met: BTreeSet<_> = meetings.map(|(node, _)| self.units[node]).collect();
        let infected = self.slow.infected_in_suite.get(&mutant).into_iter();
        let mut missed = Vec::new();
        for &unit in infected.flatten().filter(|unit| !met.contains(unit)) {
            tracing::debug!(mutant, test = self.tree[unit].name, "missed");
            let fields = self.fields_read_by(unit);
            let prepares = |&node: &NodeId| {
                let mut changed = self
                    .tree
                    .subtree(node)
                    .flat_map(|n| self.statics.changed_by(n));
                changed.any(|field| fields.contains(&field))
            };
            missed.extend(spared.range(..unit).copied().filter(prepares));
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

    /// Those that some test changes.
    pub(super) fn fields_read_by(&self, node: NodeId) -> BTreeSet<FieldId> {
        let nodes = self.tree.involved(node);
        nodes.flat_map(|it| self.statics.dependencies(it)).collect()
    }
}
