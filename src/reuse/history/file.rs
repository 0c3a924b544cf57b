//! The history on disk: one record for each suite that has used the file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};
use regex::Regex;
use serde::{Deserialize, Serialize};

use super::record::Record;
use crate::reuse::inputs::BaseFolders;
use crate::storage::{self, Digest, Draft, Readers};

const FORMAT_VERSION: u32 = 1;

const HERE: &str = "<opflip:here>";
const HOME: &str = "<opflip:home>";
const TEMPORARY: &str = "<opflip:temporary>";

#[derive(Default)]
pub struct HistoryFile {
    pub suites: BTreeMap<String, Record>,
}

#[derive(Serialize, Deserialize)]
struct Stored<S> {
    opflip_history: u32,
    /// Of `suites`: a changed digit would still be JSON.
    checksum: Digest,
    suites: S,
}

#[derive(Deserialize)]
struct Header {
    opflip_history: u32,
}

#[derive(Debug, thiserror::Error)]
pub enum Unusable {
    #[error("cannot be read: {0}")]
    Unreadable(io::Error),
    #[error("is not a history of opflip's")]
    Foreign,
    #[error("has format {0}, and this opflip reads format {FORMAT_VERSION}")]
    OtherFormat(u32),
    #[error("is damaged")]
    Damaged,
}

impl HistoryFile {
    /// A file that is missing or empty is an empty history.
    pub fn read(path: &Path) -> Result<Self, Unusable> {
        let bytes = match fs::read(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            read => read.map_err(Unusable::Unreadable)?,
        };
        let (text, _) = storage::text::decode(&bytes, encoding_rs::UTF_8);
        if text.trim().is_empty() {
            return Ok(Self::default());
        }
        match serde_json::from_str::<Stored<BTreeMap<String, Record>>>(&text) {
            Ok(stored) if stored.opflip_history != FORMAT_VERSION => {
                Err(Unusable::OtherFormat(stored.opflip_history))
            }
            Ok(Stored {
                checksum, suites, ..
            }) if checksum == checksum_of(&suites) => Ok(Self { suites }),
            _ => Err(match serde_json::from_str(&text) {
                Ok(Header { opflip_history }) if opflip_history != FORMAT_VERSION => {
                    Unusable::OtherFormat(opflip_history)
                }
                _ if text.contains("\"opflip_history\"") => Unusable::Damaged,
                _ => Unusable::Foreign,
            }),
        }
    }

    /// To be changed and written back. A file that may be somebody's is first copied aside.
    pub fn read_to_replace(path: &Path) -> Result<Self> {
        match Self::read(path) {
            Err(Unusable::Foreign) => {
                fs::copy(path, copy_of(path)).with_context(|| cannot_write(path))?;
                Ok(Self::default())
            }
            Err(Unusable::Unreadable(error)) => Err(error).with_context(|| cannot_write(path)),
            read => Ok(read.unwrap_or_default()),
        }
    }

    /// Replaces the file in one step.
    pub fn write(mut self, path: &Path) -> Result<()> {
        for record in self.suites.values_mut() {
            record.verdicts.retain(|_, kept| !kept.is_void);
            record.tidy();
        }
        let stored = Stored {
            opflip_history: FORMAT_VERSION,
            checksum: checksum_of(&self.suites),
            suites: &self.suites,
        };
        let draft = Draft::write(path, Readers::Usual, |out| {
            serde_json::to_writer(&mut *out, &stored)?;
            writeln!(out)
        });
        draft
            .and_then(Draft::replace)
            .with_context(|| cannot_write(path))
    }

    /// So that a long run does not end in a refusal.
    pub fn check_writable(path: &Path) -> Result<()> {
        let is_other = fs::metadata(path).is_ok_and(|file| !file.is_file());
        anyhow::ensure!(!is_other, "{}: it is not a file", cannot_write(path));
        Draft::write(path, Readers::Usual, |_| Ok(()))
            .map(drop)
            .with_context(|| cannot_write(path))
    }
}

pub fn copy_of(path: &Path) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(".bak");
    name.into()
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write the history {}", path.display())
}

fn checksum_of(suites: &BTreeMap<String, Record>) -> Digest {
    Digest::of(serde_json::to_vec(suites).expect("its keys are strings"))
}

impl Record {
    /// In the tests' names and messages.
    pub(super) fn hide_paths(&mut self, places: &BaseFolders) {
        let folders = [
            Some(crate::storage::private_folder::parent_of_temporary()),
            dunce::canonicalize(crate::storage::private_folder::parent_of_temporary()).ok(),
        ];
        let folders = folders
            .iter()
            .flatten()
            .map(|folder| folder.join("opflip-"));
        let folders: Vec<_> = folders
            .map(|f| regex::escape(&f.to_string_lossy()))
            .collect();
        let scratch =
            Regex::new(&format!(r"({})\w{{6}}\b", folders.join("|"))).expect("it is escaped");
        let anchors = anchors(places);
        self.each_text(|text| {
            for (folder, name) in &anchors {
                *text = text.replace(folder, name);
            }
            *text = scratch.replace_all(text, TEMPORARY).into_owned();
        });
    }

    pub(super) fn restore_paths(&mut self, places: &BaseFolders) {
        let anchors = anchors(places);
        self.each_text(|text| {
            for (folder, name) in anchors
                .iter()
                .filter(|(_, name)| text.contains(name))
                .collect::<Vec<_>>()
            {
                *text = text.replace(name, folder);
            }
        });
    }
}

fn anchors(places: &BaseFolders) -> Vec<(String, &'static str)> {
    let folders = [(Some(&places.here), HERE), (places.home.as_ref(), HOME)];
    let named = folders.into_iter().filter_map(|(folder, name)| {
        let folder = folder.filter(|folder| folder.parent().is_some())?;
        Some((folder.to_string_lossy().into_owned(), name))
    });
    named.collect()
}
