//! The suites of ScalaTest and MUnit, which Scala's builds find by type and not by name.

use std::collections::HashMap;
use std::path::PathBuf;

use crate::bytecode::classfile::ClassFile;
use crate::bytecode::program::Program;
use crate::jvm::worker::launcher::read_resource;

const SUITES: [&str; 2] = ["org/scalatest/Suite", "munit/Suite"];

pub(super) struct ScalaSuites<'a> {
    program: &'a Program,
    class_path: &'a [PathBuf],
    is_present: bool,
    subtypes: HashMap<String, bool>,
}

impl<'a> ScalaSuites<'a> {
    pub fn new(program: &'a Program, class_path: &'a [PathBuf]) -> Self {
        let is_there = |suite| read_resource(&format!("{suite}.class"), class_path).is_some();
        Self {
            program,
            class_path,
            is_present: SUITES.iter().any(is_there),
            subtypes: HashMap::from_iter(SUITES.map(|it| (it.to_owned(), true))),
        }
    }

    /// Takes a class that is top-level and concrete. `None` if it is no suite.
    pub fn is_discovered(&mut self, file: &ClassFile) -> Option<bool> {
        let is_hidden = || {
            file.name().ends_with('$')
                || super::annotations(file).contains(&"org/scalatest/DoNotDiscover")
        };
        (self.is_present && self.is_suite(file.name())).then(|| !is_hidden())
    }

    fn is_suite(&mut self, name: &str) -> bool {
        if let Some(&known) = self.subtypes.get(name) {
            return known;
        } else if name.starts_with("java/") || name.starts_with("scala/") {
            return false;
        }
        // Ends a cycle among damaged classes.
        self.subtypes.insert(name.into(), false);
        let of_library = || read_resource(&format!("{name}.class"), self.class_path);
        let file = match self.program.get(name) {
            Some(class) => class.parse().ok(),
            None => of_library().and_then(|it| ClassFile::parse(&it).ok()),
        };
        let is_suite = file.is_some_and(|file| {
            let mut supertypes = file.super_name().into_iter().chain(file.interfaces());
            supertypes.any(|it| self.is_suite(it))
        });
        self.subtypes.insert(name.into(), is_suite);
        is_suite
    }
}
