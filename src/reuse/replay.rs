//! What a run keeps so that `opflip replay` can start its tests again.
//!
//! A recipe holds the run's own arguments, and so secrets. It lies with the reports, but [`sealed`].

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::bytecode::program::{Class, Program};
use crate::options::{Invocation, RunOptions};
use crate::storage::{Digest, private_folder, sealed};

const FOLDER: &str = "replay";
const FORMAT_VERSION: u32 = 1;

/// One suite of a run.
#[derive(Serialize, Deserialize)]
pub struct StoredRun {
    pub invocation: Invocation,
    pub jvm: PathBuf,
    /// Each class in scope, by its internal name.
    mutated: BTreeMap<String, Digest>,
    classes: Digest,
    tests: Digest,
}

#[derive(Serialize, Deserialize)]
enum Stored {
    Suite(Box<StoredRun>),
    /// The report directories of a build's modules.
    Modules(Vec<PathBuf>),
}

impl StoredRun {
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

fn digest<'a>(classes: impl Iterator<Item = &'a Class>) -> Digest {
    Digest::of_all(classes.map(|class| &class.bytes))
}

pub fn keep(options: &RunOptions, program: &Program) -> Result<()> {
    let Some(invocation) = &options.invocation else {
        return Ok(());
    };
    let mutated = (program.main_classes())
        .filter(|class| options.scope.includes_class(&class.name.replace('/', ".")))
        .map(|class| (class.name.clone(), Digest::of(&class.bytes)))
        .collect();
    let recipe = StoredRun {
        invocation: invocation.clone(),
        jvm: options.jvm.clone(),
        mutated,
        classes: digest(program.main_classes()),
        tests: digest(program.test_classes()),
    };
    let (number, count) = match *invocation {
        Invocation::Command { .. } => (0, 1),
        Invocation::Suite { number, count, .. } => (number, count),
    };
    store(
        &options.reporting.report_dir,
        number,
        count,
        &Stored::Suite(Box::new(recipe)),
    )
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
    let mut recipes = Vec::new();
    for (_, file) in files(report_dir) {
        match load(&file, report_dir).with_context(|| format!("cannot use {}", file.display()))? {
            Stored::Suite(recipe) => recipes.push(*recipe),
            Stored::Modules(modules) => {
                for module in modules
                    .iter()
                    .filter(|module| !report_dir.starts_with(module))
                {
                    recipes.extend(self::recipes(module)?);
                }
            }
        }
    }
    Ok(recipes)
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
