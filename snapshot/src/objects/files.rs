//! Open files and folders, and shared mappings of files.

use std::os::fd::{OwnedFd, RawFd};

use rustix::fs::{FileType, MemfdFlags, OFlags, SeekFrom, memfd_create, seek};
use rustix::io;

use super::locks::Lock;
use super::mappings::{self, Mapping};
use super::{Contents, Open, Slot};
use crate::isolation::Isolation;
use crate::refusal::{OrCannot, Result, refuse};
use crate::{procfs, sys};

const STAND_IN: &str = "opflip-unlinked";

/// Where a copy finds a file.
enum Source {
    /// The very file that the snapshot has open, whatever has become of its name.
    Same(RawFd),
    /// What has this name in the copy's view.
    Named(Vec<u8>),
    /// The copy's stand-in for this one of the unlinked files.
    Unlinked(usize),
}

struct Unlinked {
    name: Vec<u8>,
    inode: u64,
    contents: Contents,
    /// Otherwise only mappings show what it holds.
    is_open: bool,
}

#[derive(Default)]
pub struct Files {
    open: Vec<(Slot, Source, u64)>,
    mapped: Vec<(Mapping, Source)>,
    unlinked: Vec<Unlinked>,
    locks: Vec<Lock>,
}

impl Files {
    pub fn capture(all: &[&Open], isolation: &Isolation) -> Result<Self> {
        let mut files = Self::default();
        for open in all {
            files.add_open(open, isolation)?;
        }
        for mapping in mappings::shared()? {
            files.add_mapping(mapping, isolation)?;
        }
        Ok(files)
    }

    fn add_open(&mut self, open: &Open, isolation: &Isolation) -> Result<()> {
        let name = &open.name;
        let is_folder = FileType::from_raw_mode(open.stat.st_mode) == FileType::Directory;
        let locks = Lock::all_on(open)?;
        let source = match (procfs::is_unlinked(name), is_folder) {
            (true, true) => Source::Same(open.slot.fd),
            (true, false) => {
                Source::Unlinked(self.read_unlinked(open).or_cannot("read a deleted file")?)
            }
            _ if isolation.is_private(name) => Source::Named(name.clone()),
            _ if open.slot.is_writable() => {
                return refuse(format!(
                    "a test has {} open for writing",
                    procfs::shown(name)
                ));
            }
            _ if !locks.is_empty() => {
                return refuse(format!("a test holds a lock on {}", procfs::shown(name)));
            }
            // A path from here may lead into a private folder.
            (_, true) if isolation.has_folders() => Source::Named(name.clone()),
            _ => Source::Same(open.slot.fd),
        };
        let offset = procfs::field(&open.info, "pos:").and_then(|offset| offset.parse().ok());
        self.open
            .push((open.slot, source, offset.or_cannot("read a file's offset")?));
        self.locks.extend(locks);
        Ok(())
    }

    fn read_unlinked(&mut self, open: &Open) -> io::Result<usize> {
        let index = self.find_unlinked(&open.name, open.stat.st_ino);
        let file = &mut self.unlinked[index];
        if !std::mem::replace(&mut file.is_open, true) {
            file.contents =
                Contents::read(procfs::open(procfs::path_to(open.fd()), OFlags::RDONLY)?)?;
        }
        Ok(index)
    }

    /// By name and inode, since a mapping and a descriptor disagree on an overlay's device.
    fn find_unlinked(&mut self, name: &[u8], inode: u64) -> usize {
        let is_it = |file: &Unlinked| file.name == name && file.inode == inode;
        self.unlinked.iter().position(is_it).unwrap_or_else(|| {
            self.unlinked.push(Unlinked {
                name: name.to_vec(),
                inode,
                contents: Contents::default(),
                is_open: false,
            });
            self.unlinked.len() - 1
        })
    }

    fn add_mapping(&mut self, mapping: Mapping, isolation: &Isolation) -> Result<()> {
        let name = &mapping.name;
        let source = if procfs::is_unlinked(name) && !is_shared_memory(name) {
            let index = self.find_unlinked(name, mapping.inode);
            let file = &mut self.unlinked[index];
            if !file.is_open {
                file.contents.add(
                    mapping.offset,
                    mapping.read().or_cannot("read a deleted file")?,
                );
            }
            Source::Unlinked(index)
        } else if isolation.is_private(name) {
            Source::Named(name.clone())
        } else if mapping.is_writable() {
            return refuse(format!(
                "the JVM has {} mapped for writing",
                procfs::shown(name)
            ));
        } else {
            return Ok(());
        };
        self.mapped.push((mapping, source));
        Ok(())
    }

    /// Whether copies reach a file through this descriptor of the snapshot's.
    pub fn needs(&self, fd: RawFd) -> bool {
        self.open
            .iter()
            .any(|(_, source, _)| matches!(source, Source::Same(same) if *same == fd))
    }

    pub fn restore(&self) -> Result<()> {
        let stand_ins = self.unlinked.iter().map(|file| {
            let stand_in = memfd_create(STAND_IN, MemfdFlags::CLOEXEC)?;
            file.contents.write(&stand_in).map(|()| stand_in)
        });
        let stand_ins = stand_ins
            .collect::<io::Result<Vec<_>>>()
            .or_cannot("copy a deleted file")?;
        for (slot, source, offset) in &self.open {
            let reopen = || {
                let file = source.open(slot.flags, &stand_ins)?;
                if *offset != 0 {
                    seek(&file, SeekFrom::Start(*offset))?;
                }
                slot.point_to(file)
            };
            reopen().or_cannot("open a file again")?;
        }
        for (mapping, source) in &self.mapped {
            let access = if mapping.is_writable() {
                OFlags::RDWR
            } else {
                OFlags::RDONLY
            };
            let file = source.open(access, &stand_ins);
            file.and_then(|file| mapping.replace(file))
                .or_cannot("map a file again")?;
        }
        Ok(())
    }

    pub fn lock(&self) -> Result<()> {
        self.locks
            .iter()
            .try_for_each(Lock::acquire)
            .or_cannot("lock a file again")
    }
}

impl Source {
    fn open(&self, flags: OFlags, stand_ins: &[OwnedFd]) -> io::Result<OwnedFd> {
        // These were about finding the file. `TMPFILE` includes `DIRECTORY`.
        let flags = flags - OFlags::NOFOLLOW - OFlags::TMPFILE;
        match self {
            Self::Same(fd) => procfs::open(procfs::path_to(sys::borrow(*fd)), flags),
            Self::Named(name) => procfs::open(&name[..], flags),
            Self::Unlinked(index) => procfs::open(procfs::path_to(&stand_ins[*index]), flags),
        }
    }
}

/// Memory that only looks like a deleted file, such as ZGC's heap.
fn is_shared_memory(name: &[u8]) -> bool {
    match name.strip_prefix(b"/memfd:") {
        Some(label) => !label.starts_with(STAND_IN.as_bytes()),
        None => [&b"/dev/zero"[..], b"/SYSV", b"/[", b"/anon_hugepage"]
            .iter()
            .any(|start| name.starts_with(start)),
    }
}
