//! Sources in a temporary folder, compiled, with their mutants located.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use assert_cmd::assert::OutputAssertExt;
use clap::Parser;
use opflip::bytecode::program::Program;
use opflip::mutation::catalog::Catalog;
use opflip::mutation::mutant::Mutant;
use opflip::mutation::source::{Location, Sources};
use opflip::options::ScopeArgs;
use tempfile::TempDir;

use crate::harness::{self, write};

/// As Maven compiles them.
pub static FIXTURES: LazyLock<Project> = LazyLock::new(|| Project::of_fixtures(&["-g"]));

pub struct Project {
    folder: TempDir,
    pub program: Program,
}

pub fn testdata(path: &str) -> PathBuf {
    harness::testdata("source").join(path)
}

pub fn javac(folder: &Path) -> Command {
    let mut javac = harness::jdk::tool("javac");
    javac.current_dir(folder).arg("-proc:none");
    javac
}

impl Project {
    pub fn of_fixtures(flags: &[&str]) -> Self {
        let names = fs::read_dir(testdata("fixture")).unwrap();
        let names = names.map(|entry| format!("fixture/{}", entry.unwrap().file_name().display()));
        let files = names.chain(["support/Log.java".into()]);
        let files = files.map(|name| (name.clone(), fs::read_to_string(testdata(&name)).unwrap()));
        Self::compile(files.collect(), flags, "classes")
    }

    pub fn of_one(path: &str, source: &str) -> Self {
        Self::compile(vec![(path.into(), source.into())], &["-g"], "classes")
    }

    pub fn compile(files: Vec<(String, String)>, flags: &[&str], output: &str) -> Self {
        // A static's folder is never removed, so it goes where `cargo clean` reaches.
        let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let mut javac = javac(folder.path());
        for (name, text) in files {
            write(&folder.path().join("src").join(&name), text);
            javac.arg(format!("src/{name}"));
        }
        javac.args(flags).args(["-d", output]).assert().success();
        let program = Program::read(&[folder.path().join(output)], &[]).unwrap();
        Self { folder, program }
    }

    pub fn path(&self, below: &str) -> PathBuf {
        self.folder.path().join(below)
    }

    pub fn locate(&self, options: &[&str]) -> Vec<(Mutant, Location)> {
        self.locate_in(&[self.path("src")], options)
    }

    pub fn catalog(&self, roots: &[PathBuf], options: &[&str]) -> (Catalog, Sources) {
        let arguments = ["list", "classes", "--excluded-classes=support.*"];
        let scope = ScopeArgs::parse_from(arguments.iter().chain(options));
        let (encoding, scope) = (scope.silence.input_encoding, scope.to_scope());
        let sources = Sources::read(roots, encoding, &self.program, &scope).unwrap();
        (
            Catalog::build(&self.program, &scope, &sources).unwrap(),
            sources,
        )
    }

    pub fn locate_in(&self, roots: &[PathBuf], options: &[&str]) -> Vec<(Mutant, Location)> {
        let (catalog, sources) = self.catalog(roots, options);
        let locations = sources.locate(&self.program, &catalog.mutants, Path::new("/nowhere"));
        catalog.mutants.into_iter().zip(locations).collect()
    }
}

/// `line:column before => after` for each mutant of the method that has a diff.
pub fn diffs(located: &[(Mutant, Location)], method: &str) -> Vec<String> {
    let of_method = located
        .iter()
        .filter(|(mutant, _)| mutant.method.contains(method));
    let changes = of_method.filter_map(|(_, location)| location.change.as_ref());
    let spelled = changes.map(|c| {
        format!(
            "{}:{} {} => {}",
            c.start.line, c.start.column, c.original, c.replacement
        )
    });
    spelled.collect()
}
