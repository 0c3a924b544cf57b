//! Which test classes the JUnit Platform on the class path has no engine for. A build runs none of them.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::PathBuf;

use super::{TEST_ANNOTATIONS, some_names};
use crate::bytecode::classfile::ClassFile;
use crate::bytecode::program::Program;
use crate::jvm::worker::launcher::read_resource;

const ENGINES: &str = "META-INF/services/org.junit.platform.engine.TestEngine";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    JUnit4,
    TestNg,
    Other,
}

/// The kind, its name, a class of its engine, and the artifact that holds that.
const BRIDGES: [(Kind, &str, &str, &str); 2] = [
    (
        Kind::JUnit4,
        "JUnit 3 or 4",
        "org/junit/vintage/engine/VintageTestEngine.class",
        "org.junit.vintage:junit-vintage-engine",
    ),
    (
        Kind::TestNg,
        "TestNG",
        "org/junit/support/testng/engine/TestNGTestEngine.class",
        "org.junit.support:testng-engine",
    ),
];

/// Takes them out of `classes`, and returns them with one line for each missing engine.
pub(super) fn remove_without_engine(
    classes: &mut Vec<String>,
    program: &Program,
    class_path: &[PathBuf],
) -> (Vec<String>, Vec<String>) {
    let (mut removed, mut lines) = (Vec::new(), Vec::new());
    let has = |resource| read_resource(resource, class_path).is_some();
    if !has(ENGINES) {
        return (removed, lines);
    }
    let mut reader = Reader {
        program,
        class_path,
        of_libraries: Default::default(),
    };
    for (kind, name, engine, artifact) in BRIDGES {
        let is_of_kind = |class: &String| {
            reader.kinds(&class.replace('.', "/"), &mut HashSet::new()) == [kind].into()
        };
        let (of_kind, others): (Vec<_>, _) = classes.iter().cloned().partition(is_of_kind);
        if let Some(names) = some_names(&of_kind).filter(|_| !has(engine)) {
            lines.push(format!(
                "Not run, since the JUnit Platform has no engine for {name} tests: {names}. Add {artifact} to --class-path to run them."
            ));
            *classes = others;
            removed.extend(of_kind);
        }
    }
    (removed, lines)
}

struct Reader<'a> {
    program: &'a Program,
    class_path: &'a [PathBuf],
    of_libraries: HashMap<String, BTreeSet<Kind>>,
}

impl Reader<'_> {
    /// Of the tests in a class, its supertypes, its nested classes and its own annotations.
    fn kinds(&mut self, name: &str, seen: &mut HashSet<String>) -> BTreeSet<Kind> {
        if name == "junit/framework/TestCase" {
            return [Kind::JUnit4].into();
        } else if name.starts_with("java/") || !seen.insert(name.into()) {
            return BTreeSet::new();
        } else if let Some(class) = self.program.get(name) {
            return self.kinds_in(class.parse().ok(), seen);
        } else if let Some(known) = self.of_libraries.get(name) {
            return known.clone();
        }
        let bytes = read_resource(&format!("{name}.class"), self.class_path);
        let file = bytes.and_then(|it| ClassFile::parse(&it).ok());
        let kinds = self.kinds_in(file, &mut [name.into()].into());
        self.of_libraries.insert(name.into(), kinds.clone());
        kinds
    }

    fn kinds_in(&mut self, file: Option<ClassFile>, seen: &mut HashSet<String>) -> BTreeSet<Kind> {
        let Some(file) = file else {
            return BTreeSet::new();
        };
        let annotations = super::annotations(&file);
        let mut kinds = BTreeSet::from_iter(annotations.iter().filter_map(|it| marked_by(it)));
        let suite = file.method("suite", "()Ljunit/framework/Test;");
        kinds.extend(suite.map(|_| Kind::JUnit4));
        let own = annotations.into_iter().chain(file.interfaces());
        let own = Vec::from_iter(own.filter(|it| self.program.get(it).is_some()));
        let inner = super::inner_classes(&file);
        for name in own.into_iter().chain(inner).chain(file.super_name()) {
            kinds.extend(self.kinds(name, seen));
        }
        kinds
    }
}

fn marked_by(annotation: &str) -> Option<Kind> {
    match annotation.rsplit_once('/')? {
        ("org/junit", "Test") | ("org/junit/runner", "RunWith") => Some(Kind::JUnit4),
        ("org/junit/experimental/theories", _) => Some(Kind::JUnit4),
        ("org/testng/annotations", "Test" | "Factory") => Some(Kind::TestNg),
        (_, "Property" | "Example" | "Suite") => Some(Kind::Other),
        (_, name) => TEST_ANNOTATIONS.contains(&name).then_some(Kind::Other),
    }
}
