//! Sets of tests to run together, and how one grows until the rest of the suite cannot matter.

use std::collections::{BTreeSet, HashSet};
use std::time::Duration;

use super::recording::{Pass, Recording};
use super::resources::ResourceId;
use super::statics::{Deviation, FieldId};
use super::tree::{NodeId, ROOT, Tree};
use super::{Coverage, Profile, RunsOnce};
use crate::worker::request::Target;

/// Nodes in suite order, none inside another.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Selection(Vec<NodeId>);

pub struct Aftermath {
    pub changed_statics: bool,
    /// Whether all that the run left could be compared with the unmutated suite's, and is the same.
    pub is_clean: bool,
    /// The nodes that use a field which it left changed. `None` if any test could notice.
    pub concerned: Option<Vec<NodeId>>,
    /// What to run next, if other tests could notice the mutant.
    pub wider: Option<Selection>,
}

impl Selection {
    pub fn whole_suite() -> Self {
        Self(vec![ROOT])
    }

    /// Just these tests, whatever they share with others.
    pub fn of_tests(mut tests: Vec<NodeId>) -> Self {
        tests.sort_unstable();
        Self(tests)
    }

    pub fn nodes(&self) -> &[NodeId] {
        &self.0
    }

    pub fn is_whole_suite(&self) -> bool {
        self.0 == [ROOT]
    }

    /// Whether the node is one of its own, or under one.
    pub fn holds(&self, node: NodeId, tree: &Tree) -> bool {
        tree.lineage(node).any(|n| self.0.binary_search(&n).is_ok())
    }

    /// `None` if nothing remains.
    pub fn without(&self, left_out: &BTreeSet<NodeId>, tree: &Tree) -> Option<Self> {
        let split: BTreeSet<_> = left_out
            .iter()
            .flat_map(|&node| tree.lineage(node))
            .collect();
        let (mut pending, mut kept) = (self.0.clone(), Vec::new());
        while let Some(node) = pending.pop() {
            if tree.lineage(node).any(|node| left_out.contains(&node)) {
                continue;
            }
            match split.contains(&node) {
                true => pending.extend(tree.children(node)),
                false => kept.push(node),
            }
        }
        (!kept.is_empty()).then(|| Self::of_tests(kept))
    }
}

impl Profile {
    /// The nodes' units, with the tests that bring shared state to what they find in the suite.
    pub fn with_company(&self, nodes: impl IntoIterator<Item = NodeId>) -> Selection {
        let mut pending: Vec<_> = nodes.into_iter().collect();
        let mut chosen = BTreeSet::new();
        let (mut fields, mut circles) = (BTreeSet::new(), BTreeSet::new());
        let mut changers = self.settings.changers.iter().peekable();
        while let Some(node) = pending.pop() {
            let unit = self.units[node];
            if unit == ROOT {
                return Selection::whole_suite();
            }
            if self.tree.lineage(unit).any(|node| chosen.contains(&node)) {
                continue;
            }
            chosen.insert(unit);
            for node in self.tree.involved(unit) {
                pending.extend(self.statics.company(node, &self.tree, &mut fields));
                pending.extend(self.circles.company(node, &mut circles));
            }
            pending.extend(std::iter::from_fn(|| {
                changers.next_if(|&&changer| changer < unit)
            }));
        }
        let is_outermost = |&unit: &NodeId| {
            !self
                .tree
                .lineage(unit)
                .skip(1)
                .any(|node| chosen.contains(&node))
        };
        Selection(chosen.iter().copied().filter(is_outermost).collect())
    }

