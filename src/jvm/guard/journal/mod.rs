//! The undo journal: what each real file held before a JVM first changed it. It is on disk before
//! the change is made, so that another process can put the files back if this one is killed.

mod state;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashMap};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};
use state::{Stamp, State};
use walkdir::WalkDir;

use super::lock::Lock;
use super::paths::last_change;
use crate::options::Secrets;
use crate::storage::private_folder;

const LOCK: &str = "lock";

/// How long a JVM may go on writing after the last sign of life from its run.
const LAST_WRITES: Duration = Duration::from_secs(1);

/// A line of the log. The last one about a path counts.
#[derive(Clone, Serialize, Deserialize)]
struct Entry {
    path: OsString,
    /// The path without its secrets, if it has any. The process that replays the log may not know them.
    redacted: Option<String>,
    state: State,
    /// The name of the copy of its content.
    number: usize,
    /// How the tests left it, once they were done with it. What changes it later is not theirs.
    left_as: Option<Stamp>,
}

pub(super) struct Journal {
    folder: PathBuf,
    log: File,
    entries: BTreeMap<PathBuf, Entry>,
    /// The paths that the tests may still be changing, each as it was at the last look.
    recent: BTreeMap<PathBuf, Option<Stamp>>,
    /// By path, the open streams that can write to it.
    streams: HashMap<PathBuf, i32>,
    /// Whether a child process or native code may be changing files.
    has_unseen_writers: bool,
    left_alone: Vec<String>,
    secrets: Arc<Secrets>,
    pub lock: Lock,
}

impl Entry {
    fn line(&self) -> io::Result<String> {
        Ok(serde_json::to_string(self)? + "\n")
    }

    fn shown(&self) -> String {
        (self.redacted.clone()).unwrap_or_else(|| self.path.display().to_string())
    }

    /// Whether what is at the path is as the tests have left it.
    fn is_the_tests(&self) -> bool {
        self.left_as != Some(Stamp::Absent) && !self.is_changed_by_others()
    }

    fn is_changed_by_others(&self) -> bool {
        let now = || Stamp::of(self.path.as_ref());
        (self.left_as.as_ref()).is_some_and(|then| now().is_some_and(|it| it != *then))
    }
}

impl Journal {
    /// `None` while another run has it, whose folder is then left as it is. Call `recover` next.
    pub fn open(folder: &Path, secrets: Arc<Secrets>) -> io::Result<Option<Self>> {
        private_folder::create(folder)?;
        let Some(lock) = Lock::try_take(&folder.join(LOCK))? else {
            return Ok(None);
        };
        private_folder::create(&folder.join("copies"))?;
        let mut options = File::options();
        let log = options.create(true).append(true);
        Ok(Some(Self {
            log: log.open(folder.join("log"))?,
            folder: folder.into(),
            entries: BTreeMap::new(),
            recent: Default::default(),
            streams: HashMap::new(),
            has_unseen_writers: false,
            left_alone: Vec::new(),
            secrets,
            lock,
        }))
    }

    pub fn is_in_use_since(folder: &Path, time: SystemTime) -> bool {
        Lock::is_in_use_since(&folder.join(LOCK), time)
    }

    pub fn is_unfinished(folder: &Path) -> bool {
        fs::metadata(folder.join("log")).is_ok_and(|it| it.len() > 0)
    }

    /// Undoes what a run that was killed has left in the log. Returns what to tell the user.
    pub fn recover(&mut self) -> io::Result<Vec<String>> {
        self.read_log()?;
        self.undo().map(Undone::into_lines)
    }

    fn read_log(&mut self) -> io::Result<()> {
        let end = self.log.metadata()?.modified()? + LAST_WRITES;
        let log = fs::read(self.folder.join("log"))?;
        // A line that was cut short is about a change that never began.
        let lines = log.split(|&it| it == b'\n');
        let entries = lines.flat_map(serde_json::from_slice::<Entry>);
        (self.entries).extend(entries.map(|it| (it.path.clone().into(), it)));
        let mut edited = String::from("\n");
        for (path, entry) in &mut self.entries {
            if fs::symlink_metadata(path).is_ok_and(|it| !it.is_dir() && last_change(&it) > end) {
                // Whatever the tests left, it was not this.
                entry.left_as = Some(Stamp::Absent);
                edited += &entry.line()?;
            }
        }
        // In one write, since that moves the log's time, by which they were told apart.
        self.log.write_all(edited.as_bytes())
    }

    /// Whether the tests have made it, or a folder around it.
    pub fn has_made(&self, path: &Path) -> bool {
        let mut entries = path.ancestors().filter_map(|it| self.entries.get(it));
        entries.any(|it| matches!(it.state, State::Absent) && it.is_the_tests())
    }

    /// Before the path is changed. It gets no entry unless it `is_wanted`.
    pub fn note(&mut self, path: &Path, is_wanted: impl Fn(&Path) -> bool) -> io::Result<()> {
        let known = self.entries.get(path);
        match known {
            None if !is_wanted(path) => return Ok(()),
            Some(entry) if entry.left_as.is_none() => {}
            Some(entry) if !entry.is_changed_by_others() => self.mark(path, None)?,
            _ => {
                let number = known.map_or(self.entries.len(), |it| it.number);
                if let Some(entry) = known.cloned() {
                    self.leave_alone(&entry)?;
                }
                let text = path.to_string_lossy();
                let entry = Entry {
                    path: path.into(),
                    redacted: Some(self.secrets.hide(&text)).filter(|it| *it != text),
                    state: State::save(path, &self.copy(number))?,
                    number,
                    left_as: None,
                };
                self.entries.insert(path.into(), entry);
                self.mark(path, None)?;
            }
        }
        self.recent.insert(path.into(), None);
        Ok(())
    }

