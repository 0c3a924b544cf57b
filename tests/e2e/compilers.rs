//! Kotlin, Lombok and ecj: each project shows its one planted gap, and nothing that a compiler wrote.

use crate::harness::Project;

fn shows_only_its_gap(project: &Project, gap: &str) {
    let run = project.run(&[]);
    run.assert_expected_verdicts().assert_prints(gap);
    assert_eq!(run.mutations().iter().filter(|m| !m.detected).count(), 1);
}

/// With every mutator, none of these texts occurs in the mutants that are kept.
fn keeps_nothing_like(project: &Project, texts: &str) {
    let rows = project.list(&["--mutators", "ALL"]);
    let left_out = project.list(&["--mutators", "ALL", "--filtered"]);
    for text in texts.split_whitespace() {
        let kept: Vec<_> = rows.lines().filter(|row| row.contains(text)).collect();
        assert!(kept.is_empty(), "{kept:#?}");
        assert!(left_out.contains(text), "nothing is generated with {text}");
    }
}

#[test]
fn kotlin_shows_only_the_gap_in_its_inline_function() {
    let project = Project::build("kotlin");
    shows_only_its_gap(&project, "changed conditional boundary (in discounted)");
    let results = project.read(Project::RESULTS_JSON);
    assert_eq!(results.matches("kotlin-optimised-away").count(), 1);
    keeps_nothing_like(
        &project,
        "Intrinsics::check Intrinsics::throw ::ordinal ::hashCode NoWhenBranch throwOnFailure \
         COROUTINE_SUSPENDED Boxing Spilling L$0 ::hasNext closeFinally component1 Comparisons.kt",
    );
}

#[test]
fn lombok_shows_only_the_gap_in_the_users_method() {
    let project = Project::build("lombok");
    shows_only_its_gap(&project, "changed conditional boundary (in total)");
    keeps_nothing_like(
        &project,
        "Builder::price canEqual hashCode singletonList ::close $lock withCity",
    );
}

#[test]
#[cfg_attr(not(jdk = "17"), ignore = "needs JDK 17")]
fn ecj_shows_only_the_gap_in_the_users_constructor() {
    let project = Project::build("ecj");
    shows_only_its_gap(&project, "changed conditional boundary (in <init>)");
    keeps_nothing_like(
        &project,
        "SWITCH_TABLE ::ordinal hashCode IncompatibleClassChange ::hasNext ::close <clinit> view",
    );
}
