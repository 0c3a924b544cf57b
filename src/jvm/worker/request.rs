//! An order to run tests, as `Request.java` reads it.

use std::time::Duration;

use super::message::Framework;
use super::wire::Encoder;
use crate::jvm::agent::protocol;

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

/// What one interval may use before it counts as hung.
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

impl Budgets<'_> {
    pub fn without_waits(mut self) -> Self {
        let larger = self.larger.iter_mut().map(|(_, budget)| budget);
        larger
            .chain([&mut self.default])
            .for_each(|it| it.wait = Duration::MAX);
        self
    }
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
    /// The switch numbers to turn on.
    pub mutants: Vec<usize>,
    /// An unmutated pass: tell failures in full, and what the threads and the settings do.
    pub profile: bool,
    /// Send each interval, and each file that is read.
    pub record: bool,
    /// Note a failure or an endless loop in its interval, and go on.
    pub goes_on: bool,
    /// Ask before each node whether to take a snapshot.
    pub pauses: bool,
    /// Stay in this JVM, though each class is to have its own.
    pub is_rerun: bool,
    pub targets: Vec<Target<'a>>,
    /// Ids of the nodes whose failures do not count.
    pub tolerated: Vec<&'a str>,
    /// A copy is in the middle of the whole suite, and so has no use for `targets`. If there are
    /// any of these ids, it runs only those nodes and the containers around them.
    pub chosen: Vec<&'a str>,
    pub around_chosen: Vec<&'a str>,
    /// The id of the node after which a copy stops, if it is not to finish the suite.
    pub last: &'a str,
    pub budgets: Budgets<'a>,
}

impl Request<'_> {
    /// `swaps` are the classes whose form has changed.
    pub(super) fn encode(&self, swaps: &[String]) -> Encoder {
        let mut out = Encoder::default();
        out.byte(protocol::Order::Run as u8)
            .strings(swaps)
            .ints(&self.mutants);
        for flag in [self.profile, self.record, self.goes_on, self.pauses] {
            out.bool(flag);
        }
        out.int(self.targets.len());
        for target in &self.targets {
            out.byte(target.framework as u8)
                .bytes(target.class)
                .strings(&target.ids);
        }
        out.strings(&self.tolerated).strings(&self.chosen);
        out.strings(&self.around_chosen).bytes(self.last);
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
