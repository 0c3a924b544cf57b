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

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, RwLock};
use std::time::SystemTime;

use commands::Shape;
pub use paths::{affected_path, project, resolve};
pub use real_files::{Changes, RealFiles};
pub use recovery::{recover, recover_after};
use sandbox::Sandbox;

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
    commands: HashSet<Shape>,
}

/// When a JVM that works on the real files started. `None` for one with files of its own.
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
            || path.ancestors().any(|it| unmutated.moved.contains(it))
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
