//! The report directory, in which a whole report is only ever replaced by another whole one.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use rayon::prelude::*;

use super::Results;
use super::formats::{self, INTERRUPTED, MATRIX, ReportFile};
use crate::options::Format;
use crate::storage::{Draft, Readers, interrupt};

pub const RESULTS: &str = "results.json";
pub(super) const PARTIAL: &str = "results.partial.json";

/// That of FAT and of zip files.
const COARSEST_FILE_TIME: Duration = Duration::from_secs(2);

#[derive(Debug, thiserror::Error)]
#[error("cannot write reports in {}: {cause}", directory.display())]
pub struct Error {
    directory: PathBuf,
    cause: io::Error,
}

pub struct ReportDirectory(PathBuf);

impl ReportDirectory {
    /// Creates the directory and tries it, so that a long run does not end in a refusal.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let directory = Self(path.to_owned());
        Draft::write(&path.join(RESULTS), Readers::Usual, |_| Ok(()))
            .map_err(|cause| directory.error(cause))?;
        Ok(directory)
    }

    pub fn holds_results(path: &Path) -> bool {
        path.join(RESULTS).exists()
    }

    /// Removes the reports of an earlier run, where a later one has none.
    pub fn discard(path: &Path) -> Result<(), Error> {
        let directory = Self(path.to_owned());
        let removed = formats::all().try_for_each(|file| directory.remove(&file));
        removed.map_err(|cause| directory.error(cause))
    }

    /// Writes the reports of a run, and removes those of an earlier one that it does not replace.
    /// Returns the path to show the user.
    pub fn save(&self, results: &Results, formats: &[Format]) -> Result<PathBuf, Error> {
        if !results.complete {
            self.replace(results, &[INTERRUPTED], &[])?;
            return Ok(INTERRUPTED.place(&self.0));
        }
        let always = [Format::Xml, Format::Json];
        let mut wanted = Vec::from_iter(always.iter().chain(formats).map(|&it| ReportFile::of(it)));
        wanted.extend((!results.suite.matrix_tests.is_empty()).then_some(MATRIX));
        let (wanted, stale): (Vec<_>, Vec<_>) = formats::all().partition(|it| wanted.contains(it));
        self.replace(results, &wanted, &stale)?;
        Ok(match formats.contains(&Format::Html) {
            true => ReportFile::of(Format::Html).place(&self.0),
            false => self.0.clone(),
        })
    }

    /// Writes again the reports that are there.
    pub fn update(&self, results: &Results) -> Result<PathBuf, Error> {
        let mut formats = <Format as clap::ValueEnum>::value_variants().to_vec();
        formats.retain(|&it| ReportFile::of(it).place(&self.0).exists());
        self.save(results, &formats)
    }

    /// Writes more reports of the run that is there, and returns their paths.
    pub fn add(&self, results: &Results, formats: &[Format]) -> Result<Vec<PathBuf>, Error> {
        let named = Vec::from_iter(formats.iter().map(|&format| ReportFile::of(format)));
        let mut wanted = Vec::from_iter(formats::all().filter(|file| named.contains(file)));
        let places = wanted.iter().map(|file| file.place(&self.0)).collect();
        // It is the input, and may hold more than this version reads.
        wanted.retain(|file| *file != ReportFile::of(Format::Json));
        self.replace(results, &wanted, &[])?;
        Ok(places)
    }

    /// Renames nothing until every file is on the disk, so a full disk costs no earlier report.
    fn replace(
        &self,
        results: &Results,
        files: &[ReportFile],
        stale: &[ReportFile],
    ) -> Result<(), Error> {
        let write = |file: &ReportFile| {
            Draft::write(&file.place(&self.0), Readers::Usual, |out| {
                (file.render)(results, out)
            })
        };
        let written: io::Result<Vec<_>> = files.par_iter().map(write).collect();
        // Or the reports would be of two runs.
        let replaced = interrupt::deferred(|| {
            written?.into_iter().try_for_each(Draft::replace)?;
            // Either file may be absent, and a disk that refuses dates must not cost the run.
            let _ = self.backdate_line_coverage();
            stale.iter().try_for_each(|file| self.remove(file))
        });
        replaced.map_err(|cause| self.error(cause))
    }

    /// SonarQube's plugins take the newest XML file in a folder for the mutants.
    fn backdate_line_coverage(&self) -> io::Result<()> {
        let place = |format| ReportFile::of(format).place(&self.0);
        let mutants = fs::metadata(place(Format::Xml))?.modified()?;
        let coverage = (fs::File::options().write(true)).open(place(Format::LineCoverage))?;
        coverage.set_modified(mutants - COARSEST_FILE_TIME)
    }

    fn remove(&self, file: &ReportFile) -> io::Result<()> {
        match fs::remove_file(file.place(&self.0)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            other => other,
        }
    }

    fn error(&self, cause: io::Error) -> Error {
        Error {
            directory: self.0.clone(),
            cause,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use clap::ValueEnum;

    use super::*;
    use crate::verdict::outcome::Finding;

    fn contents(directory: &Path) -> BTreeMap<String, String> {
        let entries = fs::read_dir(directory).unwrap().map(Result::unwrap);
        let read = |entry: fs::DirEntry| {
            let text = fs::read_to_string(entry.path()).unwrap();
            (entry.file_name().into_string().unwrap(), text)
        };
        entries.map(read).collect()
    }

    #[test]
    fn an_interrupted_run_is_kept_beside_the_whole_report_until_the_next_one() {
        let folder = tempfile::tempdir().unwrap();
        let directory = ReportDirectory::open(folder.path()).unwrap();
        let whole = Results::sample(Finding::Unnoticed);
        directory.save(&whole, &[]).unwrap();
        let before = contents(folder.path());
        assert!(before.keys().eq(["mutations.xml", "results.json"]));

        let mut interrupted = Results::sample(Finding::Unreached);
        interrupted.complete = false;
        directory.save(&interrupted, &[]).unwrap();
        let mut after = contents(folder.path());
        assert!(
            after
                .remove(PARTIAL)
                .unwrap()
                .contains(r#""complete": false"#)
        );
        assert_eq!(after, before);

        directory.save(&whole, &[]).unwrap();
        assert_eq!(contents(folder.path()), before);
    }

    #[test]
    fn a_failed_write_leaves_the_earlier_report_and_no_litter() {
        let folder = tempfile::tempdir().unwrap();
        let directory = ReportDirectory::open(folder.path()).unwrap();
        directory
            .save(&Results::sample(Finding::Unnoticed), &[])
            .unwrap();
        let before = contents(folder.path());

        let mut full_disk = ReportFile::of(Format::Json);
        full_disk.render = |_, _| Err(io::ErrorKind::StorageFull.into());
        let files = [ReportFile::of(Format::Xml), full_disk];
        let later = Results::sample(Finding::Unreached);
        assert!(directory.replace(&later, &files, &[]).is_err());
        assert_eq!(contents(folder.path()), before);
    }

    #[test]
    fn a_run_leaves_no_report_of_an_earlier_one() {
        let folder = tempfile::tempdir().unwrap();
        let directory = ReportDirectory::open(folder.path()).unwrap();
        let results = Results::sample(Finding::Unnoticed);
        directory.save(&results, Format::value_variants()).unwrap();
        assert_eq!(
            contents(folder.path()).len(),
            Format::value_variants().len()
        );
        directory.save(&results, &[]).unwrap();
        assert!(
            contents(folder.path())
                .keys()
                .eq(["mutations.xml", "results.json"])
        );
    }

    #[test]
    fn the_users_own_files_are_neither_replaced_nor_removed() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["index.html", "summary.md", "stryker.json"] {
            fs::write(folder.path().join(name), "about opflip").unwrap();
        }
        let before = contents(folder.path());
        let directory = ReportDirectory::open(folder.path()).unwrap();
        let results = Results::sample(Finding::Unnoticed);
        let shown = directory.save(&results, Format::value_variants()).unwrap();
        assert_eq!(shown, folder.path().join("opflip-index.html"));
        ReportDirectory::discard(folder.path()).unwrap();
        assert_eq!(contents(folder.path()), before);
    }

    #[test]
    fn a_file_in_the_directorys_place_is_refused_at_once() {
        let file = tempfile::NamedTempFile::new().unwrap();
        assert!(ReportDirectory::open(file.path()).is_err());
    }
}
