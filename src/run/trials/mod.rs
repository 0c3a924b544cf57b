//! Runs the trials that the judge asks for: in scouts, in copies of a trunk, and in new JVMs.

mod advice;
mod bundles;
mod model;
mod needs;
mod queue;
mod runner;
mod scouts;
mod snapshots;
mod timing;
mod true_state;
mod trunk;

use std::thread;

use model::Scouting;
pub use needs::Needs;
pub use runner::Runner;
use scouts::Scouts;
use snapshots::Snapshots;
pub use snapshots::why_no_copies;
pub use timing::{BaselineTime, Timing};

use crate::jvm::worker::Worker;
use crate::verdict::time_spent::TimeSpent;
use crate::verdict::{Judging, Selection};

/// Returns once every mutant has its verdict, or after an interrupt. `warm` are the first scouts.
pub fn judge_all<'a>(
    runner: &Runner<'a>,
    judging: &Judging,
    warm: Vec<Worker<'a>>,
    needs: Needs,
) -> TimeSpent {
    let mut scouts = Scouts::new(runner, warm);
    let mut snapshots = Snapshots::new(runner, needs);
    let classes = match why_no_copies(runner.job.options) {
        None => scouts.loaded_classes(),
        Some(_) => Vec::new(),
    };
    while !runner.is_stopped() {
        match judging.open_tasks() {
            (tasks, _) if tasks.is_empty() => break,
            (tasks, true) => thread::scope(|scope| {
                scope.spawn(|| scouts.run(&tasks, judging));
                // A forecast seldom needs them.
                if snapshots.can_prepare_early() && !runner.job.is_forecast {
                    snapshots.prepare(&classes);
                }
            }),
            (tasks, false) => {
                // They hold memory, and perhaps files and ports.
                scouts.dismiss();
                snapshots.prepare(&classes);
                true_state::run(&tasks, runner, judging, &mut snapshots);
            }
        }
    }
    scouts.dismiss();
    snapshots.close();
    let scouting = Scouting {
        queue: &|mutants, threads| scouts.queue(mutants, threads),
        real_threads: runner.job.options.threads,
        cold_start: (runner.timing.one_run())
            .saturating_sub(runner.profile.time_of(&Selection::whole_suite())),
    };
    runner.timing.spent(&scouting)
}
