//! Each top-level module imports only those that `lib.rs` declares before it.

use std::fs;

use regex::Regex;
use walkdir::WalkDir;

use crate::harness::in_repository;

/// What a file may not name: a later layer, or the crate's root in a way that hides which layer it means.
fn forbidden(text: &str, depth: usize, allowed: &[&str]) -> Vec<String> {
    let from_root = Regex::new(r"\bcrate::(\w*)").unwrap();
    let named = from_root.captures_iter(text);
    let later = named.filter(|it| !allowed.contains(&&it[1]));
    let up_to_root = format!("\nuse {}", "super::".repeat(depth));
    let upwards = text.contains(&up_to_root).then_some(up_to_root);
    later.map(|it| it[0].to_owned()).chain(upwards).collect()
}

#[test]
fn no_layer_imports_a_later_one() {
    let source = in_repository("src");
    let root = fs::read_to_string(source.join("lib.rs")).unwrap();
    let declared = Regex::new(r"mod (\w+);").unwrap();
    let layers = Vec::from_iter(
        declared
            .captures_iter(&root)
            .map(|it| it.extract::<1>().1[0]),
    );
    assert!((1..=10).contains(&layers.len()), "{layers:?}");
    let mut faults = Vec::new();
    for (place, layer) in layers.iter().enumerate() {
        let files = WalkDir::new(source.join(layer))
            .into_iter()
            .map(Result::unwrap);
        for file in files.filter(|it| it.path().extension().is_some_and(|it| it == "rs")) {
            let depth = file.depth() + usize::from(file.file_name() != "mod.rs");
            let text = fs::read_to_string(file.path()).unwrap();
            let found = forbidden(&text, depth, &layers[..=place]).into_iter();
            faults.extend(found.map(|it| format!("{}: {it}", file.path().display())));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn every_way_to_name_a_later_layer_is_seen() {
    let is_seen = |text| !forbidden(text, 2, &["bytecode"]).is_empty();
    assert!(is_seen("let job = crate::run::Job::new();"));
    assert!(is_seen("\nuse crate::{bytecode, run};"));
    assert!(is_seen("\nuse super::super::run;"));
    assert!(!is_seen(
        "\nuse crate::bytecode::program;\nuse super::Glob;"
    ));
}
