//! Finds the libraries that refer to the program, and so must be loaded again whenever it is.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::Program;
use super::entry::Entry;
use crate::classfile::any_class_reference;

/// Those of `libraries`, in their order, whose constant pools name a class of the program or of
/// another such library. What cannot be read is passed over, as the JVM would pass over it.
pub fn dependents(program: &Program, libraries: &[PathBuf]) -> Vec<PathBuf> {
    let mut unrelated: Vec<&PathBuf> = libraries
        .iter()
        .filter(|path| !program.entries.contains(path))
        .collect();
    // Largest first, so that no thread is left alone with a large jar at the end.
    unrelated
        .sort_by_cached_key(|path| std::cmp::Reverse(path.metadata().map_or(0, |file| file.len())));
    let mut found = HashSet::new();
    let mut names: Vec<String> = program.classes().map(|class| class.name.clone()).collect();
    // Nearly always no library refers to the program, and the first round is the last.
    while !names.is_empty() {
        let wanted = Names::new(&names);
        let referring: Vec<_> = (unrelated.iter().par_bridge())
            .filter_map(|&path| Some((path, classes_if_referring(path, &wanted)?)))
            .collect();
        names = Vec::new();
        for (path, classes) in referring {
            found.insert(path);
            names.extend(classes);
        }
        unrelated.retain(|path| !found.contains(path));
    }
    libraries
        .iter()
        .filter(|path| found.remove(path))
        .cloned()
        .collect()
}

/// The names of all classes of `library`, if any of them refers to one of `wanted`.
fn classes_if_referring(library: &Path, wanted: &Names) -> Option<Vec<String>> {
    let mut entry = Entry::open(library).ok()?;
    let files = entry.class_files().ok()?;
    let mut bytes = Vec::new();
    let refers = files.iter().any(|file| {
        entry.read(file, &mut bytes).is_ok()
            && any_class_reference(&bytes, |name| wanted.contains(name)) == Ok(true)
    });
    refers.then(|| files.into_iter().map(|file| file.name).collect())
}

/// A set that turns most strings away by their first two bytes, before hashing them.
struct Names<'a> {
    beginnings: Vec<bool>,
    names: HashSet<&'a [u8]>,
}

impl<'a> Names<'a> {
    fn new(names: &'a [String]) -> Self {
        let names: HashSet<_> = names.iter().map(String::as_bytes).collect();
        let mut beginnings = vec![false; 1 << 16];
        names
            .iter()
            .for_each(|name| beginnings[beginning(name)] = true);
        Self { beginnings, names }
    }

    fn contains(&self, name: &[u8]) -> bool {
        self.beginnings[beginning(name)] && self.names.contains(name)
    }
}

fn beginning(name: &[u8]) -> usize {
    name.iter()
        .take(2)
        .fold(0, |key, &byte| key << 8 | usize::from(byte))
}
