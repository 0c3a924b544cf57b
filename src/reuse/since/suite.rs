//! The test classes that a change bears on: through their own source, a helper, or their data.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::Result;
use rayon::prelude::*;
use regex::Regex;

use super::files::{FileEdit, Files, Version};
use super::git::{FileStatus, Repository};
use super::owners::Owners;
use super::text::FileName;
use crate::bytecode::classfile::{Constant, any_class_reference};
use crate::bytecode::program::{Class, Program, Role};
use crate::options::{RunOptions, has_test_name};

static TEST_CODE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"@[\w.]*(Test\w*|Theory|RunWith|Property)\b|\b(TestCase|Specification|(class|object) \w*Spec)\b";
    Regex::new(pattern).expect("the pattern is fixed")
});
static TEST_FOLDER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^[Tt]est|(Test|[-_.]test)s?$").expect("the pattern is fixed"));

/// What the run knows of its tests.
pub struct Suite<'a> {
    pub program: &'a Program,
    /// The dotted names of the classes that run.
    pub selected: &'a [String],
    /// Takes an internal name.
    pub holds_tests: &'a dyn Fn(&str) -> bool,
}

/// Class names are dotted.
#[derive(Debug, Default)]
pub struct ChangedTests {
    /// Those that run, and may now do something else.
    pub present: BTreeSet<String>,
    /// Those that may have reached code that they no longer reach, deleted ones included.
    pub former: BTreeSet<String>,
    /// A changed file that no test names, so that any of them may use it.
    pub unplaced: Option<PathBuf>,
    /// The earlier texts of the tests and helpers that have changed.
    pub edited_sources: Vec<String>,
    /// By class, those of the tests that have gone.
    pub deleted_sources: BTreeMap<String, String>,
}

/// The classes of one source file of the tests.
#[derive(Default)]
struct Unit<'a> {
    classes: Vec<&'a Class>,
    /// The dotted names of those that run.
    running: Vec<String>,
}

/// What a name in a test stands for, with the place of the cause.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mention {
    File(usize),
    Folder(usize),
}

/// A changed file that tests may use.
struct Cause<'a> {
    path: &'a Path,
    /// The units that are the file, or that name it.
    units: Vec<usize>,
    /// The units that name a folder around it, and so may list that.
    listers: Vec<usize>,
    /// Whether it is there for some test to use.
    is_for_tests: bool,
    /// Whether tests can use it without naming it, as they do an extension or a logger's settings.
    can_be_found: bool,
}

impl ChangedTests {
    pub fn is_empty(&self) -> bool {
        self.present.is_empty() && self.former.is_empty()
    }

