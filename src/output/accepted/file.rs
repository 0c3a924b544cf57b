//! Reads and writes `opflip-accepted.txt`, and keeps the comments that people add to it.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::entry::{Entry, on_one_line};
use crate::options::ACCEPTED_FILE;
use crate::output::report::{MutantResult, Results};
use crate::storage::{Draft, Readers, text};

const HEADER: &str = "# Undetected mutants that opflip's gates pass over. `opflip accept` writes this file.\n\
                      # A reason follows a # at the end of its line.\n\n";

#[derive(Debug, Default)]
pub struct AcceptedFile {
    pub path: PathBuf,
    /// The comments before any entry, up to the last blank line if they have one.
    header: String,
    /// Each with the comments above it.
    pub(super) entries: Vec<(Entry, String)>,
    footer: String,
}

impl AcceptedFile {
    /// The file that is `given` must exist. The usual one is looked for here, and above within a
    /// git repository.
    pub fn find(given: Option<&Path>) -> Result<Self> {
        match given {
            Some(path) => Self::read(path),
            None => Self::or_new(&Self::usual_place()),
        }
    }

    /// From the current directory.
    pub fn usual_place() -> PathBuf {
        let here = std::env::current_dir().unwrap_or_default();
        let top = here.ancestors().position(|it| it.join(".git").exists());
        let places =
            (0..=top.unwrap_or(0)).map(|up| PathBuf::from("../".repeat(up) + ACCEPTED_FILE));
        places
            .into_iter()
            .find(|it| it.exists())
            .unwrap_or(ACCEPTED_FILE.into())
    }

    pub fn or_new(path: &Path) -> Result<Self> {
        match path.exists() {
            true => Self::read(path),
            false => Self::parse(path, HEADER),
        }
    }

    fn read(path: &Path) -> Result<Self> {
        let text = text::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        Self::parse(path, &text)
    }

    fn parse(path: &Path, text: &str) -> Result<Self> {
        let mut file = Self {
            path: path.into(),
            ..Self::default()
        };
        let mut comments = String::new();
        for (number, line) in (1..).zip(text.lines().map(str::trim)) {
            if line.starts_with('#') {
                comments += &format!("{line}\n");
            } else if !line.is_empty() {
                let entry = Entry::parse(line).with_context(|| {
                    format!(
                        "{}, line {number}: expected a mutant, such as app.Gate#admits [4f06b0e9ce], or a comment that starts with #",
                        path.display()
                    )
                })?;
                if file.entries.is_empty() && file.header.is_empty() {
                    file.header = std::mem::take(&mut comments);
                }
                file.entries.push((entry, std::mem::take(&mut comments)));
            } else if file.entries.is_empty() && !comments.is_empty() {
                file.header += &(std::mem::take(&mut comments) + "\n");
            }
        }
        file.footer = comments;
        Ok(file)
    }

    /// Adds the mutants that it lacks, and drops the entries that the results show to be needless.
    /// Gives how many are added, and the lines of each that is dropped.
    pub fn update(
        &mut self,
        results: &Results,
        wanted: &[&MutantResult],
        (reason, replaces_others): (&str, bool),
    ) -> (usize, Vec<String>) {
        let matches = self.matches(results);
        let needless = self.needless(results, &matches).into_iter();
        let needless = HashSet::<_>::from_iter(needless.map(|it| it.entry));
        for ((entry, _), own) in self.entries.iter_mut().zip(&matches.0) {
            let mut own = own.iter().map(|&it| &results.mutants[it]);
            if let Some(moved) = own.find(|it| it.id != entry.id) {
                *entry = Entry::of(moved, &entry.reason);
            }
        }
        let key = |it: &MutantResult| (it.id.clone(), it.mutant.module.clone());
        let places = results
            .mutants
            .iter()
            .map(key)
            .zip(matches.entries(results));
        let places = HashMap::<_, _>::from_iter(places);
        // A new entry takes the words of a like one whose mutant an edit may have moved.
        let idle = self.entries.iter().zip(&matches.0);
        let idle = idle.filter(|(_, own)| own.iter().all(|&it| results.mutants[it].is_detected()));
        let mut idle = Vec::from_iter(idle.map(|(entry, _)| entry.clone()));
        let mut new_ones = Vec::new();
        for &result in wanted {
            let mut new = Entry::of(result, "");
            let entry = match places[&key(result)] {
                Some(place) => &mut self.entries[place].0,
                None => {
                    let mut comments = String::new();
                    if let Some(place) = idle.iter().position(|it| it.0.is_like(&new)) {
                        let (old, above) = idle.remove(place);
                        (new.reason, comments) = (old.reason, above);
                    }
                    &mut new_ones.push_mut((new, comments)).0
                }
            };
            if entry.reason.is_empty() || replaces_others {
                entry.reason = on_one_line(reason);
            }
        }
        let dropped = self
            .entries
            .extract_if(.., |(entry, _)| needless.contains(&entry.text));
        let dropped = Vec::from_iter(dropped);
        let added = new_ones.len();
        self.entries.extend(new_ones);
        self.entries.sort_by(|a, b| a.0.text.cmp(&b.0.text));
        self.entries.dedup();
        (added, dropped.iter().map(lines).collect())
    }

    pub fn save(&self) -> io::Result<()> {
        // A link stays one.
        let place = dunce::canonicalize(&self.path).or_else(|_| std::path::absolute(&self.path))?;
        let draft = Draft::write(&place, Readers::Usual, |out| {
            out.write_all(self.header.as_bytes())?;
            for entry in &self.entries {
                writeln!(out, "{}", lines(entry))?;
            }
            out.write_all(self.footer.as_bytes())
        });
        draft?.replace()
    }
}

fn lines((entry, comments): &(Entry, String)) -> String {
    format!("{comments}{}", entry.line())
}
