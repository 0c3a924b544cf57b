//! Ids stay the same across edits to other code.

use std::collections::BTreeSet;

use super::project::Project;

const METHOD: &str = "int NAME(int a) {
    IntUnaryOperator one = x -> x * 3, two = x -> x * 5;
    IntSupplier three = new IntSupplier() { public int getAsInt() { return a * 7; } };
    return one.applyAsInt(two.applyAsInt(three.getAsInt())) * 9;
}\n";

fn project(field: &str, methods: &[&str]) -> Project {
    let methods = String::from_iter(methods.iter().map(|name| METHOD.replace("NAME", name)));
    Project::of_one(
        "A.java",
        &format!("import java.util.function.*;\nclass A {{ {field} {methods} }}"),
    )
}

#[test]
fn new_methods_that_renumber_lambdas_and_anonymous_classes_change_no_id() {
    let named = |project: Project| -> BTreeSet<_> {
        let located = project.locate(&[]).into_iter();
        located
            .map(|(mutant, found)| (mutant.id, found.change.unwrap().original))
            .collect()
    };
    let before = named(project("", &["old"]));
    // Its lambdas get the numbers 9 and 10, whose names sort the other way round.
    let after = named(project(
        "Runnable r = () -> {};",
        &["a", "b", "c", "d", "old"],
    ));
    assert_eq!((before.len(), after.len()), (8, 40));
    assert!(before.is_subset(&after), "{before:?} {after:?}");
}
