//! Where opflip keeps what must not be published with a report directory.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::interrupt::{self, Cleanup};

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

/// It goes when it is dropped, or with an interrupt.
pub struct Temporary {
    folder: tempfile::TempDir,
    _cleanup: Cleanup,
}

impl Temporary {
    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// For another program, which is to delete it.
    pub fn keep(self) -> PathBuf {
        self.folder.keep()
    }
}

/// A new one that only the user can enter.
pub fn temporary() -> std::io::Result<Temporary> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    interrupt::deferred(|| {
        let folder = builder
            .prefix("opflip-")
            .tempdir_in(parent_of_temporary())?;
        let path = folder.path().to_owned();
        let _cleanup = Cleanup::new(move || drop(std::fs::remove_dir_all(&path)));
        Ok(Temporary { folder, _cleanup })
    })
}

/// The user's temporary folder if a JVM's arguments can name it, or else the system's.
pub fn parent_of_temporary() -> PathBuf {
    let chosen = std::env::temp_dir();
    #[cfg(unix)]
    if chosen.canonicalize().is_ok_and(|it| !super::is_plain(&it))
        && rustix::fs::access("/tmp", rustix::fs::Access::WRITE_OK).is_ok()
    {
        return "/tmp".into();
    }
    // A short name does not help: the JVM makes the path of an agent's jar long again.
    #[cfg(windows)]
    if chosen
        .canonicalize()
        .is_ok_and(|it| !super::code_page::can_spell(&it))
        && let Some(windows) = std::env::var_os("SystemRoot")
    {
        return Path::new(&windows).join("Temp");
    }
    chosen
}