    pub(super) fn find(
        files: &Files,
        repository: &Repository,
        suite: &Suite,
        options: &RunOptions,
    ) -> Result<Self> {
        let mut changed = Self::default();
        if files.is_empty() {
            return Ok(changed);
        }
        let (places, units) = units(suite, options)?;
        let mut causes = Vec::new();
        // Each by the name under which a test would mention it.
        let mut sought = HashMap::<String, Vec<Mention>>::new();
        let mut new_units = HashSet::new();
        let mut gone = Vec::new();
        for FileEdit { old, new } in &files.sources {
            let file = |version: &Option<Version>| Some(version.as_ref()?.text.file().clone());
            let is_same_file = file(old) == file(new);
            if let Some(old) = old
                && (!is_same_file || !places.contains_key(old.text.file()))
                && new
                    .as_ref()
                    .is_none_or(|new| !is_same_file || new.path != old.path)
            {
                gone.push(old);
            }
            let Some(new) = new else { continue };
            if is_same_file
                && old
                    .as_ref()
                    .is_some_and(|old| new.text.text == old.text.text)
            {
                continue;
            }
            let own = new
                .text
                .files
                .iter()
                .filter_map(|it| places.get(it).copied());
            let own = Vec::from_iter(own);
            new_units.extend(own.iter().copied().filter(|_| !is_same_file));
            let class = new.text.file().class();
            if own.is_empty() {
                // It may be a helper from another module.
                if !lies_among_tests(&new.path) || suite.program.get(&class).is_some() {
                    continue;
                }
                for name in [format!("{class}Kt"), class] {
                    sought
                        .entry(name)
                        .or_default()
                        .push(Mention::File(causes.len()));
                }
            }
            changed
                .edited_sources
                .extend(old.iter().map(|it| it.text.text.clone()));
            causes.push(Cause {
                path: &new.path,
                listers: Vec::new(),
                is_for_tests: false,
                can_be_found: !own.is_empty(),
                units: own,
            });
        }
        gone.retain(|old| {
            TEST_CODE.is_match(&old.text.code) || has_test_name(old.text.file().stem())
        });
        let owners = Owners::find(&places, repository, options.input_encoding)?;
        let folders = class_path_folders(options);
        for (path, difference) in &files.others {
            let file = repository.top.join(path);
            let mut outputs = folders.iter().chain([&options.reporting.report_dir]);
            let is_output = outputs.any(|folder| file.starts_with(folder));
            if is_output && *difference == FileStatus::Untracked
                || path.extension().is_some_and(|ending| ending == "class")
            {
                continue;
            }
            let mut seek = |path: &Path, mention| {
                let name = path.file_name().map(|it| it.to_string_lossy().into_owned());
                name.map(|name| sought.entry(name).or_default().push(mention))
            };
            seek(path, Mention::File(causes.len()));
            // A string such as "test" need not mean the folder.
            for folder in path
                .ancestors()
                .skip(1)
                .take_while(|it| !owners.has_sources(it))
            {
                seek(folder, Mention::Folder(causes.len()));
            }
            let is_for_tests = owners.folder_of(path).is_some_and(is_test_folder);
            causes.push(Cause {
                path,
                units: Vec::new(),
                listers: Vec::new(),
                is_for_tests,
                // One that has gone may have been on the class path.
                can_be_found: is_for_tests && !file.exists()
                    || lies_among_tests(path) && is_copied_to(path, &folders),
            });
        }

        if !causes.is_empty() {
            let uses = link(&units, &sought, &mut causes);
            let holds_tests = |unit: &Unit| {
                !unit.running.is_empty()
                    || (unit.classes.iter()).any(|class| (suite.holds_tests)(&class.name))
            };
            let tests = (0..units.len()).filter(|&unit| holds_tests(&units[unit]));
            let in_use = closure(tests, &uses);
            let is_unplaced = |cause: &&Cause| {
                let has_test = |units: &[usize]| units.iter().any(|unit| in_use.contains(unit));
                !has_test(&cause.units)
                    && (cause.can_be_found || cause.is_for_tests && !has_test(&cause.listers))
            };
            changed.unplaced = causes
                .iter()
                .find(is_unplaced)
                .map(|cause| cause.path.into());
            let affected = match changed.unplaced {
                Some(_) => (0..units.len()).collect(),
                None => closure(
                    causes
                        .into_iter()
                        .flat_map(|it| [it.units, it.listers].concat()),
                    &reversed(&uses),
                ),
            };
            for unit in affected {
                changed.present.extend(units[unit].running.iter().cloned());
                if !new_units.contains(&unit) {
                    changed.former.extend(units[unit].running.iter().cloned());
                }
            }
        }
        // No class is left to say that they were tests of this suite.
        for old in gone
            .into_iter()
            .filter(|old| owners.folder_of(&old.path).is_some())
        {
            let class = old.text.file().class().replace('/', ".");
            changed.former.insert(class.clone());
            changed.deleted_sources.insert(class, old.text.text.clone());
        }
        Ok(changed)
    }
}

/// With each one's place by its file.
fn units<'a>(
    suite: &Suite<'a>,
    options: &RunOptions,
) -> Result<(HashMap<FileName, usize>, Vec<Unit<'a>>)> {
    let selected: HashSet<_> = suite.selected.iter().collect();
    let mut places = HashMap::new();
    let mut units: Vec<Unit> = Vec::new();
    for class in suite.program.classes() {
        let dotted = class.name.replace('/', ".");
        // Suite files may name any class.
        let runs = selected.contains(&dotted)
            || !options.suite.suite_xml_files.is_empty() && (suite.holds_tests)(&class.name);
        if class.role == Role::Test || runs {
            let file = FileName::of_class(&class.name, class.parse()?.source_file());
            let place = *places.entry(file).or_insert(units.len());
            if place == units.len() {
                units.push(Unit::default());
            }
            units[place].classes.push(class);
            units[place].running.extend(runs.then_some(dotted));
        }
    }
    Ok((places, units))
}

