//! A mutant cannot destroy a file that was there before the run.

use crate::harness::Project;

fn thesis_outlives_the_mutants(options: &[&str]) {
    let project = Project::build("file-guard");
    let thesis = project.read("documents/thesis.txt");
    let run = project.run(options);
    assert_eq!(project.read("documents/thesis.txt"), thesis);
    run.assert_expected_verdicts();
}

#[test]
fn guard_stops_deleting_moving_and_overwriting() {
    thesis_outlives_the_mutants(&[]);
}

#[test]
fn guard_is_on_with_isolate() {
    thesis_outlives_the_mutants(&["--isolate"]);
}
