//! What a path held, and the steps that make it hold that again.

use std::ffi::OsString;
use std::fs::{self, Metadata};
use std::io;
use std::path::Path;
use std::time::SystemTime;

use filetime::FileTime;
use serde::{Deserialize, Serialize};

use crate::jvm::guard::resolve;
use crate::storage::Digest;

#[derive(Clone, Serialize, Deserialize)]
pub(super) enum State {
    Absent,
    Folder(Attributes),
    /// Its content is in a copy.
    File(Attributes),
    Link {
        target: OsString,
        is_folder: bool,
    },
    /// A device, a pipe or a socket, which is left alone.
    Special,
}

/// Enough to tell that a path has changed.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) enum Stamp {
    Absent,
    /// Its time follows what is in it, which has entries of its own.
    Folder,
    Other(Attributes),
}

impl Stamp {
    /// `None` if it cannot be seen.
    pub fn of(path: &Path) -> Option<Self> {
        use io::ErrorKind::PermissionDenied;
        match find(path) {
            Ok(file) if file.is_dir() => Some(Self::Folder),
            Ok(file) => Attributes::of(&file).ok().map(Self::Other),
            Err(error) => (error.kind() != PermissionDenied).then_some(Self::Absent),
        }
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Attributes {
    modified: SystemTime,
    length: u64,
    /// On Windows, 1 for read-only.
    mode: u32,
    owner: (u32, u32),
    inode: u64,
}

impl State {
    pub fn save(path: &Path, copy: &Path) -> io::Result<Self> {
        Ok(match find(path) {
            Err(_) => Self::Absent,
            Ok(file) if file.is_symlink() => Self::Link {
                target: fs::read_link(path)?.into(),
                is_folder: path.is_dir(),
            },
            Ok(file) if file.is_dir() => Self::Folder(Attributes::of(&file)?),
            Ok(file) if file.is_file() => {
                fs::copy(path, copy)?;
                Self::File(Attributes::of(&file)?)
            }
            Ok(_) => Self::Special,
        })
    }

    /// Apart from its time.
    pub fn is_at(&self, path: &Path, copy: &Path) -> bool {
        let Ok(now) = find(path) else {
            return matches!(self, Self::Absent);
        };
        match self {
            Self::Absent => false,
            Self::Folder(then) => now.is_dir() && then.is_set_on(&now),
            Self::File(then) => then.is_set_on(&now) && then.is_content_of((path, &now), copy),
            Self::Link { target, .. } => fs::read_link(path).is_ok_and(|it| it == *target),
            Self::Special => true,
        }
    }

    /// Step 1, from the top down: removes a file or link that is in the way, and lets us into a folder.
    pub fn clear(&self, path: &Path, copy: &Path) -> io::Result<()> {
        let Ok(now) = fs::symlink_metadata(path) else {
            return Ok(());
        };
        if now.is_dir() {
            return make_writable(path, &now);
        }
        // Written in place, it keeps its other names and its extended attributes.
        let is_same_file = matches!(self, Self::File(then) if now.is_file() && then.inode == Attributes::of(&now)?.inode);
        match is_same_file || self.is_at(path, copy) {
            true => Ok(()),
            // Windows counts a link to a folder as a folder.
            false => fs::remove_file(path).or_else(|error| fs::remove_dir(path).or(Err(error))),
        }
    }

    /// Step 2, from the bottom up. A folder that is not empty holds files that others made, and stays.
    pub fn remove_folder(&self, path: &Path) -> io::Result<()> {
        let is_folder = fs::symlink_metadata(path).is_ok_and(|it| it.is_dir());
        if matches!(self, Self::Folder(_)) || !is_folder || fs::read_dir(path)?.next().is_some() {
            return Ok(());
        }
        fs::remove_dir(path)
    }

    /// Step 3, from the top down.
    pub fn create(&self, path: &Path, copy: &Path) -> io::Result<()> {
        let now = fs::symlink_metadata(path).ok();
        match (self, &now) {
            (Self::Folder(_), None) => fs::create_dir_all(path),
            (Self::File(then), Some(now)) if then.is_content_of((path, now), copy) => Ok(()),
            (Self::File(_), _) => {
                now.map_or(Ok(()), |now| make_writable(path, &now))?;
                fs::create_dir_all(path.parent().unwrap_or(path))?;
                fs::copy(copy, path).map(drop)
            }
            (Self::Link { target, is_folder }, _) if !self.is_at(path, copy) => {
                link(target.as_ref(), path, *is_folder)
            }
            _ => Ok(()),
        }
    }

    /// Step 4, from the bottom up.
    pub fn adjust(&self, path: &Path) -> io::Result<()> {
        let (Self::File(then) | Self::Folder(then)) = self else {
            return Ok(());
        };
        let now = fs::metadata(path)?;
        if now.modified()? != then.modified {
            // Only its owner may, and another user's file has its content back.
            let _ = filetime::set_file_mtime(path, FileTime::from(then.modified));
        }
        match then.is_set_on(&now) {
            true => Ok(()),
            false => then.set_on(path),
        }
    }
}

/// Through a link, the name is another file's.
pub(super) fn is_direct(path: &Path) -> bool {
    resolve(path, false) == path
}

fn find(path: &Path) -> io::Result<Metadata> {
    let file = fs::symlink_metadata(path)?;
    (is_direct(path).then_some(file)).ok_or(io::ErrorKind::NotFound.into())
}

impl Attributes {
    fn is_set_on(&self, file: &Metadata) -> bool {
        Self::of(file).is_ok_and(|now| (now.mode, now.owner) == (self.mode, self.owner))
    }

    fn is_content_of(&self, (path, file): (&Path, &Metadata), copy: &Path) -> bool {
        let is_equal = |it| Digest::of_file(copy).is_ok_and(|saved| saved == it);
        file.is_file() && file.len() == self.length && Digest::of_file(path).is_ok_and(is_equal)
    }
}

#[cfg(unix)]
impl Attributes {
    fn of(file: &Metadata) -> io::Result<Self> {
        use std::os::unix::fs::MetadataExt;
        Ok(Self {
            modified: file.modified()?,
            length: file.len(),
            mode: file.mode(),
            owner: (file.uid(), file.gid()),
            inode: file.ino(),
        })
    }

    fn set_on(&self, path: &Path) -> io::Result<()> {
        // Only root can give a file away.
        let _ = std::os::unix::fs::chown(path, Some(self.owner.0), Some(self.owner.1));
        set_mode(path, self.mode)
    }
}

#[cfg(not(unix))]
impl Attributes {
    fn of(file: &Metadata) -> io::Result<Self> {
        Ok(Self {
            modified: file.modified()?,
            length: file.len(),
            mode: file.permissions().readonly().into(),
            owner: (0, 0),
            inode: 0,
        })
    }

    fn set_on(&self, path: &Path) -> io::Result<()> {
        set_mode(path, self.mode)
    }
}

#[cfg(unix)]
pub(super) fn link(target: &Path, path: &Path, _is_folder: bool) -> io::Result<()> {
    std::os::unix::fs::symlink(target, path)
}

#[cfg(windows)]
pub(super) fn link(target: &Path, path: &Path, is_folder: bool) -> io::Result<()> {
    match is_folder {
        true => std::os::windows::fs::symlink_dir(target, path),
        false => std::os::windows::fs::symlink_file(target, path),
    }
}

fn make_writable(path: &Path, file: &Metadata) -> io::Result<()> {
    let mode = Attributes::of(file)?.mode;
    let writable = if cfg!(unix) { mode | 0o700 } else { 0 };
    if mode != writable {
        // Another user's may be writable as it is.
        let _ = set_mode(path, writable);
    }
    Ok(())
}

fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    #[cfg(unix)]
    let permissions = std::os::unix::fs::PermissionsExt::from_mode(mode);
    #[cfg(not(unix))]
    let permissions = {
        let mut permissions = fs::metadata(path)?.permissions();
        permissions.set_readonly(mode == 1);
        permissions
    };
    fs::set_permissions(path, permissions)
}
