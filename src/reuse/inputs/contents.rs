//! What files, folders and jars hold, whatever their places and times.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;
use walkdir::WalkDir;
use zip::ZipArchive;

use crate::bytecode::program::manifest_header;
use crate::storage::{Digest, Digester};

type Jar = ZipArchive<BufReader<File>>;

/// Tells apart nothing, a folder, a device, and each content of a file.
pub(super) fn file_state(path: &Path) -> Digest {
    match fs::metadata(path) {
        Err(_) => Digest::default(),
        Ok(file) if file.is_dir() => folder_state(),
        Ok(file) if !file.is_file() => Digest::of("device"),
        Ok(_) => Digest::of_file(path).unwrap_or_else(|_| Digest::of("unreadable")),
    }
}

pub fn folder_state() -> Digest {
    Digest::of("folder")
}

/// In a fixed order. A class path can hold the whole checkout, and so opflip's own `outputs`.
pub(super) fn files_under(folder: &Path, outputs: &[PathBuf]) -> Vec<PathBuf> {
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
    let wanted = walk.into_iter().filter_entry(|entry| {
        entry.depth() == 0
            || entry.file_name() != ".git" && !outputs.iter().any(|output| output == entry.path())
    });
    let files = wanted.flatten().filter(|entry| entry.file_type().is_file());
    files.map(walkdir::DirEntry::into_path).collect()
}

pub(super) fn of_files(folder: &Path, files: &[PathBuf]) -> Digest {
    let mut digester = Digester::default();
    for file in files {
        let name = file.strip_prefix(folder).unwrap_or(file);
        for part in name {
            digester.add(part.as_encoded_bytes());
        }
        digester.add(file_state(file).bytes());
    }
    digester.finish()
}

/// A class-path entry, with those that its manifest adds. Of a jar that `is_own`, the classes count
/// by name alone, since they are compared one by one.
pub(super) fn of_entry(path: &Path, is_own: bool, outputs: &[PathBuf]) -> Digest {
    let mut digester = Digester::default();
    let (mut pending, mut seen) = (vec![(path.to_owned(), is_own)], HashSet::new());
    while let Some((path, is_own)) = pending.pop() {
        if !seen.insert(path.canonicalize().ok()) {
            continue;
        }
        let digest = if path.is_dir() {
            of_files(&path, &files_under(&path, outputs))
        } else if let Some(mut jar) = open_jar(&path) {
            let folder = path.parent().unwrap_or(&path);
            let added = manifest_class_path(&mut jar).unwrap_or_default();
            pending.extend(added.iter().map(|entry| (folder.join(entry), false)));
            of_jar(&jar, is_own)
        } else {
            file_state(&path)
        };
        digester.add(digest.bytes());
    }
    digester.finish()
}

fn open_jar(path: &Path) -> Option<Jar> {
    let file = File::open(Some(path).filter(|path| path.is_file())?).ok()?;
    ZipArchive::new(BufReader::new(file)).ok()
}

/// By the jar's own checksums, so a jar that is built again from the same files stays the same.
fn of_jar(jar: &Jar, is_own: bool) -> Digest {
    let entries = (0..jar.len()).filter_map(|index| jar.by_index_data(index).ok());
    let entries = entries.map(|entry| {
        let mut item = entry.name_raw().to_vec();
        if !(is_own && item.ends_with(b".class") && !item.ends_with(b"module-info.class")) {
            item.extend(entry.crc32().to_be_bytes());
            item.extend(entry.size().to_be_bytes());
        }
        item
    });
    let mut entries: Vec<_> = entries.collect();
    entries.sort_unstable();
    Digest::of_all(entries)
}

fn manifest_class_path(jar: &mut Jar) -> Option<Vec<String>> {
    let urls = manifest_header(jar, "Class-Path").ok()??;
    let paths = urls.split_whitespace().map(|url| {
        let path = percent_decode_str(url.trim_start_matches("file:"));
        path.decode_utf8_lossy().into_owned()
    });
    Some(paths.collect())
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    fn write_jar(path: &Path, year: u16, entries: &[(&str, &str)]) {
        let mut jar = zip::ZipWriter::new(File::create(path).unwrap());
        let time = zip::DateTime::from_date_and_time(year, 1, 1, 0, 0, 0).unwrap();
        for (name, text) in entries {
            let options = zip::write::SimpleFileOptions::default().last_modified_time(time);
            jar.start_file(*name, options).unwrap();
            jar.write_all(text.as_bytes()).unwrap();
        }
        jar.finish().unwrap();
    }

    #[test]
    fn a_jar_counts_by_its_files_and_by_the_jars_that_it_names() {
        let folder = tempfile::tempdir().unwrap();
        let [outer, inner] = ["outer.jar", "in ner.jar"].map(|name| folder.path().join(name));
        let manifest = "Class-Path: outer.jar in%20n\r\n er.jar\r\n";
        write_jar(&outer, 2020, &[("META-INF/MANIFEST.MF", manifest)]);
        write_jar(&inner, 2020, &[("a", "1"), ("b", "2")]);
        let first = of_entry(&outer, false, &[]);
        write_jar(&inner, 2021, &[("b", "2"), ("a", "1")]);
        assert_eq!(of_entry(&outer, false, &[]), first);
        write_jar(&inner, 2020, &[("a", "1"), ("b", "3")]);
        assert_ne!(of_entry(&outer, false, &[]), first);
    }
}
