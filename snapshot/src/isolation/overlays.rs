//! An overlay on each private folder, with the upper layers in one tmpfs, the store.

use std::ffi::CString;
use std::os::fd::OwnedFd;

use rustix::fs::{Mode, OFlags, XattrFlags, fsetxattr, fstat, mkdirat, openat};
use rustix::io;
use rustix::mount::MountFlags;

use super::Isolation;
use super::layer::{Layer, set_attributes};
use crate::procfs;
use crate::refusal::{OrCannot, Result, refuse};

fn upper(index: usize) -> CString {
    CString::new(format!("upper{index}")).unwrap_or_default()
}

pub fn capture(store: &OwnedFd, isolation: &Isolation) -> Result<Vec<Layer>> {
    (0..isolation.folders.len())
        .map(|index| Layer::capture(store, upper(index)))
        .collect::<io::Result<_>>()
        .or_cannot("read the files that the tests have changed")
}

/// Returns the store, which an overlay may now hide. Without `layers`, the upper layers start empty.
pub fn mount(isolation: &Isolation, layers: &[Layer]) -> Result<OwnedFd> {
    let place = &isolation.layers[..];
    let store = rustix::mount::mount("opflip", place, "tmpfs", MountFlags::empty(), c"mode=700")
        .and_then(|()| procfs::open(place, OFlags::DIRECTORY))
        .or_cannot("mount a tmpfs")?;
    let marking = marking(&store)?;
    for (index, folder) in isolation.folders.iter().enumerate() {
        mount_one(&store, index, folder, layers.get(index), marking)
            .or_cannot(&format!("mount an overlay on {}", procfs::shown(folder)))?;
    }
    Ok(store)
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

fn mount_one(
    store: &OwnedFd,
    index: usize,
    folder: &[u8],
    layer: Option<&Layer>,
    marking: &str,
) -> io::Result<()> {
    let lower = openat(rustix::fs::CWD, folder, OFlags::PATH, Mode::empty())?;
    match layer {
        Some(layer) => layer.restore(store)?,
        None => {
            // The overlay's root takes its attributes from the upper layer.
            mkdirat(store, upper(index), Mode::RWXU)?;
            set_attributes(store, &upper(index), &fstat(&lower)?)?;
        }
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

/// An overlay would hide such a mount.
pub fn check_no_mount_inside(isolation: &Isolation) -> Result<()> {
    let mounts = procfs::read("/proc/self/mountinfo").or_cannot("list the mounts")?;
    let inside = mounts
        .split(|&byte| byte == b'\n')
        .filter_map(|line| line.split(|&byte| byte == b' ').nth(4))
        .map(procfs::unescape)
        .find(|point| isolation.is_private(point) && !isolation.folders.contains(point));
    match inside {
        Some(point) => refuse(format!(
            "another file system is mounted on {}",
            procfs::shown(&point)
        )),
        None => Ok(()),
    }
}
