//! What names a mutant: its id, and PIT's fields.

use super::{catalog_of, compile_text};

#[test]
fn a_mutant_has_pits_name_description_index_and_block() {
    let source = "class Text { long f(long a) { Thread.yield();\n return a % 2; } }";
    let catalog = catalog_of(&compile_text(source));
    let rows = catalog.mutants.iter().map(|m| {
        let name = m
            .mutator
            .strip_prefix("org.pitest.mutationtest.engine.gregor.mutators.");
        format!(
            "{} {:?} {:?} {}",
            name.unwrap(),
            m.indexes,
            m.blocks,
            m.description
        )
    });
    let expected = [
        "VoidMethodCallMutator [3] [0] removed call to java/lang/Thread::yield",
        "MathMutator [8] [1] Replaced long modulus with multiplication",
        "returns.PrimitiveReturnsMutator [9] [1] replaced long return with 0 for Text::f",
    ];
    assert_eq!(rows.collect::<Vec<_>>(), expected);
}

#[test]
fn ids_are_distinct_and_outlast_unrelated_edits() {
    let before = "class Text { void f(int a) { f(a + a + a); } }";
    let after = "class Text { void e() { f(1); }\n void f(int a) { a = -a; f(a + a + a); } }";
    let [before, after] = [before, after].map(|source| catalog_of(&compile_text(source)).ids());
    assert_ne!(before[0], before[1]);
    assert_eq!(before, after[2..]);
}
