//! Reads the Java and Kotlin files under the source roots, which are directories or jars.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use encoding_rs::Encoding;
use rayon::prelude::*;
use walkdir::WalkDir;

use super::source_file::SourceFile;

/// Far above any source that compiles, and keeps a jar from expanding without end.
const MAX_FILE_BYTES: u64 = 64 << 20;

pub(super) struct Reader<'a> {
    /// The bare names of the files that are wanted.
    pub names: HashSet<&'a str>,
    /// For files without a byte order mark.
    pub encoding: &'static Encoding,
}

impl Reader<'_> {
    pub fn read(&self, roots: &[PathBuf]) -> Result<Vec<SourceFile>> {
        let mut files = Vec::new();
        for root in roots {
            let is_jar = root.is_file() && !root.to_str().is_some_and(is_source);
            let found = if is_jar {
                self.in_jar(root)
            } else {
                self.in_folder(root)
            };
            files.extend(
                found.with_context(|| format!("--sources: cannot read {}", root.display()))?,
            );
        }
        Ok(files)
    }

    fn wanted<'n>(&self, path: &'n Path) -> Option<&'n str> {
        let name = path.file_name()?.to_str()?;
        (is_source(name) && self.names.contains(name)).then_some(name)
    }

    fn parse(&self, name: &str, bytes: &[u8]) -> Option<SourceFile> {
        SourceFile::parse(name, &self.encoding.decode(bytes).0)
    }

    fn in_folder(&self, root: &Path) -> Result<Vec<SourceFile>> {
        // What cannot be listed, such as a broken link, cannot have been compiled either.
        let entries = WalkDir::new(root).follow_links(true).sort_by_file_name();
        let files = entries
            .into_iter()
            .flatten()
            .filter(|entry| entry.file_type().is_file());
        let paths: Vec<_> = files.map(walkdir::DirEntry::into_path).collect();
        let parsed = paths.par_iter().filter_map(|path| {
            let name = self.wanted(path)?;
            let bytes = fs::read(path).with_context(|| path.display().to_string());
            bytes.map(|bytes| self.parse(name, &bytes)).transpose()
        });
        parsed.collect()
    }

    fn in_jar(&self, path: &Path) -> Result<Vec<SourceFile>> {
        let mut jar = zip::ZipArchive::new(File::open(path)?)?;
        let mut files = Vec::new();
        for index in 0..jar.len() {
            let entry = jar.by_index(index)?;
            let path = entry.enclosed_name().unwrap_or_default();
            if let Some(name) = self.wanted(&path) {
                let mut bytes = Vec::new();
                entry.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
                files.extend(self.parse(name, &bytes));
            }
        }
        Ok(files)
    }
}

fn is_source(name: &str) -> bool {
    name.ends_with(".java") || name.ends_with(".kt")
}
