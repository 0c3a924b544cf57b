//! Writes down each verdict as it is reached, so that `--resume` can go on from there.
//!
//! The journal is one JSON value a line. Each is written with one call, and so outlasts the process.

mod read;

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, bail};
use read::Contents;
use serde::{Deserialize, Serialize};

use crate::reuse::inputs::{Fingerprint, Input, JOURNAL_FILE, Seen, Surroundings};
use crate::reuse::tracer::Tracer;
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
    /// The unmutated tests have run.
    Suite {
        tests: Digest,
    },
    /// What tests have looked at. It comes before any verdict that may depend on it.
    Inputs(Vec<Seen>),
    Verdict(usize, Box<Verdict>),
    Flaky(String),
    Finished,
}

pub struct Journal {
    path: PathBuf,
    header: Header,
    /// The length of what is kept of the file. Nothing is cut before there is something new to write.
    kept_bytes: u64,
    file: Option<File>,
    has_failed: bool,
    flaky: BTreeSet<String>,
    /// What the tests of this run, and of those that it resumes, have looked at.
    pub inputs: Vec<Seen>,
}

impl Journal {
    /// With `--resume`, also returns the earlier verdicts; and what the user should know.
    pub fn open(
        job: &Job,
        (fingerprint, around): (&Fingerprint, &Surroundings),
    ) -> Result<(Self, Resumed, Option<String>)> {
        let options = job.options;
        let mutants =
            (job.mutants.iter()).map(|mutant| format!("{} {:?}", mutant.id, mutant.indexes));
        let mut journal = Self {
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
            inputs: Vec::new(),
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
        if !(contents.header.inputs.setting).has_same_engine(&fingerprint.setting) {
            return afresh(
                journal,
                "The journal's verdicts are of another version of opflip",
            );
        }
        let mut changes = journal.changes_since(&contents.header);
        let has_changed = |seen: &&Seen| around.state_of(&seen.input) != Some(seen.state);
        let changed = Vec::from_iter(contents.inputs.iter().filter(has_changed));
        // The others may well differ in a job that is started again.
        let is_data = |seen: &&&Seen| matches!(seen.input, Input::File(_)) && !seen.is_output;
        changes.extend(changed.iter().find(is_data).map(|it| it.input.to_string()));
        match (changes.first(), changed.first()) {
            (None, None) => {
                (journal.kept_bytes, journal.inputs) = (contents.length, contents.inputs);
                return Ok((journal, contents.resumed, None));
            }
            (None, Some(Seen { input, .. })) => {
                return afresh(
                    journal,
                    &format!("The journal is of a run that differs in {input}"),
                );
            }
            _ if contents.is_finished => {
                return afresh(journal, "The journal is of a finished run on other inputs");
            }
            _ => {}
        }
        bail!(
            "--resume: {} is of a run that differs in {}; run without --resume to start again",
            journal.path.display(),
            changes.join(" and in ")
        )
    }

    fn changes_since(&self, header: &Header) -> Vec<String> {
        let mut earlier = header.inputs.clone();
        // Those that tests look at are compared one by one.
        earlier.resources = self.header.inputs.resources;
        let mut changes = self.header.inputs.differences(&earlier);
        if changes.is_empty() && header.mutants != self.header.mutants {
            changes.push("the choice of mutants");
        }
        changes.into_iter().map(String::from).collect()
    }

    /// `place` gives a mutant's place in the job's list, unless its verdict is not to be kept.
    /// Returns a notice if the journal has just failed: the run itself can do without.
    pub fn note(
        &mut self,
        (event, tracer): (&Event, &Tracer),
        place: impl Fn(usize, &Verdict) -> Option<usize>,
    ) -> Option<String> {
        let mut lines = Vec::new();
        match event {
            Event::SuiteKnown { tests } => lines.push(Line::Suite { tests: *tests }),
            Event::Ruled {
                mutant,
                verdict,
                flaky,
            } => {
                let inputs = tracer.take_new_inputs();
                self.inputs.extend_from_slice(&inputs);
                lines.extend((!inputs.is_empty()).then_some(Line::Inputs(inputs)));
                let new = flaky.iter().filter(|&test| self.flaky.insert(test.clone()));
                lines.extend(new.cloned().map(Line::Flaky));
                let is_lasting = !matches!(verdict.finding, Finding::Unjudged { .. })
                    && tracer.accounts_for(*mutant, verdict);
                let place = place(*mutant, verdict).filter(|_| is_lasting);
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
        "" => JOURNAL_FILE.into(),
        name => format!("journal-{}.jsonl", String::from(Digest::of(name))),
    }
}
