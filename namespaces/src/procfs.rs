//! Reading `/proc` and folders without libc's allocator.

use std::ffi::CString;
use std::os::fd::{AsFd, AsRawFd, OwnedFd};

use rustix::fs::{Dir, Mode, OFlags};
use rustix::io::Result;
use rustix::path::Arg;

pub fn open(path: impl Arg, flags: OFlags) -> Result<OwnedFd> {
    rustix::fs::open(path, flags | OFlags::CLOEXEC, Mode::empty())
}

/// A path to what `fd` refers to, even if that is hidden, unlinked or in another namespace.
pub fn path_to(fd: impl AsFd) -> String {
    format!("/proc/self/fd/{}", fd.as_fd().as_raw_fd())
}

pub fn read(path: &str) -> Result<Vec<u8>> {
    let file = open(path, OFlags::RDONLY)?;
    let mut bytes = Vec::new();
    loop {
        bytes.reserve(4096);
        if rustix::io::read(&file, rustix::buffer::spare_capacity(&mut bytes))? == 0 {
            return Ok(bytes);
        }
    }
}

pub fn read_link(path: &str) -> Result<Vec<u8>> {
    rustix::fs::readlink(path, Vec::new()).map(CString::into_bytes)
}

/// The names in a folder, by inode number.
pub fn names_in(folder: OwnedFd) -> Result<Vec<CString>> {
    let mut entries = Dir::new(folder)?.collect::<Result<Vec<_>>>()?;
    entries.sort_by_key(|entry| entry.ino());
    let names = entries.iter().map(|entry| entry.file_name().to_owned());
    Ok(names
        .filter(|name| !matches!(name.to_bytes(), b"." | b".."))
        .collect())
}

pub fn threads() -> Result<Vec<i32>> {
    numbers_in(open("/proc/self/task", OFlags::DIRECTORY)?)
}

/// Unlike a listing, this cannot miss a thread while another ends.
pub fn thread_count() -> Result<usize> {
    Ok((rustix::fs::stat("/proc/self/task")?.st_nlink as usize).saturating_sub(2))
}

pub fn descriptors() -> Result<Vec<i32>> {
    let folder = open("/proc/self/fd", OFlags::DIRECTORY)?;
    let own = folder.as_raw_fd();
    let mut numbers = numbers_in(folder)?;
    numbers.retain(|&number| number != own);
    numbers.sort_unstable();
    Ok(numbers)
}

fn numbers_in(folder: OwnedFd) -> Result<Vec<i32>> {
    let names = names_in(folder)?;
    Ok(names
        .iter()
        .filter_map(|name| name.to_str().ok()?.parse().ok())
        .collect())
}

/// What follows `key` on the line that starts with it.
pub fn field<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    text.lines()
        .find_map(|line| line.strip_prefix(key))
        .map(str::trim)
}

/// Whether a path that the kernel reports is that of a file which has lost its name.
pub fn is_unlinked(path: &[u8]) -> bool {
    path.ends_with(b" (deleted)") && rustix::fs::lstat(path).is_err()
}

/// Undoes the octal escapes in the paths of `maps` and `mountinfo`.
pub fn unescape(mut path: &[u8]) -> Vec<u8> {
    let mut plain = Vec::new();
    loop {
        let (byte, rest) = match path {
            [
                b'\\',
                a @ b'0'..=b'3',
                b @ b'0'..=b'7',
                c @ b'0'..=b'7',
                rest @ ..,
            ] => ((a - b'0') << 6 | (b - b'0') << 3 | (c - b'0'), rest),
            [byte, rest @ ..] => (*byte, rest),
            [] => return plain,
        };
        plain.push(byte);
        path = rest;
    }
}

pub fn shown(path: &[u8]) -> String {
    String::from_utf8_lossy(path).into_owned()
}
