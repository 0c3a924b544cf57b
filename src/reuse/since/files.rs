//! The files that differ from a commit, each beside the version that it comes from.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};
use encoding_rs::Encoding;
use rayon::prelude::*;

use super::git::{FileStatus, Repository};
use super::text::{ScannedSource, is_source};

/// A line that more deleted files share says little about which of them was renamed.
const MAX_SHARERS: usize = 64;
/// The deleted files with which each new one is compared in full.
const MAX_CANDIDATES: usize = 8;

pub(super) struct Version {
    pub path: PathBuf,
    pub text: ScannedSource,
}

/// A source file that is new, edited, renamed or deleted.
pub(super) struct FileEdit {
    pub old: Option<Version>,
    pub new: Option<Version>,
}

pub(super) struct Files {
    pub sources: Vec<FileEdit>,
    /// What is no source.
    pub others: Vec<(PathBuf, FileStatus)>,
}

impl Files {
    pub fn is_empty(&self) -> bool {
        self.sources.is_empty() && self.others.is_empty()
    }

    pub fn since(
        commit: &str,
        repository: &Repository,
        encoding: &'static Encoding,
    ) -> Result<Self> {
        let differences = repository.differences(commit)?.into_iter();
        let (sources, others): (Vec<_>, _) = differences.partition(|(path, _)| is_source(path));
        let ids = sources
            .iter()
            .filter_map(|(_, difference)| match difference {
                FileStatus::From(id) => Some(id.as_str()),
                _ => None,
            });
        let ids: Vec<_> = ids.collect();
        let contents: HashMap<_, _> = ids
            .iter()
            .copied()
            .zip(repository.contents(&ids)?)
            .collect();
        let edits = sources.par_iter().map(|(path, difference)| {
            let version = |bytes: &[u8]| Version {
                path: path.clone(),
                text: ScannedSource::new(path, bytes, encoding),
            };
            Ok(FileEdit {
                old: match difference {
                    FileStatus::From(id) => Some(version(&contents[id.as_str()])),
                    _ => None,
                },
                new: read(&repository.top.join(path))?.map(|bytes| version(&bytes)),
            })
        });
        Ok(Self {
            sources: follow_renames(edits.collect::<Result<_>>()?),
            others,
        })
    }
}

/// `None` if no file is there.
pub(super) fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    match fs::metadata(path) {
        Ok(found) if !found.is_file() => Ok(None),
        Err(error) if error.kind() != io::ErrorKind::PermissionDenied => Ok(None),
        _ => (fs::read(path).map(Some)).with_context(|| format!("cannot read {}", path.display())),
    }
}

/// Pairs a deleted file with a new one that has at least half of its lines of code. git cannot, as
/// long as the new one is untracked.
fn follow_renames(mut edits: Vec<FileEdit>) -> Vec<FileEdit> {
    let mut sharers = HashMap::<&str, Vec<usize>>::new();
    let mut deleted = HashMap::new();
    for (place, edit) in edits.iter().enumerate() {
        if let (Some(old), None) = (&edit.old, &edit.new) {
            let lines = lines_of(old);
            (lines.iter()).for_each(|line| sharers.entry(line).or_default().push(place));
            deleted.insert(place, (old, lines));
        }
    }
    let mut pairs = Vec::new();
    for (place, edit) in edits.iter().enumerate() {
        let (None, Some(new)) = (&edit.old, &edit.new) else {
            continue;
        };
        let lines = lines_of(new);
        let telling = lines.iter().filter_map(|line| sharers.get(line));
        let candidates = telling.filter(|files| files.len() <= MAX_SHARERS).flatten();
        let mut votes = HashMap::<usize, usize>::new();
        candidates.for_each(|&candidate| *votes.entry(candidate).or_default() += 1);
        let mut votes = Vec::from_iter(votes);
        votes.sort_unstable_by_key(|&(candidate, count)| (Reverse(count), candidate));
        for (candidate, _) in votes.into_iter().take(MAX_CANDIDATES) {
            let (old, old_lines) = &deleted[&candidate];
            let percent =
                100 * lines.intersection(old_lines).count() / lines.len().max(old_lines.len());
            let has_same_name = old.text.file() == new.text.file();
            if has_same_name || percent >= 50 {
                pairs.push((has_same_name, percent, place, candidate));
            }
        }
    }
    pairs.sort_unstable();
    for (_, _, new, old) in pairs.into_iter().rev() {
        if edits[new].old.is_none() {
            edits[new].old = edits[old].old.take();
        }
    }
    edits.retain(|edit| edit.old.is_some() || edit.new.is_some());
    edits
}

/// Without those that are only punctuation.
fn lines_of(version: &Version) -> HashSet<&str> {
    let lines = version.text.code.lines().map(str::trim);
    lines
        .filter(|line| line.contains(char::is_alphanumeric))
        .collect()
}
