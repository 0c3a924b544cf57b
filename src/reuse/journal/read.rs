//! Reads a journal as far as its lines are whole.

use std::path::Path;
use std::{fs, io};

use anyhow::{Context, Result};

use super::{FORMAT_VERSION, Header, Line};
use crate::reuse::inputs::Seen;
use crate::run::Resumed;
use crate::storage::Digest;
use crate::verdict::outcome::Source;

pub(super) struct Contents {
    pub header: Header,
    pub inputs: Vec<Seen>,
    pub resumed: Resumed,
    pub is_finished: bool,
    /// In bytes, up to the first line that is cut short or damaged.
    pub length: u64,
}

impl Contents {
    /// `None` if not even the header has been written.
    pub fn read(path: &Path) -> Result<Option<Self>> {
        let bytes = match fs::read(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            read => read.with_context(|| format!("--resume: cannot read {}", path.display()))?,
        };
        let lines = bytes.split_inclusive(|&byte| byte == b'\n');
        let mut lines = lines.take_while(|line| line.ends_with(b"\n"));
        let Some(first) = lines.next() else {
            return Ok(None);
        };
        let header = serde_json::from_slice::<Header>(first).ok();
        let header = header.filter(|header| header.opflip_journal == FORMAT_VERSION);
        let mut contents = Self {
            header: header.with_context(|| {
                let path = path.display();
                format!("--resume: {path} is not a journal that this opflip can read; run without --resume to start again")
            })?,
            inputs: Vec::new(),
            resumed: Resumed::default(),
            is_finished: false,
            length: first.len() as u64,
        };
        let mut suite = Digest::default();
        for text in lines {
            let Ok(line) = serde_json::from_slice(text) else {
                break;
            };
            contents.length += text.len() as u64;
            match line {
                Line::Suite { tests } => suite = tests,
                Line::Inputs(inputs) => contents.inputs.extend(inputs),
                Line::Verdict(mutant, mut verdict) => {
                    verdict.reused = Some(Source::Journal);
                    contents.resumed.verdicts.insert(mutant, (*verdict, suite));
                }
                Line::Flaky(test) => drop(contents.resumed.flaky.insert(test)),
                Line::Finished => contents.is_finished = true,
            }
        }
        Ok(Some(contents))
    }
}