/// For each unit, those that it names in code, annotations or strings. Adds to each cause the units
/// that name it.
fn link(
    units: &[Unit],
    sought: &HashMap<String, Vec<Mention>>,
    causes: &mut [Cause],
) -> Vec<Vec<usize>> {
    let mut unit_of = HashMap::new();
    for (place, unit) in units.iter().enumerate() {
        unit_of.extend(
            unit.classes
                .iter()
                .map(|class| (class.name.as_str(), place)),
        );
    }
    let named = units.par_iter().map(|unit| {
        let found = RefCell::new((BTreeSet::<usize>::new(), BTreeSet::<Mention>::new()));
        let is_file = |it: &&Mention| matches!(it, Mention::File(_));
        let note = |text: &[u8]| {
            let text = String::from_utf8_lossy(text);
            let class = text.split('#').next().unwrap_or(&text).replace('.', "/");
            let (used, causes) = &mut *found.borrow_mut();
            used.extend(unit_of.get(class.as_str()));
            causes.extend(sought.get(&class).into_iter().flatten().filter(is_file));
            causes.extend(
                sought
                    .get(last_name(&text))
                    .into_iter()
                    .flatten()
                    .filter(is_file),
            );
            false
        };
        for class in &unit.classes {
            any_class_reference(&class.bytes, note).expect("the class has been parsed");
            // Only a string names a folder, since methods too are called `test` or `data`.
            let pool = class.parse().expect("the class has been parsed").pool;
            for constant in (1..pool.count()).filter_map(|index| pool.constant(index)) {
                if let Constant::String(text) = constant {
                    (found.borrow_mut().1)
                        .extend(sought.get(last_name(text)).into_iter().flatten());
                }
            }
        }
        found.into_inner()
    });
    let named: Vec<_> = named.collect();
    let mut uses = Vec::new();
    for (used, of_unit) in named {
        for mention in of_unit {
            match mention {
                Mention::File(cause) => causes[cause].units.push(uses.len()),
                Mention::Folder(cause) => causes[cause].listers.push(uses.len()),
            }
        }
        uses.push(Vec::from_iter(used));
    }
    uses
}

/// The last part of a path that is neither a pattern nor filled in at run time.
fn last_name(path: &str) -> &str {
    let is_name = |part: &&str| !part.is_empty() && !part.contains(['*', '%', '\u{1}']);
    path.rsplit(['/', '\\', ':']).find(is_name).unwrap_or(path)
}

fn reversed(edges: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut reversed = vec![Vec::new(); edges.len()];
    for (from, targets) in edges.iter().enumerate() {
        targets.iter().for_each(|&to| reversed[to].push(from));
    }
    reversed
}

fn closure(start: impl Iterator<Item = usize>, edges: &[Vec<usize>]) -> HashSet<usize> {
    let mut pending: Vec<_> = start.collect();
    let mut reached = HashSet::new();
    while let Some(next) = pending.pop() {
        if reached.insert(next) {
            pending.extend(&edges[next]);
        }
    }
    reached
}

fn lies_among_tests(file: &Path) -> bool {
    file.parent().is_some_and(is_test_folder)
}

/// As `src/test`, `src/testFixtures` and `src/integrationTest` are, and all below them.
fn is_test_folder(folder: &Path) -> bool {
    folder
        .iter()
        .any(|it| TEST_FOLDER.is_match(&it.to_string_lossy()))
}

fn class_path_folders(options: &RunOptions) -> Vec<PathBuf> {
    let entries = [&options.tests, &options.classes, &options.class_path];
    let folders = entries.into_iter().flatten().filter(|entry| entry.is_dir());
    folders.flat_map(dunce::canonicalize).collect()
}

/// Whether one of the folders has a file at the end of this path.
fn is_copied_to(path: &Path, folders: &[PathBuf]) -> bool {
    let mut ends = path.ancestors().flat_map(|start| path.strip_prefix(start));
    ends.any(|end| folders.iter().any(|folder| folder.join(end).is_file()))
}
