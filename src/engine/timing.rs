//! Adds up where the workers' time goes.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::judge::Purpose;
use crate::outcome::{Finding, Status};
use crate::time_spent::{PROCESS_START, TimeSpent, WorkerTime};
use crate::worker::protocol::{Ending, Report};

/// One mutant's share.
#[derive(Default)]
pub struct Bill {
    pub jvms: Duration,
    pub waiting: Duration,
    swaps: Duration,
    loaders: Duration,
    controls: Duration,
    hangs: Duration,
}

impl Bill {
    /// `time` is from the request to its report.
    pub fn add(&mut self, purpose: Purpose, report: &Report, time: Duration) {
        self.swaps += report.swap_time;
        self.loaders += report.load_time;
        let tests = time.saturating_sub(report.swap_time + report.load_time);
        if !purpose.has_mutant_on() {
            self.controls += tests;
        } else if report.ending == Ending::Hung {
            self.hangs += tests;
        }
    }
}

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
}

impl Timing {
    pub fn after(baseline: BaselineTime) -> Self {
        Self {
            baseline,
            judging_start: Instant::now(),
            workers: Mutex::default(),
        }
    }

    /// What the bill leaves of the mutant's `time` went to running its tests.
    pub fn add(&self, bill: &Bill, finding: &Finding, time: Duration) {
        let sum = &mut *self.workers.lock().unwrap();
        let mut rest = time.saturating_sub(bill.waiting);
        for (sum, part) in [
            (&mut sum.fresh_jvms, bill.jvms),
            (&mut sum.swaps, bill.swaps),
            (&mut sum.fresh_loaders, bill.loaders),
            (&mut sum.controls, bill.controls),
            (&mut sum.hangs, bill.hangs),
        ] {
            *sum += part.as_secs_f64();
            rest = rest.saturating_sub(part);
        }
        *match finding.status() {
            Status::Killed | Status::TimedOut | Status::MemoryError => &mut sum.kills,
            Status::Survived | Status::NoCoverage | Status::RunError => &mut sum.survivors,
        } += rest.as_secs_f64();
    }

    pub fn spent(&self, threads: usize) -> TimeSpent {
        let now = Instant::now();
        let between = |start: Instant, end: Instant| (end - start).as_secs_f64();
        let (total, judging) = (
            between(*PROCESS_START, now),
            between(self.judging_start, now),
        );
        let mut workers = self.workers.lock().unwrap().clone();
        let WorkerTime {
            swaps,
            kills,
            controls,
            survivors,
            hangs,
            fresh_loaders,
            fresh_jvms,
            idle: _,
        } = workers;
        let busy = swaps + kills + controls + survivors + hangs + fresh_loaders + fresh_jvms;
        workers.idle = (judging * threads as f64 - busy).max(0.0);
        let one_run = self.baseline.one_run.as_secs_f64();
        TimeSpent {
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

    #[test]
    fn every_second_of_a_mutant_is_counted_once() {
        let seconds = Duration::from_secs;
        let report = |ending, swap, load| Report {
            ending,
            swap_time: seconds(swap),
            load_time: seconds(load),
            ..Report::default()
        };
        let mut bill = Bill {
            jvms: seconds(1),
            waiting: seconds(2),
            ..Bill::default()
        };
        bill.add(Purpose::Search, &report(Ending::Hung, 3, 0), seconds(10));
        bill.add(Purpose::Control, &report(Ending::Passed, 0, 4), seconds(9));
        let timing = Timing::after(BaselineTime {
            start: Instant::now(),
            one_run: seconds(1),
        });
        timing.add(&bill, &Finding::Unnoticed, seconds(30));
        let expected = WorkerTime {
            swaps: 3.0,
            kills: 0.0,
            controls: 5.0,
            survivors: 8.0,
            hangs: 7.0,
            fresh_loaders: 4.0,
            fresh_jvms: 1.0,
            idle: 0.0,
        };
        assert_eq!(timing.spent(0).workers, expected);
    }
}
