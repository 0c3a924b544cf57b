//! The kernel objects that a fork would share. The snapshot notes their state once, and each copy
//! makes its own under the same descriptor numbers.

mod contents;
mod events;
mod files;
mod locks;
mod mappings;
mod pipes;
mod sockets;
mod surroundings;

use std::os::fd::{AsFd, BorrowedFd, OwnedFd, RawFd};

use rustix::fs::{FileType, OFlags, Stat, fcntl_getfl, fcntl_setfl, fstat};
use rustix::io::{self, FdFlags, fcntl_getfd};

use crate::isolation::Isolation;
use crate::refusal::{OrCannot, Result, refuse};
use crate::take::Setup;
use crate::{procfs, sys};
pub use contents::Contents;
use events::Event;
use files::Files;
use pipes::Pipe;
use sockets::Sockets;
pub use surroundings::Surroundings;

/// A descriptor's number and flags.
#[derive(Clone, Copy)]
struct Slot {
    fd: RawFd,
    flags: OFlags,
    closes_on_exec: bool,
}

impl Slot {
    fn of(fd: RawFd) -> io::Result<Self> {
        Ok(Self {
            fd,
            flags: fcntl_getfl(sys::borrow(fd))?,
            closes_on_exec: fcntl_getfd(sys::borrow(fd))?.contains(FdFlags::CLOEXEC),
        })
    }

    /// Puts `new` here, with the old one's flags.
    fn fill(&self, new: impl AsFd) -> io::Result<()> {
        fcntl_setfl(&new, self.flags)?;
        self.point_to(new)
    }

    fn point_to(&self, new: impl AsFd) -> io::Result<()> {
        sys::replace(self.fd, new, self.closes_on_exec)
    }

    fn is_writable(&self) -> bool {
        self.flags.intersects(OFlags::WRONLY | OFlags::RDWR)
    }
}

/// One of the original's descriptors, as `/proc` shows it.
struct Open {
    slot: Slot,
    stat: Stat,
    name: Vec<u8>,
    info: String,
}

impl Open {
    fn of(original: i32, fd: RawFd) -> io::Result<Self> {
        Ok(Self {
            slot: Slot::of(fd)?,
            stat: fstat(sys::borrow(fd))?,
            name: procfs::read_link(&procfs::path_to(sys::borrow(fd)))?,
            // The original's, since a fork does not inherit file locks.
            info: procfs::shown(&procfs::read(&format!("/proc/{original}/fdinfo/{fd}"))?),
        })
    }

    fn fd(&self) -> BorrowedFd<'static> {
        sys::borrow(self.slot.fd)
    }

    fn is_on(&self, other: &Stat) -> bool {
        (self.stat.st_dev, self.stat.st_ino) == (other.st_dev, other.st_ino)
    }

    /// Whether `dup` made one from the other. Then they share their flags. Containers forbid `kcmp`.
    fn is_twin_of(&self, other: &Self) -> bool {
        if !self.is_on(&other.stat)
            || self.name != other.name
            || self.slot.flags != other.slot.flags
        {
            return false;
        }
        let _ = fcntl_setfl(self.fd(), self.slot.flags ^ OFlags::NONBLOCK);
        let follows = fcntl_getfl(other.fd()).is_ok_and(|flags| flags != other.slot.flags);
        let _ = fcntl_setfl(self.fd(), self.slot.flags);
        follows
    }
}

pub struct Objects {
    channel: Slot,
    files: Files,
    pipes: Vec<Pipe>,
    sockets: Sockets,
    events: Vec<Event>,
    /// Each with the descriptor that it duplicates.
    duplicates: Vec<(Slot, RawFd)>,
    /// What the snapshot must not hold on to: it would keep a port taken, a pipe open or a file busy.
    borrowed: Vec<RawFd>,
}

