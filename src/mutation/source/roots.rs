//! Reads the files under the source roots, which are directories or jars.

use std::collections::{BTreeSet, HashSet};
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use encoding_rs::{Encoding, UTF_8};
use rayon::prelude::*;
use walkdir::WalkDir;

use super::lexer::{Scanned, packages_of, scan, with_plain_package};
use super::origin::{read_limited, spell};
use super::provenance::{build_folder, is_generators_header};
use super::{Language, Origin, Text};
use crate::bytecode::program::Program;
use crate::mutation::Scope;

/// The files that have the name of some class's source, in the order of the roots.
pub struct Sources {
    pub files: Vec<SourceFile>,
    encoding: &'static Encoding,
}

pub struct SourceFile {
    pub name: String,
    pub text: Text,
    pub language: Language,
    /// As the file declares them, with slashes. They need not be the file's folder.
    pub packages: Vec<String>,
    pub(super) has_generators_header: bool,
    /// Whether it is a root of its own, and so says nothing of its neighbours.
    pub(super) is_named_alone: bool,
    /// On disk, or in `jar`.
    pub(super) path: PathBuf,
    jar: Option<PathBuf>,
}

impl SourceFile {
    /// On disk, or in its jar.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Sources {
    /// `encoding` is that of files without a byte order mark.
    pub fn read(
        roots: &[PathBuf],
        encoding: &'static Encoding,
        program: &Program,
        scope: &Scope,
    ) -> Result<Self> {
        let classes = Vec::from_iter(program.main_classes().filter(|_| !roots.is_empty()));
        // The neighbours of a class that is in scope show whether its source should be there.
        let in_scope = classes
            .iter()
            .filter(|it| scope.includes_class(&it.name.replace('/', ".")));
        let packages: HashSet<_> = in_scope.map(|class| class.package()).collect();
        let classes = classes.iter().filter(|it| packages.contains(it.package()));
        let mut reader = Reader {
            names: classes
                .clone()
                .filter_map(|it| it.source_file.as_deref())
                .collect(),
            encoding,
        };
        let mut files = Vec::new();
        for root in roots {
            let is_jar = root.is_file() && root.to_str().and_then(Language::of).is_none();
            let found = if is_jar {
                reader.in_jar(root)
            } else {
                reader.in_folder(root)
            };
            files.extend(
                found.with_context(|| format!("--sources: cannot read {}", root.display()))?,
            );
        }
        // A build does not list every folder that it compiles.
        let found: HashSet<_> = (files.iter())
            .flat_map(|it| it.packages.iter().map(|package| (&**package, &*it.name)))
            .collect();
        let missing = classes.filter_map(|class| {
            let key = (class.package(), class.source_file.as_deref()?);
            (!found.contains(&key)).then_some((key, build_folder(&class.origin)?))
        });
        let (missing, builds): (HashSet<_>, BTreeSet<_>) = missing.unzip();
        reader.names = missing.iter().map(|&(_, name)| name).collect();
        for folder in builds
            .iter()
            .flat_map(|it| [it.with_file_name("src"), it.to_path_buf()])
        {
            let is_missing = |file: &SourceFile| {
                file.packages
                    .iter()
                    .any(|it| missing.contains(&(it, &file.name)))
            };
            files.extend(reader.in_folder(&folder)?.into_iter().filter(is_missing));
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

struct Reader<'a> {
    /// The bare names of the files that are wanted.
    names: HashSet<&'a str>,
    encoding: &'static Encoding,
}

impl Reader<'_> {
    fn is_wanted(&self, path: &Path) -> bool {
        let name = path.file_name().and_then(|name| name.to_str());
        name.is_some_and(|name| Language::of(name).is_some() && self.names.contains(name))
    }

    fn decode(&self, path: &Path, jar: Option<&Path>, bytes: &[u8]) -> SourceFile {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let language = Language::of(&name).unwrap_or(Language::Java);
        let text = Text::decode(bytes, self.encoding);
        let plain = with_plain_package(text.as_str());
        // Only Scala has packages after its imports.
        let head = plain
            .split_once("\nimport ")
            .filter(|_| language != Language::Scala);
        let head = head
            .map(|(head, _)| scan(head, language))
            .filter(|it| it.code.contains("package"));
        let Scanned { code, comments } = head.unwrap_or_else(|| scan(&plain, language));
        let first_code = code
            .lines()
            .take_while(|line| line.trim().is_empty())
            .count() as u32
            + 1;
        let header = comments.iter().take_while(|(line, _)| *line < first_code);
        SourceFile {
            name: name.into(),
            language,
            // Annotations of the file, before it, may hold a word such as `class`.
            packages: packages_of(&code[code.find("package ").unwrap_or(0)..]),
            has_generators_header: is_generators_header(&String::from_iter(
                header.flat_map(|(_, text)| [text, " "]),
            )),
            is_named_alone: false,
            text,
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
            let bytes = bytes.with_context(|| path.display().to_string())?;
            Ok(SourceFile {
                is_named_alone: path == root,
                ..self.decode(path, None, &bytes)
            })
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
