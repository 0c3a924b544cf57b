//! Finds and copies fixture files.

use std::fs;
use std::path::{Path, PathBuf};

pub fn projects_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("testdata/projects")
}

/// Every file at any depth, sorted.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    let entries = fs::read_dir(folder).unwrap_or_else(|e| panic!("{}: {e}", folder.display()));
    for entry in entries {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(files_under(&path));
        } else {
            files.push(path);
        }
    }
    files.sort();
    files
}

pub fn is_java(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "java")
}

pub fn is_kotlin(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "kt")
}

pub fn copy_tree(from: &Path, to: &Path) {
    copy_files(&files_under(from), from, to);
}

/// Copies some of the files under `from` to the same places under `to`.
pub fn copy_files(files: &[PathBuf], from: &Path, to: &Path) {
    for file in files {
        let copy = to.join(file.strip_prefix(from).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(file, copy).unwrap();
    }
}
