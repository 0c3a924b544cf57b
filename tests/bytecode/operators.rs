//! Every mutator makes the change that it is named for, and no class that the JVM refuses.

use std::collections::BTreeSet;
use std::fs;

use opflip::bytecode::program::Program;
use opflip::jvm::instrument::Forms;
use opflip::mutation::mutant::Mutant;
use opflip::mutation::mutators::Mutator;

use super::behaviour::check_forms;
use super::fixtures::{self, CLASSIC, MODERN};
use super::hosted_jvm::{classes, run, with};
use super::verification::verify_every_mutant;

/// The top-level classes, each of which is a case.
fn cases(program: &Program) -> impl Iterator<Item = &str> {
    let names = program.classes().map(|class| class.name.as_str());
    names.filter(|name| !name.contains('$'))
}

/// `MATH__long` is a second case of `MATH`.
fn mutator_of(case: &str) -> &str {
    case.split("__").next().unwrap()
}

/// The case with its nested classes.
fn only(program: &Program, case: &str) -> Program {
    let directory = tempfile::tempdir().unwrap();
    for class in program.classes() {
        if class.name.split('$').next() == Some(case) {
            let file = directory.path().join(format!("{}.class", class.name));
            fs::write(file, &class.bytes).unwrap();
        }
    }
    Program::read(&[directory.path().into()], &[]).unwrap()
}

/// Turns each `/*{*/ before /*| after }*/` into `after`.
fn as_mutated(source: &str) -> String {
    source
        .replace("/*{*/", "/*")
        .replace("/*|", "*/")
        .replace("}*/", "")
}

fn outcomes(program: &Program, case: &str, mutant: Option<&Mutant>) -> Vec<String> {
    let mutants = Vec::from_iter(mutant.cloned());
    let forms = Forms::new(program, &mutants);
    let mut loaded = classes(program, |name| forms.metered(name));
    if let Some(Mutant { class, .. }) = mutant {
        loaded = with(&loaded, class, forms.plain(0, class, true).unwrap());
    }
    let ran = run(&loaded, case, &[]);
    ran.outcomes().into_iter().map(String::from).collect()
}

#[test]
fn each_mutator_behaves_like_the_source_change_that_it_stands_for() {
    let path = fixtures::source("operators/Operators.java");
    let text = fs::read_to_string(path).unwrap();
    let [before, after] =
        [&text, &as_mutated(&text)].map(|it| fixtures::compile_text("Operators", it, "17"));

    let mut unlike = Vec::new();
    for case in cases(&before) {
        let program = only(&before, case);
        let mutants = fixtures::unfiltered_mutants(&program, mutator_of(case));
        let expected = outcomes(&only(&after, case), case, None);
        assert_ne!(outcomes(&program, case, None), expected, "{case}");
        if !(mutants.iter()).any(|mutant| outcomes(&program, case, Some(mutant)) == expected) {
            unlike.push(case);
        }
        check_forms(&program, case, &mutants, 0..mutants.len());
    }
    assert_eq!(unlike, [""; 0]);

    let tested: BTreeSet<_> = cases(&before).map(mutator_of).collect();
    let is_untested = |m: &&Mutator| !tested.contains(m.id) && !m.id.starts_with("REMOVE_SWITCH_");
    assert_eq!(opflip::mutation::mutators::all().find(is_untested), None);
    verify_every_mutant(&before, &fixtures::unfiltered_mutants(&before, "ALL"), &[]);
}

#[test]
fn look_alikes_are_left_alone() {
    let program = fixtures::compile("operators/LookAlikes.java", "17");
    for case in cases(&program) {
        let mutants = fixtures::mutants_of(&only(&program, case), mutator_of(case));
        assert_eq!(mutants, [], "{case}");
    }
}

#[test]
fn every_mutant_of_every_mutator_verifies_with_frames_and_without() {
    for program in [&*CLASSIC, &*MODERN, &fixtures::classic_of_version(49)] {
        let mutants = fixtures::unfiltered_mutants(program, "ALL");
        assert!(mutants.len() > 500, "{}", mutants.len());
        verify_every_mutant(program, &mutants, &[]);
    }
}

#[test]
fn the_forms_agree_on_mutants_of_all_mutators() {
    for (program, subject) in [(&*CLASSIC, "Classic"), (&*MODERN, "Modern")] {
        let mutants = fixtures::mutants_of(program, "ALL");
        let chosen = (0..mutants.len()).step_by(mutants.len() / 100);
        assert!(check_forms(program, subject, &mutants, chosen) > 50);
    }
}
