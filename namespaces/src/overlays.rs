//! An overlay on each private folder, with the upper layers in one tmpfs, the store.

use std::ffi::{CStr, CString};
use std::os::fd::OwnedFd;

use rustix::fs::{
    self, AtFlags, FileType, Gid, Mode, OFlags, Stat, Timespec, Timestamps, Uid, XattrFlags,
    fsetxattr, fstat, mkdirat,
};
use rustix::io;
use rustix::mount::{MountFlags, mount_bind_recursive};

use crate::procfs;
use crate::refusal::{OrCannot, Result};

/// A mutant that writes without end must not use up the memory.
const STORE_OPTIONS: &CStr = c"mode=700,size=2g";

#[derive(Clone, PartialEq)]
pub struct Overlays {
    /// None lies inside another.
    pub folders: Vec<Vec<u8>>,
    /// What stays the real thing inside them. A socket is of no use through an overlay.
    pub shared: Vec<Vec<u8>>,
    /// An empty folder.
    pub store: Vec<u8>,
}

/// The name in the store of a folder's upper layer.
pub fn upper(index: usize) -> CString {
    CString::new(format!("upper{index}")).unwrap_or_default()
}

impl Overlays {
    /// Returns the store, which an overlay may now hide. `fill` may first put upper layers into it.
    pub fn mount(&self, fill: impl FnOnce(&OwnedFd) -> io::Result<()>) -> Result<OwnedFd> {
        let (place, flags) = (&self.store[..], MountFlags::empty());
        let store = rustix::mount::mount("opflip", place, "tmpfs", flags, STORE_OPTIONS)
            .and_then(|()| procfs::open(place, OFlags::DIRECTORY))
            .or_cannot("mount a tmpfs")?;
        let marking = marking(&store)?;
        fill(&store).or_cannot("copy the files that the tests have changed")?;
        let open = |path| Some((path, procfs::open(path, OFlags::PATH).ok()?));
        let shared = Vec::from_iter(self.shared.iter().filter_map(|it| open(&it[..])));
        for (index, folder) in self.folders.iter().enumerate() {
            mount_one(&store, index, folder, marking)
                .or_cannot(&format!("mount an overlay on {}", procfs::shown(folder)))?;
        }
        for (path, real) in shared {
            // Its owner or a test may have removed it.
            let _ = mount_bind_recursive(procfs::path_to(&real), path);
        }
        Ok(store)
    }
}

/// An overlay marks folders with extended attributes. Without any it would still mount, and then
/// fail to replace a folder.
fn marking(store: &OwnedFd) -> Result<&'static str> {
    let mark = |name| fsetxattr(store, name, b"1", XattrFlags::empty());
    if mark("trusted.opflip").is_ok() {
        return Ok("redirect_dir=on");
    }
    mark("user.opflip").or_cannot("use overlays without privileges before Linux 6.6")?;
    Ok("userxattr")
}

fn mount_one(store: &OwnedFd, index: usize, folder: &[u8], marking: &str) -> io::Result<()> {
    let lower = procfs::open(folder, OFlags::PATH)?;
    // It is there already if it has been filled.
    if mkdirat(store, upper(index), Mode::RWXU).is_ok() {
        // The overlay's root takes its attributes from the upper layer.
        set_attributes(store, &upper(index), &fstat(&lower)?)?;
    }
    mkdirat(store, format!("work{index}"), Mode::RWXU)?;
    // These paths need no escapes, and reach what an earlier overlay hides.
    let (lower, store) = (procfs::path_to(&lower), procfs::path_to(store));
    let options = format!(
        "lowerdir={lower},upperdir={store}/upper{index},workdir={store}/work{index},\
         index=off,metacopy=off,{marking}"
    );
    let options = CString::new(options).unwrap_or_default();
    rustix::mount::mount("opflip", folder, "overlay", MountFlags::empty(), &*options)
}

/// Gives a file the owner, mode and times in `stat`.
pub fn set_attributes(store: &OwnedFd, path: &CStr, stat: &Stat) -> io::Result<()> {
    let (owner, group) = (Uid::from_raw(stat.st_uid), Gid::from_raw(stat.st_gid));
    // A user namespace knows no owner but ourselves.
    let _ = fs::chownat(
        store,
        path,
        Some(owner),
        Some(group),
        AtFlags::SYMLINK_NOFOLLOW,
    );
    if FileType::from_raw_mode(stat.st_mode) != FileType::Symlink {
        fs::chmodat(
            store,
            path,
            Mode::from_raw_mode(stat.st_mode),
            AtFlags::empty(),
        )?;
    }
    let times = Timestamps {
        last_access: Timespec {
            tv_sec: stat.st_atime,
            tv_nsec: stat.st_atime_nsec as _,
        },
        last_modification: Timespec {
            tv_sec: stat.st_mtime,
            tv_nsec: stat.st_mtime_nsec as _,
        },
    };
    fs::utimensat(store, path, &times, AtFlags::SYMLINK_NOFOLLOW)
}
