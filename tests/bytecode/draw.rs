//! Samples and higher-order mutants.

use std::collections::BTreeSet;

use opflip::jvm::instrument::Forms;
use opflip::mutation::mutant::Mutant;

use super::fixtures::{CLASSIC, MODERN};
use super::hosted_jvm::{classes, run, with};
use super::verification::verify_every_mutant;

fn sample(options: &[&str]) -> BTreeSet<String> {
    let mutants = crate::harness::catalog(&CLASSIC, options).mutants;
    mutants.into_iter().map(|mutant| mutant.id).collect()
}

#[test]
fn a_sample_repeats_grows_by_adding_and_changes_with_the_seed() {
    let (ten, twenty) = (sample(&["--sample=10"]), sample(&["--sample=20"]));
    assert_eq!((ten.len(), twenty.len()), (10, 20));
    assert!(ten.is_subset(&twenty) && twenty.is_subset(&sample(&[])));
    assert_eq!(sample(&["--sample=10"]), ten);
    assert_ne!(sample(&["--sample=10", "--seed=1"]), ten);
    let whole = crate::harness::catalog(&CLASSIC, &["--sample=100%"]);
    assert_eq!(whole.sampled_from, None);
    assert_eq!(
        sample(&["--sample=50%"]).len(),
        whole.mutants.len().div_ceil(2)
    );
}

#[test]
fn higher_order_mutants_verify_and_switch_on_all_their_changes() {
    let spans_classes = |mutant: &Mutant| mutant.classes().len() > 1;
    // Only what each class leaves over is combined across classes, and that depends on the order.
    let of_order = |order: usize| {
        let options = ["--mutators=ALL", &format!("--order={order}")];
        (order, crate::harness::catalog(&MODERN, &options).mutants)
    };
    let mut catalogs = (3..=6).map(of_order);
    let (order, mutants) = catalogs
        .find(|(_, mutants)| mutants.iter().any(spans_classes))
        .unwrap();
    assert!(
        mutants
            .iter()
            .all(|m| m.description.matches("; and at ").count() == order - 1)
    );
    verify_every_mutant(&MODERN, &mutants, &[]);

    let forms = Forms::new(&MODERN, &mutants);
    let metered = classes(&MODERN, |name| forms.metered(name));
    for (number, mutant) in mutants.iter().enumerate() {
        if number % 10 != 0 && !spans_classes(mutant) {
            continue;
        }
        let (mut plain, mut switched) = (metered.clone(), metered.clone());
        for class in mutant.classes() {
            plain = with(&plain, class, forms.plain(number, class, true).unwrap());
            switched = with(&switched, class, forms.switched(number, class).unwrap());
        }
        let on = run(&switched, "Modern", &[number]);
        assert_eq!(
            on.outcomes(),
            run(&plain, "Modern", &[]).outcomes(),
            "{mutant:?}"
        );
    }
}
