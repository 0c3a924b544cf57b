//! The file guard: keeps mutants from the user's files, and undoes what they leave behind.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs::{self, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, RwLock};
use std::time::SystemTime;

use anyhow::Context;
use walkdir::{DirEntry, WalkDir};

pub use crate::jvm::agent::protocol::FileAction;

/// Paths that a run was allowed to change, in order, and whether each existed before.
#[derive(Debug, Default)]
pub struct Touched {
    paths: Vec<(PathBuf, bool)>,
    seen: HashSet<PathBuf>,
}

/// What a path held before the run.
enum Saved {
    /// Or what cannot be put back, such as a link.
    Nothing,
    Directory(Identity),
    File {
        copy: PathBuf,
        identity: Identity,
    },
}

/// What a file or folder keeps when it is moved.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Identity {
    born: Option<SystemTime>,
    #[cfg(unix)]
    inode: u64,
}

pub struct FileGuard {
    scratch: PathBuf,
    /// By the file system's clock, which may lag behind ours.
    started: SystemTime,
    /// The paths that the unmutated tests change.
    saved: RwLock<BTreeMap<PathBuf, Saved>>,
    /// Those of them that are still to be put back.
    unmutated: Mutex<Touched>,
}

impl FileGuard {
    /// `scratch` is opflip's own folder, canonical and just made.
    pub fn new(scratch: &Path) -> io::Result<Self> {
        Ok(Self {
            scratch: scratch.into(),
            started: birth(&fs::metadata(scratch)?)?,
            saved: RwLock::default(),
            unmutated: Mutex::default(),
        })
    }

    /// Before an unmutated test changes the path. Every later run may too, and starts from what it holds now.
    pub fn allow(&self, path: PathBuf) -> anyhow::Result<()> {
        let mut saved = self.saved.write().unwrap();
        // A folder takes all that is in it along.
        let all = WalkDir::new(&path).follow_root_links(false).into_iter();
        let is_known = saved.contains_key(&path);
        let inside = all.skip(1).take_while(|_| !is_known).flatten();
        for path in inside.map(DirEntry::into_path).chain([path.clone()]) {
            if !saved.contains_key(&path) {
                let before = self.save(&path, saved.len())?;
                saved.insert(path, before);
            }
        }
        self.note(path, &mut self.unmutated.lock().unwrap());
        Ok(())
    }

    fn save(&self, path: &Path, number: usize) -> anyhow::Result<Saved> {
        Ok(match fs::symlink_metadata(path) {
            Ok(file) if file.is_dir() => Saved::Directory(Identity::of(&file)),
            Ok(file) if file.is_file() && !self.is_just_made(&file) => {
                let copy = self.scratch.join(format!("saved-{number}"));
                fs::copy(path, &copy)
                    .with_context(|| format!("cannot keep a copy of {}", path.display()))?;
                let identity = Identity::of(&file);
                Saved::File { copy, identity }
            }
            _ => Saved::Nothing,
        })
    }

    /// Leaves the files as they were before the unmutated tests ran.
    pub fn undo_unmutated(&self) -> anyhow::Result<()> {
        let touched = std::mem::take(&mut *self.unmutated.lock().unwrap());
        self.undo(touched)
    }

    /// Whether a mutant may go ahead.
    pub fn permits(&self, action: FileAction, path: &Path) -> bool {
        self.saved.read().unwrap().contains_key(path)
            || match fs::symlink_metadata(path) {
                _ if path.starts_with(&self.scratch) => false,
                Ok(file) => action == FileAction::Create || self.is_new(&file),
                // The JVM could not decode the name, so there is no telling which file it means.
                Err(_) => !path.to_string_lossy().contains(char::REPLACEMENT_CHARACTER),
            }
    }

    /// Before a change that is to be undone.
    pub fn note(&self, path: PathBuf, touched: &mut Touched) {
        if touched.seen.insert(path.clone()) {
            let existed = fs::symlink_metadata(&path).is_ok_and(|file| !self.is_just_made(&file));
            touched.paths.push((path, existed));
        }
    }

    /// `File.createTempFile` makes its empty file unseen.
    fn is_just_made(&self, file: &Metadata) -> bool {
        file.is_file() && file.len() == 0 && self.is_new(file)
    }

    fn is_new(&self, file: &Metadata) -> bool {
        birth(file).is_ok_and(|born| born > self.started)
    }

