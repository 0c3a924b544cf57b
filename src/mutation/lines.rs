//! `--lines FILE[:FROM-TO]`: only the mutants of a file, or of some of its lines.

use std::collections::HashMap;
use std::fmt;
use std::ops::RangeInclusive;
use std::path::{Component, Path, PathBuf};
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::catalog::Catalog;
use super::mutant::Mutant;
use super::source::{SourceFile, Sources};

#[derive(Clone, Debug)]
pub struct LineRange {
    text: String,
    file: PathBuf,
    lines: RangeInclusive<u32>,
}

/// A range that cannot be meant for this code.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, thiserror::Error)]
#[error("--lines {range}: {cause}")]
pub struct UnmetRange {
    pub range: String,
    pub cause: Cause,
}

/// The later one says more.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    thiserror::Error,
)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    #[error("no mutant comes from that file; check its name, and that it is compiled")]
    UnknownFile,
    #[error("the file ends before that line")]
    PastTheEnd,
}

impl UnmetRange {
    /// A file that exists may belong to a module which was not judged.
    pub fn is_mistyped(&self, root: &Path) -> bool {
        let exists = |range: LineRange| {
            let mut files = WalkDir::new(root).into_iter().flatten();
            files.any(|it| it.path().ends_with(&range.file))
        };
        self.cause == Cause::PastTheEnd || !self.range.parse().is_ok_and(exists)
    }
}

impl FromStr for LineRange {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        // A drive's letter has a colon too.
        let with_lines = text
            .rsplit_once(':')
            .filter(|(_, rest)| !rest.contains(['/', '\\', '.']));
        let (file, lines) = match with_lines {
            Some((file, range)) => {
                let (from, to) = range.split_once('-').unwrap_or((range, range));
                let numbers = from.trim().parse().ok().zip(to.trim().parse().ok());
                let numbers = numbers.filter(|&(from, to)| 0 < from && from <= to);
                let (from, to) = numbers
                    .ok_or("expected a line, or the first and the last, as in Fare.java:10-20")?;
                (file, from..=to)
            }
            None => (text, 0..=u32::MAX),
        };
        let slashed = file.replace('\\', "/");
        let parts = Path::new(&slashed).components();
        let file = PathBuf::from_iter(
            parts.filter(|it| !matches!(it, Component::CurDir | Component::ParentDir)),
        );
        match file.extension() {
            Some(_) => Ok(Self {
                text: text.into(),
                file,
                lines,
            }),
            None => Err("expected a source file, such as src/app/Fare.java or Fare.java:10-20"),
        }
    }
}

impl fmt::Display for LineRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// Whether a path, which may start at the project's root or anywhere below it, names the mutant's
/// source where folders follow packages.
pub(super) fn names_source_of(path: &Path, mutant: &Mutant) -> bool {
    mutant.source_file.as_deref().is_some_and(|file| {
        let own = || Path::new(&*mutant.class).with_file_name(file);
        path.ends_with(file) && (path.ends_with(own()) || own().ends_with(path))
    })
}

/// `files` are by package and name.
fn sources_of<'a>(
    mutant: &'a Mutant,
    files: &'a HashMap<(&'a str, &'a str), Vec<&'a SourceFile>>,
) -> impl Iterator<Item = &'a SourceFile> {
    let name = mutant.source_file.as_deref().unwrap_or_default();
    files
        .get(&(mutant.package(), name))
        .into_iter()
        .flatten()
        .copied()
}

impl Catalog {
    /// Does nothing without ranges. An error is the first of `unmet_ranges`; the others hold all the same.
    pub fn keep_lines(
        &mut self,
        ranges: &[LineRange],
        sources: &Sources,
    ) -> Result<(), UnmetRange> {
        if ranges.is_empty() {
            return Ok(());
        }
        let mut files = HashMap::<_, Vec<_>>::new();
        for file in &sources.files {
            for package in &file.packages {
                files
                    .entry((package.as_str(), file.name.as_str()))
                    .or_default()
                    .push(file);
            }
        }
        let is_in_file = |range: &LineRange, mutant: &Mutant| {
            sources_of(mutant, &files).any(|it| it.path().ends_with(&range.file))
                || names_source_of(&range.file, mutant)
        };
        let all = || {
            self.mutants
                .iter()
                .chain(self.filtered.iter().map(|it| &it.mutant))
        };
        let unmet = |range: &LineRange| {
            let mut own = all().filter(|it| is_in_file(range, it)).peekable();
            let is_known = own.peek().is_some();
            let mut texts = own
                .flat_map(|it| sources_of(it, &files))
                .map(|it| &it.text)
                .peekable();
            let first = *range.lines.start() as usize;
            let cause = if !is_known {
                Cause::UnknownFile
            } else if texts.peek().is_some() && texts.all(|it| it.as_str().lines().count() < first)
            {
                Cause::PastTheEnd
            } else {
                return None;
            };
            let range = range.to_string();
            Some(UnmetRange { range, cause })
        };
        self.unmet_ranges = ranges.iter().filter_map(unmet).collect();
        let is_wanted = |mutant: &Mutant| {
            ranges
                .iter()
                .any(|it| it.lines.contains(&mutant.line) && is_in_file(it, mutant))
        };
        self.keep(Vec::from_iter(self.mutants.iter().map(is_wanted)));
        self.filtered.retain(|it| is_wanted(&it.mutant));
        self.unmet_ranges.first().cloned().map_or(Ok(()), Err)
    }
}
