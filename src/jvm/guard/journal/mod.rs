//! The undo journal: what each real file held before a JVM first changed it. It is on disk before
//! the change is made, so that another process can put the files back if this one is killed.

mod state;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};
use state::State;
use walkdir::WalkDir;

use super::FileAction;
use super::paths::last_change;
use crate::storage::private_folder;

/// How long a JVM may go on writing after the last sign of life from its run.
const LAST_WRITES: Duration = Duration::from_secs(1);

/// A line of the log. The last one about a path counts.
#[derive(Clone, Serialize, Deserialize)]
struct Entry {
    path: OsString,
    state: State,
    /// The name of the copy of its content.
    number: usize,
    /// Whether the tests themselves have put it back. What changes it later is not theirs.
    is_put_back: bool,
}

/// It holds the lock on its folder, so one run at a time changes a project's files.
pub(super) struct Journal {
    folder: PathBuf,
    log: File,
    entries: BTreeMap<PathBuf, Entry>,
    /// The paths that were changed since the last look, and before it, each with the last action.
    recent: [BTreeMap<PathBuf, FileAction>; 2],
    _lock: File,
}

impl Journal {
    /// `None` while another run has it. Call `recover` next.
    pub fn open(folder: &Path) -> io::Result<Option<Self>> {
        private_folder::create(&folder.join("copies"))?;
        let lock = File::create(folder.join("lock"))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => return Ok(None),
            locked => locked?,
        }
        let mut options = File::options();
        let log = options.create(true).truncate(false).write(true);
        Ok(Some(Self {
            log: log.open(folder.join("log"))?,
            folder: folder.into(),
            entries: BTreeMap::new(),
            recent: Default::default(),
            _lock: lock,
        }))
    }

    pub fn is_unfinished(folder: &Path) -> bool {
        fs::metadata(folder.join("log")).is_ok_and(|it| it.len() > 0)
    }

    /// Undoes what a run that was killed has left in the log. Returns what to tell the user.
    pub fn recover(&mut self) -> io::Result<Vec<String>> {
        let end = self.log.metadata()?.modified()? + LAST_WRITES;
        let log = fs::read(self.folder.join("log"))?;
        // A last line that was cut short is about a change that never began.
        let lines = serde_json::Deserializer::from_slice(&log).into_iter::<Entry>();
        for mut entry in lines.map_while(Result::ok) {
            let now = fs::symlink_metadata(&entry.path);
            entry.is_put_back |= now.is_ok_and(|it| !it.is_dir() && last_change(&it) > end);
            self.entries.insert(entry.path.clone().into(), entry);
        }
        self.undo().map(Undone::into_lines)
    }

    /// Whether the tests have made it, or a folder around it.
    pub fn has_made(&self, path: &Path) -> bool {
        let mut entries = path.ancestors().filter_map(|it| self.entries.get(it));
        entries.any(|it| matches!(it.state, State::Absent) && !it.is_put_back)
    }

    /// Before the path is changed. It gets no entry unless it `is_wanted`.
    pub fn note(
        &mut self,
        action: FileAction,
        path: &Path,
        is_wanted: impl Fn(&Path) -> bool,
    ) -> io::Result<()> {
        if !self.entries.contains_key(path) && !is_wanted(path) {
            return Ok(());
        }
        self.recent[1].remove(path);
        self.recent[0].insert(path.into(), action);
        let number = match self.entries.get(path) {
            Some(entry) if !entry.is_put_back => return Ok(()),
            Some(entry) if entry.state.is_at(path, &self.copy(entry.number)) => {
                return self.mark(path, false);
            }
            // The user has changed it since.
            Some(entry) => entry.number,
            None => self.entries.len(),
        };
        let _ = fs::remove_file(self.copy(number));
        let entry = Entry {
            path: path.into(),
            state: State::save(path, &self.copy(number))?,
            number,
            is_put_back: false,
        };
        self.entries.insert(path.into(), entry);
        self.mark(path, false)
    }

    /// Before `from` moves to `to`, with all that is in it.
    pub fn note_contents(
        &mut self,
        [from, to]: [&Path; 2],
        is_wanted: impl Fn(&Path) -> bool,
    ) -> io::Result<()> {
        for inner in WalkDir::new(from).follow_root_links(false).min_depth(1) {
            let old = inner?.into_path();
            let new = to.join(old.strip_prefix(from).unwrap_or(&old));
            for path in [old, new] {
                self.note(FileAction::Move, &path, &is_wanted)?;
            }
        }
        Ok(())
    }

    /// Finds what the tests have put back. A change may still be under way at the first look after it.
    pub fn look(&mut self) -> io::Result<()> {
        self.recent.swap(0, 1);
        for (path, action) in std::mem::take(&mut self.recent[0]) {
            let Entry { state, number, .. } = &self.entries[&path];
            let is_open = action == FileAction::Write && state.awaits_write(&path);
            if !is_open && state.is_at(&path, &self.copy(*number)) {
                self.mark(&path, true)?;
            }
        }
        self.log.set_modified(SystemTime::now())
    }

    fn mark(&mut self, path: &Path, is_put_back: bool) -> io::Result<()> {
        let entry = self.entries.get_mut(path).expect("it has been noted");
        entry.is_put_back = is_put_back;
        let line = serde_json::to_string(entry)? + "\n";
        self.log.write_all(line.as_bytes())
    }

    /// Call it once the JVM has ended. One failure does not keep the other files from coming back.
    pub fn undo(&mut self) -> io::Result<Undone> {
        let mut undone = Undone::default();
        let mut due = Vec::new();
        for (path, entry) in std::mem::take(&mut self.entries) {
            let copy = self.copy(entry.number);
            if !entry.is_put_back || entry.state.is_at(&path, &copy) {
                due.push((path, entry.state, copy, Ok(())));
            } else if let Some(kept) = self.keep(&path, &copy)? {
                let path = path.display();
                (undone.left_alone).push(format!(
                    "{path} has changed since the tests used it, and stays as it is{kept}"
                ));
            }
        }
        type Step = fn(&State, &Path, &Path) -> io::Result<()>;
        let steps: [Step; 4] = [
            State::clear,
            |state, path, _| state.remove_folder(path),
            State::create,
            |state, path, _| state.adjust(path),
        ];
        for step in steps {
            for (path, state, copy, result) in &mut due {
                if result.is_ok() && state::is_direct(path) {
                    *result = step(state, path, copy);
                }
            }
            due.reverse();
        }
        for (path, _, copy, result) in due {
            if let Err(error) = result {
                let (kept, path) = (self.keep(&path, &copy)?.unwrap_or_default(), path.display());
                (undone.failures).push(format!("cannot put back {path}: {error}{kept}"));
            }
        }
        self.recent = Default::default();
        self.log = File::create(self.folder.join("log"))?;
        fs::remove_dir_all(self.folder.join("copies"))?;
        fs::create_dir(self.folder.join("copies")).map(|()| undone)
    }

    /// Moves a copy to where it stays, if there is one. Returns the end of a sentence about that.
    fn keep(&self, path: &Path, copy: &Path) -> io::Result<Option<String>> {
        if !copy.exists() {
            return Ok(None);
        }
        let folder = tempfile::TempDir::with_prefix_in("kept-", &self.folder)?.keep();
        let kept = folder.join(path.file_name().unwrap_or(path.as_os_str()));
        fs::rename(copy, &kept)?;
        Ok(Some(format!("; what it held is in {}", kept.display())))
    }

    fn copy(&self, number: usize) -> PathBuf {
        self.folder.join("copies").join(number.to_string())
    }
}

/// Sentences for the user.
#[derive(Default)]
pub(super) struct Undone {
    pub left_alone: Vec<String>,
    pub failures: Vec<String>,
}

impl Undone {
    fn into_lines(self) -> Vec<String> {
        [self.left_alone, self.failures].concat()
    }
}
