//! What a recorded build's filters have done within its test classes, for the fingerprint of a history.
//!
//! The list of tests that ran would do, but every new test would then void the history.

use std::collections::{BTreeSet, HashSet};

use crate::bytecode::classfile::Member;
use crate::bytecode::program::Program;
use crate::options::RecordedTests;

/// Parts of the names of annotations that make no method a test.
const NOT_OF_TESTS: [&str; 4] = ["/Before", "/After", "/NotNull", "/Nullable"];

/// The members of suites; the tests that ran and are no method; and the methods that may be tests and did not run.
pub(super) fn effect(program: &Program, recorded: &RecordedTests) -> Vec<String> {
    let outermost = |name: &str| {
        name.split(['$', '#'])
            .next()
            .unwrap_or_default()
            .replace('.', "/")
    };
    let (ids, methods): (Vec<_>, Vec<_>) =
        (recorded.tests.iter()).partition(|it| it.starts_with('['));
    let ran = HashSet::<_>::from_iter(methods.iter().flat_map(|it| it.split(['[', '(']).next()));
    let chosen = HashSet::<_>::from_iter(recorded.classes.iter().map(|it| outermost(it)));
    let members = &HashSet::<_>::from_iter(ran.iter().map(|it| outermost(it))) - &chosen;
    let (mut effect, mut unexplained) =
        (BTreeSet::from_iter(ids.into_iter().cloned()), ran.clone());
    let is_involved =
        |name: &str| chosen.contains(&outermost(name)) || members.contains(&outermost(name));
    for class in program.classes().filter(|it| is_involved(&it.name)) {
        for file in program.class_and_ancestors(&class.name) {
            let may_be_test = |method: &Member| {
                let annotations = file.annotations(&method.attributes).unwrap_or_default();
                let is_telling = |name: &&str| !NOT_OF_TESTS.iter().any(|it| name.contains(it));
                method.name(&file.pool).starts_with("test")
                    && method.descriptor(&file.pool) == "()V"
                    || annotations.iter().any(is_telling)
            };
            for method in &file.methods {
                let name = format!(
                    "{}#{}",
                    class.name.replace('/', "."),
                    method.name(&file.pool)
                );
                unexplained.remove(name.as_str());
                effect
                    .extend((may_be_test(method) && !ran.contains(name.as_str())).then_some(name));
            }
        }
    }
    effect.extend(unexplained.into_iter().map(str::to_owned).chain(members));
    effect.into_iter().collect()
}
