//! Where a run's time went, in seconds, as `results.json` and `--verbose` give it.

use std::sync::LazyLock;
use std::time::Instant;

use serde::{Deserialize, Serialize};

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
}

/// These add up to `judging` times `threads`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WorkerTime {
    pub swaps: f64,
    /// Tests run with a mutant that was detected in the end.
    pub kills: f64,
    /// Tests run without a mutant.
    pub controls: f64,
    pub survivors: f64,
    /// Runs that were stopped at a limit.
    pub hangs: f64,
    /// Loading classes again.
    pub fresh_loaders: f64,
    /// Starting and ending JVMs.
    pub fresh_jvms: f64,
    /// Waiting for a shared folder or port, or for the other workers to finish.
    pub idle: f64,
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
        let workers = &self.workers;
        let work = [
            ("swaps", workers.swaps),
            ("kills", workers.kills),
            ("controls", workers.controls),
            ("survivors", workers.survivors),
            ("hangs", workers.hangs),
            ("fresh loaders", workers.fresh_loaders),
            ("fresh JVMs", workers.fresh_jvms),
            ("idle", workers.idle),
        ];
        let mut lines = vec![format!(
            "Time: {:.2} s, {:.1} times one unmutated run of the suite ({:.2} s)",
            self.total, self.multiple_of_one_run, self.one_run
        )];
        lines.extend(phases.map(|phase| row(phase, self.total)));
        let all = self.judging * self.threads as f64;
        lines.push(format!("Workers' time while judging: {all:.2} s"));
        lines.extend(work.map(|part| row(part, all)));
        lines
    }
}
