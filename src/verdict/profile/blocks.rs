//! The tests that reach each block, for the reports.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{NodeId, Recording, Tree};
use crate::jvm::instrument::Mark;
use crate::verdict::block_coverage::{BlockCoverage, NumberRanges};

/// `linecoverage.xml` spells out a test's name for every block that it reaches.
const MOST_NAMES: usize = 10_000;

pub struct BlocksReached {
    nodes: Vec<NodeId>,
    /// By the mark of a block, places in `nodes`.
    by_mark: BTreeMap<u32, NumberRanges>,
}

impl BlocksReached {
    pub fn new(pass: &Recording) -> Self {
        let speakers = speakers(&pass.tree, MOST_NAMES);
        let mut spoken = Vec::from_iter(pass.tree.nodes().map(|node| (speakers[node], node)));
        spoken.retain(|&(_, node)| !pass.usage[node].blocks.is_empty());
        spoken.sort_unstable();
        let (mut nodes, mut by_mark) = (Vec::new(), Vec::<Vec<u32>>::new());
        for (group, place) in spoken.chunk_by(|a, b| a.0 == b.0).zip(0..) {
            nodes.push(group[0].0);
            for &mark in group.iter().flat_map(|&(_, node)| &pass.usage[node].blocks) {
                let mark = mark as usize;
                by_mark.resize_with(by_mark.len().max(mark + 1), Vec::new);
                if by_mark[mark].last() != Some(&place) {
                    by_mark[mark].push(place);
                }
            }
        }
        let reached = (0..).zip(by_mark).filter(|(_, places)| !places.is_empty());
        let by_mark = reached.map(|(mark, places)| (mark, NumberRanges::from_iter(places)));
        Self {
            nodes,
            by_mark: by_mark.collect(),
        }
    }

    pub fn marks(&self) -> impl Iterator<Item = u32> {
        self.by_mark.keys().copied()
    }

    pub fn named(&self, tree: &Tree, marks: &[Mark]) -> BlockCoverage {
        let mut coverage = BlockCoverage {
            tests: Vec::from_iter(self.nodes.iter().map(|&node| tree[node].name.clone())),
            ..BlockCoverage::default()
        };
        for (&mark, places) in &self.by_mark {
            if let Mark::Block {
                class,
                method,
                number,
                ..
            } = &marks[mark as usize]
            {
                let methods = coverage.classes.entry(class.replace('/', ".")).or_default();
                let blocks = methods.entry(method.clone()).or_default();
                blocks.insert(*number, places.clone());
            }
        }
        coverage
    }
}

/// By node, the node whose name stands for it. Until few enough names are left, the containers
/// with the most children, which are mostly parameterised tests, speak for all that is in them.
fn speakers(tree: &Tree, most: usize) -> Vec<NodeId> {
    let mut speakers = Vec::from_iter(tree.nodes());
    let mut containers = Vec::from_iter(tree.nodes().skip(1));
    containers.sort_by_key(|&node| Reverse(tree.children(node).len()));
    let mut names = speakers.len();
    for container in containers {
        if names > most && speakers[container] == container {
            for node in tree.subtree(container).skip(1) {
                names -= usize::from(speakers[node] == node);
                speakers[node] = container;
            }
        }
    }
    speakers
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::jvm::worker::message::TestNode;
    use crate::verdict::profile::ROOT;

    #[test]
    fn in_a_huge_suite_the_largest_container_speaks_for_its_rows() {
        let mut tree = Tree::default();
        let mut add = |parent, id: usize| {
            let id = id.to_string();
            let node = TestNode::default();
            tree.insert(parent, TestNode { id, ..node })
        };
        for rows in [2, 4] {
            let container = add(ROOT, rows);
            for row in 0..rows {
                add(container, row);
            }
        }
        assert_eq!(speakers(&tree, 9), [0, 1, 2, 3, 4, 5, 6, 7, 8]);
        assert_eq!(speakers(&tree, 8), [0, 1, 2, 3, 4, 4, 4, 4, 4]);
    }
}
