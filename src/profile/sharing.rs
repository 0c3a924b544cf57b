//! The state that tests share, by names that mean the same in another run. Only a history asks.

use std::collections::{BTreeMap, BTreeSet};

use super::circles::uses_cached_context;
use super::recording::Pass;
use super::{NodeId, Profile, ROOT, Recording, RunsOnce};
use crate::inputs::Digest;
use crate::program::Program;
use crate::trace::Input;

impl Profile {
    /// Each piece of shared state, with the nodes that leave it changed.
    pub fn shared_state(&self, program: &Program) -> BTreeMap<Input, Vec<NodeId>> {
        let tree = &self.tree;
        let mut changers = BTreeMap::<_, Vec<_>>::new();
        let mut add = |state, nodes: &[NodeId]| {
            let within = nodes.iter().flat_map(|&node| tree.subtree(node));
            changers.entry(state).or_default().extend(within);
        };
        add(Input::settings(), &self.settings.changers);
        let mut in_context = tree.children(ROOT).to_vec();
        in_context.retain(|&node| uses_cached_context(&tree[node].class, program));
        add(Input::Shared("application context".into()), &in_context);
        let mut followed = BTreeSet::new();
        for node in tree.nodes() {
            let circle = self.circles.company(node, &mut followed);
            if circle
                .iter()
                .any(|&other| self.units[other] != self.units[node])
            {
                let name = Digest::of_all(circle.iter().map(|&member| &tree[member].id));
                add(Input::Shared(name.into()), &circle);
            }
        }
        for node in tree.nodes() {
            for field in self.statics.changed_by(node) {
                let state = Input::Shared(self.statics.name(field).into());
                changers.entry(state).or_default().push(node);
            }
        }
        changers
    }

    /// What a passing run of the mutant, on fresh state, may have left for other tests to notice.
    pub fn left_by(&self, mutant: usize, run: &Recording) -> Vec<Input> {
        let run = Pass::new(run, &self.tree);
        let deviation = self.statics.deviation(&run, &self.tree, &self.units);
        let fields = deviation.changed.union(&deviation.incomparable);
        let fields = fields.map(|&field| Input::Shared(self.statics.name(field).into()));
        let runs_once = self.coverage[mutant].runs_once != RunsOnce::No;
        let usual_settings = self.has_usual_settings(&run, runs_once);
        fields
            .chain((!usual_settings).then(Input::settings))
            .collect()
    }
}
