//! Which tests reach each mutant, whether or not it differs in them. Only the kill matrix asks.

use super::recording::Pass;
use super::{NodeId, Passes};

impl Passes {
    /// By mutant, the nodes that ran its code in any pass.
    pub fn nodes_reaching(&self, mutant_count: usize) -> Vec<Vec<NodeId>> {
        let mut reaching = vec![Vec::new(); mutant_count];
        for recording in [&self.cold, &self.twin, &self.warm] {
            for (node, usage) in Pass::new(recording, &self.cold.tree).usage() {
                for hit in &usage.hits {
                    reaching[hit.mutant as usize].push(node);
                }
            }
            for nodes in &mut reaching {
                nodes.sort_unstable();
                nodes.dedup();
            }
        }
        reaching
    }
}
