//! Sets of tests to run together, and how one grows until the rest of the suite cannot matter.

use std::collections::{BTreeSet, HashSet};
use std::time::Duration;

use super::resources::ResourceId;
use super::tree::{NodeId, ROOT};
use super::{Coverage, Profile, RunsOnce};
use crate::worker::protocol::Report;
use crate::worker::request::Target;

/// Nodes in suite order, none inside another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Selection(Vec<NodeId>);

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
}

impl Profile {
    /// The nodes' units, with every test that shares changing state with them.
    pub fn with_company(&self, nodes: impl IntoIterator<Item = NodeId>) -> Selection {
        let mut pending: Vec<_> = nodes.into_iter().collect();
        let mut chosen = BTreeSet::new();
        let mut followed = HashSet::new();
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
            for &field in self
                .tree
                .involved(unit)
                .flat_map(|node| self.statics.varying(node))
            {
                if followed.insert(field) {
                    pending.extend(self.statics.users(field));
                }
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

    /// After a passing run on fresh state: the larger selection to run, if other tests could see
    /// what the mutant left behind.
    pub fn widen(
        &self,
        selection: &Selection,
        coverage: &Coverage,
        run: &Report,
    ) -> Option<Selection> {
        if selection.is_whole_suite() {
            return None;
        }
        let last = self.tree.top_level(*selection.0.last()?);
        let runs_once = coverage.runs_once != RunsOnce::No;
        if !self.settings.is_expected(last, &run.jdk_changes, runs_once) {
            return Some(Selection::whole_suite());
        }
        let changed = self.statics.changed(&run.statics);
        let readers = changed.iter().flat_map(|&field| self.statics.users(field));
        let wider = self.with_company(selection.0.iter().chain(readers).copied());
        if wider != *selection {
            return Some(wider);
        }
        // A test can reach such state without touching a field: through an injected enum constant,
        // or a framework's cache.
        let left_unseen = match coverage.runs_once {
            RunsOnce::No => false,
            RunsOnce::InInitialiser => {
                !changed.is_empty() || !self.initialised_as_usual(coverage, run)
            }
            RunsOnce::Lazily | RunsOnce::PerJvm => true,
        };
        left_unseen.then(Selection::whole_suite)
    }

    /// Whether each initialiser that may have run the mutant finished, with state that can be compared.
    fn initialised_as_usual(&self, coverage: &Coverage, run: &Report) -> bool {
        let present: HashSet<_> = self
            .statics
            .known(&run.statics)
            .into_iter()
            .map(|(field, _)| field)
            .collect();
        (coverage
            .infected_nodes()
            .flat_map(|node| self.statics.initialised(node)))
        .all(|field| present.contains(field))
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
        let mut targets: Vec<Target> = Vec::new();
        let mut previous_top = ROOT;
        for &node in &selection.0 {
            let (test, top) = (&self.tree[node], self.tree.top_level(node));
            if top != previous_top {
                targets.push(Target {
                    framework: test.framework,
                    class: &test.class,
                    ids: Vec::new(),
                });
                previous_top = top;
            }
            if let Some(target) = targets.last_mut().filter(|_| node != top) {
                target.ids.push(&test.id);
            }
        }
        targets
    }
}
