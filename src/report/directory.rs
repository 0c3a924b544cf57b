//! The report directory, in which a whole report is only ever replaced by another whole one.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::{Results, matrix, xml};

pub(super) const RESULTS: &str = "results.json";
const XML: &str = "mutations.xml";
const MATRIX: &str = "matrix.csv";
pub(super) const PARTIAL: &str = "results.partial.json";

type Format = fn(&Results, &mut dyn Write) -> io::Result<()>;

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
        fs::create_dir_all(path)
            .and_then(|()| directory.temporary_file())
            .map_err(|cause| directory.error(cause))?;
        Ok(directory)
    }

    pub fn holds_results(path: &Path) -> bool {
        path.join(RESULTS).exists()
    }

    /// Removes the reports of an earlier run, where a later one has none.
    pub fn discard(path: &Path) -> Result<(), Error> {
        let directory = Self(path.to_owned());
        let removed = [XML, RESULTS, MATRIX, PARTIAL]
            .into_iter()
            .try_for_each(|name| directory.remove(name));
        removed.map_err(|cause| directory.error(cause))
    }

    /// Writes the reports, and returns the path to show the user.
    pub fn save(&self, results: &Results) -> Result<PathBuf, Error> {
        let saved = if results.complete {
            let has_matrix = !results.suite.matrix_tests.is_empty();
            let mut files = vec![(XML, xml::write as Format), (RESULTS, json)];
            files.extend(has_matrix.then_some((MATRIX, matrix::write_csv as Format)));
            self.replace(results, &files)
                .and_then(|()| {
                    if has_matrix {
                        Ok(())
                    } else {
                        self.remove(MATRIX)
                    }
                })
                .and_then(|()| self.remove(PARTIAL))
                .map(|()| self.0.clone())
        } else {
            self.replace(results, &[(PARTIAL, json)])
                .map(|()| self.0.join(PARTIAL))
        };
        saved.map_err(|cause| self.error(cause))
    }

    /// Renames nothing until every file is on the disk, so a full disk costs no earlier report.
    fn replace(&self, results: &Results, files: &[(&str, Format)]) -> io::Result<()> {
        let mut written = Vec::new();
        for (name, format) in files {
            let mut out = BufWriter::new(self.temporary_file()?);
            format(results, &mut out)?;
            let file = out.into_inner()?;
            file.as_file().sync_all()?;
            written.push((file, name));
        }
        for (file, name) in written {
            file.persist(self.0.join(name))?;
        }
        Ok(())
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        match fs::remove_file(self.0.join(name)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            other => other,
        }
    }

    fn temporary_file(&self) -> io::Result<NamedTempFile> {
        // Created as any file is: the crate's default would leave reports readable by the owner only.
        tempfile::Builder::new().make_in(&self.0, |path| fs::File::create_new(path))
    }

    fn error(&self, cause: io::Error) -> Error {
        Error {
            directory: self.0.clone(),
            cause,
        }
    }
}

fn json(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, results)?;
    writeln!(out)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::outcome::Finding;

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
        directory.save(&whole).unwrap();
        let before = contents(folder.path());
        assert!(before.keys().eq(["mutations.xml", "results.json"]));

        let mut interrupted = Results::sample(Finding::Unreached);
        interrupted.complete = false;
        directory.save(&interrupted).unwrap();
        let mut after = contents(folder.path());
        assert!(
            after
                .remove(PARTIAL)
                .unwrap()
                .contains(r#""complete": false"#)
        );
        assert_eq!(after, before);

        directory.save(&whole).unwrap();
        assert_eq!(contents(folder.path()), before);
    }

    #[test]
    fn a_failed_write_leaves_the_earlier_report_and_no_litter() {
        let folder = tempfile::tempdir().unwrap();
        let directory = ReportDirectory::open(folder.path()).unwrap();
        directory
            .save(&Results::sample(Finding::Unnoticed))
            .unwrap();
        let before = contents(folder.path());

        let full_disk: Format = |_, _| Err(io::ErrorKind::StorageFull.into());
        let files = [
            ("mutations.xml", xml::write as Format),
            ("results.json", full_disk),
        ];
        let later = Results::sample(Finding::Unreached);
        assert!(directory.replace(&later, &files).is_err());
        assert_eq!(contents(folder.path()), before);
    }

    #[test]
    fn a_file_in_the_directorys_place_is_refused_at_once() {
        let file = NamedTempFile::new().unwrap();
        assert!(ReportDirectory::open(file.path()).is_err());
    }
}
