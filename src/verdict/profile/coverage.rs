//! Which tests reach each mutant, and in which it would give another value.

use super::recording::NumberedPass;
use super::{NodeId, ROOT};
use crate::jvm::worker::message::Difference;

#[derive(Clone, Debug, Default)]
pub struct Coverage {
    pub reached: bool,
    /// The nodes in which the mutant may give another value, in suite order.
    infected: Vec<u32>,
    /// The nodes that run its code. Only the kill matrix asks for them.
    pub reaching: Vec<u32>,
    /// Whether it differs while a static initialiser runs.
    pub is_in_initialiser: bool,
}

impl Coverage {
    /// For a mutant whose probes cannot be trusted: any test may notice it.
    pub fn unknown() -> Self {
        Self {
            reached: true,
            infected: vec![ROOT as u32],
            ..Self::default()
        }
    }

    pub fn first_difference(&self) -> Option<NodeId> {
        self.infected_nodes().next()
    }

    pub fn differs_in(&self, node: NodeId) -> bool {
        self.infected.binary_search(&(node as u32)).is_ok()
    }

    pub fn infected_nodes(&self) -> impl Iterator<Item = NodeId> {
        self.infected.iter().map(|&node| node as NodeId)
    }
}

/// By mutant. Only the first pass is the suite as the definition runs it.
pub(super) fn of_passes(
    passes: [&NumberedPass; 2],
    mutant_count: usize,
    with_reaching: bool,
) -> Vec<Coverage> {
    let mut all = vec![Coverage::default(); mutant_count];
    for (pass, is_first) in passes.into_iter().zip([true, false]) {
        for (node, usage) in pass.usage() {
            for hit in &usage.hits {
                let coverage = &mut all[hit.mutant as usize];
                coverage.reached = true;
                (coverage.reaching).extend((with_reaching && is_first).then_some(node as u32));
                if is_first && hit.difference == Difference::Infected {
                    coverage.infected.push(node as u32);
                    coverage.is_in_initialiser |= hit.in_initialiser;
                }
            }
        }
    }
    all.iter_mut().for_each(|it| it.infected.dedup());
    all
}
