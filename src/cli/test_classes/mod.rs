//! Which classes under `--tests` run.

use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;

use anyhow::Result;
use bytes::Buf;

use super::recorded_filters;

mod engines;
mod scala_suites;

use crate::bytecode::classfile::{ClassFile, access};
use crate::bytecode::outermost;
use crate::bytecode::program::Program;
use crate::mutation::Glob;
use crate::options::{RunOptions, SuiteOptions, TestFilter, TestSelection, has_test_name};
use crate::reuse::replay::{StoredRun, tests_changed_since};
use scala_suites::ScalaSuites;

/// Annotations that make a class or a method a test, in any framework; by simple name.
const TEST_ANNOTATIONS: [&str; 8] = [
    "Test",
    "ParameterizedTest",
    "RepeatedTest",
    "TestFactory",
    "TestTemplate",
    "Testable",
    "Theory",
    "RunWith",
];

/// Dotted names, in the order in which they run.
#[derive(Debug, Default)]
pub(super) struct TestClasses {
    pub selected: Vec<String>,
    /// Classes that hold tests, but that Surefire's rule does not pick.
    pub passed_over: Vec<String>,
    /// Classes for which the JUnit Platform has no engine, and the lines that say so.
    pub without_engine: Vec<String>,
    pub missing_engines: Vec<String>,
    /// `Class#method` for the methods of selected classes that the build does not run.
    left_out_methods: Vec<String>,
    pub not_recorded: Vec<String>,
    /// Those that may run although a recorded build has not run them.
    added_methods: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Nesting {
    TopLevel,
    StaticMember,
    /// Inner, local or anonymous: if it runs at all, it runs with its outer class.
    Dependent,
}

impl TestClasses {
    pub fn pick(
        program: &Program,
        roots: &[PathBuf],
        class_path: &[PathBuf],
        selection: &TestSelection,
    ) -> Result<Self> {
        let Some(recorded) = &selection.recorded else {
            return Self::by_name(program, roots, class_path, selection);
        };
        // The user may have added tests to the build's.
        let added = Vec::from_iter(
            roots
                .iter()
                .filter(|it| !recorded.roots.contains(it))
                .cloned(),
        );
        let mut picked = Self::by_name(program, &added, class_path, selection)?;
        for class in program
            .classes()
            .filter(|it| added.iter().any(|root| **root == *it.origin))
        {
            let name = class.name.replace('/', ".");
            let methods = likely_test_methods(program, &name).into_iter();
            picked
                .added_methods
                .extend(methods.map(|it| format!("{name}#{it}")));
        }
        let is_wanted = |name: &&String| {
            Glob::admit(
                &selection.target_tests,
                &selection.excluded_test_classes,
                name,
            )
        };
        picked
            .selected
            .splice(..0, recorded.classes.iter().filter(is_wanted).cloned());
        if !selection.keeps_order {
            picked.selected.sort();
        }
        picked.not_recorded = recorded_filters::effect(program, recorded);
        Ok(picked)
    }

    fn by_name(
        program: &Program,
        roots: &[PathBuf],
        class_path: &[PathBuf],
        selection: &TestSelection,
    ) -> Result<Self> {
        let mut picked = Self::default();
        let mut scala_suites = ScalaSuites::new(program, class_path);
        for class in program.classes() {
            let name = class.name.replace('/', ".");
            if !roots.iter().any(|root| **root == *class.origin)
                || Glob::any_matches(&selection.excluded_test_classes, &name)
            {
                continue;
            }
            let file = class.parse()?;
            let nesting = nesting(&file);
            if file.access & (access::ABSTRACT | access::INTERFACE) != 0
                || nesting == Nesting::Dependent
            {
                continue;
            }
            let is_top_level = nesting == Nesting::TopLevel;
            let holds_tests = || holds_tests(program, &class.name, &mut HashSet::new());
            let targets = &selection.target_tests;
            if !targets.is_empty() || selection.of_build.is_some() {
                if (targets.is_empty() || Glob::any_matches(targets, &name))
                    && (is_top_level || holds_tests())
                    && (selection.of_build.as_ref())
                        .is_none_or(|filter| picked.admit(program, &name, filter))
                {
                    picked.selected.push(name);
                }
            } else if is_top_level
                && scala_suites
                    .is_discovered(&file)
                    .unwrap_or(has_test_name(&name))
            {
                picked.selected.push(name);
            } else if holds_tests() {
                picked.passed_over.push(name);
            }
        }
        picked.selected.sort();
        picked.passed_over.sort();
        Ok(picked)
    }

