//! What a run's verdicts follow from, as hashes that depend on no path and give away no secret.
//!
//! The history, the journal and a merge all compare the same things: a [`Fingerprint`], which is
//! known before any test runs, and each [`Input`] that the tests are seen to look at.

mod contents;
mod environment;
mod input;
mod mark;
mod places;
mod settings;
mod surroundings;

use std::path::PathBuf;

use contents::file_state;
pub use contents::folder_state;
pub use environment::variable_name;
pub use input::{Aspect, Input, Seen};
pub use mark::{Data, RunMark};
pub use places::BaseFolders;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
pub use surroundings::Surroundings;

use crate::bytecode::program::Program;
use crate::jvm::guard::resolve;
use crate::options::RunOptions;
use crate::storage::Digest;

/// Raise it when the engine's verdicts change, so that stored ones are judged again.
const ENGINE: u32 = 5;

/// In the report directory of a run with one suite.
pub const JOURNAL_FILE: &str = "journal.jsonl";

/// Leaves out what only chooses among mutants or shapes the reports.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint {
    pub setting: Setting,
    pub classes: Digest,
    /// The other files in the folders of the classes and the tests.
    pub resources: Digest,
    pub test_classes: Digest,
}

/// The inputs that every verdict depends on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setting {
    opflip: String,
    jvm: Digest,
    arguments: Digest,
    options: Digest,
    libraries: Digest,
}

impl Fingerprint {
    /// The tests are to run in `places.here`.
    pub fn of(
        options: &RunOptions,
        program: &Program,
        test_classes: &[String],
        places: &BaseFolders,
    ) -> Self {
        let classes = program.classes().map(|class| Digest::of(&class.bytes));
        let resources = resources(options).into_iter();
        let resources = resources.map(|(folder, files)| contents::of_files(folder, &files));
        Self {
            setting: Setting::of(options, places),
            classes: Digest::of_all(classes.map(Digest::bytes)),
            resources: Digest::of_all(resources.map(Digest::bytes)),
            test_classes: Digest::of_all(test_classes),
        }
    }

    pub fn digest(&self) -> Digest {
        Digest::of(serde_json::to_vec(self).expect("it is plain data"))
    }

    /// The parts that differ, in words that fit a sentence.
    pub fn differences(&self, other: &Self) -> Vec<&'static str> {
        let mut parts = self.setting.differences(&other.setting);
        parts.extend(unequal([
            (self.classes == other.classes, "the classes"),
            (self.resources == other.resources, "the resources"),
            (
                self.test_classes == other.test_classes,
                "the choice of tests",
            ),
        ]));
        parts
    }
}

impl Setting {
    fn of(options: &RunOptions, places: &BaseFolders) -> Self {
        let outputs = outputs(options);
        let own = [&options.tests[..], &options.classes].concat();
        let entries = own.par_iter().chain(&options.class_path).map(|entry| {
            match (own.iter().position(|root| root == entry), entry.is_dir()) {
                (Some(position), true) => {
                    let module = file_state(&entry.join("module-info.class"));
                    Digest::of_all([(position as u64).to_be_bytes(), module.bytes()])
                }
                (position, _) => contents::of_entry(entry, position.is_some(), &outputs),
            }
        });
        Self {
            opflip: format!("{}, engine {ENGINE}", env!("CARGO_PKG_VERSION")),
            jvm: settings::jvm(&options.jvm),
            arguments: settings::arguments(options, places, &outputs),
            options: settings::options(options),
            libraries: Digest::of_all(entries.map(Digest::bytes).collect::<Vec<_>>()),
        }
    }

    pub fn has_same_engine(&self, other: &Self) -> bool {
        self.opflip == other.opflip
    }

    pub fn differences(&self, other: &Self) -> Vec<&'static str> {
        let arguments = "the JVM's arguments, properties or environment";
        unequal([
            (self.has_same_engine(other), "opflip's version"),
            (self.jvm == other.jvm, "the JVM"),
            (self.arguments == other.arguments, arguments),
            (self.options == other.options, "the options"),
            (self.libraries == other.libraries, "the libraries"),
        ])
    }
}

fn unequal<const N: usize>(parts: [(bool, &'static str); N]) -> Vec<&'static str> {
    let different = parts.into_iter().filter(|&(is_same, _)| !is_same);
    different.map(|(_, name)| name).collect()
}

/// Each folder of classes or tests, with its files that are not classes.
fn resources(options: &RunOptions) -> Vec<(&PathBuf, Vec<PathBuf>)> {
    let roots = options.tests.iter().chain(&options.classes);
    let listed = roots.filter(|root| root.is_dir()).map(|folder| {
        let mut files = contents::files_under(folder, &outputs(options));
        files.retain(|file| file.extension().is_none_or(|ending| ending != "class"));
        (folder, files)
    });
    listed.collect()
}

/// The files and folders that a test may read without their being its data: those that the
/// fingerprint covers, opflip's own, and those that describe the machine and the moment.
pub fn not_data(options: &RunOptions, places: &BaseFolders) -> Vec<PathBuf> {
    let own = [&options.tests[..], &options.classes].concat();
    let entries = own.iter().chain(&options.class_path);
    let covered = entries.filter(|entry| !(own.contains(entry) && entry.is_dir()));
    let outputs = outputs(options).into_iter();
    let all = (covered.cloned())
        .chain(outputs.filter(|output| !places.here.starts_with(output)))
        .chain(settings::java_home(&options.jvm))
        .chain(["/proc", "/sys", "/dev"].map(PathBuf::from));
    all.flat_map(|path| [resolve(&path, true), path]).collect()
}

/// What opflip itself writes.
fn outputs(options: &RunOptions) -> Vec<PathBuf> {
    let mut outputs = vec![options.reporting.report_dir.clone()];
    if let Some(files) = options.history_files() {
        outputs.extend([files.input, files.output]);
    }
    outputs
}
