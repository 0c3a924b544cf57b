//! The files that tests leave in a worker's own temporary folder. Libraries keep files there for the
//! life of the JVM, so only those that do harm are removed; the rest go with the worker.

use std::fs;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub(super) struct TemporaryFiles {
    of_request: Vec<PathBuf>,
}

impl TemporaryFiles {
    pub fn note(&mut self, path: &Path) {
        self.of_request
            .extend((!path.exists()).then(|| path.into()));
    }

    /// An endless loop may have written gigabytes.
    pub fn end_request(&mut self, hung: bool) {
        for file in self.of_request.drain(..).filter(|_| hung) {
            // The test may have removed it already.
            let _ = fs::remove_file(file);
        }
    }
}
