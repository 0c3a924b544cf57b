//! What judging one mutant teaches about the tests, shared by all workers.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::order::TestOrder;
use crate::outcome::Level;
use crate::profile::{NodeId, Readings, Selection, Tree};

#[derive(Default)]
pub struct Knowledge {
    /// Nodes that both pass and fail unmutated, on fresh state.
    pub flaky: BTreeSet<NodeId>,
    /// Nodes that fail unmutated, and that the user chose to leave out.
    pub failing: BTreeSet<NodeId>,
    /// Nodes whose tests are of no use by themselves.
    pub needs_company: HashSet<NodeId>,
    /// Selections whose control has passed in a fresh loader.
    pub passes_fresh: HashSet<Selection>,
    /// Heavy tests whose control has passed in a new JVM.
    pub passes_in_new_jvm: HashSet<Selection>,
    /// Without a mutant, by the tests that ran and those that were spared.
    pub readings: HashMap<(Selection, BTreeSet<NodeId>, Level), Readings>,
    /// How often each node has been suspected of being flaky.
    pub inquiries: HashMap<NodeId, u32>,
    /// The suite has passed only with a larger heap than mutants get.
    pub may_lack_heap: bool,
    /// Mutants that have hung so far.
    pub hangs: u32,
    pub order: TestOrder,
}

impl Knowledge {
    pub fn tolerated(&self) -> Vec<NodeId> {
        self.flaky.union(&self.failing).copied().collect()
    }

    pub fn works_alone(&self, test: NodeId, tree: &Tree) -> bool {
        !tree
            .lineage(test)
            .any(|node| self.needs_company.contains(&node))
    }

    pub fn may_kill(&self, node: NodeId, tree: &Tree) -> bool {
        !tree
            .lineage(node)
            .any(|node| self.flaky.contains(&node) || self.failing.contains(&node))
    }
}
