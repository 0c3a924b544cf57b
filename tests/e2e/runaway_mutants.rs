//! Mutants that hang, crash or litter get the right status, and so do their neighbours.

use crate::harness::{Project, processes, verdicts_hold};

#[test]
fn endless_loop_times_out() {
    verdicts_hold("endless-loop");
}

#[test]
fn endless_loop_inside_the_jdk_times_out() {
    verdicts_hold("endless-library-call");
}

#[test]
fn catching_throwable_does_not_hide_a_hang() {
    verdicts_hold("swallowed-overrun");
}

#[test]
fn deadlock_times_out() {
    verdicts_hold("deadlock");
}

#[test]
fn hundred_million_cheap_iterations_are_no_hang() {
    verdicts_hold("slow-loop");
}

#[test]
fn stack_overflow_kills_unless_the_code_recovers() {
    verdicts_hold("recursion");
}

#[test]
fn exhausted_heap_is_a_memory_error() {
    verdicts_hold("memory");
}

#[test]
fn exit_and_halt_with_status_zero_kill() {
    verdicts_hold("exit-and-halt");
}

#[test]
fn threads_and_children_of_survivors_end_with_the_run() {
    let project = Project::build("left-running");
    let run = project.run(&[]);
    processes::assert_none_left_in(project.folder());
    run.assert_expected_verdicts();
}

#[test]
fn deadlock_that_needs_a_race_times_out() {
    verdicts_hold("rare-deadlock");
}
