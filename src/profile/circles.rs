//! Tests that share state which cannot be compared, and so run together: files, and the objects in a
//! framework's cached application context.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::recording::Recording;
use super::tree::{NodeId, ROOT};
use crate::classfile::ClassFile;
use crate::program::Program;

/// A test class that mentions one of these may get objects that an earlier class has used.
const CONTEXT_CACHING_PACKAGES: [&str; 3] = [
    "org/springframework/test/context/",
    "org/springframework/boot/test/",
    "io/quarkus/test/junit/",
];

pub struct Circles {
    members: Vec<Vec<NodeId>>,
    by_node: HashMap<NodeId, Vec<usize>>,
}

impl Circles {
    pub fn new(cold: &Recording, program: &Program) -> Self {
        let mut by_file = HashMap::<_, BTreeSet<NodeId>>::new();
        let usages = || cold.usage.iter().enumerate().skip(1);
        for (node, usage) in usages() {
            for path in usage.changed.iter().chain(&usage.changed_privately) {
                by_file.entry(path.clone()).or_default().insert(node);
            }
        }
        let names: HashSet<_> = by_file
            .keys()
            .filter_map(|path| Some(path.file_name()?.to_owned()))
            .collect();
        for (node, usage) in usages() {
            for path in usage.read_among(|name| names.contains(name)) {
                if let Some(nodes) = by_file.get_mut(&path) {
                    nodes.insert(node);
                }
            }
        }
        let classes = cold.tree.children(ROOT).iter().copied();
        let in_context =
            classes.filter(|&node| uses_cached_context(&cold.tree[node].class, program));
        let members: Vec<Vec<_>> = (by_file.into_values().chain([in_context.collect()]))
            .filter(|nodes| nodes.len() > 1)
            .map(Vec::from_iter)
            .collect();
        let mut by_node = HashMap::<_, Vec<_>>::new();
        for (circle, nodes) in members.iter().enumerate() {
            for &node in nodes {
                by_node.entry(node).or_default().push(circle);
            }
        }
        Self { members, by_node }
    }

    pub fn contains(&self, node: NodeId) -> bool {
        self.by_node.contains_key(&node)
    }

    /// The members of the node's circles, except those of circles already `followed`.
    pub fn company(&self, node: NodeId, followed: &mut BTreeSet<usize>) -> Vec<NodeId> {
        let circles = self.by_node.get(&node).into_iter().flatten();
        circles
            .filter(|&&circle| followed.insert(circle))
            .flat_map(|&circle| &self.members[circle])
            .copied()
            .collect()
    }
}

/// Looks in the class, and in the project's supertypes and annotations of it.
pub(super) fn uses_cached_context(test_class: &str, program: &Program) -> bool {
    let mut pending = vec![test_class.replace('.', "/")];
    let mut seen = HashSet::new();
    while let Some(name) = pending.pop() {
        let Some(class) = program.get(&name).filter(|_| seen.insert(name.clone())) else {
            continue;
        };
        let mentions =
            |package: &&str| memchr::memmem::find(&class.bytes, package.as_bytes()).is_some();
        if CONTEXT_CACHING_PACKAGES.iter().any(mentions) {
            return true;
        }
        pending.extend(class.parse().iter().flat_map(related_classes));
    }
    false
}

fn related_classes(class: &ClassFile) -> Vec<String> {
    let supertypes = class.interfaces().chain(class.super_name());
    supertypes
        .chain(class.annotations(&class.attributes).unwrap_or_default())
        .map(String::from)
        .collect()
}
