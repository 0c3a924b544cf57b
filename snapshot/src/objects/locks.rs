//! File locks, which a fork either drops or shares.

use std::os::fd::RawFd;

use rustix::fs::{FlockOperation, flock};
use rustix::io;

use super::Open;
use crate::refusal::{OrCannot, Result};
use crate::sys;

pub struct Lock {
    fd: RawFd,
    /// The `fcntl` command that takes it, or `None` for `flock`.
    command: Option<i32>,
    is_exclusive: bool,
    start: i64,
    /// Zero for all the rest.
    length: i64,
}

impl Lock {
    pub fn all_on(open: &Open) -> Result<Vec<Self>> {
        let lines = open.info.lines().filter(|line| line.starts_with("lock:"));
        lines
            .map(|line| Self::parse(open.slot.fd, line).or_cannot("copy a lease on a file"))
            .collect()
    }

    /// For example `lock: 1: POSIX ADVISORY WRITE 359 00:13:11691 0 EOF`.
    fn parse(fd: RawFd, line: &str) -> Option<Self> {
        let words: Vec<_> = line.split_whitespace().collect();
        let [_, _, family, _, access, _, _, start, last] = words[..] else {
            return None;
        };
        let start = start.parse().ok()?;
        Some(Self {
            fd,
            command: match family {
                "POSIX" => Some(libc::F_SETLK),
                "OFDLCK" => Some(libc::F_OFD_SETLK),
                "FLOCK" => None,
                _ => return None,
            },
            is_exclusive: access == "WRITE",
            start,
            length: last.parse().map_or(0, |last: i64| last - start + 1),
        })
    }

    pub fn acquire(&self) -> io::Result<()> {
        let (operation, kind) = match self.is_exclusive {
            true => (FlockOperation::NonBlockingLockExclusive, libc::F_WRLCK),
            false => (FlockOperation::NonBlockingLockShared, libc::F_RDLCK),
        };
        let Some(command) = self.command else {
            return flock(sys::borrow(self.fd), operation);
        };
        let range = libc::flock {
            l_type: kind as _,
            l_whence: libc::SEEK_SET as _,
            l_start: self.start,
            l_len: self.length,
            l_pid: 0,
        };
        // SAFETY: both commands only read a `flock`.
        sys::checked(unsafe { libc::fcntl(self.fd, command, &raw const range) }).map(drop)
    }
}
