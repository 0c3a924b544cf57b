//! What the JVM was started with and all its copies share: the standard streams, and whatever
//! opflip itself inherited and passed on, such as the pipes of `make` or of a CI runner.

use rustix::fs::{OFlags, Stat, stat};
use rustix::process::{Pid, getppid};

use crate::procfs;

/// Devices and inodes.
pub struct Surroundings(Vec<(u64, u64)>);

impl Surroundings {
    pub fn find() -> Self {
        let opflip = Pid::as_raw(getppid());
        let passed_on = |fd: i32| {
            let path = format!("/proc/self/fd/{fd}");
            let ours = identity(&stat(&path).ok()?);
            if fd < 3 {
                return Some(ours);
            }
            let theirs = identity(&stat(format!("/proc/{opflip}/fd/{fd}")).ok()?);
            let info = procfs::shown(&procfs::read(&format!("/proc/{opflip}/fdinfo/{fd}")).ok()?);
            let flags = u32::from_str_radix(procfs::field(&info, "flags:")?, 8).ok()?;
            // Every eventfd and epoll set has the same inode.
            let is_anonymous = procfs::read_link(&path).ok()?.starts_with(b"anon_inode:");
            (ours == theirs && flags & OFlags::CLOEXEC.bits() == 0 && !is_anonymous).then_some(ours)
        };
        let all = procfs::descriptors().unwrap_or_default();
        Self(all.into_iter().filter_map(passed_on).collect())
    }

    pub fn include(&self, stat: &Stat) -> bool {
        self.0.contains(&identity(stat))
    }
}

fn identity(stat: &Stat) -> (u64, u64) {
    (stat.st_dev, stat.st_ino)
}
