//! What a run keeps so that `replay`, `recheck` and `watch` can start its tests again.
//!
//! A recipe holds the run's own arguments, and so secrets. It lies with the reports, but [`sealed`].

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::bytecode::outermost;
use crate::bytecode::program::{Class, Program};
use crate::mutation::Scope;
use crate::options::{Invocation, RunOptions};
use crate::storage::{Digest, private_folder, sealed};

const FOLDER: &str = "replay";
const FORMAT_VERSION: u32 = 1;

/// By the dotted name of each outermost class.
pub type TestDigests = BTreeMap<String, Digest>;

/// One suite of a run.
#[derive(Clone, Serialize, Deserialize)]
pub struct StoredRun {
    pub invocation: Invocation,
    pub jvm: PathBuf,
    /// Each class in scope, by its internal name.
    mutated: BTreeMap<String, Digest>,
    classes: Digest,
    tests: Digest,
    #[serde(default)]
    test_classes: Option<TestDigests>,
    /// As they were when a build was recorded, if they have been judged again since.
    #[serde(default)]
    recorded_tests: Option<TestDigests>,
    /// What the filters of a recorded build had done to those.
    #[serde(default)]
    pub left_out: Vec<String>,
    /// The folders and jars of the classes and the tests.
    #[serde(default)]
    pub roots: Vec<PathBuf>,
}

#[derive(Serialize, Deserialize)]
enum Stored {
    Suite(Box<StoredRun>),
    /// The report directories of a build's modules.
    Modules(Vec<PathBuf>),
}

impl StoredRun {
    fn new(invocation: Invocation, options: &RunOptions, program: &Program) -> Self {
        let mutated = (program.main_classes())
            .filter(|class| options.scope.includes_class(&class.name.replace('/', ".")))
            .map(|class| (class.name.clone(), Digest::of(&class.bytes)));
        Self {
            invocation,
            jvm: options.jvm.clone(),
            mutated: mutated.collect(),
            classes: digest(program.main_classes()),
            tests: digest(program.test_classes()),
            test_classes: Some(test_classes(program)),
            recorded_tests: None,
            left_out: options.suite.left_out.clone(),
            roots: [&options.classes[..], &options.tests].concat(),
        }
    }

    /// For today's classes. A recording stays as it is unless there is a `newer` one, and so must
    /// what says which tests have come since.
    pub fn renewed(
        &self,
        options: &RunOptions,
        program: &Program,
        newer: Option<Invocation>,
    ) -> Self {
        let keeps_recording = newer.is_none() && options.suite.selection.recorded.is_some();
        let mut today = Self::new(newer.unwrap_or(self.invocation.clone()), options, program);
        if keeps_recording {
            today.recorded_tests = self.tests_at_recording().cloned();
            today.left_out.clone_from(&self.left_out);
        }
        today
    }

    pub fn tests_at_recording(&self) -> Option<&TestDigests> {
        self.recorded_tests.as_ref().or(self.test_classes.as_ref())
    }

    pub fn store(self, report_dir: &Path) -> Result<()> {
        let (number, count) = match self.invocation {
            Invocation::Command { .. } => (0, 1),
            Invocation::Suite { number, count, .. } => (number, count),
        };
        store(report_dir, number, count, &Stored::Suite(Box::new(self)))
    }

    /// The dotted names of those in scope that are new, changed or gone.
    pub fn changed_classes(&self, program: &Program, scope: &Scope) -> Vec<String> {
        let today = program.main_classes().map(|class| &class.name);
        let all = BTreeSet::from_iter(today.chain(self.mutated.keys()));
        let changed = all.into_iter().filter(|it| !self.is_current(it, program));
        changed
            .map(|it| it.replace('/', "."))
            .filter(|it| scope.includes_class(it))
            .collect()
    }

    /// The outermost test classes that are new or changed. None is known to be after a run of version 0.1.0.
    pub fn changed_tests(&self, program: &Program) -> BTreeSet<String> {
        let earlier = self.test_classes.as_ref();
        earlier.map_or_else(BTreeSet::new, |it| tests_changed_since(it, program))
    }

    pub fn gone_test(&self, program: &Program) -> Option<&String> {
        let today = test_classes(program);
        let mut earlier = self.test_classes.iter().flat_map(BTreeMap::keys);
        earlier.find(|&it| !today.contains_key(it))
    }

    pub fn mutates(&self, class: &str) -> bool {
        self.mutated.contains_key(class)
    }

    /// Whether the class is as it was. If not, an id may now stand for another mutant.
    pub fn is_current(&self, class: &str, program: &Program) -> bool {
        let now = program.get(class).map(|class| Digest::of(&class.bytes));
        now.is_some() && now.as_ref() == self.mutated.get(class)
    }

