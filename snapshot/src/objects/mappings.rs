//! Shared mappings, as `/proc/self/maps` lists them. A fork copies the private ones by itself.

use std::os::fd::OwnedFd;
use std::ptr;

use rustix::fs::OFlags;
use rustix::io;
use rustix::mm::{MapFlags, ProtFlags, mmap};

use super::contents::read_at;
use crate::procfs;
use crate::refusal::{OrCannot, Result};

pub struct Mapping {
    start: usize,
    length: usize,
    protection: ProtFlags,
    pub offset: u64,
    pub inode: u64,
    pub name: Vec<u8>,
}

pub fn shared() -> Result<Vec<Mapping>> {
    let maps = procfs::read("/proc/self/maps").or_cannot("list the mappings")?;
    maps.split(|&byte| byte == b'\n')
        .filter(|line| {
            fields(line)
                .nth(1)
                .is_some_and(|access| access.ends_with(b"s"))
        })
        .map(|line| Mapping::parse(line).or_cannot("read the list of mappings"))
        .collect()
}

fn fields(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.splitn(6, |&byte| byte == b' ')
}

impl Mapping {
    fn parse(line: &[u8]) -> Option<Self> {
        let mut fields = fields(line);
        let mut word = || str::from_utf8(fields.next()?).ok();
        let (range, access, offset, _device, inode) = (word()?, word()?, word()?, word()?, word()?);
        let (start, end) = range.split_once('-')?;
        let start = usize::from_str_radix(start, 16).ok()?;
        let mut protection = ProtFlags::empty();
        protection.set(ProtFlags::READ, access.contains('r'));
        protection.set(ProtFlags::WRITE, access.contains('w'));
        protection.set(ProtFlags::EXEC, access.contains('x'));
        Some(Self {
            start,
            length: usize::from_str_radix(end, 16).ok()? - start,
            protection,
            offset: u64::from_str_radix(offset, 16).ok()?,
            inode: inode.parse().ok()?,
            name: procfs::unescape(fields.next()?.trim_ascii_start()),
        })
    }

    pub fn is_writable(&self) -> bool {
        self.protection.contains(ProtFlags::WRITE)
    }

    /// Through the kernel, so that a page past the file's end is an error and not a SIGBUS.
    pub fn read(&self) -> io::Result<Vec<u8>> {
        read_at(
            procfs::open("/proc/self/mem", OFlags::RDONLY)?,
            self.start as u64,
            self.length,
        )
    }

    /// Maps `file` in this one's place.
    pub fn replace(&self, file: OwnedFd) -> io::Result<()> {
        let start = ptr::without_provenance_mut(self.start);
        let flags = MapFlags::SHARED | MapFlags::FIXED;
        // SAFETY: the range is exactly that of a mapping of the JVM's, to which Rust holds no
        // reference, and the file has the same bytes.
        unsafe {
            mmap(
                start,
                self.length,
                self.protection,
                flags,
                file,
                self.offset,
            )
        }
        .map(drop)
    }
}
