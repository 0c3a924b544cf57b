//! The names in the project before any test ran on the real files. They tell a file that the user
//! has just saved from one that a child process or native code has just made.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Once, OnceLock};
use std::thread;

use walkdir::WalkDir;

use crate::storage::fnv;

pub(super) struct Inventory {
    folder: PathBuf,
    started: Once,
    names: Arc<OnceLock<HashSet<u64>>>,
}

impl Inventory {
    pub fn of(folder: &Path) -> Self {
        Self {
            folder: folder.into(),
            started: Once::new(),
            names: Arc::default(),
        }
    }

    /// In the background, since few runs need it.
    pub fn take(&self) {
        self.started.call_once(|| {
            let (all, names) = (WalkDir::new(&self.folder), self.names.clone());
            let all = all.into_iter().flatten().map(|it| hash(it.path()));
            thread::spawn(move || names.set(all.collect()).is_ok());
        });
    }

    pub fn has(&self, path: &Path) -> bool {
        self.take();
        self.names.wait().contains(&hash(path))
    }
}

fn hash(path: &Path) -> u64 {
    fnv([path.as_os_str().as_encoded_bytes()])
}
