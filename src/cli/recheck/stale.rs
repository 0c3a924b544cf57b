//! Notices sources that have not been compiled.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use crate::bytecode::program::Class;
use crate::cli::inputs::Inputs;
use crate::mutation::source::Language;
use crate::options::RunOptions;
use crate::output::console::Console;
use crate::output::report::Results;

/// Where projects keep their tests' sources, from a folder above the compiled ones.
const TEST_SOURCES: [&str; 3] = ["src/test", "src/jvmTest", "test"];

/// The sources that had mutants in the run.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct KnownSources {
    /// Of each, the package and the path from the root.
    paths: HashSet<(String, String)>,
    digests: HashSet<String>,
}

impl KnownSources {
    pub fn of(results: &Results) -> Self {
        let mut known = Self::default();
        for entry in &results.mutants {
            if let Some(source) = &entry.source {
                let package = entry.mutant.class.rsplit_once('.').unwrap_or_default().0;
                (known.paths).insert((package.replace('.', "/"), source.path.to_string()));
                known.digests.insert(source.digest.clone());
            }
        }
        known
    }

    /// For when a compiler is at work, or edits have been checked.
    pub fn allow_edits(&mut self) {
        self.digests.clear();
    }

    pub fn check(
        &self,
        (inputs, changed_classes): (&Inputs, &[String]),
        options: &RunOptions,
        console: &Console,
    ) -> Result<()> {
        check_complete(inputs, options, changed_classes, &self.paths)?;
        check_compiled(inputs, options, &self.digests, console)
    }
}

/// A compiler that fails may have deleted classes, and a report without their mutants would pass any gate.
fn check_complete(
    inputs: &Inputs,
    options: &RunOptions,
    changed_classes: &[String],
    paths: &HashSet<(String, String)>,
) -> Result<()> {
    if changed_classes.is_empty() {
        return Ok(());
    }
    let classes = || inputs.program.main_classes();
    ensure!(
        classes().next().is_some(),
        "the classes are gone; compile them first"
    );
    let compiled = HashSet::<_>::from_iter(classes().filter_map(source_of));
    for (package, path) in paths {
        let name = path.rsplit('/').next().unwrap_or_default();
        ensure!(
            compiled.contains(&(package, name)) || !options.root.join(path).is_file(),
            "{path} has no classes; compile it first"
        );
    }
    Ok(())
}

/// Mutated code that is not compiled is an error, since its verdicts would be of code that is gone.
/// `digests` are of the sources as they were in the run. A test's source is known only by its date,
/// which a checkout changes too.
fn check_compiled(
    inputs: &Inputs,
    options: &RunOptions,
    digests: &HashSet<String>,
    console: &Console,
) -> Result<()> {
    if digests.is_empty() {
        return Ok(());
    }
    let compiled = dates(inputs.program.main_classes(), source_of);
    let mutated = HashSet::<_>::from_iter(
        inputs
            .catalog
            .mutants
            .iter()
            .filter_map(|it| Some((it.package(), it.source_file.as_deref()?))),
    );
    for file in &inputs.sources.files {
        let mut names = file
            .packages
            .iter()
            .map(|it| (it.as_str(), file.name.as_str()));
        let is_newer = names.any(|name| {
            mutated.contains(&name)
                && compiled
                    .get(&name)
                    .is_some_and(|&it| modified(file.path()) > it)
        });
        if is_newer && !digests.contains(&file.text.digest()) {
            bail!(
                "{} is newer than its classes; compile it first",
                shown(file.path(), options)
            );
        }
    }
    let compiled = dates(inputs.program.test_classes(), |it| {
        it.source_file.as_deref()
    });
    let newest = compiled.values().max().copied().flatten();
    let folders = HashSet::<_>::from_iter(options.tests.iter().filter_map(|it| sources_of(it)));
    for file in folders.into_iter().flat_map(WalkDir::new).flatten() {
        let name = file
            .file_name()
            .to_str()
            .filter(|it| Language::of(it).is_some());
        let compiled = name.and_then(|name| compiled.get(name).copied().unwrap_or(newest));
        if compiled.is_some() && modified(file.path()) > compiled {
            let file = shown(file.path(), options);
            console.notice(&format!(
                "{file} is newer than the compiled tests, which are what runs"
            ));
        }
    }
    Ok(())
}

/// Its package and its name.
fn source_of(class: &Class) -> Option<(&str, &str)> {
    Some((class.package(), class.source_file.as_deref()?))
}

/// By their source, the newest. Classes in jars are left out.
fn dates<'a, Source: Eq + Hash>(
    classes: impl Iterator<Item = &'a Class>,
    source_of: impl Fn(&'a Class) -> Option<Source>,
) -> HashMap<Source, Option<SystemTime>> {
    let mut newest = HashMap::new();
    for class in classes {
        if let (Some(source), date @ Some(_)) =
            (source_of(class), modified(class.location.as_ref()))
        {
            let known: &mut Option<_> = newest.entry(source).or_default();
            *known = date.max(*known);
        }
    }
    newest
}

fn sources_of(tests: &Path) -> Option<PathBuf> {
    // Gradle's are four deep.
    let above = tests.ancestors().skip(1).take(5);
    let mut folders = above.flat_map(|it| TEST_SOURCES.map(|name| it.join(name)));
    folders.find(|it| it.is_dir() && it != tests)
}

fn modified(file: &Path) -> Option<SystemTime> {
    file.metadata().ok()?.modified().ok()
}

fn shown(file: &Path, options: &RunOptions) -> String {
    file.strip_prefix(&options.root)
        .unwrap_or(file)
        .display()
        .to_string()
}
