//! Mutants that are proved to be the same program.

use std::collections::BTreeMap;

use super::words::id_of;
use super::{catalog_with, compile_text};

/// The ids of the mutators whose mutants are one program, in groups.
fn duplicates_in(source: &str, mutators: &str) -> Vec<Vec<&'static str>> {
    let catalog = catalog_with(&compile_text(source), &format!("--mutators={mutators}"));
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (mutant, original) in catalog.mutants.iter().zip(catalog.originals()) {
        groups.entry(original).or_default().push(id_of(mutant));
    }
    groups
        .into_values()
        .filter(|group| group.len() > 1)
        .collect()
}

#[test]
fn a_moved_boundary_and_a_moved_constant_are_one_program_for_integers_only() {
    let duplicates = |of_type| {
        let source = format!("class Text {{ void f({of_type} age) {{ if (age > 14) f(age); }} }}");
        duplicates_in(
            &source,
            "CONDITIONALS_BOUNDARY,CONSTANT_MINUS_ONE,CONSTANT_PLUS_ONE",
        )
    };
    assert_eq!(
        duplicates("int"),
        [["CONSTANT_MINUS_ONE", "CONDITIONALS_BOUNDARY"]]
    );
    assert_eq!(duplicates("long"), duplicates("int"));
    assert!(duplicates("double").is_empty());
}
