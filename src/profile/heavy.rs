//! Tests that compute for long and share nothing. They take most of a suite's time, so they run only
//! where a verdict needs them.

use std::collections::BTreeSet;
use std::time::Duration;

use super::circles::Circles;
use super::recording::{Pass, Recording, Usage};
use super::statics::StaticState;
use super::{NodeId, Profile, ROOT, Selection, Tree};
use crate::instrument::Forms;
use crate::program::Program;
use crate::worker::protocol::NodeKind;

const MIN_TIME: Duration = Duration::from_millis(200);
/// Runs of mutable instructions outside initialisers. Time alone may be set-up, which happens once.
const MIN_HITS: u64 = 3_000_000;

/// The heavy nodes of a cold pass, none inside another.
pub fn find(cold: &Recording, program: &Program, forms: &Forms) -> BTreeSet<NodeId> {
    let tree = &cold.tree;
    if tree
        .children(ROOT)
        .iter()
        .any(|&top| tree[top].class.is_empty())
    {
        // Nothing selects a node without a class but the whole suite.
        return BTreeSet::new();
    }
    let usages = |node| tree.subtree(node).map(|node| &cold.usage[node]);
    let computes_long = |&node: &NodeId| {
        let hits = usages(node).flat_map(|usage| &usage.hits);
        let counts = hits.filter(|hit| !hit.in_initialiser).map(|hit| hit.count);
        usages(node).map(|usage| usage.time).sum::<Duration>() >= MIN_TIME
            && counts.map(u64::from).sum::<u64>() >= MIN_HITS
    };
    let mut heavy: BTreeSet<_> = (tree.nodes().filter(|&node| can_be_left_out(tree, node)))
        .filter(computes_long)
        .filter(|&node| usages(node).all(leaves_nothing))
        .collect();
    if !heavy.is_empty() {
        let (pass, own_units) = (Pass::new(cold, tree), Vec::from_iter(tree.nodes()));
        let statics = StaticState::new([&pass; 3], forms, tree, &own_units);
        let circles = Circles::new(cold, program);
        heavy.retain(|&node| {
            tree.involved(node)
                .all(|node| node == ROOT || statics.are_constant(&cold.usage[node].accesses))
                && tree.involved(node).all(|node| !circles.contains(node))
        });
    }
    heavy
}

fn can_be_left_out(tree: &Tree, node: NodeId) -> bool {
    let has_parts =
        |node: NodeId| matches!(tree[node].kind, NodeKind::Divisible | NodeKind::Ordered);
    !has_parts(node) && tree.lineage(node).skip(1).all(has_parts)
}

fn leaves_nothing(usage: &Usage) -> bool {
    usage.failure.is_none()
        && usage.jdk_before == usage.jdk_after
        && usage.changed.is_empty()
        && usage.changed_privately.is_empty()
        && usage.ports.is_empty()
}

impl Profile {
    /// The selection without its heavy tests, except those that hold one of the `needed` nodes or lie in one.
    pub fn lightened(
        &self,
        selection: &Selection,
        needed: impl IntoIterator<Item = NodeId>,
    ) -> Option<Selection> {
        if self.heavy.is_empty() {
            return Some(selection.clone());
        }
        let needed: BTreeSet<_> = needed.into_iter().collect();
        let is_spare = |&&node: &&NodeId| !self.tree.involved(node).any(|n| needed.contains(&n));
        let spare = self.heavy.iter().filter(is_spare).copied().collect();
        selection.without(&spare, &self.tree)
    }

    pub fn is_heavy(&self, selection: &Selection) -> bool {
        selection
            .nodes()
            .iter()
            .all(|node| self.heavy.contains(node))
    }

    /// The part of the selection's time that heavy tests take.
    pub fn heavy_time_of(&self, selection: &Selection) -> Duration {
        if self.heavy.is_empty() {
            return Duration::ZERO;
        }
        let is_heavy = |&node: &NodeId| self.tree.lineage(node).any(|n| self.heavy.contains(&n));
        let nodes = self.involved(selection).into_iter().filter(is_heavy);
        nodes.map(|node| self.facts[node].time).sum()
    }
}
