//! The mutants that the catalog makes of `testdata/catalog`, and those that it leaves out.

mod duplicates;
mod filters;
mod identity;
mod words;

use opflip::bytecode::program::Program;
use opflip::mutation::catalog::Catalog;
use tempfile::TempDir;

use crate::harness::{self, jdk};

fn compile_text(source: &str) -> TempDir {
    jdk::classes_of_text("Text", source, &["-g"])
}

fn catalog_of(classes: &TempDir) -> Catalog {
    catalog_with(classes, "--excluded-methods=excluded")
}

fn catalog_with(classes: &TempDir, option: &str) -> Catalog {
    harness::catalog(
        &Program::read(&[classes.path().into()], &[]).unwrap(),
        &[option],
    )
}
