//! Notices when class files change.

use std::cell::Cell;
use std::collections::{BTreeSet, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::PathBuf;
use std::thread::sleep;
use std::time::{Duration, Instant};

use walkdir::WalkDir;

/// A compiler writes its classes in one go, so a pause this long means that it is done.
const PAUSE: Duration = Duration::from_millis(100);
/// Builds delete the old classes first, and then compile.
const PAUSE_AFTER_DELETING: Duration = Duration::from_secs(30);
/// Looking takes at most one part in so many of a core.
const IDLE_PARTS: u32 = 10;

/// By root, a hash of each file's path, size and date.
#[derive(Clone, Default, PartialEq)]
pub(super) struct State(Vec<HashSet<u64>>);

impl State {
    /// Whether some root has lost files, and got none.
    fn has_only_lost(&self, earlier: &Self) -> bool {
        let mut pairs = self.0.iter().zip(&earlier.0);
        pairs.any(|(now, before)| now.len() < before.len() && now.is_subset(before))
    }
}

/// Folders and jars. They are read again and again, since builds delete the very folders that a
/// subscription needs.
pub(super) struct ClassFolders {
    roots: BTreeSet<PathBuf>,
    next_look: Cell<Instant>,
}

impl ClassFolders {
    pub fn new(roots: impl Iterator<Item = PathBuf>) -> Self {
        Self {
            roots: roots.collect(),
            next_look: Cell::new(Instant::now()),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.roots.is_empty()
    }

    pub fn may_look(&self) -> bool {
        Instant::now() >= self.next_look.get()
    }

    pub fn state(&self) -> State {
        let start = Instant::now();
        let state = State(self.roots.iter().map(files_under).collect());
        self.next_look
            .set(Instant::now() + start.elapsed() * IDLE_PARTS);
        state
    }

    /// Gives the first such state that lasts.
    pub fn await_other_than(&self, old: &State) -> State {
        let (mut seen, mut since) = (self.state(), Instant::now());
        loop {
            let until_next_look = (self.next_look.get()).saturating_duration_since(Instant::now());
            sleep(PAUSE.max(until_next_look));
            let now = self.state();
            if now != seen {
                (seen, since) = (now, Instant::now());
            } else if now != *old
                && (!now.has_only_lost(old) || since.elapsed() > PAUSE_AFTER_DELETING)
            {
                return now;
            }
        }
    }
}

fn files_under(root: &PathBuf) -> HashSet<u64> {
    let entries = WalkDir::new(root).follow_links(true).into_iter().flatten();
    // Tests may write other files there, and would then never end a round.
    let classes = entries.filter(|it| {
        it.depth() == 0 && !it.file_type().is_dir()
            || it.path().extension() == Some("class".as_ref())
    });
    HashSet::from_iter(classes.map(|entry| {
        let facts = (entry.metadata().ok()).map(|it| (it.len(), it.modified().ok()));
        BuildHasherDefault::<DefaultHasher>::new().hash_one((entry.path(), facts))
    }))
}
