//! The classes of libraries that the program leads to.

use std::collections::{HashMap, HashSet, VecDeque};
use std::path::PathBuf;
use std::sync::Arc;

use rayon::prelude::*;

use super::entry::ClassEntry;
use super::{Class, Program, Role};
use crate::bytecode::classfile::{ClassFile, any_class_reference};

impl Program {
    /// Up to `limit` classes of `class_path` that `is_wanted` accepts, nearest first. Those that
    /// cannot be read, or that differ between Java versions, are left out.
    pub fn libraries(
        &self,
        class_path: &[PathBuf],
        limit: usize,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Self {
        let listed = class_path.par_iter().filter_map(|path| {
            let mut entry = ClassEntry::open(path).ok()?;
            let files = entry.class_files().ok()?;
            Some(((path, entry), files))
        });
        let (mut entries, files): (Vec<_>, Vec<_>) = listed.unzip();
        let mut places = HashMap::new();
        for (rank, file) in files
            .iter()
            .enumerate()
            .flat_map(|(rank, it)| it.iter().map(move |it| (rank, it)))
        {
            let first = places
                .entry(file.name.as_bytes())
                .or_insert(Some((rank, file)));
            first.take_if(|_| file.release > 0);
        }
        let mut pending = VecDeque::from_iter(self.classes().map(|class| class.bytes.clone()));
        let (mut libraries, mut seen, mut buffer) = (Self::default(), HashSet::new(), Vec::new());
        while let Some(bytes) = pending
            .pop_front()
            .filter(|_| libraries.candidates.len() < limit)
        {
            let named = std::cell::RefCell::new(Vec::new());
            let _ = any_class_reference(&bytes, |name| {
                named
                    .borrow_mut()
                    .extend(places.get(name).copied().flatten());
                false
            });
            for (rank, file) in named.into_inner() {
                let (path, entry) = &mut entries[rank];
                let is_new = seen.insert(&file.name) && self.get(&file.name).is_none();
                if !is_new || !is_wanted(&file.name) || entry.read(file, &mut buffer).is_err() {
                    continue;
                }
                if ClassFile::parse(&buffer).is_ok_and(|class| class.name() == file.name) {
                    let class = Class {
                        source_file: None,
                        name: file.name.clone(),
                        bytes: Arc::from(&buffer[..]),
                        role: Role::Library,
                        origin: path.as_path().into(),
                        location: entry.location(file),
                        release: 0,
                        rank,
                        misplaced: false,
                    };
                    pending.push_back(class.bytes.clone());
                    libraries.candidates.insert(file.name.clone(), vec![class]);
                }
            }
        }
        libraries
    }
}
