//! Where a source file was found, so that a finished run can read it again.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};
use serde::{Deserialize, Serialize};

use super::Text;

/// Far above any source that compiles, and keeps a jar from expanding without end.
const MAX_FILE_BYTES: u64 = 64 << 20;

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Origin {
    /// With slashes. Relative to the working directory if it is below that, or else to `jar`.
    pub path: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub jar: Option<String>,
    /// Left out for UTF-8.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub encoding: Option<String>,
    /// [`Text::digest`] at the time of the run.
    pub digest: String,
}

#[derive(Debug, thiserror::Error)]
pub enum Unavailable {
    #[error("{0} cannot be read: {1}")]
    Unreadable(String, io::Error),
    #[error("{0} has changed since the run")]
    Changed(String),
}

impl Origin {
    /// The text that the run saw.
    pub fn load(&self) -> Result<Text, Unavailable> {
        let text = self.current()?;
        if text.digest() != self.digest {
            return Err(Unavailable::Changed(self.path.clone()));
        }
        Ok(text)
    }

    /// The text as it is now.
    pub fn current(&self) -> Result<Text, Unavailable> {
        let bytes = self.bytes();
        let bytes = bytes.map_err(|cause| Unavailable::Unreadable(self.path.clone(), cause))?;
        let label = self.encoding.as_deref().unwrap_or_default();
        let encoding = Encoding::for_label(label.as_bytes()).unwrap_or(UTF_8);
        Ok(Text::decode(&bytes, encoding))
    }

    fn bytes(&self) -> io::Result<Vec<u8>> {
        let on_disk = Path::new(self.jar.as_ref().unwrap_or(&self.path));
        // Opening a pipe would wait for ever.
        if !on_disk.metadata()?.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        let file = File::open(on_disk)?;
        match self.jar {
            Some(_) => read_limited(zip::ZipArchive::new(file)?.by_name(&self.path)?),
            None => read_limited(file),
        }
    }

    /// Makes paths start in the current directory. A run's start where that run was started, which
    /// is most often above its reports.
    pub fn see_from_here<'a>(all: impl Iterator<Item = &'a mut Arc<Self>>, report_dir: &Path) {
        let mut known = HashMap::new();
        for origin in all {
            let moved = known.entry(origin.clone());
            let look = || origin.seen_from_here(report_dir).map(Arc::new);
            if let Some(moved) = moved.or_insert_with(look) {
                *origin = moved.clone();
            }
        }
    }

    fn seen_from_here(&self, report_dir: &Path) -> Option<Self> {
        let here = std::env::current_dir().ok()?;
        let report_dir = dunce::canonicalize(report_dir).ok()?;
        let bases = [here.as_path()].into_iter().chain(report_dir.ancestors());
        let mut candidates = bases.map(|base| {
            let mut moved = self.clone();
            let on_disk = moved.jar.as_mut().unwrap_or(&mut moved.path);
            *on_disk = spell(&base.join(&on_disk), &here);
            moved
        });
        candidates.find(|candidate| candidate.load().is_ok())
    }
}

pub(super) fn spell(path: &Path, base: &Path) -> String {
    // Collecting drops each `.` from the middle.
    let path: PathBuf = path.strip_prefix(base).unwrap_or(path).iter().collect();
    let path = path.to_string_lossy();
    path.replace(std::path::MAIN_SEPARATOR, "/")
}

pub(super) fn read_limited(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}
