//! The sandbox: a mount namespace in which the user's folders lie under overlays, whose changes go
//! to memory, and all other files are read-only. The kernel holds child processes and native code to it.

mod entry;
mod namespace;

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{FileTypeExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::{env, fs};

pub use entry::serve;
pub use namespace::{Namespace, end_strays};
use opflip_namespaces::mounts;
use opflip_namespaces::overlays::upper;
use rustix::fs::{Access, access};
use walkdir::{DirEntry, WalkDir};

pub struct Sandbox {
    /// Those under overlays.
    pub folders: Vec<PathBuf>,
    /// Of other processes, inside those folders.
    pub sockets: Vec<PathBuf>,
}

impl Sandbox {
    /// Whether the kernel allows it shows only when a JVM starts.
    pub fn plan() -> Result<Self, Option<String>> {
        let points = mounts::points().map_err(|it| Some(it.in_words()))?;
        let points = Vec::from_iter(points.iter().map(|it| Path::new(OsStr::from_bytes(it))));
        // An overlay would hide a mount inside it.
        let can_be_covered = |folder: &&Path| {
            !points
                .iter()
                .any(|it| it != folder && it.starts_with(folder))
        };
        // Without privileges, nothing can be changed in another user's folder inside an overlay.
        let user = rustix::process::geteuid().as_raw();
        let is_own = |folder: &&Path| fs::metadata(folder).is_ok_and(|it| it.uid() == user);
        let widest = |start: PathBuf| {
            let start = start.canonicalize().ok().filter(|it| would_write(it))?;
            let around = start.ancestors().skip(1).take_while(is_own);
            let chain = [&*start].into_iter().chain(around);
            chain.take_while(can_be_covered).last().map(PathBuf::from)
        };
        let usual = [
            env::temp_dir(),
            "/tmp".into(),
            "/var/tmp".into(),
            "/dev/shm".into(),
        ];
        let starts = env::current_dir()
            .into_iter()
            .chain(env::home_dir())
            .chain(usual);
        let mut folders = Vec::from_iter(starts.filter_map(widest));
        folders.sort();
        folders.dedup_by(|inner, outer| inner.starts_with(outer));
        let mut sockets = listening_sockets();
        sockets.retain(|socket| folders.iter().any(|it| socket.starts_with(it)));
        Ok(Self { folders, sockets })
    }

    /// The innermost paths at which the upper layers differ, whoever has changed them.
    pub fn changed_in(&self, namespace: &Namespace, home: &Path) -> Vec<PathBuf> {
        let mut changed = Vec::new();
        let made =
            fs::metadata(namespace.view_of(&entry::store(home))).and_then(|it| it.modified());
        for (index, folder) in self.folders.iter().enumerate() {
            let layer = entry::store(home).join(OsStr::from_bytes(upper(index).as_bytes()));
            let layer = namespace.view_of(&layer);
            for entry in WalkDir::new(&layer)
                .contents_first(true)
                .into_iter()
                .flatten()
            {
                let path = folder.join(entry.path().strip_prefix(&layer).unwrap_or(&layer));
                // A folder that was only copied up has its old time of modification.
                let is_changed = |it: fs::Metadata| {
                    !it.is_dir() || it.modified().ok() > made.as_ref().ok().copied()
                };
                let is_explained = changed
                    .last()
                    .is_some_and(|it: &PathBuf| it.starts_with(&path));
                let mode = |it: &Path| fs::symlink_metadata(it).map(|it| it.mode()).ok();
                let has_other_mode = entry.depth() > 0
                    && mode(&path).is_some_and(|it| mode(entry.path()) != Some(it));
                if path.is_dir() && hides_folder(&entry) {
                    let gone = WalkDir::new(&path)
                        .follow_root_links(false)
                        .contents_first(true);
                    changed.extend(gone.into_iter().flatten().map(DirEntry::into_path));
                } else if has_other_mode || !is_explained && entry.metadata().is_ok_and(is_changed)
                {
                    changed.push(path);
                }
            }
        }
        changed
    }
}

/// Whether this entry of an upper layer takes the place of a real folder, instead of adding to it.
fn hides_folder(entry: &DirEntry) -> bool {
    let is_set = |name| rustix::fs::lgetxattr(entry.path(), name, &mut [0u8; 8]).is_ok();
    !entry.file_type().is_dir() || is_set("trusted.overlay.opaque") || is_set("user.overlay.opaque")
}

fn listening_sockets() -> Vec<PathBuf> {
    let table = fs::read("/proc/net/unix").unwrap_or_default();
    let lines = table.split(|&it| it == b'\n');
    let paths = lines.filter_map(|line| line.get(line.iter().position(|&it| it == b'/')?..));
    let real = paths.filter_map(|it| fs::canonicalize(OsStr::from_bytes(it)).ok());
    let is_socket = |it: &PathBuf| fs::metadata(it).is_ok_and(|it| it.file_type().is_socket());
    let mut sockets = Vec::from_iter(real.filter(is_socket));
    sockets.sort();
    sockets.dedup();
    sockets
}

/// Whether the real files would allow a change there.
pub fn would_write(path: &Path) -> bool {
    let mut existing = path.ancestors().filter(|it| it.exists()).take(1);
    existing.any(|it| access(it, Access::WRITE_OK).is_ok())
}

/// Whether the real files lie on one device, as a rename needs.
pub fn would_rename(from: &Path, to: &Path) -> bool {
    let device = |path: &Path| {
        path.ancestors()
            .skip(1)
            .find_map(|it| Some(fs::metadata(it).ok()?.dev()))
    };
    device(from) == device(to)
}
