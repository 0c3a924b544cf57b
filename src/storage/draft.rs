//! Writes a file beside its place, so that it can appear there whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::interrupt::{self, Cleanup};

#[derive(Clone, Copy)]
pub enum Readers {
    /// Whoever may read the user's other new files.
    Usual,
    OwnerOnly,
}

/// A complete file on the disk. Dropping it removes it, and so does an interrupt.
pub struct Draft {
    file: NamedTempFile,
    place: PathBuf,
    _cleanup: Cleanup,
}

impl Draft {
    /// Makes the folder if need be.
    pub fn write(
        place: &Path,
        readers: Readers,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<Self> {
        let folder = place.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let (file, cleanup) = interrupt::deferred(|| {
            let file = match readers {
                Readers::Usual => {
                    tempfile::Builder::new().make_in(folder, |it| File::create_new(it))?
                }
                Readers::OwnerOnly => NamedTempFile::new_in(folder)?,
            };
            let path = file.path().to_owned();
            io::Result::Ok((file, Cleanup::new(move || drop(fs::remove_file(&path)))))
        })?;
        let mut out = BufWriter::new(file);
        write(&mut out)?;
        let file = out.into_inner()?;
        file.as_file().sync_all()?;
        let place = place.into();
        Ok(Self {
            file,
            place,
            _cleanup: cleanup,
        })
    }

    pub fn replace(self) -> io::Result<()> {
        Ok(self.file.persist(self.place).map(drop)?)
    }

    /// A file that is there already stays.
    pub fn place_if_absent(self) -> io::Result<()> {
        match self.file.persist_noclobber(&self.place) {
            Err(_) if self.place.exists() => Ok(()),
            placed => Ok(placed.map(drop)?),
        }
    }
}
