//! What a run found out: the engine's output and the reports' input.

use std::collections::BTreeSet;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::verdict::evidence::Evidence;
use crate::verdict::time_spent::TimeSpent;

/// A mutant's status, spelled as in `mutations.xml`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Status {
    Killed,
    TimedOut,
    MemoryError,
    Survived,
    NoCoverage,
    RunError,
}

/// The state on which a verdict was proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    /// A self-contained test, in a JVM that is used again.
    Warm,
    /// Only in the stored verdicts of version 0.1.0.
    FreshLoader,
    Snapshot,
    FreshJvm,
}

/// What happened to one mutant. Test names are spelled as in `mutations.xml`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Finding {
    /// A test failed with this exception (type and the start of its message).
    Failed {
        test: String,
        exception: String,
    },
    /// The code called `System.exit` or `halt`, or the JVM died.
    Exited {
        test: String,
    },
    Hung {
        test: String,
    },
    OutOfMemory {
        test: String,
    },
    /// The mutant changed a value and every test passed.
    Unnoticed,
    /// Tests reach the mutant, but never with values on which it differs.
    NeverDiffers,
    Unreached,
    /// The file guard stopped the mutant from changing this file.
    Guarded {
        path: String,
    },
    /// opflip itself could not reach a verdict.
    Unjudged {
        reason: String,
    },
}

impl Finding {
    pub fn status(&self) -> Status {
        match self {
            Self::Failed { .. } | Self::Exited { .. } => Status::Killed,
            Self::Hung { .. } => Status::TimedOut,
            Self::OutOfMemory { .. } => Status::MemoryError,
            Self::Unnoticed | Self::NeverDiffers => Status::Survived,
            Self::Unreached => Status::NoCoverage,
            Self::Guarded { .. } | Self::Unjudged { .. } => Status::RunError,
        }
    }

    /// The test during which the mutant was detected.
    pub fn detecting_test(&self) -> Option<&str> {
        match self {
            Self::Failed { test, .. }
            | Self::Exited { test }
            | Self::Hung { test }
            | Self::OutOfMemory { test } => Some(test),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Verdict {
    pub finding: Finding,
    /// `None` when the unmutated runs alone decided.
    pub level: Option<Level>,
    /// Tests run with the mutant on.
    pub tests_run: u32,
    /// With `--full-mutation-matrix`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tests: Option<Box<Row>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub evidence: Option<Box<Evidence>>,
    /// `None` if this run has judged the mutant itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reused: Option<Source>,
}

/// Where a verdict of an earlier run was kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    History,
    Journal,
    /// In the reports, which a recheck has left as they were.
    EarlierRun,
}

impl Verdict {
    /// For a mutant that is the same program. The values that were seen are those of another edit.
    pub fn for_duplicate(&self) -> Self {
        let mut shared = self.clone();
        shared.evidence.iter_mut().for_each(|it| it.values.clear());
        shared
    }
}

/// A mutant's row of the kill matrix: rising places in [`SuiteSummary::matrix_tests`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row {
    pub killing: Vec<u32>,
    /// The tests that reach the mutant's code. Others can kill too, through state that it leaves.
    pub covering: Vec<u32>,
    /// Tests that the file guard stopped, or that gave no answer that repeats.
    pub undecided: Vec<u32>,
}

impl Row {
    pub fn new(killing: BTreeSet<u32>, covering: BTreeSet<u32>, undecided: BTreeSet<u32>) -> Self {
        Self {
            undecided: undecided.difference(&killing).copied().collect(),
            killing: killing.into_iter().collect(),
            covering: covering.into_iter().collect(),
        }
    }

    /// The tests that reach the mutant and pass.
    pub fn succeeding(&self) -> impl Iterator<Item = u32> {
        let is_in = |tests: &[u32], test| tests.binary_search(test).is_ok();
        let passing = (self.covering.iter())
            .filter(move |test| !is_in(&self.killing, test) && !is_in(&self.undecided, test));
        passing.copied()
    }

    /// Drops the tests that get no new number.
    pub fn renumber(&mut self, number: impl Fn(u32) -> Option<u32>) {
        let all = |tests: &[u32]| tests.iter().filter_map(|&test| number(test)).collect();
        *self = Self::new(
            all(&self.killing),
            all(&self.covering),
            all(&self.undecided),
        );
    }

    /// The row over the tests of two runs.
    pub fn joined(&self, other: &Self) -> Self {
        let both = |tests: fn(&Self) -> &Vec<u32>| {
            tests(self).iter().chain(tests(other)).copied().collect()
        };
        Self::new(
            both(|row| &row.killing),
            both(|row| &row.covering),
            both(|row| &row.undecided),
        )
    }
}

/// What the unmutated runs showed about the suite.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SuiteSummary {
    pub tests: u32,
    /// Lines of the mutated classes that tests reach, and all their lines.
    pub lines_covered: u32,
    pub lines_total: u32,
    /// The same line by line, so that runs can be merged.
    pub classes: Vec<ClassLines>,
    /// Tests that both pass and fail unmutated. They may not kill.
    pub flaky_tests: Vec<String>,
    /// Tests that fail unmutated and were left out by `--skip-failing-tests`.
    pub skipped_failing_tests: Vec<String>,
    /// With `--full-mutation-matrix`, the tests that may kill, in suite order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub matrix_tests: Vec<String>,
    /// `None` if no test was run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub block_coverage: Option<crate::verdict::block_coverage::BlockCoverage>,
}

impl SuiteSummary {
    /// Brings the totals in line with `classes`.
    pub fn count_lines(&mut self) {
        let count = |size: fn(&ClassLines) -> usize| self.classes.iter().map(size).sum::<usize>();
        self.lines_covered = count(|class| class.covered.len()) as u32;
        self.lines_total = count(|class| class.covered.len() + class.missed.len()) as u32;
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClassLines {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub module: Option<String>,
    /// Dotted, with `$` for nesting.
    pub class: String,
    pub covered: BTreeSet<u32>,
    pub missed: BTreeSet<u32>,
}

/// The engine's result.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// One per mutant of the catalog, in its order; `None` where an interrupt came first.
    pub verdicts: Vec<Option<Verdict>>,
    pub suite: SuiteSummary,
    pub interrupted: bool,
    /// `None` if no test was run.
    pub time: Option<TimeSpent>,
    /// By mutant that the engine was given, the workers' time that it took.
    pub costs: Vec<Duration>,
}

/// Progress, for whoever is watching a run.
#[derive(Clone, Debug)]
pub enum Event {
    BaselineStarted {
        test_classes: usize,
    },
    BaselineFinished {
        tests: u32,
    },
    /// For the journal: a digest of the tests.
    SuiteKnown {
        tests: crate::storage::Digest,
    },
    /// For the journal. It stands unless its test is among the `flaky`, now or later.
    Ruled {
        mutant: usize,
        verdict: Box<Verdict>,
        flaky: Vec<String>,
    },
    /// So many mutants have their verdict.
    Judged {
        done: usize,
    },
    /// Something the user should know, in one line.
    Notice(String),
    /// Detail for `--verbose`.
    Detail(String),
}
