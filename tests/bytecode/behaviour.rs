//! Every form verifies, and behaves as the original or as the plain mutant does.

use std::path::PathBuf;

use opflip::bytecode::classfile::{AnnotationTarget, ClassFile, Instruction};
use opflip::bytecode::program::Program;
use opflip::jvm::instrument::Forms;
use opflip::mutation::mutant::Mutant;

use super::fixtures::{self, CLASSIC, MODERN};
use super::hosted_jvm::{Classes, classes, refusals, refusals_of_versions, run, with};
use super::sample_edits;

/// Each class with the batch of its first mutant behind the switch.
fn switched_classes(program: &Program, forms: &Forms, mutants: &[Mutant]) -> Classes {
    let first_mutant = |name: &str| mutants.iter().position(|mutant| mutant.class == name);
    classes(program, |name| {
        first_mutant(name).map_or_else(|| forms.metered(name), |first| forms.switched(first, name))
    })
}

/// Checks the forms against each other for the mutants numbered `chosen`, and returns how many of
/// those changed an outcome.
pub fn check_forms(
    program: &Program,
    subject: &str,
    mutants: &[Mutant],
    chosen: impl Iterator<Item = usize>,
) -> usize {
    let forms = Forms::new(program, mutants);
    let run = |classes: &Classes, on: &[usize]| run(classes, subject, on);
    let metered = classes(program, |name| forms.metered(name));
    let switched = switched_classes(program, &forms, mutants);
    let baseline = run(&metered, &[]);
    let probed = run(&classes(program, |name| forms.probed(name)), &[]);
    assert_eq!(probed.outcomes(), baseline.outcomes());
    assert_eq!(run(&switched, &[]).calls, baseline.calls);
    let unprobed = forms.unprobed_mutants();

    let changes_an_outcome = |&number: &usize| {
        let mutant = &mutants[number];
        let plain = run(
            &with(
                &metered,
                &mutant.class,
                forms.plain(number, &mutant.class, true).unwrap(),
            ),
            &[],
        );
        let on = run(
            &with(
                &switched,
                &mutant.class,
                forms.switched(number, &mutant.class).unwrap(),
            ),
            &[number],
        );
        assert_eq!(on.calls.len(), plain.calls.len(), "{mutant:?}");
        // What an initialiser leaves, all later calls find.
        let infects_initialiser = probed.calls[0].infected.contains(&number)
            || mutant.method == "<clinit>"
                && probed
                    .calls
                    .iter()
                    .any(|call| call.infected.contains(&number));
        for ((on, plain), probed) in on.calls.iter().zip(&plain.calls).zip(&probed.calls) {
            // The plain form alone has no marks of static fields.
            assert_eq!(
                (&on.outcome, on.ticks),
                (&plain.outcome, plain.ticks),
                "{mutant:?}"
            );
            // A mutant's own ticks can end a long call that the original just finishes.
            let may_differ = infects_initialiser
                || unprobed.contains(&number)
                || plain.outcome.contains("Abort");
            if !may_differ && !probed.infected.contains(&number) {
                assert_eq!(plain.outcome, probed.outcome, "not infected by {mutant:?}");
            }
        }
        plain.outcomes() != baseline.outcomes()
    };
    chosen.filter(changes_an_outcome).count()
}

fn check_fixture(program: &Program, subject: &str, every: usize) {
    let mutants = fixtures::all_mutants(program);
    let changed = check_forms(
        program,
        subject,
        &mutants,
        (0..mutants.len()).step_by(every),
    );
    assert!(
        changed > 15 && changed * every > mutants.len() / 2,
        "{changed} of {}",
        mutants.len()
    );
}

#[test]
fn switched_and_plain_mutants_agree_on_classic_code() {
    check_fixture(&CLASSIC, "Classic", 1);
}

#[test]
fn switched_and_plain_mutants_agree_on_modern_code() {
    check_fixture(&MODERN, "Modern", 1);
}

