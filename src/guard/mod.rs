//! The file guard: keeps mutants from the user's files, and undoes what they leave behind.

pub mod hooks;

use std::collections::{HashMap, HashSet};
use std::fs::{self, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{OnceLock, RwLock};
use std::time::SystemTime;

use anyhow::Context;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Fails by itself if the path exists.
    Create,
    /// Deletes, moves or replaces the directory entry.
    Replace,
    /// Opens for writing, through a symbolic link if there is one.
    Write,
}

/// Paths that a run was allowed to change, in order, and whether each existed before.
#[derive(Debug, Default)]
pub struct Touched {
    paths: Vec<(PathBuf, bool)>,
    seen: HashSet<PathBuf>,
}

enum Saved {
    Directory,
    File { copy: PathBuf },
}

pub struct FileGuard {
    scratch: PathBuf,
    /// By the file system's clock, which may lag behind ours.
    started: SystemTime,
    /// What the unmutated tests change.
    allowed: RwLock<HashSet<PathBuf>>,
    /// Those of `allowed` that the unmutated tests left in place.
    saved: OnceLock<HashMap<PathBuf, Saved>>,
}

impl FileGuard {
    /// `scratch` is opflip's own folder, canonical and just made.
    pub fn new(scratch: &Path) -> io::Result<Self> {
        Ok(Self {
            scratch: scratch.into(),
            started: birth(&fs::metadata(scratch)?)?,
            allowed: RwLock::default(),
            saved: OnceLock::new(),
        })
    }

    pub fn allow(&self, path: PathBuf) {
        self.allowed.write().unwrap().insert(path);
    }

    /// Whether a mutant may go ahead.
    pub fn permits(&self, action: Action, path: PathBuf, touched: &mut Touched) -> bool {
        let file = fs::symlink_metadata(&path);
        let permitted = self.allowed.read().unwrap().contains(&path)
            || match &file {
                _ if path.starts_with(&self.scratch) => false,
                Ok(file) => action == Action::Create || self.is_new(file),
                // The JVM could not decode the name, so there is no telling which file it means.
                Err(_) => !path.to_string_lossy().contains(char::REPLACEMENT_CHARACTER),
            };
        if permitted && touched.seen.insert(path.clone()) {
            // `File.createTempFile` makes its empty file unseen.
            let is_just_made =
                |file: &Metadata| file.is_file() && file.len() == 0 && self.is_new(file);
            touched
                .paths
                .push((path, file.is_ok_and(|file| !is_just_made(&file))));
        }
        permitted
    }

    fn is_new(&self, file: &Metadata) -> bool {
        birth(file).is_ok_and(|born| born > self.started)
    }

    /// Copies the files that the unmutated tests change, so that every mutant can start from them.
    pub fn save(&self) -> io::Result<()> {
        let mut saved = HashMap::new();
        for (number, path) in self.allowed.read().unwrap().iter().enumerate() {
            match fs::symlink_metadata(path) {
                Ok(file) if file.is_dir() => saved.insert(path.clone(), Saved::Directory),
                Ok(file) if file.is_file() => {
                    let copy = self.scratch.join(format!("saved-{number}"));
                    fs::copy(path, &copy)?;
                    saved.insert(path.clone(), Saved::File { copy })
                }
                _ => continue,
            };
        }
        self.saved.get_or_init(|| saved);
        Ok(())
    }

    /// Puts back the saved files that a run touched, and removes those that it made: `all` of them, or
    /// only those that the unmutated suite makes and removes again. Returns whether it removed any.
    pub fn undo(&self, touched: Touched, all: bool) -> anyhow::Result<bool> {
        let saved = |path| self.saved.get().and_then(|saved| saved.get(path));
        let mut removed = false;
        for (path, existed) in touched.paths.iter().rev() {
            if !existed
                && saved(path).is_none()
                && (all || self.allowed.read().unwrap().contains(path))
            {
                // Never recursive: a folder that is not empty holds files that others made.
                removed |= fs::remove_file(path)
                    .or_else(|_| fs::remove_dir(path))
                    .is_ok();
            }
        }
        // One failure must not keep the other files from coming back.
        let restored: Vec<_> = (touched.paths.iter())
            .filter_map(|(path, _)| {
                Some(
                    saved(path)?
                        .restore(path)
                        .with_context(|| format!("cannot put back {}", path.display())),
                )
            })
            .collect();
        restored
            .into_iter()
            .collect::<anyhow::Result<()>>()
            .map(|()| removed)
    }
}

impl Saved {
    fn restore(&self, path: &Path) -> io::Result<()> {
        let Self::File { copy } = self else {
            return fs::create_dir_all(path);
        };
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        // A read-only file can only be replaced.
        fs::copy(copy, path)
            .or_else(|_| fs::remove_file(path).and_then(|()| fs::copy(copy, path)))
            .map(drop)
    }
}

/// The real path that an action concerns, unless the action cannot change a file.
pub fn affected_path(action: Action, path: &Path) -> Option<PathBuf> {
    let path = resolve(path, action == Action::Write);
    let harmless = fs::symlink_metadata(&path).is_ok_and(|file| match action {
        Action::Create => file.is_dir(),
        Action::Replace => false,
        // A device such as /dev/null, or a pipe.
        Action::Write => !file.is_file(),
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
