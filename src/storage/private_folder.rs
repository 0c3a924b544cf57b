//! Where opflip keeps what must not be published with a report directory.

use std::path::PathBuf;

use anyhow::{Context, Result};

/// In the user's local data folder. It may not exist yet.
pub fn path() -> Result<PathBuf> {
    let folder = dirs::data_local_dir().context("the user has no home folder")?;
    Ok(folder.join("opflip"))
}

/// A folder in it that only the user can enter.
pub fn make(name: &str) -> Result<PathBuf> {
    let folder = path()?.join(name);
    create(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    Ok(folder)
}

/// With those around it, and so that only the user can enter.
pub fn create(folder: &std::path::Path) -> std::io::Result<()> {
    let mut builder = std::fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

/// A new one that only the user can enter, and that goes when it is dropped.
pub fn temporary() -> std::io::Result<tempfile::TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix("opflip-").tempdir_in(parent_of_temporary())
}

/// The user's temporary folder if a JVM's arguments can name it, or else the JVM's own.
pub fn parent_of_temporary() -> PathBuf {
    let chosen = std::env::temp_dir();
    #[cfg(unix)]
    if chosen.canonicalize().is_ok_and(|it| !super::is_plain(&it))
        && rustix::fs::access("/tmp", rustix::fs::Access::WRITE_OK).is_ok()
    {
        return "/tmp".into();
    }
    chosen
}
