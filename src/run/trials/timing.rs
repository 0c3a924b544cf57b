//! Adds up where the workers' time goes.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use super::model::{Model, Scouting};
use crate::verdict::outcome::Finding;
use crate::verdict::time_spent::{PROCESS_START, TimeSpent, WorkerTime};
use crate::verdict::{Answer, Task, Trial};

const MODELLED_THREADS: [usize; 5] = [1, 2, 8, 32, 128];

/// When the baseline began, and how long its first pass took.
#[derive(Clone, Copy)]
pub struct BaselineTime {
    pub start: Instant,
    pub one_run: Duration,
}

pub struct Timing {
    baseline: BaselineTime,
    judging_start: Instant,
    workers: Mutex<WorkerTime>,
    /// By mutant, the time of its tests until it has a verdict.
    open: Mutex<HashMap<usize, f64>>,
    /// By mutant, all the time of its trials, and its share of the audit's.
    costs: Mutex<Vec<Duration>>,
    model: Mutex<Model>,
}

impl Timing {
    pub fn after(baseline: BaselineTime, mutant_count: usize) -> Self {
        Self {
            baseline,
            judging_start: Instant::now(),
            workers: Mutex::default(),
            open: Mutex::default(),
            costs: Mutex::new(vec![Duration::ZERO; mutant_count]),
            model: Mutex::new(Model::new()),
        }
    }

    pub(super) fn model(&self) -> MutexGuard<'_, Model> {
        self.model.lock().unwrap()
    }

    pub(super) fn one_run(&self) -> Duration {
        self.baseline.one_run
    }

    /// `time` includes starting and ending the trial's JVM.
    pub(super) fn add_trial(&self, task: Task, trial: &Trial, answer: &Answer, time: Duration) {
        self.model().add_trial(task, trial.start, time);
        let payers = match &task {
            Task::Mutant(mutant) => std::slice::from_ref(mutant),
            Task::AuditRound(_) => &trial.mutants,
        };
        for &mutant in payers {
            self.costs.lock().unwrap()[mutant] += time / payers.len() as u32;
        }
        let sum = &mut *self.workers.lock().unwrap();
        let seen = answer.as_ref().ok();
        let (running, swap) = seen
            .map(|it| (it.time, it.report.swap_time))
            .unwrap_or_default();
        sum.fresh_jvms += time.saturating_sub(running).as_secs_f64();
        sum.swaps += swap.as_secs_f64();
        let tests = running.saturating_sub(swap).as_secs_f64();
        match task {
            Task::AuditRound(_) => sum.audit += tests,
            _ if trial.mutants.is_empty() => sum.controls += tests,
            _ if seen.is_some_and(|it| it.hung()) => sum.hangs += tests,
            Task::Mutant(mutant) => *self.open.lock().unwrap().entry(mutant).or_default() += tests,
        }
    }

    pub(super) fn add_trunk(&self, time: Duration) {
        self.workers.lock().unwrap().trunk += time.as_secs_f64();
    }

    pub fn add_verdict(&self, mutant: usize, finding: &Finding) {
        let sum = &mut *self.workers.lock().unwrap();
        *match finding.detecting_test() {
            Some(_) => &mut sum.kills,
            None => &mut sum.survivors,
        } += self
            .open
            .lock()
            .unwrap()
            .remove(&mutant)
            .unwrap_or_default();
    }

    pub fn costs(&self) -> Vec<Duration> {
        self.costs.lock().unwrap().clone()
    }

    pub(super) fn spent(&self, scouting: &Scouting) -> TimeSpent {
        let (now, threads) = (Instant::now(), scouting.real_threads);
        let between = |start: Instant, end: Instant| (end - start).as_secs_f64();
        let (total, judging) = (
            between(*PROCESS_START, now),
            between(self.judging_start, now),
        );
        let mut workers = self.workers.lock().unwrap().clone();
        let busy: f64 = workers.parts().iter().map(|(_, seconds)| seconds).sum();
        workers.idle = (judging * threads as f64 - busy).max(0.0);
        let one_run = self.baseline.one_run.as_secs_f64();
        let modelled = |threads| {
            let time = self.model().time(threads, scouting);
            (threads, total - judging + time.as_secs_f64())
        };
        TimeSpent {
            modelled: MODELLED_THREADS.map(modelled).into(),
            total,
            start_up: between(*PROCESS_START, self.baseline.start),
            baseline: between(self.baseline.start, self.judging_start),
            judging,
            one_run,
            multiple_of_one_run: total / one_run,
            threads,
            workers,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::jvm::worker::message::Ending;
    use crate::run::trials::model::Phase;
    use crate::verdict::{Observation, Purpose, Selection, Start};

    #[test]
    fn every_second_of_a_mutant_is_counted_once() {
        let seconds = Duration::from_secs;
        let timing = Timing::after(
            BaselineTime {
                start: Instant::now(),
                one_run: seconds(1),
            },
            1,
        );
        timing.model().begin(Phase::Scouts);
        let add = |mutants, ending, swap, running, all| {
            let trial = Trial::new(
                mutants,
                Start::Scout,
                Selection::whole_suite(),
                Purpose::Proof,
            );
            let mut seen = Observation::default();
            (seen.report.ending, seen.report.swap_time) = (ending, seconds(swap));
            seen.time = seconds(running);
            timing.add_trial(Task::Mutant(0), &trial, &Ok(seen), seconds(all));
        };
        add(vec![0], Ending::Hung, 3, 10, 11);
        add(vec![], Ending::Passed, 0, 5, 5);
        add(vec![0], Ending::Passed, 0, 8, 8);
        timing.add_verdict(0, &Finding::Unnoticed);
        let expected = WorkerTime {
            swaps: 3.0,
            controls: 5.0,
            survivors: 8.0,
            hangs: 7.0,
            fresh_jvms: 1.0,
            ..WorkerTime::default()
        };
        assert_eq!(*timing.workers.lock().unwrap(), expected);
        assert_eq!(timing.costs(), [seconds(24)]);
    }
}
