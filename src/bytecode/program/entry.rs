//! Lists and reads the class files of one class-path entry, which is a directory or a jar.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{BufReader, Read};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use walkdir::{DirEntry, WalkDir};
use zip::ZipArchive;

/// The largest class in a JDK is under 1 MB.
pub const MAX_CLASS_BYTES: u64 = 64 << 20;
/// What the classes of one jar may expand to. All those of a JDK come to about 130 MB.
pub const MAX_JAR_CLASS_BYTES: u64 = 1 << 30;

const VERSIONS: &str = "META-INF/versions/";

type Jar = ZipArchive<BufReader<File>>;

pub(super) struct ClassEntry<'a> {
    path: &'a Path,
    /// `None` for a directory.
    jar: Option<Jar>,
}

pub(super) struct ClassPathFile {
    /// The internal name that the file's path implies.
    pub name: String,
    /// The version directory that holds it in a multi-release jar, or 0.
    pub release: u32,
    place: FileLocation,
}

enum FileLocation {
    File(PathBuf),
    InJar(usize),
}

impl<'a> ClassEntry<'a> {
    pub fn open(path: &'a Path) -> Result<Self> {
        let metadata = fs::metadata(path).with_context(|| cannot_read(path))?;
        if metadata.is_dir() {
            return Ok(Self { path, jar: None });
        }
        ensure!(
            metadata.is_file(),
            "{} is neither a directory nor a jar",
            path.display()
        );
        let file = File::open(path).with_context(|| cannot_read(path))?;
        let jar = ZipArchive::new(BufReader::new(file)).with_context(|| bad_jar(path))?;
        Ok(Self {
            path,
            jar: Some(jar),
        })
    }

    /// In a fixed order, without `module-info`.
    pub fn class_files(&mut self) -> Result<Vec<ClassPathFile>> {
        let mut files = Vec::new();
        match &mut self.jar {
            Some(jar) => list_jar(jar, &mut files).with_context(|| bad_jar(self.path))?,
            None => list_directory(self.path, &mut files)?,
        }
        files.retain(|file| file.name != "module-info");
        Ok(files)
    }

    /// Replaces the contents of `buffer` with those of `file`.
    pub fn read(&mut self, file: &ClassPathFile, buffer: &mut Vec<u8>) -> Result<()> {
        buffer.clear();
        let mut read = || match &file.place {
            FileLocation::File(path) => {
                let source = File::open(path)?;
                read_declared(source.metadata()?.len(), source, buffer)
            }
            FileLocation::InJar(index) => {
                let source = self.jar.as_mut().context("not a jar")?.by_index(*index)?;
                read_declared(source.size(), source, buffer)
            }
        };
        read().with_context(|| format!("cannot read {}", self.location(file)))
    }

    pub fn location(&self, file: &ClassPathFile) -> String {
        match (&file.place, file.release) {
            (FileLocation::File(path), _) => path.display().to_string(),
            (FileLocation::InJar(_), 0) => format!("{}!/{}.class", self.path.display(), file.name),
            (FileLocation::InJar(_), release) => format!(
                "{}!/{VERSIONS}{release}/{}.class",
                self.path.display(),
                file.name
            ),
        }
    }
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}

fn bad_jar(path: &Path) -> String {
    format!("{} is not a valid jar", path.display())
}

/// Holds `source` to the size that it declares, so that the limits can be checked before inflating.
pub(super) fn read_declared(size: u64, source: impl Read, buffer: &mut Vec<u8>) -> Result<()> {
    ensure!(
        size <= MAX_CLASS_BYTES,
        "its {size} bytes pass the limit of {} MB",
        MAX_CLASS_BYTES >> 20
    );
    buffer.reserve(size as usize + 1);
    source.take(size + 1).read_to_end(buffer)?;
    ensure!(
        buffer.len() as u64 <= size,
        "it holds more than the {size} bytes that it declares"
    );
    Ok(())
}

fn list_jar(jar: &mut Jar, files: &mut Vec<ClassPathFile>) -> Result<()> {
    let mut total = 0u64;
    for index in 0..jar.len() {
        let data = jar.by_index_data(index)?;
        let path = String::from_utf8_lossy(data.name_raw());
        let Some(path) = path.strip_suffix(".class") else {
            continue;
        };
        let versioned = |rest| {
            let (release, name) = str::split_once(rest, '/')?;
            Some((release.parse().ok().filter(|&release| release > 0)?, name))
        };
        if let Some((release, name)) = path
            .strip_prefix(VERSIONS)
            .map_or(Some((0, path)), versioned)
        {
            total = total.saturating_add(data.size());
            files.push(ClassPathFile {
                name: name.to_owned(),
                release,
                place: FileLocation::InJar(index),
            });
        }
    }
    ensure!(
        total <= MAX_JAR_CLASS_BYTES,
        "its classes expand to {total} bytes, past the limit of {} MB",
        MAX_JAR_CLASS_BYTES >> 20
    );
    if files.iter().any(|file| file.release > 0) && !is_multi_release(jar)? {
        files.retain(|file| file.release == 0);
    }
    Ok(())
}

fn is_multi_release(jar: &mut Jar) -> Result<bool> {
    let header = super::manifest_header(jar, "Multi-Release")?;
    Ok(header.is_some_and(|it| it.eq_ignore_ascii_case("true")))
}

/// Follows links, but enters each real directory once, so that a cycle of links ends.
fn list_directory(root: &Path, files: &mut Vec<ClassPathFile>) -> Result<()> {
    let mut seen = HashSet::new();
    // Links last, so that a directory with two names is listed under its own.
    let order = |entry: &DirEntry| (entry.path_is_symlink(), entry.file_name().to_owned());
    let walk = WalkDir::new(root).follow_links(true).sort_by_key(order);
    // The JVM reads versioned classes only from jars.
    let versions = root.join(VERSIONS);
    let is_wanted = |entry: &DirEntry| {
        !entry.file_type().is_dir()
            || entry.path() != versions
                && seen.insert(entry.path().canonicalize().unwrap_or(entry.path().into()))
    };
    for entry in walk.into_iter().filter_entry(is_wanted) {
        let entry = match entry {
            // A link that leads nowhere, or back up.
            Err(error)
                if error.path().is_some_and(|it| {
                    it.is_symlink() && (error.loop_ancestor().is_some() || !it.exists())
                }) =>
            {
                continue;
            }
            Err(error) => bail!(
                "{}: {}",
                cannot_read(error.path().unwrap_or(root)),
                std::io::Error::from(error).kind()
            ),
            Ok(entry) => entry,
        };
        let name = entry.path().strip_prefix(root)?.to_string_lossy();
        if let Some(name) = name
            .strip_suffix(".class")
            .filter(|_| entry.file_type().is_file())
        {
            files.push(ClassPathFile {
                name: name.replace(MAIN_SEPARATOR, "/"),
                release: 0,
                place: FileLocation::File(entry.into_path()),
            });
        }
    }
    Ok(())
}
