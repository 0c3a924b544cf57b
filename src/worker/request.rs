//! An order to run tests, as `Request.java` reads it.

use std::time::Duration;

use super::protocol::Framework;
use super::wire::Encoder;

/// The class loader whose copies of the project's classes the tests use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Loader {
    #[default]
    System,
    /// The one from the last `NewlyKept` request.
    Kept,
    NewlyKept,
    Throwaway,
}

/// A test class: the nodes with these ids, or all of it if there are none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target<'a> {
    pub framework: Framework,
    pub class: &'a str,
    pub ids: Vec<&'a str>,
}

impl<'a> Target<'a> {
    /// Whole classes, for whichever framework finds tests in them.
    pub fn classes(classes: &'a [String]) -> Vec<Self> {
        let target = |class: &'a String| Self {
            framework: Framework::Any,
            class,
            ids: Vec::new(),
        };
        classes.iter().map(target).collect()
    }
}

/// What one stretch may use before it counts as hung.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    pub ticks: u64,
    pub work: u64,
    /// Processor time of the test's thread.
    pub cpu: Duration,
    /// Time that the test's thread spends blocked.
    pub wait: Duration,
}

#[derive(Clone, Debug)]
pub struct Budgets<'a> {
    pub default: Budget,
    /// By node id; the suite's own is empty.
    pub larger: Vec<(&'a str, Budget)>,
    pub max_tests: usize,
    pub longest_array: usize,
}

impl Default for Budgets<'_> {
    fn default() -> Self {
        let (count, time) = (u64::MAX, Duration::MAX);
        Self {
            default: Budget {
                ticks: count,
                work: count,
                cpu: time,
                wait: time,
            },
            larger: Vec::new(),
            max_tests: usize::MAX,
            longest_array: usize::MAX,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Request<'a> {
    pub loader: Loader,
    /// The switch numbers to turn on.
    pub mutants: Vec<usize>,
    /// An unmutated pass: note failures and go on, and tell which files are read.
    pub profile: bool,
    /// Send each stretch, and the static state that a passing run leaves.
    pub record: bool,
    pub skip_after_failure: bool,
    /// Stay in this JVM, though each class is to have its own.
    pub is_rerun: bool,
    pub targets: Vec<Target<'a>>,
    /// Ids of the nodes whose failures do not count.
    pub tolerated: Vec<&'a str>,
    /// Node ids, each with the static fields to read once that node has finished.
    pub checkpoints: Vec<(&'a str, Vec<&'a str>)>,
    pub budgets: Budgets<'a>,
}

impl Request<'_> {
    /// `swaps` are the classes whose form has changed.
    pub(super) fn encode(&self, swaps: &[String]) -> Encoder {
        let mut out = Encoder::default();
        out.bool(true).strings(swaps).byte(self.loader as u8);
        out.int(self.mutants.len());
        for &mutant in &self.mutants {
            out.int(mutant);
        }
        out.bool(self.profile)
            .bool(self.record)
            .bool(self.skip_after_failure);
        out.int(self.targets.len());
        for target in &self.targets {
            out.byte(target.framework as u8)
                .bytes(target.class)
                .strings(&target.ids);
        }
        out.strings(&self.tolerated).int(self.checkpoints.len());
        for (id, fields) in &self.checkpoints {
            out.bytes(id).strings(fields);
        }
        out.int(self.budgets.max_tests)
            .int(self.budgets.longest_array);
        self.budgets.default.encode(&mut out);
        out.int(self.budgets.larger.len());
        for (id, budget) in &self.budgets.larger {
            budget.encode(out.bytes(id));
        }
        out
    }
}

impl Budget {
    fn encode(&self, out: &mut Encoder) {
        let nanos = |time: Duration| u64::try_from(time.as_nanos()).unwrap_or(u64::MAX);
        out.long(self.ticks)
            .long(self.work)
            .long(nanos(self.cpu))
            .long(nanos(self.wait));
    }
}