#[test]
fn switched_and_plain_mutants_agree_without_frames_and_with_subroutines() {
    check_fixture(&fixtures::classic_of_version(46), "Classic", 1);
    check_fixture(&fixtures::classic_of_version(50), "Classic", 7);
}

#[test]
fn the_metered_form_behaves_like_the_original() {
    let forms = Forms::new(&CLASSIC, &[]);
    let original = classes(&CLASSIC, |name| {
        Ok(CLASSIC.get(name).unwrap().bytes.clone())
    });
    let metered = run(
        &classes(&CLASSIC, |name| forms.metered(name)),
        "Classic",
        &[],
    );
    assert_eq!(
        metered.outcomes(),
        run(&original, "Classic", &[]).outcomes()
    );
    assert_eq!(
        metered.calls[0].ticks, 4,
        "the initialiser loops four times"
    );
}

#[test]
fn mutant_numbers_past_a_short_reach_the_runtime() {
    let own = fixtures::catalogued_mutants(&CLASSIC);
    let elsewhere = Mutant {
        class: "Elsewhere".into(),
        ..own[0].clone()
    };
    let mutants = [vec![elsewhere; 70_000], own].concat();
    assert!(
        check_forms(
            &CLASSIC,
            "Classic",
            &mutants,
            (70_000..mutants.len()).step_by(10)
        ) > 3
    );
}

#[test]
fn an_unmetered_plain_mutant_verifies_and_needs_no_runtime() {
    let mutants = fixtures::all_mutants(&CLASSIC);
    let forms = Forms::new(&CLASSIC, &mutants);
    let original = classes(&CLASSIC, |name| {
        Ok(CLASSIC.get(name).unwrap().bytes.clone())
    });
    for (number, mutant) in mutants.iter().enumerate() {
        let bytes = forms.plain(number, &mutant.class, false).unwrap();
        assert!(!String::from_utf8_lossy(&bytes).contains("opflip"));
        assert_eq!(
            refusals(&with(&original, &mutant.class, bytes), &[]),
            "",
            "{mutant:?}"
        );
    }
}

#[test]
fn the_harness_notices_a_missing_frame() {
    let class = CLASSIC.get("Classic").unwrap().parse().unwrap();
    let broken = fixtures::with_code(&class, |_, code| code.frames.clear());
    assert!(refusals(&with(&Classes::new(), "Classic", broken), &[]).contains("VerifyError"));
}

/// Returns how many classes it has verified.
pub fn verify_all_forms(program: &Program, mutants: &[Mutant], class_path: &[PathBuf]) -> usize {
    let forms = Forms::new(program, mutants);
    let probed = classes(program, |name| forms.probed(name));
    let mut rounds = vec![probed, classes(program, |name| forms.metered(name))];
    // Round n has the nth batch of each class that has so many.
    let mut batches = std::collections::BTreeMap::<&str, Vec<_>>::new();
    for (number, mutant) in mutants.iter().enumerate() {
        let (bytes, seen) = (
            forms.switched(number, &mutant.class).unwrap(),
            batches.entry(&mutant.class).or_default(),
        );
        if !seen
            .iter()
            .any(|batch| std::sync::Arc::ptr_eq(batch, &bytes))
        {
            seen.push(bytes.clone());
            rounds.resize(rounds.len().max(2 + seen.len()), Classes::new());
            rounds[1 + seen.len()].insert(mutant.class.to_string(), bytes);
        }
    }
    let original = classes(program, |name| Ok(program.get(name).unwrap().bytes.clone()));
    // Real projects have a few classes that need an optional library.
    let already_refused = refusals(&original, class_path);
    assert!(
        already_refused.lines().count() * 20 <= original.len(),
        "{already_refused}"
    );
    for round in &rounds {
        let versions = Vec::from_iter(round.clone());
        assert_eq!(refusals_of_versions(&original, &versions, class_path), "");
    }
    rounds.iter().map(Classes::len).sum()
}

