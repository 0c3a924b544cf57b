//! Keeps `testdata/projects` free of projects that nothing runs.

use std::fs;

use crate::harness::{files_under, in_repository, testdata};

#[test]
fn every_project_is_named_by_a_test() {
    let sources = files_under(&in_repository("tests/e2e"));
    let tests: String = sources
        .iter()
        .map(|file| fs::read_to_string(file).unwrap())
        .collect();
    for entry in fs::read_dir(testdata("projects")).unwrap().flatten() {
        let quoted = format!("\"{}\"", entry.file_name().display());
        assert!(
            entry.path().is_file() || tests.contains(&quoted),
            "no test runs {quoted}"
        );
    }
}
