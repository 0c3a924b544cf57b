//! Keeps two workers from using the same folder or port at once.

use std::collections::BTreeSet;
use std::sync::{Condvar, Mutex};

use crate::profile::ResourceId;

#[derive(Default)]
pub struct Locks {
    held: Mutex<BTreeSet<ResourceId>>,
    released: Condvar,
}

pub struct Held<'a> {
    locks: &'a Locks,
    resources: BTreeSet<ResourceId>,
}

impl Locks {
    /// Takes all at once, so that workers cannot deadlock.
    pub fn acquire(&self, resources: BTreeSet<ResourceId>) -> Held<'_> {
        let held = self.held.lock().unwrap();
        let mut held = self
            .released
            .wait_while(held, |held| !held.is_disjoint(&resources))
            .unwrap();
        held.extend(&resources);
        Held {
            locks: self,
            resources,
        }
    }
}

impl Drop for Held<'_> {
    fn drop(&mut self) {
        if !self.resources.is_empty() {
            self.locks
                .held
                .lock()
                .unwrap()
                .retain(|resource| !self.resources.contains(resource));
            self.locks.released.notify_all();
        }
    }
}
