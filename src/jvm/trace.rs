//! The workers' side of a trace: what `Trace.java` notes, and who reads that.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

/// A place in the tracer's list of inputs.
pub type InputId = u32;

pub struct Log {
    /// Ids of the nodes that were running, outermost first.
    pub path: Vec<String>,
    pub entries: Vec<i32>,
    pub names: Vec<String>,
    /// Whether the run ends with it.
    pub is_last: bool,
}

/// What one node used.
#[derive(Clone, Debug, Default)]
pub struct Footprint {
    pub direct: Vec<InputId>,
    /// Under a static initialiser, each with the class of the initialiser.
    pub initialising: Vec<(InputId, InputId)>,
    pub changed_files: Vec<InputId>,
    /// What it has looked at in the worker's own folder.
    pub temporary_files: Vec<PathBuf>,
    pub ends_the_run: bool,
}

impl Footprint {
    pub fn add(&mut self, other: Self) {
        self.direct.extend(other.direct);
        self.direct.sort_unstable();
        self.direct.dedup();
        self.initialising.extend(other.initialising);
        self.changed_files.extend(other.changed_files);
        self.temporary_files.extend(other.temporary_files);
        self.ends_the_run |= other.ends_the_run;
    }

    pub fn has_direct(&self, id: InputId) -> bool {
        self.direct.binary_search(&id).is_ok()
    }

    pub fn all(&self) -> impl Iterator<Item = InputId> {
        let initialising = self.initialising.iter().map(|&(id, _)| id);
        self.direct.iter().copied().chain(initialising)
    }
}

/// What the workers ask of a tracer.
pub trait WorkerTracer: Sync {
    /// How many classes and methods report that they run: none without a history.
    fn numbers(&self) -> usize;
    fn ignore(&self, scratch: &Path);
    /// The form with calls to `Trace.java`. An empty one leaves the class as it is, and so unseen.
    fn traced(&self, class: &str, form: Arc<[u8]>) -> Result<Arc<[u8]>>;
    /// For a suite in which not all that runs can be seen.
    fn take_all_as_run(&self);
    fn read(&self, log: Log) -> Result<Footprint>;
    /// For a connection that does not lead to the worker itself.
    fn connecting(&self) -> Footprint;
    /// Before a file is changed.
    fn changing(&self, real_path: &Path, is_unmutated: bool) -> Footprint;
}
