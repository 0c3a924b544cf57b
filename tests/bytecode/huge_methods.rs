//! Methods and pools that are near the limits of the format.

use std::sync::Arc;

use opflip::bytecode::classfile::Constant;
use opflip::bytecode::program::Program;
use opflip::jvm::instrument::Forms;

use super::behaviour::check_forms;
use super::fixtures::{self, CLASSIC};

/// A method of `statements` times four bytes and a few more, with one mutant in each statement.
fn huge(opening: &str, statements: usize, closing: &str) -> Program {
    let body = "a = a + b;\n".repeat(statements);
    let method =
        format!("public static int sum(int a, int b) {{ {opening}\n{body} {closing} return a; }}");
    fixtures::compile_text("Huge", &format!("public class Huge {{ {method} }}"), "8")
}

fn check_a_few(program: &Program) {
    let mutants = fixtures::catalogued_mutants(program);
    assert_eq!(
        check_forms(
            program,
            "Huge",
            &mutants,
            [1, mutants.len() / 2, mutants.len() - 1].into_iter()
        ),
        3
    );
}

#[test]
fn conditional_jumps_that_no_longer_reach_are_widened() {
    let program = huge("int i = 0; if (b != 3) do {", 2500, "} while (++i < 2);");
    let mutants = fixtures::catalogued_mutants(&program);
    let forms = Forms::new(&program, &mutants);
    assert!(Arc::ptr_eq(
        &forms.switched(0, "Huge").unwrap(),
        &forms.switched(mutants.len() - 1, "Huge").unwrap()
    ));
    check_a_few(&program);
}

#[test]
fn a_large_method_takes_its_mutants_in_batches_and_is_probed_on_entry() {
    let program = huge("", 5000, "");
    let mutants = fixtures::catalogued_mutants(&program);
    let forms = Forms::new(&program, &mutants);
    let mut batches: Vec<_> = (0..mutants.len())
        .map(|number| forms.switched(number, "Huge").unwrap())
        .collect();
    batches.dedup_by(|a, b| Arc::ptr_eq(a, b));
    assert_eq!(batches.len(), 2);
    assert!(forms.unprobed_mutants().is_empty());
    check_a_few(&program);
}

#[test]
fn a_nearly_full_method_takes_one_mutant_at_a_time_and_no_probes() {
    let program = huge("", 16_378, "");
    let mutants = fixtures::catalogued_mutants(&program);
    let forms = Forms::new(&program, &mutants);
    assert_ne!(
        forms.switched(0, "Huge").unwrap(),
        forms.switched(1, "Huge").unwrap()
    );
    assert_eq!(forms.unprobed_mutants().len(), mutants.len());
    check_a_few(&program);
}

#[test]
fn a_full_method_has_only_its_plain_form() {
    let program = huge("", 16_383, "");
    let mutants = fixtures::catalogued_mutants(&program);
    let forms = Forms::new(&program, &mutants);
    assert!(format!("{:#}", forms.switched(0, "Huge").unwrap_err()).contains("size limit"));
    assert!(forms.plain(0, "Huge", true).is_ok() && forms.probed("Huge").is_ok());
}

#[test]
fn a_class_with_a_full_pool_stays_as_it_is() {
    let program = fixtures::edited(&CLASSIC, |mut class| {
        (0..).find(|&value| class.pool.add(Constant::Integer(value)).is_err());
        class.to_bytes()
    });
    let mutants = fixtures::catalogued_mutants(&program);
    let forms = Forms::new(&program, &mutants);
    assert_eq!(
        forms.probed("Classic").unwrap(),
        program.get("Classic").unwrap().bytes
    );
    assert_eq!(forms.unprobed_mutants().len(), mutants.len());
    assert!(format!("{:#}", forms.switched(0, "Classic").unwrap_err()).contains("constant pool"));
    let arithmetic = mutants
        .iter()
        .position(|mutant| mutant.method == "multiplies")
        .unwrap();
    assert!(forms.plain(arithmetic, "Classic", true).is_ok());
}
