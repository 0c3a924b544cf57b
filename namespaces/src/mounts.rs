//! A mount namespace of the process's own.

use rustix::fs::OFlags;
use rustix::mount::{MountPropagationFlags, mount_change};
use rustix::path::Arg;
use rustix::process::{getegid, geteuid};
use rustix::thread::UnshareFlags;

use crate::refusal::{OrCannot, Result};
use crate::{procfs, sys};

/// Without the privilege for that, it first makes a user namespace, in which it is the same user.
pub fn make_own() -> Result<()> {
    unshare().or_else(|_| own_user().and_then(|()| unshare()))
}

fn unshare() -> Result<()> {
    // Otherwise what we mount could show in the namespace that we came from.
    let one_way = MountPropagationFlags::DOWNSTREAM | MountPropagationFlags::REC;
    sys::unshare(UnshareFlags::NEWNS)
        .and_then(|()| mount_change("/", one_way))
        .or_cannot("make a mount namespace")
}

fn own_user() -> Result<()> {
    let (user, group) = (geteuid().as_raw(), getegid().as_raw());
    sys::unshare(UnshareFlags::NEWUSER).or_cannot("make a user namespace")?;
    for (file, text) in [
        ("/proc/self/setgroups", "deny".into()),
        ("/proc/self/uid_map", format!("{user} {user} 1")),
        ("/proc/self/gid_map", format!("{group} {group} 1")),
    ] {
        procfs::open(file, OFlags::WRONLY)
            .and_then(|file| rustix::io::write(file, text.as_bytes()))
            .or_cannot("set up a user namespace")?;
    }
    Ok(())
}

/// All but those through which a process talks to the kernel. Devices stay writable.
pub fn make_read_only() -> Result<()> {
    sys::set_read_only(c"/", true, true).or_cannot("make the mounts read-only")?;
    // It may have been read-only before.
    let _ = make_writable("/proc");
    Ok(())
}

pub fn make_writable(mount: impl Arg) -> Result<()> {
    (mount.into_with_c_str(|mount| sys::set_read_only(mount, false, false)))
        .or_cannot("make a mount writable")
}

pub fn points() -> Result<Vec<Vec<u8>>> {
    let mounts = procfs::read("/proc/self/mountinfo").or_cannot("list the mounts")?;
    let lines = mounts.split(|&byte| byte == b'\n');
    let points = lines.filter_map(|line| line.split(|&byte| byte == b' ').nth(4));
    Ok(points.map(procfs::unescape).collect())
}
