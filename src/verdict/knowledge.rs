//! What judging one mutant teaches about the tests.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::Trial;
use super::order::TestOrder;
use super::profile::{NodeId, Tree};

#[derive(Default)]
pub struct Knowledge {
    /// Nodes that both pass and fail unmutated, on true state.
    pub flaky: BTreeSet<NodeId>,
    /// Nodes that fail unmutated, and that the user chose to leave out.
    pub failing: BTreeSet<NodeId>,
    /// The suite has passed only with a larger heap than mutants get.
    pub may_lack_heap: bool,
    /// Units that fail in a scout without a mutant, or that take longer there than on true state.
    pub unfit_for_scouts: HashSet<NodeId>,
    pub(super) failed_in_scouts: HashSet<NodeId>,
    pub(super) passed_controls: HashSet<Trial>,
    /// How often each unit has been suspected of being flaky.
    pub(super) inquiries: HashMap<NodeId, u32>,
    pub(super) order: TestOrder,
}

impl Knowledge {
    pub fn tolerated(&self) -> Vec<NodeId> {
        self.flaky.union(&self.failing).copied().collect()
    }

    pub fn may_kill(&self, node: NodeId, tree: &Tree) -> bool {
        !tree
            .lineage(node)
            .any(|node| self.flaky.contains(&node) || self.failing.contains(&node))
    }
}
