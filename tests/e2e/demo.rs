//! The example that `make demo` runs.

use crate::harness::{Project, copy_tree, in_repository};

#[test]
fn only_the_boundary_mutant_survives() {
    let example = in_repository("examples/admission/src");
    let project = Project::empty("admission", "jupiter");
    copy_tree(&example.join("main/java"), &project.path("main"));
    copy_tree(&example.join("test/java"), &project.path("test"));

    let mutations = project
        .compile()
        .run(&[])
        .assert_exit(0)
        .assert_prints("RollerCoaster.java:6")
        .mutations();
    let mut verdicts: Vec<_> = mutations
        .iter()
        .map(|m| format!("{} {}", m.mutator, m.status))
        .collect();
    verdicts.sort();
    assert_eq!(
        verdicts,
        [
            "BooleanTrueReturnValsMutator KILLED",
            "ConditionalsBoundaryMutator SURVIVED",
            "NegateConditionalsMutator KILLED"
        ]
    );
}