    /// Adds to a recorded suite the tests that have been written since. Of the build's filters, only
    /// what they did to the older tests is known.
    pub fn add_since_recording(
        &mut self,
        program: &Program,
        stored: &StoredRun,
        options: &RunOptions,
    ) -> Result<()> {
        let selection = &options.suite.selection;
        let (Some(recorded), Some(earlier)) = (&selection.recorded, stored.tests_at_recording())
        else {
            return Ok(());
        };
        self.selected.retain(|it| {
            !earlier.contains_key(outermost(it)) || program.get(&it.replace('.', "/")).is_some()
        });
        let today = Self::by_name(program, &options.tests, &options.class_path, selection)?;
        // Where the build goes by names, it has run no class with another.
        let goes_by_names = recorded
            .classes
            .iter()
            .all(|it| has_test_name(outermost(it)));
        let is_new =
            |it: &String| !earlier.contains_key(outermost(it)) && !self.selected.contains(it);
        let [named, others] = [today.selected, today.passed_over]
            .map(|all| Vec::from_iter(all.into_iter().filter(is_new)));
        self.selected.extend(named);
        match goes_by_names {
            true => self.passed_over.extend(others),
            false => self.selected.extend(others),
        }
        if !selection.keeps_order {
            self.selected.sort();
        }
        let changed = tests_changed_since(earlier, program).into_iter();
        self.added_methods
            .extend(changed.map(|class| format!("{class}#*")));
        let ran = HashSet::<_>::from_iter(&recorded.tests);
        let left_out = stored
            .left_out
            .iter()
            .filter(|it| it.contains('#') && !ran.contains(it));
        self.left_out_methods.extend(left_out.cloned());
        self.not_recorded.clone_from(&stored.left_out);
        Ok(())
    }

    /// A build has chosen its frameworks itself, and so has a suite file.
    pub fn follow_class_path(&mut self, program: &Program, options: &RunOptions) {
        let (suite, selection) = (&options.suite, &options.suite.selection);
        let is_of_build = selection.recorded.is_some() || selection.of_build.is_some();
        if !is_of_build && suite.suite_xml_files.is_empty() {
            (self.without_engine, self.missing_engines) =
                engines::remove_without_engine(&mut self.selected, program, &options.class_path);
        }
    }

    /// Gives the options what follows from the choice.
    pub fn complete(&self, suite: &mut SuiteOptions) {
        (suite.excluded_test_methods).extend(self.left_out_methods.iter().cloned());
        if let Some(recorded) = &mut suite.selection.recorded {
            recorded.tests.extend(self.added_methods.iter().cloned());
        }
        suite.left_out.clone_from(&self.not_recorded);
    }

    /// Whether the build runs any of the class's tests. If so, notes those that it does not.
    fn admit(&mut self, program: &Program, class: &str, filter: &TestFilter) -> bool {
        let methods = likely_test_methods(program, class);
        let (run, left_out): (Vec<_>, Vec<_>) = methods
            .iter()
            .partition(|method| filter.admits(class, Some(method)));
        let admitted = !run.is_empty() || filter.admits(class, None);
        if admitted {
            self.left_out_methods
                .extend(left_out.iter().map(|method| format!("{class}#{method}")));
        }
        admitted
    }

