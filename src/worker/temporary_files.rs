//! The files that tests leave in a worker's own temporary folder. Libraries keep files there for the
//! life of the JVM, so only those that do harm are removed; the rest go with the worker.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::guard::Action;

#[derive(Default)]
pub(super) struct TemporaryFiles {
    of_request: Vec<PathBuf>,
    /// Made by writing to a chosen name, which the next run will choose again.
    named: HashSet<PathBuf>,
}

impl TemporaryFiles {
    pub fn note(&mut self, action: Action, path: &Path) {
        if !path.exists() {
            self.of_request.push(path.into());
            self.named
                .extend((action != Action::Create).then(|| path.into()));
        }
    }

    /// An endless loop may have written gigabytes.
    pub fn end_request(&mut self, hung: bool) {
        self.of_request.drain(..).filter(|_| hung).for_each(remove);
    }

    /// On fresh state, an earlier run's file must not stand in for one that a mutant fails to write.
    pub fn remove_named(&mut self) {
        self.named.drain().for_each(remove);
    }
}

/// The test may have removed it already.
fn remove(file: PathBuf) {
    let _ = fs::remove_file(file);
}
