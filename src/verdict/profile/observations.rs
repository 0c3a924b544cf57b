//! What the probes saw of each mutant, kept to explain it should it survive.

use smallvec::SmallVec;

use super::recording::NumberedPass;
use super::tree::NodeId;
use crate::jvm::worker::message::{Difference, Sample};

const NODES_KEPT: usize = 3;

/// From the first pass in which the mutant got furthest, so that it does not depend on the others.
#[derive(Clone, Debug, Default)]
pub struct Observed {
    /// `None` if it was not reached.
    pub difference: Option<Difference>,
    /// The first few nodes in which it got that far, and how many there are.
    pub nodes: SmallVec<[NodeId; NODES_KEPT]>,
    pub node_count: u32,
    /// If it differs, one from the first of `nodes`. Otherwise the nearest misses.
    pub samples: Vec<Sample>,
}

/// By mutant.
pub(super) fn of_passes(passes: &[&NumberedPass], mutant_count: usize) -> Vec<Observed> {
    let mut all = vec![Observed::default(); mutant_count];
    let mut furthest_pass = vec![0; mutant_count];
    for (pass, place) in passes.iter().zip(0u8..) {
        for hit in pass.usage().flat_map(|(_, usage)| &usage.hits) {
            let mutant = hit.mutant as usize;
            if Some(hit.difference) > all[mutant].difference {
                (all[mutant].difference, furthest_pass[mutant]) = (Some(hit.difference), place);
            }
        }
    }
    let mut last_node = vec![None; mutant_count];
    for (pass, place) in passes.iter().zip(0u8..) {
        let counts = |mutant: u32| furthest_pass[mutant as usize] == place;
        for (node, usage) in pass.usage() {
            for hit in usage.hits.iter().filter(|hit| counts(hit.mutant)) {
                let (seen, last) = (
                    &mut all[hit.mutant as usize],
                    &mut last_node[hit.mutant as usize],
                );
                if Some(hit.difference) == seen.difference && last.replace(node) != Some(node) {
                    seen.node_count += 1;
                    (seen.nodes).extend((seen.nodes.len() < NODES_KEPT).then_some(node));
                }
            }
        }
        for (node, usage) in pass.usage() {
            for sample in usage.samples.iter().filter(|sample| counts(sample.mutant)) {
                all[sample.mutant as usize].add(node, sample);
            }
        }
    }
    all
}

impl Observed {
    fn add(&mut self, node: NodeId, sample: &Sample) {
        if Some(sample.difference) != self.difference {
            return;
        }
        if sample.difference == Difference::None {
            return self.add_miss(sample);
        }
        if self.samples.is_empty() {
            self.samples = vec![sample.clone()];
            // A container is numbered before its tests, but may meet the mutant after them.
            self.nodes.retain(|other| *other != node);
            self.nodes.insert(0, node);
            self.nodes.truncate(NODES_KEPT);
        }
    }

    /// Keeps the nearest on each side, lowest first; without gaps, the first two that differ.
    fn add_miss(&mut self, sample: &Sample) {
        let side = |sample: &Sample| sample.gap.partial_cmp(&0.0);
        let is_rival = |kept: &&mut Sample| {
            kept.values == sample.values || side(kept).is_some() && side(kept) == side(sample)
        };
        let has_room = self.samples.len() < 2;
        match self.samples.iter_mut().find(is_rival) {
            Some(kept) if sample.gap.abs() < kept.gap.abs() => *kept = sample.clone(),
            None if has_room => {
                self.samples.reserve_exact(1);
                self.samples.push(sample.clone());
            }
            _ => return,
        }
        self.samples.sort_by_key(|sample| side(sample).ok_or(()));
    }
}
