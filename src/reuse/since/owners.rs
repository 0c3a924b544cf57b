//! Whether a file that has no class lies among this suite's sources, or among another module's.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::Result;
use encoding_rs::Encoding;
use rayon::prelude::*;

use super::files;
use super::git::Repository;
use super::text::{FileName, ScannedSource, is_source};

/// Each folder that has sources below it, and whether any is the suite's.
pub(super) struct Owners(HashMap<PathBuf, bool>);

impl Owners {
    pub fn find(
        suite: &HashMap<FileName, usize>,
        repository: &Repository,
        encoding: &'static Encoding,
    ) -> Result<Self> {
        let names = HashSet::<_>::from_iter(suite.keys().map(|it| Path::new(&it.name).as_os_str()));
        let mut sources = repository.all_files()?;
        sources.retain(|path| is_source(path) && repository.top.join(path).is_file());
        let is_of_suite = |path: &PathBuf| -> Result<bool> {
            if !path.file_name().is_some_and(|name| names.contains(name)) {
                return Ok(false);
            }
            let bytes = files::read(&repository.top.join(path))?.unwrap_or_default();
            let text = ScannedSource::new(path, &bytes, encoding);
            Ok(text.files.iter().any(|it| suite.contains_key(it)))
        };
        let of_suite: Vec<_> = sources.par_iter().map(is_of_suite).collect::<Result<_>>()?;
        let mut folders = HashMap::<_, bool>::new();
        for (path, is_of_suite) in sources.iter().zip(of_suite) {
            for folder in path.ancestors().skip(1) {
                *folders.entry(folder.to_owned()).or_default() |= is_of_suite;
            }
        }
        Ok(Self(folders))
    }

    pub fn has_sources(&self, folder: &Path) -> bool {
        self.0.contains_key(folder)
    }

    /// The nearest folder around the file that has sources, if any of them is the suite's.
    pub fn folder_of<'p>(&self, file: &'p Path) -> Option<&'p Path> {
        let mut around = file.ancestors().skip(1);
        around
            .find(|&it| self.has_sources(it))
            .filter(|&it| self.0[it])
    }
}