    /// What is no longer as it was in the run, in words that fit a sentence.
    pub fn changes(&self, program: &Program) -> Option<&'static str> {
        let same_classes = self.classes == digest(program.main_classes());
        match (same_classes, self.tests == digest(program.test_classes())) {
            (true, true) => None,
            (true, false) => Some("The tests"),
            (false, true) => Some("Other classes"),
            (false, false) => Some("The tests and other classes"),
        }
    }
}

pub fn tests_changed_since(earlier: &TestDigests, program: &Program) -> BTreeSet<String> {
    let mut today = test_classes(program);
    today.retain(|name, digest| earlier.get(name) != Some(digest));
    today.into_keys().collect()
}

fn test_classes(program: &Program) -> TestDigests {
    let mut all = BTreeMap::<_, Vec<_>>::new();
    for class in program.test_classes() {
        all.entry(outermost(&class.name).replace('/', "."))
            .or_default()
            .push(class);
    }
    all.into_iter()
        .map(|(name, classes)| (name, digest(classes.into_iter())))
        .collect()
}

fn digest<'a>(classes: impl Iterator<Item = &'a Class>) -> Digest {
    Digest::of_all(classes.map(|class| &class.bytes))
}

pub fn keep(options: &RunOptions, program: &Program) -> Result<()> {
    match &options.invocation {
        Some(invocation) => StoredRun::new(invocation.clone(), options, program)
            .store(&options.reporting.report_dir),
        None => Ok(()),
    }
}

/// Lets the report of a whole build lead to the recipes of its modules.
pub fn keep_modules(report_dir: &Path, modules: &[PathBuf]) -> Result<()> {
    store(report_dir, 0, 1, &Stored::Modules(modules.to_vec()))
}

/// Writes one of a run's `count` files. Those of an earlier run go first, in case that fails.
fn store(report_dir: &Path, number: usize, count: usize, stored: &Stored) -> Result<()> {
    for (other, file) in files(report_dir) {
        if other == number || other >= count {
            fs::remove_file(file)?;
        }
    }
    let text = serde_json::to_vec(&(FORMAT_VERSION, report_dir, stored))?;
    let sealed = sealed::seal(&key_file()?, &text)?;
    let folder = report_dir.join(FOLDER);
    fs::create_dir_all(&folder)?;
    Ok(fs::write(folder.join(format!("{number}.sealed")), sealed)?)
}

/// In the order in which the suites ran.
pub fn recipes(report_dir: &Path) -> Result<Vec<StoredRun>> {
    Ok(modules(report_dir)?
        .into_iter()
        .flat_map(|(_, suites)| suites)
        .collect())
}

/// The same by module, each with its report directory.
pub fn modules(report_dir: &Path) -> Result<Vec<(PathBuf, Vec<StoredRun>)>> {
    let (mut all, mut own) = (Vec::new(), Vec::new());
    for (_, file) in files(report_dir) {
        match load(&file, report_dir).with_context(|| format!("cannot use {}", file.display()))? {
            Stored::Suite(recipe) => own.push(*recipe),
            Stored::Modules(others) => {
                for module in others
                    .iter()
                    .filter(|module| !report_dir.starts_with(module))
                {
                    all.extend(modules(module)?);
                }
            }
        }
    }
    all.extend((!own.is_empty()).then(|| (report_dir.to_owned(), own)));
    Ok(all)
}

fn load(file: &Path, report_dir: &Path) -> Result<Stored> {
    let text = sealed::open(&key_file()?, &fs::read(file)?)?;
    let Ok((FORMAT_VERSION, made_in, stored)) = serde_json::from_slice::<(_, PathBuf, _)>(&text)
    else {
        bail!("another version of opflip wrote it; run opflip again");
    };
    // A copy of a project, or a build's cache, would otherwise lead to the classes of the original.
    ensure!(
        fs::canonicalize(&made_in).ok() == fs::canonicalize(report_dir).ok(),
        "it is of a run in {}; run opflip here first",
        made_in.display()
    );
    Ok(stored)
}

fn key_file() -> Result<PathBuf> {
    Ok(private_folder::path()?.join("replay.key"))
}

fn files(report_dir: &Path) -> BTreeMap<usize, PathBuf> {
    let entries = fs::read_dir(report_dir.join(FOLDER)).into_iter().flatten();
    let numbered = entries.flatten().filter_map(|entry| {
        let number = entry.file_name().to_str()?.strip_suffix(".sealed")?.parse();
        Some((number.ok()?, entry.path()))
    });
    numbered.collect()
}