    /// Looks at a run on fresh state for what the mutant left to other tests.
    pub fn aftermath(
        &self,
        selection: &Selection,
        coverage: &Coverage,
        run: &Recording,
    ) -> Aftermath {
        let run = Pass::new(run, &self.tree);
        let Deviation {
            changed,
            incomparable,
            ..
        } = self.statics.deviation(&run, &self.tree, &self.units);
        let runs_once = coverage.runs_once != RunsOnce::No;
        let usual_settings = self.has_usual_settings(&run, runs_once);
        let readers = changed
            .iter()
            .chain(&incomparable)
            .flat_map(|&field| self.statics.readers(field));
        let wider = self.with_company(selection.0.iter().chain(readers).copied());
        // A test can reach what ran once without touching a field: through an injected enum
        // constant, or a framework's cache.
        let unusual = self.unusually_initialised(coverage, run.recording);
        let left_unseen = match coverage.runs_once {
            RunsOnce::No => false,
            RunsOnce::InInitialiser => !changed.is_empty() || !unusual.is_empty(),
            RunsOnce::Lazily | RunsOnce::PerJvm => true,
        };
        let next = if !usual_settings || wider == *selection && left_unseen {
            Selection::whole_suite()
        } else {
            wider
        };
        // Checkpoints see to the unsteady ones.
        let altered = &(&changed | &unusual) - &self.slow.unsteady;
        for &field in &altered {
            tracing::debug!(field = self.statics.name(field), "altered");
        }
        let users = altered.iter().flat_map(|&field| self.statics.users(field));
        // A quick reader shows whether it minds only after the slow tests that prepare it.
        let quick_readers = (changed.intersection(&self.slow.unsteady))
            .flat_map(|&field| self.statics.readers(field))
            .filter(|&&reader| !self.is_in_slow(reader));
        let users = users.chain(quick_readers);
        let concerns_all = !usual_settings || altered.iter().any(|&it| self.statics.holds_enum(it));
        Aftermath {
            concerned: (!concerns_all).then(|| users.copied().collect()),
            changed_statics: !changed.is_empty(),
            is_clean: changed.is_empty() && usual_settings && !left_unseen,
            wider: (next != *selection).then_some(next),
        }
    }

    /// The nodes that were left out of a failed run, and might have undone what earlier tests did
    /// with the mutant. Without it they may change nothing, and so be nobody's company.
    pub fn tidiers(&self, tests: &Selection, run: &Recording, failed: NodeId) -> Vec<NodeId> {
        let run = Pass::new(run, &self.tree);
        let deviation = self.statics.deviation(&run, &self.tree, &self.units);
        let mut tidiers = BTreeSet::new();
        for (field, origin) in deviation.origins {
            let between = origin + 1..self.units[failed];
            tidiers.extend((self.statics.users(field).iter()).filter(|it| between.contains(it)));
        }
        Vec::from_iter(&tidiers - &self.involved(tests))
    }

    pub(super) fn has_usual_settings(&self, run: &Pass, runs_once: bool) -> bool {
        let mut units = run
            .usage()
            .filter(|&(node, _)| node != ROOT && self.units[node] == node);
        units.all(|(node, usage)| self.settings.is_expected(node, &usage.jdk_after, runs_once))
    }

    /// The fields of initialisers that may have run the mutant, and that did not finish or whose state
    /// cannot be compared.
    fn unusually_initialised(&self, coverage: &Coverage, run: &Recording) -> BTreeSet<FieldId> {
        if coverage.runs_once == RunsOnce::No {
            return BTreeSet::new();
        }
        let known = self.statics.known(&run.report.statics).into_iter();
        let present: HashSet<_> = known.map(|(field, _)| field).collect();
        (coverage.infected_nodes())
            .flat_map(|node| self.statics.initialised(node))
            .filter(|field| !present.contains(field) || self.statics.is_erratic(**field))
            .copied()
            .collect()
    }

    /// The part of a selection that runs up to and including a node.
    pub fn up_to(&self, selection: &Selection, node: NodeId) -> Selection {
        if node == ROOT || self.units[node] == ROOT {
            return selection.clone();
        }
        let nodes = if selection.is_whole_suite() {
            self.tree.children(ROOT)
        } else {
            &selection.0
        };
        let last = self.tree.subtree(self.units[node]).max().unwrap_or(node);
        Selection(
            nodes
                .iter()
                .copied()
                .filter(|&other| other <= last)
                .collect(),
        )
    }

    /// Every node that runs, containers included.
    pub fn involved(&self, selection: &Selection) -> BTreeSet<NodeId> {
        selection
            .0
            .iter()
            .flat_map(|&node| self.tree.involved(node))
            .collect()
    }

    /// Whether all of it passes in a fresh loader, as it does in a fresh JVM.
    pub fn is_reloadable(&self, selection: &Selection) -> bool {
        self.involved(selection)
            .into_iter()
            .all(|node| self.facts[self.units[node]].reloadable)
    }

    pub fn time_of(&self, selection: &Selection) -> Duration {
        self.involved(selection)
            .into_iter()
            .filter(|&node| node != ROOT)
            .map(|node| self.facts[node].time)
            .sum()
    }

    pub fn resources_of(&self, selection: &Selection) -> BTreeSet<ResourceId> {
        self.involved(selection)
            .into_iter()
            .flat_map(|node| &self.resources[node])
            .copied()
            .collect()
    }

    /// `classes` is the whole suite.
    pub fn targets<'a>(&'a self, selection: &Selection, classes: &'a [String]) -> Vec<Target<'a>> {
        if selection.is_whole_suite() {
            return Target::classes(classes);
        }
        self.tree.targets(&selection.0)
    }
}
