//! Where a run's time went, in seconds, as `results.json` and `--verbose` give it.

use std::sync::LazyLock;
use std::time::Instant;

use serde::{Deserialize, Serialize};

use crate::storage::is_default;

/// `main` reads it first.
pub static PROCESS_START: LazyLock<Instant> = LazyLock::new(Instant::now);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TimeSpent {
    /// From the start of the process to the last verdict: the sum of the next three.
    pub total: f64,
    /// Reading classes and making mutants.
    pub start_up: f64,
    pub baseline: f64,
    pub judging: f64,
    /// The first unmutated run of the suite, with its JVM's start and its probes.
    pub one_run: f64,
    pub multiple_of_one_run: f64,
    pub threads: usize,
    pub workers: WorkerTime,
    /// Numbers of threads, each with the total that this run's trials would come to on as many cores.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub modelled: Vec<(usize, f64)>,
}

/// These add up to `judging` times `threads`, or more where the trunk has run beside busy threads.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct WorkerTime {
    pub swaps: f64,
    /// Tests run with a mutant that was detected in the end.
    pub kills: f64,
    /// Tests run without a mutant.
    pub controls: f64,
    pub survivors: f64,
    /// Runs that were stopped at a limit.
    pub hangs: f64,
    /// The unmutated suite in the JVM that is copied.
    pub trunk: f64,
    /// The whole suite with survivors on.
    pub audit: f64,
    /// Only in the stored results of version 0.1.0.
    #[serde(skip_serializing_if = "is_default")]
    pub fresh_loaders: f64,
    /// Starting, copying and ending JVMs.
    pub fresh_jvms: f64,
    /// Waiting for the trunk, or for other workers.
    pub idle: f64,
}

impl WorkerTime {
    pub fn parts(&self) -> [(&'static str, f64); 9] {
        [
            ("swaps", self.swaps),
            ("kills", self.kills),
            ("controls", self.controls),
            ("survivors", self.survivors),
            ("hangs", self.hangs),
            ("trunk", self.trunk),
            ("audit", self.audit),
            ("fresh JVMs", self.fresh_jvms),
            ("idle", self.idle),
        ]
    }
}

impl TimeSpent {
    pub fn lines(&self) -> Vec<String> {
        let row = |(name, seconds): (&str, f64), whole: f64| {
            format!(
                "  {name:<16}{seconds:>9.2} s{:>5.0}%",
                100.0 * seconds / whole.max(1e-9)
            )
        };
        let phases = [
            ("start-up", self.start_up),
            ("baseline", self.baseline),
            ("judging", self.judging),
        ];
        let mut lines = vec![format!(
            "Time: {:.2} s, {:.1} times one unmutated run of the suite ({:.2} s)",
            self.total, self.multiple_of_one_run, self.one_run
        )];
        lines.extend(phases.map(|phase| row(phase, self.total)));
        let all = self.judging * self.threads as f64;
        lines.push(format!("Workers' time while judging: {all:.2} s"));
        lines.extend(self.workers.parts().map(|part| row(part, all)));
        lines.push("Modelled time, by number of cores:".into());
        let modelled = self.modelled.iter();
        lines.extend(modelled.map(|&(cores, time)| row((&cores.to_string(), time), self.total)));
        lines
    }
}
