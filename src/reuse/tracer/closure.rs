//! From what ran to all that it depends on: the classes that it names, and what their initialisers ran.

use std::collections::{BTreeSet, HashMap};

use fnv::FnvHashSet;

use super::Index;
use crate::jvm::trace::{Footprint, InputId};

/// By class, what ran once to set it up. Whoever uses the class depends on that.
#[derive(Default)]
pub(super) struct Initialisers {
    unmutated: HashMap<InputId, BTreeSet<InputId>>,
    /// Of the classes that only mutants bring into use.
    late: HashMap<InputId, BTreeSet<InputId>>,
}

impl Initialisers {
    pub fn add_unmutated(&mut self, class: InputId, id: InputId) {
        self.unmutated.entry(class).or_default().insert(id);
    }

    pub fn add_late(&mut self, footprint: &Footprint) {
        for &(id, class) in &footprint.initialising {
            if !(self.unmutated.get(&class)).is_some_and(|known| known.contains(&id)) {
                self.late.entry(class).or_default().insert(id);
            }
        }
    }

    /// Whether an earlier mutant may have left it initialised in a warm JVM, and no test would have.
    pub fn is_late(&self, class: InputId) -> bool {
        self.late.contains_key(&class) && !self.unmutated.contains_key(&class)
    }

    /// Sorted.
    pub fn closure(&self, index: &Index, ids: impl IntoIterator<Item = InputId>) -> Vec<InputId> {
        let mut pending = Vec::from_iter(ids);
        let mut found = FnvHashSet::default();
        while let Some(id) = pending.pop() {
            if found.insert(id) {
                pending.extend(index.references(id));
                let set_up = self.unmutated.get(&id).or_else(|| self.late.get(&id));
                pending.extend(set_up.into_iter().flatten());
            }
        }
        let mut found = Vec::from_iter(found);
        found.sort_unstable();
        found
    }
}