impl Objects {
    /// While the original stands still. The descriptors in `own` are not the JVM's.
    pub fn capture(
        original: i32,
        setup: &Setup,
        own: &[RawFd],
        isolation: &Isolation,
    ) -> Result<Self> {
        let channel = setup.channel;
        let mut distinct = Vec::<Open>::new();
        let mut duplicates = Vec::new();
        let mut borrowed = vec![channel];
        for fd in procfs::descriptors().or_cannot("list the open files")? {
            if fd < 3 || fd == channel || own.contains(&fd) {
                continue;
            }
            let open = Open::of(original, fd).or_cannot("examine an open file")?;
            let kind = FileType::from_raw_mode(open.stat.st_mode);
            if matches!(kind, FileType::CharacterDevice | FileType::BlockDevice)
                || setup.surroundings.include(&open.stat)
            {
                continue;
            }
            borrowed.push(fd);
            match distinct.iter().find(|earlier| open.is_twin_of(earlier)) {
                Some(earlier) => duplicates.push((open.slot, earlier.slot.fd)),
                None => distinct.push(open),
            }
        }

        let (mut files, mut pipes, mut sockets, mut events) = (vec![], vec![], vec![], vec![]);
        for open in &distinct {
            match FileType::from_raw_mode(open.stat.st_mode) {
                _ if open.name.starts_with(b"anon_inode:") => events.push(Event::capture(open)?),
                _ if open.name.starts_with(b"pipe:") => pipes.push(open),
                _ if open.name.starts_with(b"socket:") => sockets.push(open),
                FileType::RegularFile | FileType::Directory if open.name.starts_with(b"/") => {
                    files.push(open)
                }
                _ => return unknown(open),
            }
        }
        let sockets = Sockets::capture(&sockets, isolation)?;
        let pipes = pipes::capture(&pipes)?;
        let files = Files::capture(&files, isolation)?;
        borrowed.retain(|&fd| !files.needs(fd));
        Ok(Self {
            channel: Slot::of(channel).or_cannot("examine the connection to opflip")?,
            sockets,
            pipes,
            files,
            events,
            duplicates,
            borrowed,
        })
    }

    /// Lets go of the original's objects. A `filler` keeps their numbers taken.
    pub fn let_go(&self, filler: &OwnedFd) -> Result<()> {
        self.borrowed
            .iter()
            .try_for_each(|&fd| sys::replace(fd, filler, true))
            .or_cannot("close a descriptor")
    }

    /// In a copy, inside its namespaces.
    pub fn restore(&self, channel: &OwnedFd) -> Result<()> {
        self.files.restore()?;
        self.pipes
            .iter()
            .try_for_each(Pipe::restore)
            .or_cannot("make a pipe anew")?;
        self.sockets.restore()?;
        self.events
            .iter()
            .try_for_each(Event::restore)
            .or_cannot("make an event source anew")?;
        self.channel
            .fill(channel)
            .or_cannot("replace the connection to opflip")?;
        for (slot, first) in &self.duplicates {
            slot.point_to(sys::borrow(*first))
                .or_cannot("duplicate a descriptor")?;
        }
        // Last: these name other descriptors, and closing any on a file drops its locks.
        self.events
            .iter()
            .try_for_each(Event::watch)
            .or_cannot("fill an epoll set")?;
        self.files.lock()
    }
}

/// For a snapshot that refuses: the original should not have to wait for its exit to free a port.
pub fn let_go_of_all(own: &[RawFd], filler: &OwnedFd) {
    for fd in procfs::descriptors().unwrap_or_default() {
        if !own.contains(&fd) {
            let _ = sys::replace(fd, filler, true);
        }
    }
}

fn unknown<T>(open: &Open) -> Result<T> {
    match &open.name[..] {
        b"anon_inode:inotify" => refuse("a test watches files with inotify"),
        name => refuse(format!(
            "a test holds {}, which cannot be copied",
            procfs::shown(name)
        )),
    }
}
