//! An overlay's upper layer, held in memory.
//!
//! Each copy gets it as its own upper layer. Sharing it as a middle layer would be cheaper, but
//! then a folder that a test has made could no longer be renamed, and hard links would come apart.

use std::collections::BTreeMap;
use std::ffi::CString;
use std::os::fd::OwnedFd;

use opflip_namespaces::overlays::set_attributes;
use rustix::fs::{self, AtFlags, FileType, Mode, OFlags, Stat, XattrFlags};
use rustix::io::Result;

use crate::objects::Contents;
use crate::procfs;

/// The kernel's limit on the value of an extended attribute, and on a list of their names.
const ATTRIBUTE_BYTES: usize = 1 << 16;

/// A folder comes before what is in it.
pub struct Layer(Vec<Entry>);

struct Entry {
    path: CString,
    stat: Stat,
    kind: Kind,
    /// The overlay's own among them, which make a folder opaque or redirect it.
    extended: Vec<(Vec<u8>, Vec<u8>)>,
}

enum Kind {
    Folder,
    File(Contents),
    SymbolicLink(CString),
    HardLink(CString),
    /// A whiteout, a named pipe or a socket's name.
    Node,
}

impl Layer {
    pub fn capture(store: &OwnedFd, root: CString) -> Result<Self> {
        let mut entries = Vec::new();
        let mut linked = BTreeMap::new();
        let mut buffer = vec![0; ATTRIBUTE_BYTES];
        let mut pending = vec![root];
        while let Some(path) = pending.pop() {
            let stat = fs::statat(store, &path, AtFlags::SYMLINK_NOFOLLOW)?;
            let open = || fs::openat(store, &path, OFlags::NOATIME, Mode::empty());
            let mut extended = Vec::new();
            let kind = match FileType::from_raw_mode(stat.st_mode) {
                FileType::Directory => {
                    let folder = open()?;
                    extended = extended_attributes(&folder, &mut buffer)?;
                    // A tmpfs lists by age, which the order of inodes keeps.
                    for name in procfs::names_in(folder)?.iter().rev() {
                        let inner = [path.to_bytes(), b"/", name.to_bytes()].concat();
                        pending.extend(CString::new(inner));
                    }
                    Kind::Folder
                }
                _ if stat.st_nlink > 1
                    && *linked.entry(stat.st_ino).or_insert(path.clone()) != path =>
                {
                    Kind::HardLink(linked[&stat.st_ino].clone())
                }
                FileType::RegularFile => {
                    let file = open()?;
                    extended = extended_attributes(&file, &mut buffer)?;
                    Kind::File(Contents::read(&file)?)
                }
                FileType::Symlink => Kind::SymbolicLink(fs::readlinkat(store, &path, Vec::new())?),
                _ => Kind::Node,
            };
            entries.push(Entry {
                path,
                stat,
                kind,
                extended,
            });
        }
        Ok(Self(entries))
    }

    pub fn restore(&self, store: &OwnedFd) -> Result<()> {
        self.0.iter().try_for_each(|entry| entry.create(store))?;
        // Afterwards, since filling a folder changes its time.
        self.0
            .iter()
            .try_for_each(|entry| set_attributes(store, &entry.path, &entry.stat))
    }
}

impl Entry {
    fn create(&self, store: &OwnedFd) -> Result<()> {
        let path = &self.path;
        let made = match &self.kind {
            Kind::Folder => {
                fs::mkdirat(store, path, Mode::RWXU)?;
                fs::openat(store, path, OFlags::DIRECTORY, Mode::empty())?
            }
            Kind::File(contents) => {
                let file = fs::openat(store, path, OFlags::CREATE | OFlags::WRONLY, Mode::RWXU)?;
                contents.write(&file)?;
                file
            }
            Kind::SymbolicLink(target) => return fs::symlinkat(target, store, path),
            Kind::HardLink(first) => {
                return fs::linkat(store, first, store, path, AtFlags::empty());
            }
            Kind::Node => {
                let kind = FileType::from_raw_mode(self.stat.st_mode);
                return fs::mknodat(store, path, kind, Mode::empty(), self.stat.st_rdev);
            }
        };
        self.extended.iter().try_for_each(|(name, value)| {
            fs::fsetxattr(&made, &name[..], value, XattrFlags::empty())
        })
    }
}

fn extended_attributes(file: &OwnedFd, buffer: &mut [u8]) -> Result<Vec<(Vec<u8>, Vec<u8>)>> {
    let length = fs::flistxattr(file, &mut *buffer)?;
    let names = buffer[..length].to_vec();
    names
        .split(|&byte| byte == 0)
        // A security label is the system's to give.
        .filter(|name| !name.is_empty() && !name.starts_with(b"security."))
        .map(|name| {
            let length = fs::fgetxattr(file, name, &mut *buffer)?;
            Ok((name.to_vec(), buffer[..length].to_vec()))
        })
        .collect()
}
