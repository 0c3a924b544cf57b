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
        let mark = file.metadata()?;
        let last_release = (mark.len() > 0).then_some(mark.modified()?);
        Ok(Some(Self { file, last_release }))
    }

    pub fn was_held_since(&self, time: SystemTime) -> bool {
        self.last_release.is_some_and(|it| it >= time)
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = (self.file.set_len(1)).and_then(|()| self.file.set_modified(SystemTime::now()));
    }
}
