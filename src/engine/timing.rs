//! Where the workers' time went.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::Duration;

use crate::judge::{Purpose, Trial};
use crate::outcome::Level;

#[derive(Default)]
struct Sum {
    trials: u32,
    tests: u64,
    time: Duration,
}

/// By purpose, level, and whether the trial hung.
#[derive(Default)]
pub struct Timing(Mutex<BTreeMap<(Purpose, Level, bool), Sum>>);

impl Timing {
    pub fn add(&self, trial: &Trial, hung: bool, tests: u32, time: Duration) {
        let mut sums = self.0.lock().unwrap();
        let sum = sums.entry((trial.purpose, trial.level, hung)).or_default();
        sum.trials += 1;
        sum.tests += u64::from(tests);
        sum.time += time;
    }

    pub fn lines(&self) -> Vec<String> {
        let line = |((purpose, level, hung), sum): (&(Purpose, Level, bool), &Sum)| {
            let kind = format!(
                "{purpose:?}, {level:?}{}",
                if *hung { ", hung" } else { "" }
            );
            let seconds = sum.time.as_secs_f64();
            format!(
                "{kind:<28}{:>7} trials{:>9} tests{seconds:>9.2} s",
                sum.trials, sum.tests
            )
        };
        self.0.lock().unwrap().iter().map(line).collect()
    }
}