    /// Removes the files that a run made, and puts back those that it moved or changed.
    pub fn undo(&self, touched: Touched) -> anyhow::Result<()> {
        let saved = self.saved.read().unwrap();
        // The name may now be an older file's, as when a folder was moved aside and back.
        let is_new = |path: &&PathBuf| fs::symlink_metadata(path).is_ok_and(|it| self.is_new(&it));
        for path in touched.created().filter(is_new) {
            // Never recursive: a folder that is not empty holds files that others made.
            let _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
        }
        // One failure must not keep the other files from coming back.
        let results = [touched.move_back(&saved), touched.restore(&saved)];
        (results.into_iter().flatten()).try_for_each(|(path, result)| {
            result.with_context(|| format!("cannot put back {}", path.display()))
        })
    }
}

type Results<'a> = Vec<(&'a PathBuf, io::Result<()>)>;

fn is_new_name(path: &Path, saved: &BTreeMap<PathBuf, Saved>) -> bool {
    matches!(saved.get(path), Some(Saved::Nothing))
}

impl Touched {
    /// The latest first.
    fn created(&self) -> impl Iterator<Item = &PathBuf> {
        (self.paths.iter().rev()).filter_map(|(path, existed)| (!existed).then_some(path))
    }

    fn move_back(&self, saved: &BTreeMap<PathBuf, Saved>) -> Results<'_> {
        // The first name that was seen is the user's, unless it leads through a new one.
        let homes = (self.paths.iter().rev())
            .filter(|(path, _)| !path.ancestors().any(|it| is_new_name(it, saved)))
            .filter_map(|(path, _)| Some((saved.get(path)?.identity()?, path)));
        let homes = HashMap::<_, _>::from_iter(homes);
        let mut results = Vec::new();
        for path in self.created() {
            let identity = fs::symlink_metadata(path).map(|file| Identity::of(&file));
            let home = identity.ok().and_then(|it| homes.get(&it));
            if let Some(&home) = home.filter(|&&it| it != path) {
                let _ = fs::remove_dir(home);
                results.push((home, fs::rename(path, home)));
            }
        }
        results
    }

    fn restore<'a>(&self, saved: &'a BTreeMap<PathBuf, Saved>) -> Results<'a> {
        // What was saved under the other name of a moved folder has gone back with it.
        let has_gone_back = |folder: &Path| is_new_name(folder, saved) && !folder.exists();
        let mut results = Vec::new();
        for (path, _) in (self.paths.iter()).filter(|(it, _)| !it.ancestors().any(has_gone_back)) {
            let within = saved.range::<PathBuf, _>(path..);
            let within = within.take_while(|(it, _)| it.starts_with(path));
            let due = within.filter(|&(it, _)| it == path || !it.exists());
            results.extend(due.map(|(path, it)| (path, it.restore(path))));
        }
        results
    }
}

impl Identity {
    fn of(file: &Metadata) -> Self {
        Self {
            born: file.created().ok(),
            #[cfg(unix)]
            inode: std::os::unix::fs::MetadataExt::ino(file),
        }
    }
}

impl Saved {
    fn identity(&self) -> Option<Identity> {
        match *self {
            Self::Nothing => None,
            Self::Directory(identity) | Self::File { identity, .. } => Some(identity),
        }
    }

    fn restore(&self, path: &Path) -> io::Result<()> {
        let copy = match self {
            Self::Nothing => return Ok(()),
            Self::Directory(_) => return fs::create_dir_all(path),
            Self::File { copy, .. } => copy,
        };
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        // A read-only file can only be replaced.
        fs::copy(copy, path)
            .or_else(|_| fs::remove_file(path).and_then(|()| fs::copy(copy, path)))
            .map(drop)
    }
}

/// The real path that an action concerns, unless the action cannot change a file.
pub fn affected_path(action: FileAction, path: &Path) -> Option<PathBuf> {
    let path = resolve(path, action == FileAction::Write);
    let harmless = fs::symlink_metadata(&path).is_ok_and(|file| match action {
        FileAction::Create => file.is_dir(),
        FileAction::Replace => false,
        // A device such as /dev/null, or a pipe.
        FileAction::Write => !file.is_file(),
    });
    // The JDK's signal to a JVM that Mockito attaches to, named after its process.
    let attaches = path
        .file_name()
        .is_some_and(|name| name.to_string_lossy().starts_with(".attach_pid"));
    (!harmless && !attaches).then_some(path)
}

/// Resolves every link on the way to the file, and the file itself if asked.
pub fn resolve(path: &Path, follow_last: bool) -> PathBuf {
    let whole = || fs::canonicalize(path).ok();
    let in_parent = || Some(resolve(path.parent()?, true).join(path.file_name()?));
    let real = if follow_last {
        whole().or_else(in_parent)
    } else {
        in_parent().or_else(whole)
    };
    real.unwrap_or_else(|| path.into())
}

/// Where the file system keeps no birth time, the last change is the best sign of age.
fn birth(file: &Metadata) -> io::Result<SystemTime> {
    file.created().or_else(|_| file.modified())
}

#[cfg(test)]
mod tests;
