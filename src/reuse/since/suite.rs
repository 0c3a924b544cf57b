//! The test classes that a change bears on: through their own source, a helper, or their data.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::Result;
use rayon::prelude::*;
use regex::Regex;

use super::files::{self, FileEdit, Files, Version};
use super::git::{FileStatus, Repository};
use super::text::{FileName, ScannedSource, is_source};
use crate::bytecode::classfile::any_class_reference;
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
}

/// The classes of one source file of the tests.
#[derive(Default)]
struct Unit<'a> {
    classes: Vec<&'a Class>,
    /// The dotted names of those that run.
    running: Vec<String>,
}

/// A changed file that tests may use.
struct Cause<'a> {
    path: &'a Path,
    /// The units that are the file, or that name it.
    units: Vec<usize>,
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
        if files.sources.is_empty() && files.others.is_empty() {
            return Ok(changed);
        }
        let (places, units) = units(suite, options)?;
        let mut causes = Vec::new();
        // Each by the name under which a test would mention it.
        let mut sought = HashMap::<String, Vec<usize>>::new();
        let mut new_units = HashSet::new();
        let mut gone = Vec::new();
        for FileEdit { old, new } in &files.sources {
            let file = |version: &Option<Version>| Some(version.as_ref()?.text.file.clone());
            let is_same_file = file(old) == file(new);
            if let Some(old) = old
                && (!is_same_file || !places.contains_key(&old.text.file))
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
            let own = places.get(&new.text.file).copied();
            new_units.extend(own.filter(|_| !is_same_file));
            let class = new.text.file.class();
            if own.is_none() {
                // It may be a helper from another module.
                if !lies_among_tests(&new.path) || suite.program.get(&class).is_some() {
                    continue;
                }
                for name in [format!("{class}Kt"), class] {
                    sought.entry(name).or_default().push(causes.len());
                }
            }
            causes.push(Cause {
                path: &new.path,
                units: Vec::from_iter(own),
                can_be_found: own.is_some(),
            });
        }
        let folders = class_path_folders(options);
        for (path, difference) in files
            .others
            .iter()
            .filter(|(path, _)| lies_among_tests(path))
        {
            let file = repository.top.join(path);
            let is_output = folders.iter().any(|folder| file.starts_with(folder));
            if is_output && *difference == FileStatus::Untracked
                || path.extension().is_some_and(|ending| ending == "class")
            {
                continue;
            }
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            sought.entry(name.into()).or_default().push(causes.len());
            causes.push(Cause {
                path,
                units: Vec::new(),
                can_be_found: is_copied_to(path, &folders),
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
                cause.can_be_found && !cause.units.iter().any(|unit| in_use.contains(unit))
            };
            changed.unplaced = causes
                .iter()
                .find(is_unplaced)
                .map(|cause| cause.path.into());
            let affected = match changed.unplaced {
                Some(_) => (0..units.len()).collect(),
                None => closure(
                    causes.into_iter().flat_map(|cause| cause.units),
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
        let deleted = deleted_tests(gone, &places, repository, options)?.into_iter();
        (changed.former).extend(deleted.map(|file| file.class().replace('/', ".")));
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
    sought: &HashMap<String, Vec<usize>>,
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
        let found = RefCell::new((BTreeSet::<usize>::new(), BTreeSet::<usize>::new()));
        let note = |text: &[u8]| {
            let text = String::from_utf8_lossy(text);
            let class = text.split('#').next().unwrap_or(&text).replace('.', "/");
            let file = text.rsplit(['/', ':']).next().unwrap_or(&text);
            let (used, causes) = &mut *found.borrow_mut();
            used.extend(unit_of.get(class.as_str()));
            causes.extend(
                [&class, file]
                    .into_iter()
                    .filter_map(|name| sought.get(name))
                    .flatten(),
            );
            false
        };
        for class in &unit.classes {
            any_class_reference(&class.bytes, note).expect("the class has been parsed");
        }
        found.into_inner()
    });
    let named: Vec<_> = named.collect();
    let mut uses = Vec::new();
    for (used, of_unit) in named {
        (of_unit.into_iter()).for_each(|cause| causes[cause].units.push(uses.len()));
        uses.push(Vec::from_iter(used));
    }
    uses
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

/// As in `src/test`, `src/testFixtures` and `src/integrationTest`.
fn lies_among_tests(path: &Path) -> bool {
    let mut folders = path.parent().into_iter().flatten();
    folders.any(|folder| TEST_FOLDER.is_match(&folder.to_string_lossy()))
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

/// Those of the files that held tests of this suite. No class is left to say so; so they are the ones
/// that read like tests, and have one of its sources among their nearest remaining neighbours.
fn deleted_tests<'a>(
    mut gone: Vec<&'a Version>,
    units: &HashMap<FileName, usize>,
    repository: &Repository,
    options: &RunOptions,
) -> Result<Vec<&'a FileName>> {
    gone.retain(|old| TEST_CODE.is_match(&old.text.code) || has_test_name(old.text.file.stem()));
    if gone.is_empty() {
        return Ok(Vec::new());
    }
    let names: HashSet<_> = units
        .keys()
        .map(|file| Path::new(&file.name).as_os_str())
        .collect();
    let mut sources = repository.all_files()?;
    sources.retain(|path| is_source(path) && repository.top.join(path).is_file());
    let is_of_suite = |path: &PathBuf| -> Result<bool> {
        if !path.file_name().is_some_and(|name| names.contains(name)) {
            return Ok(false);
        }
        let bytes = files::read(&repository.top.join(path))?.unwrap_or_default();
        let text = ScannedSource::new(path, &bytes, options.input_encoding);
        Ok(units.contains_key(&text.file))
    };
    let of_suite: Vec<_> = sources.par_iter().map(is_of_suite).collect::<Result<_>>()?;
    // Each folder that has sources below it, and whether any is the suite's.
    let mut folders = HashMap::<&Path, bool>::new();
    for (path, is_of_suite) in sources.iter().zip(of_suite) {
        for folder in path.ancestors().skip(1) {
            *folders.entry(folder).or_default() |= is_of_suite;
        }
    }
    gone.retain(|old| {
        let mut around = old.path.ancestors().skip(1);
        around.find_map(|folder| folders.get(folder)) == Some(&true)
    });
    Ok(gone.into_iter().map(|old| &old.text.file).collect())
}
