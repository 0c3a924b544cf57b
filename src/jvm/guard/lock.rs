//! Keeps two runs from changing the same files at once.

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;
use std::time::SystemTime;

/// It ends with the process, however that ends.
pub(super) struct Lock {
    file: File,
    last_release: Option<SystemTime>,
}

impl Lock {
    /// `None` while another run has it.
    pub fn try_take(path: &Path) -> io::Result<Option<Self>> {
        let mut options = File::options();
        let file = options
            .create(true)
            .truncate(false)
            .write(true)
            .open(path)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => return Ok(None),
            locked => locked?,
        }
        let last_release = last_release(&file)?;
        Ok(Some(Self { file, last_release }))
    }

    /// Whether a run has it, or has had it since then. Asking does not count as having it.
    pub fn is_in_use_since(path: &Path, time: SystemTime) -> bool {
        File::open(path).is_ok_and(|file| {
            file.try_lock_shared().is_err() || last_release(&file).is_ok_and(|it| it >= Some(time))
        })
    }

    pub fn was_held_since(&self, time: SystemTime) -> bool {
        self.last_release >= Some(time)
    }
}

fn last_release(file: &File) -> io::Result<Option<SystemTime>> {
    let mark = file.metadata()?;
    Ok((mark.len() > 0).then_some(mark.modified()?))
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = (self.file.set_len(1)).and_then(|()| self.file.set_modified(SystemTime::now()));
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn it_is_in_use_from_when_it_is_taken_until_it_is_released() {
        let folder = tempfile::tempdir().unwrap();
        let (path, minute) = (folder.path().join("lock"), Duration::from_secs(60));
        let [earlier, later] = [SystemTime::now() - minute, SystemTime::now() + minute];
        assert!(!Lock::is_in_use_since(&path, earlier));

        let lock = Lock::try_take(&path).unwrap().unwrap();
        assert!(Lock::is_in_use_since(&path, later));
        // A process that another test is starting may share the file for a moment.
        lock.file.unlock().unwrap();
        drop(lock);
        assert!(Lock::is_in_use_since(&path, earlier));
        assert!(!Lock::is_in_use_since(&path, later));
    }
}
