//! Notices when class files change.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::thread::sleep;
use std::time::{Duration, Instant};

use walkdir::WalkDir;

/// A compiler writes its classes in one go, so a pause this long means that it is done.
const PAUSE: Duration = Duration::from_millis(100);
/// Looking takes at most one part in so many of a core.
const IDLE_PARTS: u32 = 10;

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

    pub fn state(&self) -> u64 {
        let (start, mut hasher) = (Instant::now(), DefaultHasher::new());
        let walk = |root| WalkDir::new(root).follow_links(true).sort_by_file_name();
        for entry in self.roots.iter().flat_map(walk).flatten() {
            // Tests may write other files there, and would then never end a round.
            if entry.depth() == 0 && !entry.file_type().is_dir()
                || entry.path().extension() == Some("class".as_ref())
            {
                let facts = entry
                    .metadata()
                    .ok()
                    .map(|it| (it.len(), it.modified().ok()));
                (entry.path(), facts).hash(&mut hasher);
            }
        }
        self.next_look
            .set(Instant::now() + start.elapsed() * IDLE_PARTS);
        hasher.finish()
    }

    /// Gives the first such state that lasts.
    pub fn await_other_than(&self, old: Option<u64>) -> u64 {
        let mut seen = self.state();
        loop {
            sleep(
                PAUSE.max(
                    self.next_look
                        .get()
                        .saturating_duration_since(Instant::now()),
                ),
            );
            let now = self.state();
            if now == seen && Some(now) != old {
                return now;
            }
            seen = now;
        }
    }
}
