//! What each filter leaves out, and the look-alikes that it keeps.

use std::fs;
use std::path::PathBuf;

use opflip::bytecode::classfile::ClassFile;

use super::words::{assert_as_annotated, keys_that_differ, words_by};
use super::{catalog_of, catalog_with, compile_text};
use crate::harness::{files_under, jdk, testdata};

fn fixtures() -> Vec<PathBuf> {
    files_under(&testdata("catalog/default"))
}

#[test]
fn every_line_has_exactly_the_mutants_written_on_it() {
    assert_as_annotated(
        &catalog_of(&jdk::classes_of(&fixtures(), &["-g"])),
        &fixtures(),
    );
}

/// Those that meet generated code which the default set passes by.
const STRONGER: &str = "--mutators=NON_VOID_METHOD_CALLS,CONSTRUCTOR_CALLS,INLINE_CONSTS,\
    REMOVE_INCREMENTS,REMOVE_CONDITIONALS_EQUAL_ELSE,EXPERIMENTAL_MEMBER_VARIABLE";

#[test]
fn so_it_has_under_stronger_mutators() {
    let files = files_under(&testdata("catalog/stronger"));
    assert_as_annotated(
        &catalog_with(&jdk::classes_of(&files, &["-g"]), STRONGER),
        &files,
    );
}

/// The mutators of the mutants that are kept in a method of one of the files on patterns.
fn kept_of_pattern(files: &[&str], method: &str) -> Vec<String> {
    let read =
        |name| fs::read_to_string(testdata(&format!("catalog/patterns/{name}.java"))).unwrap();
    let source = String::from_iter(files.iter().map(read));
    let release = jdk::release();
    // Before 21 they are a preview, and before 19 a guard is written otherwise.
    let source = source.replace(" when ", if release < 19 { " && " } else { " when " });
    let preview = ["--enable-preview", "--release", &release.to_string()];
    let classes = jdk::classes_of_text("Text", &source, if release < 21 { &preview } else { &[] });
    let mut catalog = catalog_with(&classes, STRONGER);
    assert!(
        catalog
            .filtered
            .iter()
            .any(|f| f.filter.name == "pattern-switch")
    );
    catalog.filtered.clear();
    words_by(&catalog, |m| m.method.clone())[method].clone()
}

#[test]
fn of_a_pattern_switch_only_the_users_guard_is_mutated() {
    let of_guard = [
        "INLINE_CONSTS",
        "NON_VOID_METHOD_CALLS",
        "REMOVE_CONDITIONALS_EQUAL_ELSE",
    ];
    assert_eq!(kept_of_pattern(&["Switches"], "guarded"), of_guard);
}

#[test]
#[cfg_attr(not(jdk = "21"), ignore = "needs JDK 21")]
fn of_a_record_pattern_only_the_users_tests_are_mutated() {
    let kept = kept_of_pattern(&["Switches", "Records"], "taken");
    assert_eq!(kept, ["REMOVE_CONDITIONALS_EQUAL_ELSE"; 2]);
}

#[test]
fn without_debug_information_only_the_filters_that_need_it_change() {
    let [with, without] = ["-g", "-g:none"].map(|flag| {
        let catalog = catalog_of(&jdk::classes_of(&fixtures(), &[flag]));
        words_by(&catalog, |m| format!("{}.{}", m.class, m.method))
    });
    let changed: Vec<_> = keys_that_differ(&with, &without).into_iter().collect();
    let expected = [
        "Loops.counting",
        "Loops.handwrittenIndex",
        "Loops.handwrittenIterator",
        "Point.y",
        "Resources.twoOnALineStayApart",
    ];
    assert_eq!(changed, expected);
    assert_eq!(
        without["Resources.twoOnALineStayApart"],
        ["MATH@2", "MATH@2"]
    );
}

#[test]
fn a_scope_is_empty_when_options_leave_nothing_but_not_when_filters_do() {
    let is_empty = |source| catalog_of(&compile_text(source)).is_scope_empty();
    assert!(is_empty("class Text { int excluded() { return 1; } }"));
    assert!(!is_empty("class Text { int zero() { return 0; } }"));
}

#[test]
fn code_without_a_line_is_left_out_only_in_kotlin_classes_that_have_lines() {
    let classes = compile_text("class Text { int bare() { return 1; } int lined() { return 1; } }");
    let path = classes.path().join("Text.class");
    let class = ClassFile::parse(&fs::read(&path).unwrap()).unwrap();
    let mut bare = class.code(&class.methods[1]).unwrap().unwrap();
    bare.lines.clear();
    let mut pool = class.pool.clone();
    let bare = bare.encode(&mut pool).unwrap();
    let mut bytes = class.to_bytes_with(&pool, |method| (method == 1).then_some(&bare[..]));
    fs::write(&path, &bytes).unwrap();
    assert!(catalog_of(&classes).filtered.is_empty());

    let name = bytes
        .windows(9)
        .position(|text| text == b"Text.java")
        .unwrap();
    bytes[name..name + 9].copy_from_slice(b"Kotlin.kt");
    fs::write(&path, &bytes).unwrap();
    let words = words_by(&catalog_of(&classes), |m| m.method.clone());
    assert_eq!(words["bare"], ["PRIMITIVE_RETURNS/kotlin"]);
    assert_eq!(words["lined"], ["PRIMITIVE_RETURNS"]);
}