fn identity_mutants(program: &Program) -> Vec<Mutant> {
    let classes = program.main_classes().map(|class| class.parse().unwrap());
    classes
        .flat_map(|class| sample_edits::mutants(&class, sample_edits::identity_edits))
        .collect()
}

#[test]
fn a_switch_at_every_instruction_verifies() {
    for program in [&*CLASSIC, &*MODERN] {
        assert!(verify_all_forms(program, &identity_mutants(program), &[]) >= 6);
    }
}

/// `OPFLIP_TEST_CLASSES` and `OPFLIP_TEST_LIBRARIES` are class paths.
#[test]
#[ignore = "make test-classes CLASSES=..."]
fn all_forms_of_the_given_classes_verify() {
    let paths = |name| {
        std::env::split_paths(&std::env::var_os(name).unwrap_or_default()).collect::<Vec<_>>()
    };
    let program = Program::read(&paths("OPFLIP_TEST_CLASSES"), &[]).unwrap();
    for mutants in [fixtures::all_mutants(&program), identity_mutants(&program)] {
        let verified = verify_all_forms(&program, &mutants, &paths("OPFLIP_TEST_LIBRARIES"));
        println!("{verified} forms with {} mutants verify", mutants.len());
    }
}

/// All that reflection or a stack trace can see, and the instructions that annotations point at.
fn outline(class: &ClassFile) -> Vec<String> {
    let mut outline = vec![format!(
        "{:?}",
        class.attributes.iter().map(|a| &a.data).collect::<Vec<_>>()
    )];
    for member in class.fields.iter().chain(&class.methods) {
        let attributes = member
            .attributes
            .iter()
            .filter(|a| a.name(&class.pool) != "Code");
        outline.push(format!(
            "{} {} {:?}",
            member.access,
            member.name(&class.pool),
            attributes.map(|a| &a.data).collect::<Vec<_>>()
        ));
        let Some(code) = class.code(member).unwrap() else {
            continue;
        };
        outline.extend(code.lines.iter().map(|line| line.number.to_string()));
        outline.extend(
            code.variables
                .iter()
                .map(|variable| format!("{} {}", variable.name, variable.slot)),
        );
        outline.extend(
            code.visible_annotations
                .iter()
                .map(|annotation| match annotation.target {
                    AnnotationTarget::Instruction(at) => match code.instructions[at] {
                        Instruction::Jump { opcode, .. } => format!("annotated jump {opcode}"),
                        ref other => format!("annotated {other:?}"),
                    },
                    AnnotationTarget::Handler(at) => {
                        format!("annotated {:?}", code.handlers[usize::from(at)].catch_type)
                    }
                    AnnotationTarget::Variable(ref ranges) => {
                        format!("annotated variable {}", ranges[0].1)
                    }
                }),
        );
    }
    outline
}

#[test]
fn swappable_forms_share_one_pool_and_keep_members_lines_and_annotations() {
    let mutants = fixtures::all_mutants(&MODERN);
    let forms = Forms::new(&MODERN, &mutants);
    let pool_of = |class: &ClassFile| {
        let entries = (0..class.pool.count())
            .map(|i| format!("{:?} {:?}", class.pool.utf8(i), class.pool.constant(i)));
        entries.collect::<Vec<_>>()
    };
    let annotated = outline(&MODERN.get("Modern").unwrap().parse().unwrap());
    assert!(
        annotated
            .iter()
            .filter(|line| line.starts_with("annotated"))
            .count()
            >= 3
    );
    for (name, switched) in switched_classes(&MODERN, &forms, &mutants) {
        let original = MODERN.get(&name).unwrap().parse().unwrap();
        let all = [
            switched,
            forms.probed(&name).unwrap(),
            forms.metered(&name).unwrap(),
        ];
        let all = all.map(|bytes| ClassFile::parse(&bytes).unwrap());
        assert!(pool_of(&all[0]).starts_with(&pool_of(&original)));
        for form in &all {
            assert_eq!(pool_of(form), pool_of(&all[0]), "{name}");
            assert_eq!(outline(form), outline(&original), "{name}");
        }
    }
}
