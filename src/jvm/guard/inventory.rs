//! The names in the project before any test ran on the real files. They tell a file that the user
//! has just saved from one that a child process or native code has just made.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread;

use walkdir::WalkDir;

use crate::storage::fnv;

pub(super) struct Inventory {
    folder: PathBuf,
    names: Mutex<Option<Names>>,
    /// Those elsewhere that are known to be the user's. Putting one back makes it look new.
    added: Mutex<HashSet<u64>>,
}

/// By hash.
type Names = Arc<OnceLock<HashSet<u64>>>;

impl Inventory {
    pub fn of(folder: &Path) -> Self {
        Self {
            folder: folder.into(),
            names: Mutex::default(),
            added: Mutex::default(),
        }
    }

    /// In the background, since few runs need it.
    pub fn take(&self) -> Names {
        let start = || {
            let (all, names) = (WalkDir::new(&self.folder), Names::default());
            let (all, filled) = (all.into_iter().flatten(), names.clone());
            thread::spawn(move || filled.set(all.map(|it| hash(it.path())).collect()).is_ok());
            names
        };
        self.names.lock().unwrap().get_or_insert_with(start).clone()
    }

    pub fn take_again(&self) {
        *self.names.lock().unwrap() = None;
        self.take().wait();
    }

    pub fn add(&self, path: &Path) {
        self.added.lock().unwrap().insert(hash(path));
    }

    pub fn has(&self, path: &Path) -> bool {
        let is_added = self.added.lock().unwrap().contains(&hash(path));
        is_added || self.take().wait().contains(&hash(path))
    }
}

fn hash(path: &Path) -> u64 {
    fnv([path.as_os_str().as_encoded_bytes()])
}
