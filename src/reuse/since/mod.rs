//! What has changed since a git commit: lines of the code, and classes of the tests.

mod calls;
mod files;
mod git;
mod owners;
mod suite;
mod text;

use std::collections::{BTreeSet, HashMap, HashSet};

use anyhow::Result;
pub use calls::Calls;
use files::Files;
use git::Repository;
pub use suite::{ChangedTests, Suite};
use text::FileName;

use crate::bytecode::program::Program;
use crate::mutation::mutant::Mutant;
use crate::options::{RunOptions, Since};

pub struct GitChanges {
    /// The commit that the working tree was compared with.
    pub commit: String,
    /// Whether no file at all differs.
    pub is_empty: bool,
    pub tests: ChangedTests,
    /// For each file that differs, the lines that are new in it: none if it has only lost some.
    lines: HashMap<FileName, BTreeSet<u32>>,
}

impl GitChanges {
    pub fn find(since: &Since, suite: &Suite, options: &RunOptions) -> Result<Self> {
        let repository = Repository::around(&since.folder)?;
        let commit = repository.merge_base(&since.reference)?;
        let files = Files::since(&commit, &repository, options.input_encoding)?;
        Ok(Self {
            commit,
            is_empty: files.is_empty(),
            tests: ChangedTests::find(&files, &repository, suite, options)?,
            lines: changed_lines(&files, suite.program)?,
        })
    }

    pub fn edits_code(&self, program: &Program) -> bool {
        let mut classes = program
            .main_classes()
            .flat_map(|it| Some((&it.name, it.parse().ok()?)));
        !self.lines.is_empty()
            && classes.any(|(name, it)| {
                self.lines
                    .contains_key(&FileName::of_class(name, it.source_file()))
            })
    }

    /// The changed lines of the file that the mutant is in.
    pub fn lines_around(&self, mutant: &Mutant) -> Option<&BTreeSet<u32>> {
        let file = FileName::of_class(&mutant.class, mutant.source_file.as_deref());
        self.lines.get(&file)
    }

    /// Without line numbers, any change to its file counts.
    pub fn is_on_changed_line(&self, mutant: &Mutant) -> bool {
        (self.lines_around(mutant))
            .is_some_and(|lines| mutant.line == 0 || lines.contains(&mutant.line))
    }
}

fn changed_lines(files: &Files, program: &Program) -> Result<HashMap<FileName, BTreeSet<u32>>> {
    let numbered = numbered_lines(files, program)?;
    let mut changed = HashMap::<_, BTreeSet<u32>>::new();
    for edit in &files.sources {
        let old = edit.old.as_ref().map(|old| &old.text);
        let Some(new) = edit.new.as_ref().map(|new| &new.text) else {
            continue;
        };
        if old.is_some_and(|old| old.text == new.text) {
            continue;
        }
        let mut lines = new.lines_changed_from(old);
        if let Some(numbered) = numbered.get(new.file()) {
            lines.extend(new.lines_standing_for(&lines, numbered));
        }
        for file in &new.files {
            changed.entry(file.clone()).or_default().extend(&lines);
        }
    }
    Ok(changed)
}

/// For the Java files of the changed packages, the lines to which their classes assign code.
fn numbered_lines(files: &Files, program: &Program) -> Result<HashMap<FileName, BTreeSet<u32>>> {
    let versions = files.sources.iter().flat_map(|edit| &edit.new);
    let packages: HashSet<_> = versions.map(|new| &new.text.file().package).collect();
    let mut numbered = HashMap::<_, BTreeSet<u32>>::new();
    for class in program.main_classes() {
        if !packages.contains(&FileName::of_class(&class.name, None).package) {
            continue;
        }
        let parsed = class.parse()?;
        let file = FileName::of_class(&class.name, parsed.source_file());
        if file.name.ends_with(".java") {
            let bodies = (parsed.methods.iter()).filter_map(|method| parsed.code(method).ok()?);
            let lines = bodies.flat_map(|code| code.line_of_each_instruction());
            numbered.entry(file).or_default().extend(lines);
        }
    }
    Ok(numbered)
}
