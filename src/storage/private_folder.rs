//! Where opflip keeps what must not be published with a report directory.

use std::path::PathBuf;

use anyhow::{Context, Result};

/// In the user's local data folder. It may not exist yet.
pub fn path() -> Result<PathBuf> {
    let folder = dirs::data_local_dir().context("the user has no home folder")?;
    Ok(folder.join("opflip"))
}

/// A new one that only the user can enter, and that goes when it is dropped.
pub fn temporary() -> std::io::Result<tempfile::TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix("opflip-").tempdir()
}
