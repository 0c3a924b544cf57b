//! The files that a report directory can hold: the name of each, and what writes it.

pub mod annotations;
pub(super) mod csv;
mod line_coverage;
mod markdown;
mod repository;
mod sarif;
mod stryker;
pub mod wording;
mod xml;

pub use markdown::backticks;

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::directory::{PARTIAL, RESULTS};
use super::{Results, html, matrix};
use crate::options::Format;

pub(super) type Render = fn(&Results, &mut dyn Write) -> io::Result<()>;

pub(super) struct ReportFile {
    name: &'static str,
    pub render: Render,
    /// For a name that people's own files have too: a report has one of these near its start.
    signatures: &'static [&'static str],
}

pub(super) const MATRIX: ReportFile = ReportFile::new("matrix.csv", matrix::write_csv, &[]);
pub(super) const INTERRUPTED: ReportFile = ReportFile::new(PARTIAL, json, &[]);

const HTML_SIGNATURES: &[&str] = &[html::SIGNATURE, "Pit Test Coverage Report"];
const STRYKER_SIGNATURES: &[&str] = &[r#"{"framework":{"name":"opflip""#];
const SIGNED_BYTES: u64 = 1024;

pub(super) fn all() -> impl Iterator<Item = ReportFile> {
    let formats = Format::value_variants().iter().copied();
    formats.map(ReportFile::of).chain([MATRIX, INTERRUPTED])
}

impl ReportFile {
    const fn new(name: &'static str, render: Render, signatures: &'static [&'static str]) -> Self {
        Self {
            name,
            render,
            signatures,
        }
    }

    pub fn of(format: Format) -> Self {
        match format {
            Format::Html => Self::new("index.html", html::write, HTML_SIGNATURES),
            Format::Xml => Self::new("mutations.xml", xml::write, &[]),
            Format::Json => Self::new(RESULTS, json, &[]),
            Format::Csv => Self::new("mutations.csv", csv::write, &[]),
            Format::LineCoverage => Self::new("linecoverage.xml", line_coverage::write, &[]),
            Format::Stryker => Self::new("stryker.json", stryker::write, STRYKER_SIGNATURES),
            Format::Sarif => Self::new("opflip.sarif", sarif::write, &[]),
            Format::Markdown => Self::new("summary.md", markdown::write, &[markdown::SIGNATURE]),
        }
    }

    /// Under its own name, unless that is taken by a file that is no report.
    pub fn place(&self, directory: &Path) -> PathBuf {
        let usual = directory.join(self.name);
        if self.signatures.is_empty() || !usual.exists() || self.is_report(&usual) {
            return usual;
        }
        directory.join(format!("opflip-{}", self.name))
    }

    fn is_report(&self, file: &Path) -> bool {
        let mut start = Vec::new();
        let read = File::open(file).and_then(|it| it.take(SIGNED_BYTES).read_to_end(&mut start));
        let start = String::from_utf8_lossy(&start);
        read.is_ok()
            && self
                .signatures
                .iter()
                .any(|signature| start.contains(signature))
    }
}

impl PartialEq for ReportFile {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

fn json(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, results)?;
    writeln!(out)
}

#[cfg(test)]
impl Results {
    /// A survivor in which this text is the file's name, the code, the method and the test.
    pub(super) fn survivor_with(text: &str) -> Self {
        let mut results = Self::sample(crate::verdict::outcome::Finding::Unnoticed);
        let entry = &mut results.mutants[0];
        entry.mutant.method = text.into();
        entry.source = serde_json::from_value(serde_json::json!({"path": text, "digest": ""})).ok();
        entry.change = serde_json::from_value(serde_json::json!({
            "start": {"line": 4, "column": 9}, "end": {"line": 4, "column": 14},
            "original": text, "replacement": "b", "is_java": true,
        }))
        .ok();
        let evidence = serde_json::json!({"tests": [text], "test_count": 1});
        entry.verdict.as_mut().unwrap().evidence = serde_json::from_value(evidence).ok();
        results.conclude();
        results
    }

    pub(super) fn written_by(&self, render: Render) -> String {
        let mut bytes = Vec::new();
        render(self, &mut bytes).unwrap();
        String::from_utf8(bytes).unwrap()
    }
}
