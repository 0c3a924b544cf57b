//! A set of tests that run together.

use std::collections::BTreeSet;

use super::profile::{NodeId, ROOT, Tree};

/// Nodes in suite order, none inside another.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Selection(Vec<NodeId>);

impl Selection {
    pub fn whole_suite() -> Self {
        Self(vec![ROOT])
    }

    pub fn of(nodes: impl IntoIterator<Item = NodeId>) -> Self {
        let mut nodes = Vec::from_iter(nodes);
        nodes.sort_unstable();
        nodes.dedup();
        Self(nodes)
    }

    pub fn nodes(&self) -> &[NodeId] {
        &self.0
    }

    pub fn is_whole_suite(&self) -> bool {
        self.0 == [ROOT]
    }

    /// Every node that runs, containers included.
    pub fn involved(&self, tree: &Tree) -> BTreeSet<NodeId> {
        (self.0.iter()).flat_map(|&it| tree.involved(it)).collect()
    }

    /// The part that runs up to the end of a node. It is never empty.
    pub fn up_to(&self, node: NodeId, tree: &Tree) -> Self {
        let (nodes, last) = match self.is_whole_suite() {
            true if node == ROOT || !tree.can_be_split() => return self.clone(),
            true => (tree.children(ROOT), node),
            false => (&self.0[..], tree.subtree(node).max().unwrap_or(node)),
        };
        Self::of(
            nodes
                .iter()
                .copied()
                .filter(|&other| other <= last.max(nodes[0])),
        )
    }

    /// `None` if nothing remains.
    pub fn without(&self, left_out: &BTreeSet<NodeId>, tree: &Tree) -> Option<Self> {
        let split = BTreeSet::from_iter(left_out.iter().flat_map(|&node| tree.lineage(node)));
        let (mut pending, mut kept) = (self.0.clone(), Vec::new());
        while let Some(node) = pending.pop() {
            if tree.lineage(node).any(|node| left_out.contains(&node)) {
                continue;
            }
            match split.contains(&node) {
                true => pending.extend(tree.children(node)),
                false => kept.push(node),
            }
        }
        (!kept.is_empty()).then(|| Self::of(kept))
    }
}