    /// Before `from` moves to `to`, with all that is in it.
    pub fn note_move(
        &mut self,
        [from, to]: [&Path; 2],
        is_wanted: impl Fn(&Path) -> bool,
    ) -> io::Result<()> {
        let inside = WalkDir::new(from).follow_root_links(false).min_depth(1);
        let inside = inside.into_iter().take_while(|_| from.is_dir());
        let mut moves = vec![(from.to_owned(), to.to_owned())];
        for inner in inside {
            let old = inner?.into_path();
            moves.push((old.clone(), to.join(old.strip_prefix(from).unwrap_or(&old))));
        }
        for (old, new) in moves {
            self.note(&old, &is_wanted)?;
            self.note(&new, &is_wanted)?;
            // They will close under the old name.
            self.count_streams(&new, self.streams.get(&old).map_or(0, |&it| it.min(1)));
        }
        Ok(())
    }

    pub fn count_streams(&mut self, path: &Path, more: i32) {
        let count = self.streams.entry(path.into()).or_default();
        *count = (*count + more).max(0);
    }

    /// Finds what the tests are done with: it has no open stream, and has stayed the same between two looks.
    pub fn look(&mut self) -> io::Result<()> {
        for (path, last) in std::mem::take(&mut self.recent) {
            let now = Stamp::of(&path);
            if now != last || self.streams.get(&path).is_some_and(|&it| it > 0) {
                self.recent.insert(path, now);
            } else if self.may_be_done_with(&path) {
                self.mark(&path, now)?;
            }
        }
        self.log.set_modified(SystemTime::now())
    }

    /// What the tests have changed stays theirs if they can go on unseen.
    fn may_be_done_with(&self, path: &Path) -> bool {
        let Entry { state, number, .. } = &self.entries[path];
        !self.has_unseen_writers || state.is_at(path, &self.copy(*number))
    }

    pub fn expect_unseen_writers(&mut self) -> io::Result<()> {
        if std::mem::replace(&mut self.has_unseen_writers, true) {
            return Ok(());
        }
        let entries = self
            .entries
            .iter()
            .filter(|(path, it)| !it.is_changed_by_others() && !self.may_be_done_with(path));
        let open = Vec::from_iter(entries.map(|(path, _)| path.clone()));
        open.iter().try_for_each(|it| self.mark(it, None))
    }

    fn mark(&mut self, path: &Path, left_as: Option<Stamp>) -> io::Result<()> {
        let entry = self.entries.get_mut(path).expect("it has been noted");
        entry.left_as = left_as;
        self.log.write_all(entry.line()?.as_bytes())
    }

    /// Call it once the JVM has ended. One failure does not keep the other files from coming back.
    pub fn undo(&mut self) -> io::Result<Undone> {
        let mut due = Vec::new();
        for (path, entry) in self.entries.clone() {
            let copy = self.copy(entry.number);
            if !entry.is_changed_by_others() || entry.state.is_at(&path, &copy) {
                // After a kill, our own changes must not pass for the user's. A full disk is no reason to stop.
                let _ = self.mark(&path, None);
                due.push((path, entry, copy, Ok(())));
            } else {
                self.leave_alone(&entry)?;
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
            for (path, entry, copy, result) in &mut due {
                if result.is_ok() && state::is_direct(path) {
                    *result = step(&entry.state, path, copy);
                    let _ = self.log.set_modified(SystemTime::now());
                }
            }
            due.reverse();
        }
        let mut undone = Undone {
            left_alone: std::mem::take(&mut self.left_alone),
            failures: Vec::new(),
        };
        for (_, entry, _, result) in due {
            if let Err(error) = result {
                let (kept, path) = (self.keep(&entry)?.unwrap_or_default(), entry.shown());
                (undone.failures).push(format!("cannot put back {path}: {error}{kept}"));
            }
        }
        (
            self.entries,
            self.recent,
            self.streams,
            self.has_unseen_writers,
        ) = Default::default();
        self.log = File::create(self.folder.join("log"))?;
        fs::remove_dir_all(self.folder.join("copies"))?;
        fs::create_dir(self.folder.join("copies")).map(|()| undone)
    }

    /// For a path that someone else has changed since the tests did.
    fn leave_alone(&mut self, entry: &Entry) -> io::Result<()> {
        let line = |kept| {
            let path = entry.shown();
            format!("{path} has changed since the tests used it, and stays as it is{kept}")
        };
        let kept = self.keep(entry)?;
        self.left_alone.extend(kept.map(line));
        Ok(())
    }

    /// Moves its copy to where it stays, if there is one. Returns the end of a sentence about that.
    fn keep(&self, entry: &Entry) -> io::Result<Option<String>> {
        let copy = self.copy(entry.number);
        if !copy.exists() {
            return Ok(None);
        }
        let folder = tempfile::TempDir::with_prefix_in("kept-", &self.folder)?.keep();
        let name = Path::new(&entry.path).file_name();
        let name = name.filter(|&it| Path::new(&entry.shown()).file_name() == Some(it));
        let kept = folder.join(name.unwrap_or("content".as_ref()));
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
