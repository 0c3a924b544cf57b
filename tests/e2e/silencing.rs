//! What a run leaves out of the score, and how it says so.

use crate::harness::Project;

#[test]
fn silenced_equivalent_and_duplicate_mutants_are_counted_apart_from_the_score() {
    let project = Project::build("silenced");
    let run = project.run(&[]);
    run.assert_expected_verdicts()
        .assert_prints("5 mutants: 3 killed, 1 survived, 1 the same as another")
        .assert_prints("Left out: 1 proved equivalent, 2 silenced")
        .assert_prints("Mutation score  75% (3/4)")
        .assert_prints("app/Basket.java:18: opflip:ignore silences nothing")
        .assert_prints("ignore \"app/Basket.java:1\" silences nothing");
    assert_eq!(run.output.matches(": survived: ").count(), 1);
    let results = project.read(Project::RESULTS_JSON);
    for text in [
        "only a hint",
        "only for people, never parsed",
        "duplicate_of",
    ] {
        assert!(results.contains(text), "{text}");
    }
}
