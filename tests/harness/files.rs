//! Finds and copies fixture files.

use std::fs;
use std::path::{Path, PathBuf};

use opflip::mutation::source::Language;
use walkdir::WalkDir;

/// Tests start programs in other folders. Under Wine this also gives a path from the build its drive.
pub fn absolute(path: impl AsRef<Path>) -> PathBuf {
    std::path::absolute(path).unwrap()
}

pub fn in_repository(path: &str) -> PathBuf {
    absolute(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// For what outlives a test, where `cargo clean` reaches.
pub fn cache() -> PathBuf {
    absolute(env!("CARGO_TARGET_TMPDIR"))
}

pub fn testdata(path: &str) -> PathBuf {
    in_repository("testdata").join(path)
}

/// Every file at any depth, sorted.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    let paths = entries.map(|entry| entry.unwrap().into_path());
    paths.filter(|path| !path.is_dir()).collect()
}

/// Makes the folder if need be.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

pub fn is_java(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "java")
}

pub fn is_source(path: &Path) -> bool {
    Language::of(path.to_str().unwrap()).is_some()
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
