//! Writes down each verdict as it is reached, so that `--resume` can go on from there.
//!
//! The journal is one JSON value a line. Each is written with one call, and so outlasts the process.

mod read;

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use read::Contents;
use serde::{Deserialize, Serialize};

use crate::jvm::guard::resolve;
use crate::options::{RunOptions, Secrets};
use crate::reuse::inputs::{self, BaseFolders, Fingerprint, file_state};
use crate::run::{Job, Resumed};
use crate::storage::Digest;
use crate::verdict::outcome::{Event, Finding, Verdict};

const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Serialize, Deserialize)]
struct Header {
    opflip_journal: u32,
    inputs: Fingerprint,
    /// Of the list in which the verdicts have their places.
    mutants: Digest,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Line {
    /// The unmutated tests have run. `files` are the resources and data that they do not change.
    Suite {
        tests: Digest,
        files: BTreeMap<String, Digest>,
    },
    Verdict(usize, Box<Verdict>),
    Flaky(String),
    Finished,
}

pub struct Journal<'a> {
    options: &'a RunOptions,
    places: &'a BaseFolders,
    path: PathBuf,
    header: Header,
    /// The length of what is kept of the file. Nothing is cut before there is something new to write.
    kept_bytes: u64,
    file: Option<File>,
    has_failed: bool,
    flaky: BTreeSet<String>,
}

impl<'a> Journal<'a> {
    /// With `--resume`, also returns the earlier verdicts; and what the user should know.
    pub fn open(
        job: &Job<'a>,
        (fingerprint, places): (&Fingerprint, &'a BaseFolders),
    ) -> Result<(Self, Resumed, Option<String>)> {
        let options = job.options;
        let mutants =
            (job.mutants.iter()).map(|mutant| format!("{} {:?}", mutant.id, mutant.indexes));
        let mut journal = Self {
            options,
            places,
            path: options
                .reporting
                .report_dir
                .join(file_name(&options.suite_name)),
            header: Header {
                opflip_journal: FORMAT_VERSION,
                inputs: fingerprint.clone(),
                mutants: Digest::of_all(mutants),
            },
            kept_bytes: 0,
            file: None,
            has_failed: false,
            flaky: BTreeSet::new(),
        };
        if !options.reuse.resume {
            return Ok((journal, Resumed::default(), None));
        }
        let afresh = |journal, why: &str| {
            let notice = format!("{why}, so the run starts from the beginning");
            Ok((journal, Resumed::default(), Some(notice)))
        };
        let Some(contents) = Contents::read(&journal.path)? else {
            return afresh(journal, "There is no journal to resume");
        };
        let changes = journal.changes_since(&contents);
        if changes.is_empty() {
            journal.kept_bytes = contents.length;
            return Ok((journal, contents.resumed, None));
        } else if !(contents.header.inputs.setting).has_same_engine(&fingerprint.setting) {
            return afresh(
                journal,
                "The journal's verdicts are of another version of opflip",
            );
        } else if contents.is_finished {
            return afresh(journal, "The journal is of a finished run on other inputs");
        }
        bail!(
            "--resume: {} is of a run that differs in {}; run without --resume to start again",
            journal.path.display(),
            changes.join(" and in ")
        )
    }

    fn changes_since(&self, contents: &Contents) -> Vec<String> {
        let mut earlier = contents.header.inputs.clone();
        // They are compared one by one, since tests may write among them.
        earlier.resources = self.header.inputs.resources;
        let mut changes = self.header.inputs.differences(&earlier);
        if changes.is_empty() && contents.header.mutants != self.header.mutants {
            changes.push("the choice of mutants");
        }
        let mut files = contents.files.iter();
        let file = files.find(|&(name, &state)| file_state(&self.places.path(name)) != state);
        let file = file.map(|(name, _)| format!("the file {name}"));
        changes.into_iter().map(String::from).chain(file).collect()
    }

    /// `place` gives a mutant's place in the job's list, unless its verdict is not to be kept.
    /// Returns a notice if the journal has just failed: the run itself can do without.
    pub fn note(
        &mut self,
        event: &Event,
        place: impl Fn(usize, &Verdict) -> Option<usize>,
    ) -> Option<String> {
        let mut lines = Vec::new();
        match event {
            Event::SuiteKnown {
                tests,
                read,
                changed,
            } => lines.push(Line::Suite {
                tests: *tests,
                files: self.states(read, changed),
            }),
            Event::Ruled {
                mutant,
                verdict,
                flaky,
            } => {
                let new = flaky.iter().filter(|&test| self.flaky.insert(test.clone()));
                lines.extend(new.cloned().map(Line::Flaky));
                let is_verdict = !matches!(verdict.finding, Finding::Unjudged { .. });
                let place = place(*mutant, verdict).filter(|_| is_verdict);
                lines.extend(place.map(|place| Line::Verdict(place, verdict.clone())));
            }
            _ => {}
        }
        let error = lines.iter().try_for_each(|line| self.write(line)).err()?;
        self.has_failed = true;
        Some(format!(
            "Cannot write {}, so this run could not be resumed: {error}",
            self.path.display()
        ))
    }

    /// The journal stays, for a build that is resumed in a later module.
    pub fn finish(mut self) {
        // At worst it is taken for unfinished, and all that it holds is true.
        let _ = match self.file.is_some() || self.kept_bytes > 0 {
            true => self.write(&Line::Finished),
            false => fs::remove_file(&self.path),
        };
    }

    fn states(&self, read: &[PathBuf], changed: &[PathBuf]) -> BTreeMap<String, Digest> {
        let (secrets, covered) = (
            Secrets::of(self.options),
            inputs::not_data(self.options, self.places),
        );
        let changed: HashSet<&Path> = changed.iter().map(PathBuf::as_path).collect();
        let read = read
            .iter()
            .filter(|path| !covered.iter().any(|folder| path.starts_with(folder)));
        let resources = inputs::resources(self.options)
            .into_iter()
            .flat_map(|(_, files)| files);
        let files = read
            .cloned()
            .chain(resources)
            .filter(|path| !changed.contains(&*resolve(path, true)));
        let named = files.filter_map(|path| {
            let name = self.places.name(&path);
            (!secrets.is_in(&name)).then(|| (name, file_state(&path)))
        });
        named.collect()
    }

    fn write(&mut self, line: &Line) -> io::Result<()> {
        if self.has_failed {
            return Ok(());
        }
        let mut bytes = Vec::new();
        let file = match &mut self.file {
            Some(file) => file,
            None => {
                let mut file = File::options()
                    .create(true)
                    .write(true)
                    .truncate(false)
                    .open(&self.path)?;
                file.set_len(self.kept_bytes)?;
                io::Seek::seek(&mut file, io::SeekFrom::End(0))?;
                if self.kept_bytes == 0 {
                    serde_json::to_writer(&mut bytes, &self.header)?;
                    bytes.push(b'\n');
                }
                self.file.insert(file)
            }
        };
        serde_json::to_writer(&mut bytes, line)?;
        bytes.push(b'\n');
        file.write_all(&bytes)
    }
}

fn file_name(suite_name: &str) -> String {
    match suite_name {
        "" => "journal.jsonl".into(),
        name => format!("journal-{}.jsonl", String::from(Digest::of(name))),
    }
}
