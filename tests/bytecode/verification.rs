//! Puts every form of every mutant through the JVM's verifier.

use std::collections::BTreeMap;
use std::path::PathBuf;

use opflip::bytecode::program::Program;
use opflip::jvm::instrument::Forms;
use opflip::mutation::mutant::Mutant;

use super::behaviour::verify_all_forms;
use super::hosted_jvm::{classes, refusals_of_versions};

/// Bounds the memory that waits for the JVM.
const BYTES_AT_A_TIME: usize = 16 << 20;

pub fn verify_every_mutant(program: &Program, mutants: &[Mutant], libraries: &[PathBuf]) {
    verify_all_forms(program, mutants, libraries);
    let original = classes(program, |name| Ok(program.get(name).unwrap().bytes.clone()));
    let bundled = one_mutant_in_each_method(mutants);
    let mut versions = Vec::new();
    let mut waiting = 0;
    for (position, mutant) in bundled.iter().enumerate() {
        let forms = Forms::new(program, std::slice::from_ref(mutant));
        let plain = forms.plain(0, &mutant.class, false).unwrap();
        waiting += plain.len();
        versions.push((mutant.class.to_string(), plain.into()));
        if waiting > BYTES_AT_A_TIME || position + 1 == bundled.len() {
            assert_eq!(refusals_of_versions(&original, &versions, libraries), "");
            (versions, waiting) = (Vec::new(), 0);
        }
    }
}

/// The JVM verifies each method by itself, so one class can stand for a plain mutant of each.
fn one_mutant_in_each_method(mutants: &[Mutant]) -> Vec<Mutant> {
    let mut rounds = BTreeMap::<(&str, usize), Mutant>::new();
    let mut taken = BTreeMap::<_, usize>::new();
    for (mutant, part) in mutants
        .iter()
        .flat_map(|m| m.parts().map(move |part| (m, part)))
    {
        let round = taken.entry((part.class, part.method_position)).or_default();
        let bundle = rounds
            .entry((part.class, *round))
            .or_insert_with(|| Mutant {
                class: part.class.into(),
                method_position: part.method_position,
                edits: Vec::new(),
                elsewhere: Vec::new(),
                ..mutant.clone()
            });
        for edit in part.edits {
            bundle.add_edit(part.class, part.method_position, edit.clone());
        }
        *round += 1;
    }
    rounds.into_values().collect()
}

/// `OPFLIP_TEST_CLASSES` and `OPFLIP_TEST_LIBRARIES` are class paths, and `OPFLIP_TEST_SCOPE` holds
/// options such as `--sample 50000`.
#[test]
#[ignore = "make test-classes CLASSES=..."]
fn every_mutant_of_the_given_classes_verifies() {
    let paths = |name| {
        Vec::from_iter(std::env::split_paths(
            &std::env::var_os(name).unwrap_or_default(),
        ))
    };
    let program = Program::read(&paths("OPFLIP_TEST_CLASSES"), &[]).unwrap();
    let options = std::env::var("OPFLIP_TEST_SCOPE").unwrap_or_default();
    let options: Vec<_> = ["--mutators=ALL"]
        .into_iter()
        .chain(options.split_whitespace())
        .collect();
    let mutants = crate::harness::catalog(&program, &options).mutants;
    verify_every_mutant(&program, &mutants, &paths("OPFLIP_TEST_LIBRARIES"));
    println!("{} mutants verify in every form", mutants.len());
}
