//! The file guard: the user's files end as they began, whatever a test or a mutant does.
//!
//! Where the kernel allows it, each JVM runs in a sandbox and changes no real file. Otherwise a
//! journal undoes each change that the JDK reports. Either way, a mutant may not destroy a file
//! that the unmutated tests leave alone.

mod commands;
mod inventory;
mod journal;
mod lock;
mod paths;
mod real_files;
mod recovery;
#[cfg_attr(target_os = "linux", path = "sandbox/linux/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "sandbox/elsewhere.rs")]
pub mod sandbox;

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, RwLock};
use std::time::SystemTime;

use anyhow::Result;
use commands::Shape;
pub use paths::{affected_path, project, resolve};
pub use real_files::{Changes, RealFiles};
pub use recovery::{recover, recover_after};
use sandbox::{Namespace, Sandbox};

pub use crate::jvm::agent::protocol::FileAction;

pub struct FileGuard<'a> {
    scratch: PathBuf,
    /// An error is the reason, for the user, if the system could have one.
    sandbox: RwLock<Result<Arc<Sandbox>, Option<String>>>,
    pub real_files: RealFiles<'a>,
    unmutated: RwLock<Unmutated>,
}

/// What the unmutated tests do, and so all later runs may.
#[derive(Default)]
struct Unmutated {
    changed: HashSet<PathBuf>,
    /// With all that is in them.
    moved: HashSet<PathBuf>,
    /// Those that a child process or native code has made, perhaps under another name each time.
    changes_unseen_files: bool,
    /// All that has changed in a sandbox in which such code ran.
    changed_unseen: BTreeSet<PathBuf>,
    commands: HashSet<Shape>,
}

impl Unmutated {
    fn has_moved(&self, path: &Path) -> bool {
        path.ancestors().any(|it| self.moved.contains(it))
    }
}

/// When a JVM started whose child processes or native code may change the real files. `None` for any other.
pub type StartTime = Option<SystemTime>;

impl<'a> FileGuard<'a> {
    /// `scratch` is opflip's own folder, and canonical.
    pub fn new(scratch: &Path, wants_sandbox: bool, real_files: RealFiles<'a>) -> Self {
        let sandbox = match wants_sandbox {
            true => Sandbox::plan().map(Arc::new),
            false => Err(None),
        };
        if sandbox.is_err() {
            real_files.take_inventory();
        }
        Self {
            scratch: scratch.into(),
            sandbox: RwLock::new(sandbox),
            real_files,
            unmutated: RwLock::default(),
        }
    }

    pub fn sandbox(&self) -> Option<Arc<Sandbox>> {
        self.sandbox.read().unwrap().clone().ok()
    }

    pub fn why_no_sandbox(&self) -> Option<String> {
        self.sandbox.read().unwrap().clone().err().flatten()
    }

    /// For all JVMs that start from now on.
    pub fn give_up_sandbox(&self, reason: String) {
        let mut sandbox = self.sandbox.write().unwrap();
        if sandbox.is_ok() {
            *sandbox = Err(Some(reason));
            self.real_files.take_inventory();
        }
    }

    /// `paths` are all that differ in that sandbox. What tests have only moved aside and back is left out.
    pub fn add_unseen_changes(&self, mut paths: Vec<PathBuf>, sandbox: &Namespace) {
        let unmutated = &mut *self.unmutated.write().unwrap();
        let looks = |path: &Path| {
            let file = fs::symlink_metadata(path).ok()?;
            let content = (!file.is_dir()).then(|| (file.len(), file.modified().ok()));
            Some((file.permissions(), content))
        };
        paths.retain(|it| !unmutated.has_moved(it) || looks(it) != looks(&sandbox.view_of(it)));
        unmutated.changed_unseen.extend(paths);
    }

    /// What a child process or native code is taken to change, outside a sandbox too.
    pub fn unseen_changes(&self) -> Vec<PathBuf> {
        Vec::from_iter(self.unmutated.read().unwrap().changed_unseen.clone())
    }

    /// For one JVM, before it starts and while no other runs.
    pub fn leave_sandbox(&'a self, is_stopped: impl Fn() -> bool) -> Result<Changes<'a>> {
        let paths = self.unseen_changes();
        self.real_files.claim(&paths, is_stopped)?;
        let changes = self.real_files.changes();
        changes.expect(&paths)?;
        Ok(changes)
    }

    /// Before an unmutated test changes the path.
    pub fn allow(&self, action: FileAction, path: &Path, since: StartTime) {
        let has_appeared = self.real_files.has_appeared(path, since);
        let mut unmutated = self.unmutated.write().unwrap();
        unmutated.changes_unseen_files |= has_appeared;
        match action {
            FileAction::Move | FileAction::Rename => unmutated.moved.insert(path.into()),
            FileAction::Adjust => false,
            _ => unmutated.changed.insert(path.into()),
        };
    }

    /// Whether a mutant may go ahead.
    pub fn permits(&self, action: FileAction, path: &Path, since: StartTime) -> bool {
        let unmutated = self.unmutated.read().unwrap();
        // If the JVM could not decode the name, there is no telling which file it means.
        let is_clear = !path.to_string_lossy().contains(char::REPLACEMENT_CHARACTER);
        let destroys = !matches!(action, FileAction::Create | FileAction::Adjust);
        unmutated.changed.contains(path)
            || unmutated.has_moved(path)
            || is_clear
                && !path.starts_with(&self.scratch)
                && !(destroys
                    && self.is_users(path, since.filter(|_| unmutated.changes_unseen_files)))
    }

    fn is_users(&self, path: &Path, since: StartTime) -> bool {
        fs::symlink_metadata(path).is_ok()
            && !self.real_files.has_made(path)
            && !self.real_files.has_appeared(path, since)
    }

    /// Before an unmutated test starts it.
    pub fn allow_command(&self, command: (&Path, &[String]), since: StartTime) {
        let shape = self.shape(command, since);
        self.unmutated.write().unwrap().commands.insert(shape);
    }

    pub fn knows_command(&self, command: (&Path, &[String]), since: StartTime) -> bool {
        let shape = self.shape(command, since);
        self.unmutated.read().unwrap().commands.contains(&shape)
    }

    fn shape(&self, command: (&Path, &[String]), since: StartTime) -> Shape {
        let is_users = |path: &Path| {
            let path = resolve(path, true);
            !path.starts_with(&self.scratch)
                && !path.starts_with("/proc")
                && self.is_users(&path, since)
        };
        Shape::of(command, &self.scratch, is_users)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mutant_may_write_neither_an_old_file_under_a_new_name_nor_one_that_it_cannot_name() {
        let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let [scratch, data] = folders.each_ref().map(|it| resolve(it.path(), true));
        let files = RealFiles::new(&scratch, Arc::default(), &|_| {}).unwrap();
        let guard = FileGuard::new(&scratch, false, files);
        let may_write = |name: &str| {
            let path = affected_path(FileAction::Write, &data.join(name)).unwrap();
            guard.permits(FileAction::Write, &path, None)
        };
        fs::write(data.join("old"), "").unwrap();
        assert!(may_write("new") && !may_write("old") && !may_write("caf\u{fffd}"));
        #[cfg(unix)]
        {
            std::os::unix::fs::symlink("old", data.join("new")).unwrap();
            assert!(!may_write("new"));
        }
    }
}
