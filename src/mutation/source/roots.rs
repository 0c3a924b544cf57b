//! Reads the Java and Kotlin files under the source roots, which are directories or jars.

use std::collections::HashSet;
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use encoding_rs::{Encoding, UTF_8};
use rayon::prelude::*;
use walkdir::WalkDir;

use super::lexer::{packages_of, scan};
use super::origin::{read_limited, spell};
use super::{Origin, Text};
use crate::mutation::catalog::Catalog;

/// The files that have the name of some mutant's source, in the order of the roots.
pub struct Sources {
    pub files: Vec<SourceFile>,
    encoding: &'static Encoding,
}

pub struct SourceFile {
    pub name: String,
    pub text: Text,
    /// On disk, or in `jar`.
    path: PathBuf,
    jar: Option<PathBuf>,
}

impl Sources {
    /// `encoding` is that of files without a byte order mark.
    pub fn read(roots: &[PathBuf], encoding: &'static Encoding, catalog: &Catalog) -> Result<Self> {
        let left_out = catalog.filtered.iter().map(|filtered| &filtered.mutant);
        let mutants = catalog.mutants.iter().chain(left_out);
        let names = mutants.filter_map(|mutant| mutant.source_file.as_deref());
        let reader = Reader {
            names: names.filter(|_| !roots.is_empty()).collect(),
            encoding,
        };
        let mut files = Vec::new();
        for root in roots {
            let is_jar = root.is_file() && !root.to_str().is_some_and(is_source);
            let found = if is_jar {
                reader.in_jar(root)
            } else {
                reader.in_folder(root)
            };
            files.extend(
                found.with_context(|| format!("--sources: cannot read {}", root.display()))?,
            );
        }
        Ok(Self { files, encoding })
    }

    /// With paths that start at `base` where they can.
    pub(super) fn origin(&self, file: &SourceFile, base: &Path) -> Origin {
        Origin {
            path: spell(&file.path, base),
            jar: file.jar.as_ref().map(|jar| spell(jar, base)),
            encoding: (self.encoding != UTF_8).then(|| self.encoding.name().into()),
            digest: file.text.digest(),
        }
    }
}

impl SourceFile {
    pub fn is_kotlin(&self) -> bool {
        self.name.ends_with(".kt")
    }

    /// As the file declares them, with slashes. They need not be the file's folder.
    pub fn packages(&self) -> Vec<String> {
        packages_of(&scan(self.text.as_str(), self.is_kotlin()).code)
    }
}

struct Reader<'a> {
    /// The bare names of the files that are wanted.
    names: HashSet<&'a str>,
    encoding: &'static Encoding,
}

impl Reader<'_> {
    fn is_wanted(&self, path: &Path) -> bool {
        let name = path.file_name().and_then(|name| name.to_str());
        name.is_some_and(|name| is_source(name) && self.names.contains(name))
    }

    fn decode(&self, path: &Path, jar: Option<&Path>, bytes: &[u8]) -> SourceFile {
        SourceFile {
            name: path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into(),
            text: Text::decode(bytes, self.encoding),
            path: path.to_owned(),
            jar: jar.map(Path::to_owned),
        }
    }

    fn in_folder(&self, root: &Path) -> Result<Vec<SourceFile>> {
        // What cannot be listed, such as a broken link, cannot have been compiled either.
        let entries = WalkDir::new(root).follow_links(true).sort_by_file_name();
        let files = entries
            .into_iter()
            .flatten()
            .filter(|entry| entry.file_type().is_file() && self.is_wanted(entry.path()));
        let paths: Vec<_> = files.map(walkdir::DirEntry::into_path).collect();
        let read = paths.par_iter().map(|path| {
            let bytes = File::open(path).and_then(read_limited);
            Ok(self.decode(
                path,
                None,
                &bytes.with_context(|| path.display().to_string())?,
            ))
        });
        read.collect()
    }

    fn in_jar(&self, jar_path: &Path) -> Result<Vec<SourceFile>> {
        let mut jar = zip::ZipArchive::new(File::open(jar_path)?)?;
        let mut files = Vec::new();
        for index in 0..jar.len() {
            let entry = jar.by_index(index)?;
            let path = entry.enclosed_name().unwrap_or_default();
            if self.is_wanted(&path) {
                files.push(self.decode(&path, Some(jar_path), &read_limited(entry)?));
            }
        }
        Ok(files)
    }
}

fn is_source(name: &str) -> bool {
    name.ends_with(".java") || name.ends_with(".kt")
}
