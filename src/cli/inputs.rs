//! What is known before any test runs.

use anyhow::Result;

use super::test_classes::TestClasses;
use crate::bytecode::program::{Program, Role};
use crate::jvm::guard;
use crate::mutation::catalog::Catalog;
use crate::mutation::source::Sources;
use crate::mutation::{Glob, Scope, silence};
use crate::options::RunOptions;
use crate::output::console::Console;

pub(super) struct Inputs {
    pub program: Program,
    pub tests: TestClasses,
    pub catalog: Catalog,
    pub sources: Sources,
}

pub(super) fn read_classes(
    options: &RunOptions,
    console: &Console,
) -> Result<(Program, TestClasses)> {
    for line in guard::recover()? {
        console.notice(&line);
    }
    let mut program = Program::read(&options.classes, &options.tests)?;
    if program.has_versioned_classes() {
        program = program.for_java_version(options.java_feature_version()?);
    }
    let mut tests = TestClasses::pick(
        &program,
        &options.tests,
        &options.class_path,
        &options.suite.selection,
    )?;
    tests.follow_class_path(&program, options);
    Ok((program, tests))
}

impl Inputs {
    pub fn read(options: &RunOptions, console: &Console) -> Result<Self> {
        let (program, tests) = read_classes(options, console)?;
        Self::new(program, tests, options)
    }

    /// Finds the sources and the mutants.
    pub fn new(program: Program, tests: TestClasses, options: &RunOptions) -> Result<Self> {
        let scope = without_tests(&options.scope, &program, &tests);
        let sources = Sources::read(
            &options.reporting.sources,
            options.input_encoding,
            &program,
            &scope,
        )?;
        let mut catalog = Catalog::build(&program, &scope, &sources)?;
        silence::apply(&mut catalog, &options.scope, &sources);
        let kept = catalog.keep_lines(&options.scope.lines, &sources);
        // Among many modules, each lacks most files.
        if options.reporting.gates.fail_when_no_mutations {
            kept?;
        }
        Ok(Self {
            program,
            tests,
            catalog,
            sources,
        })
    }
}

/// Keeps the tests themselves from being mutated when they were compiled into CLASSES.
fn without_tests(scope: &Scope, program: &Program, tests: &TestClasses) -> Scope {
    let is_in_classes = |name: &&String| {
        let class = program.get(&name.replace('.', "/"));
        class.is_some_and(|class| class.role == Role::Main)
    };
    let names = tests
        .selected
        .iter()
        .chain(&tests.passed_over)
        .chain(&tests.without_engine)
        .filter(is_in_classes);
    let mut scope = scope.clone();
    scope
        .excluded_classes
        .extend(names.map(|name| Glob::class_and_nested(name)));
    scope
}
