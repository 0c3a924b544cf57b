//! What judging one mutant teaches about the tests.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::order::TestOrder;
use super::profile::{NodeId, Tree};
use super::{Purpose, Trial};

#[derive(Default)]
pub struct Knowledge {
    /// Nodes that both pass and fail unmutated, on true state.
    pub flaky: BTreeSet<NodeId>,
    /// Nodes that fail unmutated, and that the user chose to leave out.
    pub failing: BTreeSet<NodeId>,
    /// Nodes that fail with probes and pass in an ordinary JVM. They count only there.
    pub slowed: BTreeSet<NodeId>,
    /// The mutants of the methods that those may run.
    pub near_slowed: HashSet<usize>,
    /// Test classes that may have a time limit that is written by hand.
    pub clock_users: HashSet<String>,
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
    /// Those whose failures do not count in such a trial.
    pub fn tolerated(&self, purpose: Purpose) -> Vec<NodeId> {
        let slowed = self.slowed.iter().filter(|_| purpose != Purpose::Ordinary);
        let all = self.flaky.union(&self.failing).chain(slowed);
        all.copied().collect()
    }

    pub fn may_kill(&self, node: NodeId, tree: &Tree) -> bool {
        !tree
            .lineage(node)
            .any(|node| self.flaky.contains(&node) || self.failing.contains(&node))
    }
}
