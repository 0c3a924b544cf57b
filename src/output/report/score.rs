//! Counts, percentages and gates, by PIT's arithmetic.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::options::Gates;
use crate::verdict::outcome::{Finding, Status, SuiteSummary};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub killed: u32,
    pub timed_out: u32,
    pub memory_errors: u32,
    pub survived: u32,
    pub no_coverage: u32,
    pub guarded: u32,
    pub unjudged: u32,
    /// So many of the undetected ones.
    #[serde(default)]
    pub accepted: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ratio {
    pub part: u32,
    pub whole: u32,
}

impl Ratio {
    pub fn line_coverage(suite: &SuiteSummary) -> Self {
        Self {
            part: suite.lines_covered,
            whole: suite.lines_total,
        }
    }

    /// Rounded half up, but 100 only when nothing is missing.
    pub fn percent(self) -> u32 {
        if self.part >= self.whole {
            return 100;
        }
        let (part, whole) = (u64::from(self.part), u64::from(self.whole));
        ((200 * part + whole) / (2 * whole)).min(99) as u32
    }
}

impl fmt::Display for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}% ({}/{})", self.percent(), self.part, self.whole)
    }
}

impl super::Results {
    /// The gates pass over the accepted mutants.
    pub fn missed_gates(&self, gates: &Gates) -> Vec<String> {
        let counted = self.scored().filter(|(entry, _)| entry.accepted.is_none());
        Score::of(counted.map(|(_, verdict)| &verdict.finding)).missed_gates(&self.suite, gates)
    }
}

impl Score {
    pub fn of<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> Self {
        let mut score = Self::default();
        for finding in findings {
            *match finding.status() {
                Status::Killed => &mut score.killed,
                Status::TimedOut => &mut score.timed_out,
                Status::MemoryError => &mut score.memory_errors,
                Status::Survived => &mut score.survived,
                Status::NoCoverage => &mut score.no_coverage,
                _ if matches!(finding, Finding::Guarded { .. }) => &mut score.guarded,
                Status::RunError => &mut score.unjudged,
            } += 1;
        }
        score
    }

    pub fn detected(&self) -> u32 {
        self.killed + self.timed_out + self.memory_errors
    }

    pub fn undetected(&self) -> u32 {
        self.survived + self.no_coverage
    }

    pub fn mutation_score(&self) -> Ratio {
        Ratio {
            part: self.detected(),
            whole: self.detected() + self.undetected(),
        }
    }

    pub fn test_strength(&self) -> Ratio {
        Ratio {
            part: self.detected(),
            whole: self.detected() + self.survived,
        }
    }

    /// One message per missed gate, in PIT's words, which people's scripts look for.
    fn missed_gates(&self, suite: &SuiteSummary, gates: &Gates) -> Vec<String> {
        let lines = Ratio::line_coverage(suite);
        let (strength, score) = (self.test_strength(), self.mutation_score());
        let thresholds = [
            ("Line coverage", lines, gates.coverage_threshold),
            (
                "Test strength score",
                strength,
                gates.test_strength_threshold,
            ),
            ("Mutation score", score, gates.mutation_threshold),
        ];
        let mut missed = Vec::new();
        for (name, ratio, threshold) in thresholds {
            let percent = ratio.percent();
            if f64::from(percent) < threshold {
                missed.push(format!(
                    "{name} of {percent} is below threshold of {threshold}"
                ));
            }
        }
        let (surviving, allowed) = (self.undetected(), gates.max_surviving);
        if (0..i64::from(surviving)).contains(&allowed) {
            missed.push(format!(
                "Had {surviving} surviving mutants, but only {allowed} survivors allowed"
            ));
        }
        missed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentages_round_half_up_but_never_up_to_100() {
        for (part, whole, percent) in [(0, 0, 100), (1, 8, 13), (1, 3, 33), (999, 1000, 99)] {
            assert_eq!(Ratio { part, whole }.percent(), percent);
        }
    }

    #[test]
    fn guarded_and_unjudged_mutants_are_left_out_of_the_score() {
        let score = Score::of(&[
            Finding::Hung { test: "t".into() },
            Finding::NeverDiffers,
            Finding::Unreached,
            Finding::Guarded { path: "p".into() },
            Finding::Unjudged { reason: "r".into() },
        ]);
        assert_eq!(score.mutation_score(), Ratio { part: 1, whole: 3 });
        assert_eq!(score.test_strength(), Ratio { part: 1, whole: 2 });
        assert_eq!((score.guarded, score.unjudged), (1, 1));
    }

    #[test]
    fn a_gate_is_met_at_its_limit_and_missed_just_past_it() {
        let score = Score {
            killed: 4,
            survived: 1,
            no_coverage: 1,
            ..Score::default()
        };
        let suite = SuiteSummary {
            lines_covered: 9,
            lines_total: 10,
            ..SuiteSummary::default()
        };
        let gates = |step: f64, max_surviving| Gates {
            mutation_threshold: 67.0 + step,
            test_strength_threshold: 80.0 + step,
            coverage_threshold: 90.0 + step,
            max_surviving,
            accepted: None,
            fail_when_no_mutations: true,
        };
        assert!(score.missed_gates(&suite, &gates(0.0, 2)).is_empty());
        assert!(score.missed_gates(&suite, &gates(0.0, -1)).is_empty());
        assert_eq!(
            score.missed_gates(&suite, &gates(0.5, 1)),
            [
                "Line coverage of 90 is below threshold of 90.5",
                "Test strength score of 80 is below threshold of 80.5",
                "Mutation score of 67 is below threshold of 67.5",
                "Had 2 surviving mutants, but only 1 survivors allowed",
            ]
        );
    }
}
