//! The files as one JVM sees them.

use std::fs::{self, File};
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};

use rustix::process::{Pid, Signal, getegid, geteuid, kill_process};

/// It lasts as long as this does. Dropping it ends the processes that tests have left in it.
pub struct Namespace {
    mounts: File,
    user: File,
    root: File,
    has_children: AtomicBool,
}

impl Namespace {
    /// Fails for a process in opflip's own.
    pub fn of(process: u32) -> io::Result<Self> {
        let open = |name| File::open(format!("/proc/{process}/{name}"));
        let namespace = Self {
            mounts: open("ns/mnt")?,
            user: open("ns/user")?,
            root: open("root")?,
            has_children: AtomicBool::new(false),
        };
        match namespace.holds("/proc/self".as_ref()) {
            true => Err(io::Error::other("the JVM has no files of its own")),
            false => Ok(namespace),
        }
    }

    /// For another process to enter, in this order.
    pub(super) fn paths(&self) -> [PathBuf; 2] {
        [&self.user, &self.mounts].map(path_to)
    }

    pub fn view_of(&self, path: &Path) -> PathBuf {
        path_to(&self.root).join(path.strip_prefix("/").unwrap_or(path))
    }

    /// Not through a link, since an absolute one would lead out of the view.
    pub fn has_folder(&self, path: &Path) -> bool {
        let mut inner = path.ancestors().filter(|it| it.parent().is_some());
        inner.all(|it| fs::symlink_metadata(self.view_of(it)).is_ok_and(|it| it.is_dir()))
    }

    /// A user namespace knows only our own user and group, and an overlay must copy each folder on the way.
    pub fn can_change(&self, path: &Path, overlay: &Path) -> bool {
        let own = (geteuid().as_raw(), getegid().as_raw());
        let is_foreign =
            |it: &Path| fs::symlink_metadata(it).is_ok_and(|it| (it.uid(), it.gid()) != own);
        !path
            .ancestors()
            .take_while(|&it| it != overlay)
            .any(is_foreign)
            || is_same(&self.user, "/proc/self/ns/user".as_ref())
    }

    pub fn expect_children(&self) {
        self.has_children.store(true, Ordering::Relaxed);
    }

    /// Without privileges, an overlay cannot rename a real folder. This replaces it with a copy, which it can.
    pub fn prepare_move(&self, folder: &Path) -> io::Result<()> {
        if !folder.is_dir() || !self.has_folder(folder) {
            return Ok(());
        }
        let (seen, aside) = (
            self.view_of(folder),
            self.view_of(&folder.with_file_name(".opflip-move")),
        );
        match fs::rename(&seen, &aside) {
            Err(error) if error.kind() == io::ErrorKind::CrossesDevices => {
                Command::new("mv").arg(&seen).arg(&aside).output()?;
            }
            // The test's own move fails in the same way.
            Err(_) => return Ok(()),
            Ok(()) => {}
        }
        fs::rename(aside, seen)
    }

    fn holds(&self, process: &Path) -> bool {
        is_same(&self.mounts, &process.join("ns/mnt"))
    }
}

impl Drop for Namespace {
    /// No later JVM could find a daemon here, and each would start its own.
    fn drop(&mut self) {
        if *self.has_children.get_mut() {
            kill_those(|process| self.holds(process));
        }
    }
}

/// Ends what tests have left in the namespaces of a run that was killed. Each has a mount in that run's folder.
pub fn end_strays(scratch: &Path) {
    let name = scratch.file_name().unwrap_or_default().to_string_lossy();
    let is_store =
        |line: &str| line.contains(&format!("/{name}/")) && line.contains(" - tmpfs opflip ");
    kill_those(|process| {
        fs::read(process.join("mountinfo"))
            .is_ok_and(|it| String::from_utf8_lossy(&it).lines().any(is_store))
    });
}

/// `is_meant` takes a folder in `/proc`.
fn kill_those(is_meant: impl Fn(&Path) -> bool) {
    for process in fs::read_dir("/proc").into_iter().flatten().flatten() {
        let id = process
            .file_name()
            .to_str()
            .and_then(|it| Pid::from_raw(it.parse().ok()?));
        if let Some(id) = id.filter(|_| is_meant(&process.path())) {
            // It may have ended meanwhile.
            let _ = kill_process(id, Signal::KILL);
        }
    }
}

fn is_same(namespace: &File, other: &Path) -> bool {
    let both = fs::metadata(other).and_then(|it| Ok([it, namespace.metadata()?]));
    both.is_ok_and(|[a, b]| (a.dev(), a.ino()) == (b.dev(), b.ino()))
}

fn path_to(file: &File) -> PathBuf {
    format!("/proc/{}/fd/{}", std::process::id(), file.as_raw_fd()).into()
}
