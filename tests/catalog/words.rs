//! A catalog as words, against the expectations written on the fixture's lines.
//!
//! After `//:` comes one word per mutant: `MATH`, or `MATH/logging` if that filter leaves it out.
//! `MATH@3` is one mutant merged from three copies, and `2*MATH` is two mutants.
//! `MATH=INVERT_NEGS` is the same program as a mutant of that mutator.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;

use opflip::mutation::catalog::Catalog;
use opflip::mutation::mutant::Mutant;
use opflip::mutation::mutators::with_report_name;

type Words<Key> = BTreeMap<Key, Vec<String>>;

pub fn id_of(mutant: &Mutant) -> &'static str {
    with_report_name(mutant.mutator).unwrap().id
}

pub fn words_by<Key: Ord>(catalog: &Catalog, key: impl Fn(&Mutant) -> Key) -> Words<Key> {
    let kept = catalog.mutants.iter().zip(catalog.originals());
    let kept = kept.map(|(mutant, original)| {
        let original = &catalog.mutants[original];
        match mutant.edits.len() {
            _ if original.id != mutant.id => (mutant, format!("={}", id_of(original))),
            1 => (mutant, String::new()),
            copies => (mutant, format!("@{copies}")),
        }
    });
    let filtered = catalog
        .filtered
        .iter()
        .map(|f| (&f.mutant, format!("/{}", f.filter.name)));
    let mut words = Words::new();
    for (mutant, suffix) in kept.chain(filtered) {
        let id = id_of(mutant);
        words
            .entry(key(mutant))
            .or_default()
            .push(format!("{id}{suffix}"));
    }
    words.values_mut().for_each(|words| words.sort());
    words
}

fn annotations(files: &[PathBuf]) -> Words<(String, u32)> {
    let mut expected = Words::new();
    for file in files {
        let name = file.file_name().unwrap().to_str().unwrap();
        for (line, text) in (1..).zip(fs::read_to_string(file).unwrap().lines()) {
            let (_, comment) = text.split_once("//:").unwrap_or_default();
            for word in comment.split_whitespace() {
                let (times, word) = word.split_once('*').unwrap_or(("1", word));
                let words: &mut Vec<_> = expected.entry((name.to_owned(), line)).or_default();
                words.extend(vec![word.to_owned(); times.parse().unwrap()]);
                words.sort();
            }
        }
    }
    expected
}

pub fn keys_that_differ<'a, Key: Ord>(a: &'a Words<Key>, b: &'a Words<Key>) -> BTreeSet<&'a Key> {
    a.keys()
        .chain(b.keys())
        .filter(|key| a.get(key) != b.get(key))
        .collect()
}

#[track_caller]
pub fn assert_as_annotated(catalog: &Catalog, files: &[PathBuf]) {
    let found = words_by(catalog, |m| {
        (m.source_file.as_deref().unwrap().to_owned(), m.line)
    });
    let expected = annotations(files);
    let mismatches: Vec<_> = keys_that_differ(&expected, &found)
        .into_iter()
        .map(|key| {
            format!(
                "{key:?}: expected {:?}, found {:?}",
                expected.get(key),
                found.get(key)
            )
        })
        .collect();
    assert!(mismatches.is_empty(), "{}", mismatches.join("\n"));
}
