//! What the probes saw of each mutant, kept to explain it should it survive.

use super::recording::Pass;
use super::tree::NodeId;
use crate::worker::protocol::{Difference, Sample};

const NODES_KEPT: usize = 3;

/// From the first pass in which the mutant got furthest, so that it does not depend on the others.
#[derive(Clone, Debug, Default)]
pub struct Observed {
    /// `None` if it was not reached.
    pub difference: Option<Difference>,
    /// The first few nodes in which it got that far, and how many there are.
    pub nodes: Vec<NodeId>,
    pub node_count: u32,
    /// If it differs, one from the first of `nodes`. Otherwise the nearest misses.
    pub samples: Vec<Sample>,
}

/// By mutant.
pub(super) fn of_passes(passes: &[&Pass], mutant_count: usize) -> Vec<Observed> {
    let mut best = vec![Observed::default(); mutant_count];
    for pass in passes {
        for (best, seen) in best.iter_mut().zip(of_pass(pass, mutant_count)) {
            if seen.difference > best.difference {
                *best = seen;
            }
        }
    }
    best
}

fn of_pass(pass: &Pass, mutant_count: usize) -> Vec<Observed> {
    let mut all = vec![Observed::default(); mutant_count];
    let mut last_node = vec![None; mutant_count];
    for (node, usage) in pass.usage() {
        for hit in &usage.hits {
            let (mutant, difference) = (hit.mutant as usize, Some(hit.difference));
            if difference > all[mutant].difference {
                all[mutant] = Observed {
                    difference,
                    ..Observed::default()
                };
                last_node[mutant] = None;
            }
            let seen = &mut all[mutant];
            if difference == seen.difference && last_node[mutant].replace(node) != Some(node) {
                seen.node_count += 1;
                seen.nodes
                    .extend((seen.nodes.len() < NODES_KEPT).then_some(node));
            }
        }
    }
    for (node, usage) in pass.usage() {
        for sample in &usage.samples {
            all[sample.mutant as usize].add(node, sample);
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
            self.nodes.retain(|&other| other != node);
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
