//! Tests that compute for long and share nothing. They take most of a suite's time, so they run only
//! where a verdict needs them.

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::time::Duration;

use super::circles::Circles;
use super::recording::{Pass, Recording, Usage};
use super::statics::StaticState;
use super::{NodeId, Profile, ROOT, Selection, Tree};
use crate::instrument::Forms;
use crate::program::Program;
use crate::worker::protocol::NodeKind;

pub(super) const MIN_TIME: Duration = Duration::from_millis(200);
/// Runs of mutable instructions outside initialisers. Time alone may be set-up, which happens once.
const MIN_HITS: u64 = 3_000_000;

/// The heavy nodes of a cold pass, none inside another.
pub fn find(cold: &Recording, program: &Program, forms: &Forms) -> BTreeSet<NodeId> {
    let tree = &cold.tree;
    if !can_be_split(tree) {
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

/// Nothing selects a node without a class but the whole suite.
pub(super) fn can_be_split(tree: &Tree) -> bool {
    (tree.children(ROOT).iter()).all(|&top| !tree[top].class.is_empty())
}

fn can_be_left_out(tree: &Tree, node: NodeId) -> bool {
    let has_parts =
        |node: NodeId| matches!(tree[node].kind, NodeKind::Divisible | NodeKind::Ordered);
    !has_parts(node) && tree.lineage(node).skip(1).all(has_parts)
}

pub(super) fn leaves_nothing(usage: &Usage) -> bool {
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
        selection.without(&self.apart_from(&self.heavy, needed), &self.tree)
    }

    pub(super) fn apart_from(
        &self,
        nodes: &BTreeSet<NodeId>,
        needed: impl IntoIterator<Item = NodeId>,
    ) -> BTreeSet<NodeId> {
        let needed = LazyCell::new(|| BTreeSet::from_iter(needed));
        let is_spare = |&&node: &&NodeId| !self.tree.involved(node).any(|n| needed.contains(&n));
        nodes.iter().filter(is_spare).copied().collect()
    }

    pub fn is_heavy(&self, selection: &Selection) -> bool {
        selection
            .nodes()
            .iter()
            .all(|node| self.heavy.contains(node))
    }

    pub(super) fn is_in_heavy(&self, node: NodeId) -> bool {
        self.tree.lineage(node).any(|n| self.heavy.contains(&n))
    }
}
