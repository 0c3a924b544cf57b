//! The tests and their containers, numbered in the order in which the suite runs them.

use std::collections::HashMap;
use std::iter;
use std::ops::{Index, Range};

use crate::jvm::worker::message::{NodeKind, TestNode};
use crate::jvm::worker::request::Target;

pub type NodeId = usize;

/// The suite itself.
pub const ROOT: NodeId = 0;

pub struct Tree {
    nodes: Vec<TestNode>,
    parents: Vec<NodeId>,
    children: Vec<Vec<NodeId>>,
    by_id: HashMap<(NodeId, String), NodeId>,
}

impl Default for Tree {
    fn default() -> Self {
        Self {
            nodes: vec![TestNode {
                name: "the test suite".into(),
                ..TestNode::default()
            }],
            parents: vec![ROOT],
            children: vec![Vec::new()],
            by_id: HashMap::new(),
        }
    }
}

impl Index<NodeId> for Tree {
    type Output = TestNode;

    fn index(&self, node: NodeId) -> &TestNode {
        &self.nodes[node]
    }
}

impl Tree {
    /// A node that starts a second time keeps its number.
    pub fn insert(&mut self, parent: NodeId, node: TestNode) -> NodeId {
        *self
            .by_id
            .entry((parent, node.id.clone()))
            .or_insert_with(|| {
                let number = self.nodes.len();
                self.nodes.push(node);
                self.parents.push(parent);
                self.children.push(Vec::new());
                self.children[parent].push(number);
                number
            })
    }

    /// Parents come before their children.
    pub fn nodes(&self) -> Range<NodeId> {
        0..self.nodes.len()
    }

    pub fn parent(&self, node: NodeId) -> NodeId {
        self.parents[node]
    }

    pub fn children(&self, node: NodeId) -> &[NodeId] {
        &self.children[node]
    }

    pub fn child(&self, parent: NodeId, id: &str) -> Option<NodeId> {
        self.by_id.get(&(parent, id.into())).copied()
    }

    /// The deepest known node on a path of ids.
    pub fn locate(&self, path: &[String]) -> NodeId {
        let mut node = ROOT;
        for id in path {
            let Some(child) = self.child(node, id) else {
                break;
            };
            node = child;
        }
        node
    }

    /// The node, its parent, and so on up to the root.
    pub fn lineage(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        iter::successors(Some(node), |&node| {
            (node != ROOT).then(|| self.parents[node])
        })
    }

    /// The node and all below it.
    pub fn subtree(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let mut pending = vec![node];
        iter::from_fn(move || {
            let next = pending.pop()?;
            pending.extend(self.children[next].iter().rev());
            Some(next)
        })
    }

    /// Everything that runs when the node is selected.
    pub fn involved(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        self.subtree(node).chain(self.lineage(node).skip(1))
    }

    pub fn tests_under(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        self.subtree(node)
            .filter(|&node| self[node].kind == NodeKind::Test)
    }

    /// Nothing selects a node without a class but the whole suite.
    pub fn can_be_split(&self) -> bool {
        (self.children(ROOT).iter()).all(|&top| !self[top].class.is_empty())
    }

    /// What selects these nodes, which are in suite order.
    pub fn targets(&self, nodes: &[NodeId]) -> Vec<Target<'_>> {
        let mut targets: Vec<Target> = Vec::new();
        let mut previous_top = ROOT;
        for &node in nodes {
            let (test, top) = (&self[node], self.top_level(node));
            if top != previous_top {
                targets.push(Target {
                    framework: test.framework,
                    class: &test.class,
                    ids: Vec::new(),
                });
                previous_top = top;
            }
            if let Some(target) = targets.last_mut().filter(|_| node != top) {
                target.ids.push(&test.id);
            }
        }
        targets
    }

    /// The child of the root that holds the node, or the root.
    pub fn top_level(&self, node: NodeId) -> NodeId {
        self.lineage(node)
            .find(|&node| self.parents[node] == ROOT)
            .unwrap_or(ROOT)
    }
}
