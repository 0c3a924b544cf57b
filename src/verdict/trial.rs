//! A run of tests that the judge asks for, and what came of it.

use std::collections::BTreeSet;
use std::sync::LazyLock;
use std::time::Duration;

use regex::Regex;

use super::Selection;
use super::late_use::LateUse;
use super::profile::{Limits, NodeId, Profile, ROOT, Recording, Tree, Usage};
use crate::jvm::worker::message::{Ending, Report};

/// The state from which a trial starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Start {
    /// A JVM that is used again and again, in whatever state earlier trials left.
    Scout,
    /// True state: a copy of the JVM that has run the unmutated suite up to this node. A trial
    /// of the audit runs every test that may leave state, so an earlier copy may serve it.
    Copy(NodeId),
    /// True state.
    NewJvm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Purpose {
    /// Looks for a failure. An overrun is only a suspicion.
    Search,
    /// Runs to the first failure, with the limits of the definition.
    Proof,
    /// The same for a test that has overrun in a search, and so will most likely hang.
    Endurance,
    /// Runs a group of survivors past every failure. An endless loop is stopped soon.
    Audit,
    /// Runs past every failure, for the kill matrix.
    Matrix,
    /// Repeats a test without a mutant, to see whether it is flaky.
    Inquiry,
    /// A proof in a new JVM that has the usual compilers, and no instrumentation but the mutant.
    Ordinary,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Trial {
    /// Those that are on; none in a control.
    pub mutants: Vec<usize>,
    pub start: Start,
    pub tests: Selection,
    pub purpose: Purpose,
    /// A scout runs the tests up to so many times, until they fail.
    pub runs: u32,
    /// Nodes from which the mutant's next trial may want a copy. It only saves time.
    pub next_copies: Vec<NodeId>,
}

/// An error says why the trial could not be run. That is never a test's failure.
pub type Answer = Result<Observation, String>;

#[derive(Clone, Debug, Default)]
pub struct Observation {
    pub report: Report,
    /// Where it went wrong, as far as is known.
    pub at: NodeId,
    pub time: Duration,
    /// The runs before the last one, all of which passed.
    pub earlier_runs: u32,
    /// Nodes that failed in a trial that goes on.
    pub failures: Vec<NodeId>,
    /// Each mutant that ran, with the unit in which it did.
    pub hits: BTreeSet<(usize, NodeId)>,
    /// The marks of the constants that it touched, each with whether it left that as it should be,
    /// in the order in which each last happened.
    pub constants: Vec<(u32, bool)>,
    pub late: LateUse,
    /// Whether it read a file, or such a field that code could change.
    pub has_read_mutable_constant: bool,
    /// Nodes that initialise a class sooner than the unmutated suite does, or one that it never does.
    pub early_initialisers: Vec<NodeId>,
    /// Whether a node has left the locale, time zone or standard streams changed, as it does not unmutated.
    has_changed_defaults: bool,
    /// Nodes that are not shown to have used nothing but their own objects and constants.
    stateful: BTreeSet<NodeId>,
}

impl Trial {
    pub fn new(mutants: Vec<usize>, start: Start, tests: Selection, purpose: Purpose) -> Self {
        Self {
            mutants,
            start,
            tests,
            purpose,
            runs: 1,
            next_copies: Vec::new(),
        }
    }

    /// The same without a mutant, up to the end of `node`.
    pub fn control(&self, node: NodeId, tree: &Tree) -> Self {
        let purpose = match self.purpose {
            Purpose::Ordinary => Purpose::Ordinary,
            _ => Purpose::Proof,
        };
        Self::new(
            Vec::new(),
            self.start,
            self.tests.up_to(node, tree),
            purpose,
        )
    }

    pub fn limits(&self) -> Limits {
        match self.purpose {
            Purpose::Search => Limits::Quick,
            Purpose::Audit => Limits::ShortLoops,
            Purpose::Ordinary => Limits::Ordinary,
            Purpose::Proof | Purpose::Endurance | Purpose::Matrix | Purpose::Inquiry => {
                Limits::Full
            }
        }
    }

    pub fn goes_on(&self) -> bool {
        matches!(self.purpose, Purpose::Audit | Purpose::Matrix)
    }

    /// Whether the judge looks at more than how it ended.
    pub fn is_recorded(&self) -> bool {
        let is_part_in_copy = matches!(self.start, Start::Copy(_)) && !self.tests.is_whole_suite();
        self.start == Start::Scout || self.goes_on() || is_part_in_copy
    }
}

impl Observation {
    pub fn of(trial: &Trial, run: &Recording, profile: &Profile) -> Self {
        let report = run.report.clone();
        let at = match (profile.tree.locate(&report.ended_in), trial.tests.nodes()) {
            // A JVM that died has not said where.
            (ROOT, &[only]) if report.ending != Ending::Failed => only,
            (located, _) => located,
        };
        let mut seen = Self {
            report,
            at,
            ..Self::default()
        };
        seen.stateful.extend((!run.is_closed()).then_some(ROOT));
        let nodes = run.map_onto(&profile.tree);
        seen.late = LateUse::of(trial, run, &nodes, profile);
        seen.has_read_mutable_constant = seen.late.has_touched_any();
        for (&node, usage) in nodes.iter().zip(&run.usage) {
            seen.note(node, usage, profile);
        }
        // A survivor's trials are kept until its audit, and thousands of tests read the same constants.
        let mut later = BTreeSet::new();
        let last_ones = seen.constants.iter().rev().filter(|&&it| later.insert(it));
        seen.constants = last_ones.copied().collect();
        seen.constants.reverse();
        // A test that puts a constant right may have found it changed.
        let changed = seen.changed_fields(profile);
        for (&node, usage) in nodes.iter().zip(&run.usage).filter(|_| !changed.is_empty()) {
            let mut fields =
                (usage.accesses.iter()).filter_map(|it| profile.statics.mark(it.mark)?.field());
            (seen.stateful).extend(fields.any(|it| changed.contains(&it)).then_some(node));
        }
        seen
    }

    fn note(&mut self, node: NodeId, usage: &Usage, profile: &Profile) {
        let (unit, statics) = (profile.unit(node), &profile.statics);
        self.failures.extend(usage.failure.as_ref().map(|_| node));
        (self.hits).extend(usage.hits.iter().map(|hit| (hit.mutant as usize, unit)));
        let mut is_stateful =
            usage.has_unusual_defaults || !usage.read.iter().all(|it| statics.is_constant_file(it));
        for access in &usage.accesses {
            let constant = statics.constant(access.mark);
            let is_same = constant.is_some() && constant == access.fingerprint;
            is_stateful |= !is_same && !self.late.holds(access.mark, node, profile);
            (self.constants).extend(constant.map(|_| (access.mark, is_same)));
            self.has_read_mutable_constant |= is_same && access.is_mutable();
        }
        self.stateful.extend(is_stateful.then_some(node));
        self.has_read_mutable_constant |= usage.reads_a_file();
        self.has_changed_defaults |=
            usage.ends_with_unusual_defaults && !profile.ends_with_unusual_defaults(node);
        let is_early = |class: &String| !statics.is_initialised_by(class, node);
        (self.early_initialisers).extend(usage.initialised.iter().any(is_early).then_some(node));
    }

    pub fn mutants_run_in(&self, unit: NodeId) -> impl Iterator<Item = usize> {
        let hits = self.hits.iter().filter(move |&&(_, it)| it == unit);
        hits.map(|&(mutant, _)| mutant)
    }

    /// Any later test may notice that, a self-contained one too.
    pub fn has_changed_a_constant(&self) -> bool {
        self.has_changed_defaults || self.constants.iter().any(|&(_, is_same)| !is_same)
    }

    pub fn changed_fields<'p>(&self, profile: &'p Profile) -> BTreeSet<(&'p str, &'p str)> {
        let changed = self.constants.iter().filter(|(_, is_same)| !is_same);
        (changed.filter_map(|&(mark, _)| profile.statics.mark(mark)?.field())).collect()
    }

    pub fn passed(&self) -> bool {
        self.report.ending == Ending::Passed
    }

    pub fn failed(&self) -> bool {
        self.report.ending == Ending::Failed
    }

    pub fn hung(&self) -> bool {
        self.report.ending == Ending::Hung
    }

    /// Whether the node did just what it would do on any other state, and left nothing.
    pub fn is_self_contained(&self, node: NodeId, profile: &Profile) -> bool {
        let mut involved = profile.tree.involved(node);
        profile.gets_no_state(node) && involved.all(|it| !self.stateful.contains(&it))
    }

    /// A mutant may also remove the one call by which a test leaves state.
    pub fn leaves_state_as_usual(&self, node: NodeId, profile: &Profile) -> bool {
        profile.is_self_contained(node) && self.is_self_contained(node, profile)
    }

    /// In the same way, at the same place, and with the same message but for objects' identities.
    pub fn ended_like(&self, other: &Self) -> bool {
        static IDENTITY: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new("@[0-9a-f]{5,8}|hashCode: [0-9]+|localhost:[0-9]+")
                .expect("it is a constant")
        });
        let [own, others] = [self, other].map(|Self { report, at, .. }| {
            let message = IDENTITY.replace_all(&report.detail, "");
            (report.ending, at, &report.failed_at, message)
        });
        own == others
    }
}
