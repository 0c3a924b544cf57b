//! The classes under test and their tests, as read from directories and jars.

mod entry;
mod libraries;
mod manifest;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
pub use entry::{MAX_CLASS_BYTES, MAX_JAR_CLASS_BYTES};
pub use manifest::manifest_header;
use rayon::prelude::*;

use crate::bytecode::classfile::{ClassFile, access};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Main,
    Test,
    Library,
}

#[derive(Debug, Clone)]
pub struct Class {
    /// The internal name, as the bytes give it.
    pub name: String,
    /// The bare name of the file that it was compiled from.
    pub source_file: Option<String>,
    pub bytes: Arc<[u8]>,
    pub role: Role,
    /// The directory or jar that holds the class.
    pub origin: Arc<Path>,
    /// The file to name in a message: its path, or `app.jar!/com/example/App.class`.
    pub location: String,
    /// The Java version from which a multi-release jar offers this file; 0 for any other.
    release: u32,
    /// The position of `origin` on the class path.
    rank: usize,
    /// Whether the file's path differs from its name, as for a class kept as a test resource.
    misplaced: bool,
}

impl Class {
    pub fn parse(&self) -> Result<ClassFile> {
        ClassFile::parse(&self.bytes).with_context(|| self.corrupt())
    }

    /// With slashes.
    pub fn package(&self) -> &str {
        self.name.rsplit_once('/').unwrap_or_default().0
    }

    /// The context for an error found in this class.
    pub fn corrupt(&self) -> String {
        corrupt(&self.location)
    }
}

fn corrupt(location: &str) -> String {
    format!("{location} is not a valid class file")
}

#[derive(Debug, Clone, Default)]
pub struct Program {
    /// Every file of each name, the one that the JVM would prefer first.
    candidates: BTreeMap<String, Vec<Class>>,
    release: u32,
}

impl Program {
    /// Reads every class in the given directories and jars. Tests come first on the class path,
    /// and the first class of a name wins. An entry given in both lists holds main classes.
    pub fn read(classes: &[PathBuf], tests: &[PathBuf]) -> Result<Self> {
        let tests = tests.iter().filter(|path| !classes.contains(path));
        let entries: Vec<_> = (tests.map(|path| (path, Role::Test)))
            .chain(classes.iter().map(|path| (path, Role::Main)))
            .collect();
        let read = entries
            .par_iter()
            .enumerate()
            .map(|(rank, &(path, role))| read_entry(path, role, rank));
        let mut candidates = BTreeMap::<String, Vec<Class>>::new();
        for classes in read.collect::<Vec<_>>() {
            for class in classes? {
                candidates
                    .entry(class.name.clone())
                    .or_default()
                    .push(class);
            }
        }
        for files in candidates.values_mut() {
            files.sort_by_key(|class| {
                (
                    class.misplaced,
                    class.rank,
                    std::cmp::Reverse(class.release),
                )
            });
        }
        Ok(Self {
            candidates,
            release: 0,
        })
    }

    /// Takes from multi-release jars the classes that this Java feature version would load, in
    /// place of their base classes.
    pub fn for_java_version(self, feature_version: u32) -> Self {
        Self {
            release: feature_version,
            ..self
        }
    }

    pub fn without_tests(mut self) -> Self {
        (self.candidates.values_mut()).for_each(|files| files.retain(|it| it.role != Role::Test));
        self
    }

    /// Whether [`Self::for_java_version`] can make a difference.
    pub fn has_versioned_classes(&self) -> bool {
        self.candidates
            .values()
            .flatten()
            .any(|class| class.release > 0)
    }

    /// The class with this internal name.
    pub fn get(&self, name: &str) -> Option<&Class> {
        self.select(self.candidates.get(name)?)
    }

    /// The named class and its superclasses, as far as the program holds them.
    pub fn class_and_ancestors(&self, name: &str) -> impl Iterator<Item = ClassFile> {
        let parse = |name: &str| self.get(name)?.parse().ok();
        let classes = std::iter::successors(parse(name), move |it| parse(it.super_name()?));
        // A corrupt hierarchy can be circular.
        classes.take(64)
    }

    /// Main and test classes, sorted by name.
    pub fn classes(&self) -> impl Iterator<Item = &Class> {
        self.candidates
            .values()
            .filter_map(|files| self.select(files))
    }

    pub fn main_classes(&self) -> impl Iterator<Item = &Class> {
        self.classes().filter(|class| class.role == Role::Main)
    }

    pub fn test_classes(&self) -> impl Iterator<Item = &Class> {
        self.classes().filter(|class| class.role == Role::Test)
    }

    fn select<'a>(&self, files: &'a [Class]) -> Option<&'a Class> {
        files.iter().find(|class| class.release <= self.release)
    }
}

fn read_entry(path: &Path, role: Role, rank: usize) -> Result<Vec<Class>> {
    let origin = Arc::<Path>::from(path);
    let mut entry = entry::ClassEntry::open(path)?;
    let mut buffer = Vec::new();
    let mut files = Vec::new();
    for file in entry.class_files()? {
        entry.read(&file, &mut buffer)?;
        files.push((entry.location(&file), file, Arc::<[u8]>::from(&buffer[..])));
    }
    let classes = files.into_par_iter().map(|(location, file, bytes)| {
        let parsed = ClassFile::parse(&bytes).with_context(|| corrupt(&location))?;
        Ok((parsed.access & access::MODULE == 0).then(|| Class {
            name: parsed.name().to_owned(),
            source_file: parsed.source_file().map(str::to_owned),
            misplaced: parsed.name() != file.name,
            release: file.release,
            origin: origin.clone(),
            bytes,
            role,
            location,
            rank,
        }))
    });
    // Collected in order first, so that the error reported does not depend on timing.
    classes
        .collect::<Vec<Result<_>>>()
        .into_iter()
        .filter_map(Result::transpose)
        .collect()
}
