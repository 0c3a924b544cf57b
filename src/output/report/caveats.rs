//! What a reader must know before trusting the scores of a report.

use super::Results;

impl Results {
    /// One sentence each. They hold users' text.
    pub(super) fn caveats(&self) -> Vec<String> {
        let samples = self.samples.iter().map(|sample| {
            let ([low, high], population) = (sample.interval, sample.population);
            let module =
                (sample.module.as_ref()).map_or(String::new(), |name| format!(" of {name}"));
            format!(
                "This is a sample. With 95% confidence, all {population} mutants{module} \
                 score {low:.1}% to {high:.1}%."
            )
        });
        let counts = [
            (
                self.score.accepted as usize,
                "Undetected mutants that are accepted, which count in the scores but not in the gates",
            ),
            (
                self.reused.earlier_run,
                "Verdicts of an earlier run, which the last recheck did not judge again",
            ),
            (
                self.score.unjudged as usize,
                "Mutants that opflip could not judge, left out of the scores",
            ),
            (
                self.score.guarded as usize,
                "Mutants stopped by the file guard, left out of the scores",
            ),
            (
                self.suite.flaky_tests.len(),
                "Flaky tests, which may not kill",
            ),
            (
                self.suite.skipped_failing_tests.len(),
                "Tests skipped since they fail unmutated",
            ),
        ];
        let counts = counts.into_iter().filter(|&(count, _)| count > 0);
        let counts = counts.map(|(count, what)| format!("{what}: {count}."));
        let portion = self.portion().map(|line| format!("{line}."));
        portion.into_iter().chain(samples).chain(counts).collect()
    }
}