    /// One line that names the classes passed over, with the flag that adds them.
    pub fn hint(&self) -> Option<String> {
        let names = some_names(&self.passed_over)?;
        Some(format!(
            "Not run, since Surefire would not pick them: {names}. --target-tests '*' adds them."
        ))
    }
}

/// `None` if there are none.
pub(super) fn some_names(classes: &[String]) -> Option<String> {
    const NAMED: usize = 5;
    let mut names = classes.chunks(NAMED).next()?.join(", ");
    if classes.len() > NAMED {
        names += &format!(" and {} more", classes.len() - NAMED);
    }
    Some(names)
}

/// Those on the class and on its methods.
fn annotations(file: &ClassFile) -> Vec<&str> {
    let attributes = file.methods.iter().map(|method| &method.attributes);
    (attributes.chain([&file.attributes]))
        .flat_map(|attributes| file.annotations(attributes).unwrap_or_default())
        .collect()
}

fn inner_classes(file: &ClassFile) -> impl Iterator<Item = &str> {
    nested_classes(file)
        .filter(|&(_, outer, flags)| outer == Some(file.name()) && flags & access::STATIC == 0)
        .map(|(inner, ..)| inner)
}

/// The names of the class's own and inherited methods that any framework could take for tests.
fn likely_test_methods(program: &Program, dotted: &str) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for file in program.class_and_ancestors(&dotted.replace('.', "/")) {
        let methods = file
            .methods
            .iter()
            .filter(|method| method.access & (access::PRIVATE | access::STATIC) == 0);
        let all = methods.map(|method| method.name(&file.pool));
        names.extend(all.filter(|name| !name.starts_with('<')).map(str::to_owned));
    }
    names
}

/// The entries of the `InnerClasses` attribute: a class, the class it is a member of, and its flags.
fn nested_classes(file: &ClassFile) -> impl Iterator<Item = (&str, Option<&str>, u16)> {
    let attribute = file.attribute(&file.attributes, "InnerClasses");
    let entries = attribute.and_then(|attribute| attribute.data.get(2..));
    entries
        .unwrap_or_default()
        .chunks_exact(8)
        .filter_map(|mut entry| {
            let [inner, outer, _, flags] = [(); 4].map(|()| entry.get_u16());
            Some((
                file.pool.class_name(inner)?,
                file.pool.class_name(outer),
                flags,
            ))
        })
}

fn nesting(file: &ClassFile) -> Nesting {
    match nested_classes(file).find(|(name, ..)| *name == file.name()) {
        None => Nesting::TopLevel,
        Some((_, Some(_), flags)) if flags & access::STATIC != 0 => Nesting::StaticMember,
        Some(_) => Nesting::Dependent,
    }
}

/// Looks through supertypes, inner classes and the project's own annotations.
pub(super) fn holds_tests(program: &Program, name: &str, seen: &mut HashSet<String>) -> bool {
    if name == "junit/framework/TestCase" {
        return true;
    }
    let unseen = program.get(name).filter(|_| seen.insert(name.to_owned()));
    let Some(file) = unseen.and_then(|class| class.parse().ok()) else {
        return false;
    };
    let annotations = annotations(&file);
    let marks_test =
        |name: &&str| TEST_ANNOTATIONS.contains(&name.rsplit('/').next().unwrap_or(name));
    let inner = inner_classes(&file);
    let supertypes = file.super_name().into_iter().chain(file.interfaces());
    let mut related = supertypes.chain(inner).chain(annotations.iter().copied());
    annotations.iter().any(marks_test) || related.any(|name| holds_tests(program, name, seen))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn picks_as_surefire_does_unless_globs_are_given() {
        let classes = tempfile::tempdir().unwrap();
        let mut javac = std::process::Command::new("javac");
        javac
            .arg("-d")
            .arg(classes.path())
            .arg("testdata/test-selection/Classes.java");
        assert!(javac.status().unwrap().success());
        let roots = [classes.path().to_owned()];
        let program = Program::read(&[], &roots).unwrap();
        let pick = |target: &[&str], excluded: &[&str]| {
            let globs = |texts: &[&str]| texts.iter().map(|text| text.parse().unwrap()).collect();
            let selection = TestSelection {
                target_tests: globs(target),
                excluded_test_classes: globs(excluded),
                ..TestSelection::default()
            };
            TestClasses::pick(&program, &roots, &[], &selection).unwrap()
        };

        let by_name = pick(&[], &[]);
        assert_eq!(
            by_name.selected,
            ["p.ATest", "p.BTests", "p.CTestCase", "p.TestD"]
        );
        assert_eq!(
            by_name.hint().unwrap(),
            "Not run, since Surefire would not pick them: \
             p.ATest$StaticTest, p.Composed, p.Inherits, p.OnlyNested. --target-tests '*' adds them."
        );

        let by_glob = pick(&["p.A*", "p.Composed", "*Tests"], &["*.B*"]);
        assert_eq!(
            by_glob.selected,
            ["p.ATest", "p.ATest$StaticTest", "p.Composed"]
        );
        assert_eq!(by_glob.hint(), None);
    }
}
