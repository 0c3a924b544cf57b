//! Where a mutant could cause a deadlock: in code that coordinates threads, under a test that has several.

use std::collections::HashSet;

use super::{NodeId, Profile};
use crate::program::Program;
use crate::worker::protocol::NodeKind;

/// What a class names if it takes locks, or makes threads wait for each other.
const SIGNS: [&str; 2] = ["java/util/concurrent/", "notify"];

pub(super) fn coordinating_classes(program: &Program) -> HashSet<String> {
    let shows = |bytes: &[u8], sign: &str| memchr::memmem::find(bytes, sign.as_bytes()).is_some();
    (program.main_classes())
        .filter(|class| SIGNS.iter().any(|sign| shows(&class.bytes, sign)))
        .map(|class| class.name.clone())
        .collect()
}

impl Profile {
    pub fn coordinates_threads(&self, class: &str) -> bool {
        self.coordinating_classes.contains(class)
    }

    pub fn uses_threads(&self, test: NodeId) -> bool {
        self.tree[test].kind == NodeKind::Test && self.facts[test].uses_threads
    }
}
