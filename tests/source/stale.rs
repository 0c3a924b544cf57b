//! Source that was edited after it was compiled gives no diff.

use std::fs;

use tempfile::TempDir;

use super::project::{FIXTURES, diffs};
use crate::harness::write;

fn diffs_after(class: &str, method: &str, edit: impl Fn(&str) -> String) -> Vec<String> {
    let name = format!("fixture/{class}.java");
    let source = fs::read_to_string(FIXTURES.path("src").join(&name)).unwrap();
    let root = TempDir::new().unwrap();
    write(&root.path().join(name), edit(&source));
    let located = FIXTURES.locate_in(
        &[root.path().into()],
        &[&format!("--target-classes=*.{class}")],
    );
    assert!(
        located
            .iter()
            .all(|(_, location)| location.source.is_some())
    );
    diffs(&located, method)
}

#[test]
fn an_edited_method_has_no_diffs_and_its_neighbours_keep_theirs() {
    for (old, new) in [
        ("length >= 120", "length > 120"),
        ("length >= 120", "length < 120"),
        ("length >= 120", "length >= 130"),
        ("length >= 120", "length >= 0"),
        ("length >= 120", "age >= 120"),
        ("length >= 120", "length + 1 >= 120"),
        ("length >= 120 && age >= 5", "age >= 5 && length >= 120"),
        ("length >= 120 && age >= 5", "length >= 120"),
        ("120 &&", "120 ||"),
        ("twoOnALine", "renamed"),
        ("age >= 5;", "age >= ;"),
    ] {
        let edit = |source: &str| source.replace(old, new);
        assert_eq!(
            diffs_after("Conditions", "twoOnALine", edit),
            [""; 0],
            "{new}"
        );
        assert_eq!(diffs_after("Conditions", "isSmall", edit).len(), 3, "{new}");
    }
}

#[test]
fn lines_that_have_moved_give_no_diffs() {
    for class in ["Conditions", "Loops", "Cleanup", "Texts"] {
        for blank_lines in [1, 2, 4] {
            let moved = |source: &str| "\n".repeat(blank_lines) + source;
            assert_eq!(
                diffs_after(class, "", moved),
                [""; 0],
                "{class} {blank_lines}"
            );
        }
    }
}

#[test]
fn comments_and_spacing_may_change() {
    let edit = |source: &str| source.replace("return length >= 120", "return /* cm */ length>=120");
    assert!(
        diffs_after("Conditions", "twoOnALine", edit)
            .contains(&"7:25 length>=120 => length>120".into())
    );
}
