//! What each test depends on, from the unmutated passes.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde::{Deserialize, Serialize};

use super::sharing::Sharing;
use super::{Index, TraceState};
use crate::jvm::trace::{Footprint, InputId};
use crate::jvm::worker::message::NodeKind;
use crate::reuse::inputs::Input;
use crate::storage::Digest;
use crate::verdict::Knowledge;
use crate::verdict::block_coverage::NumberRanges;
use crate::verdict::profile::{NodeId, Passes, Profile, ROOT, Recording, Tree};

/// A test that can run without its siblings, or a container's own set-up.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Case {
    /// Dotted; empty if no selected class holds it.
    pub class: String,
    /// Its framework's turn, then its place in its class.
    pub order: (u8, u32),
    /// False once an input has changed. It then only says what the test used to reach.
    pub is_valid: bool,
    pub inputs: NumberRanges,
    /// The files and the shared state that it leaves changed.
    #[serde(skip_serializing_if = "NumberRanges::is_empty")]
    pub changes: NumberRanges,
    /// The methods that it ran for being the first to need them.
    #[serde(skip_serializing_if = "NumberRanges::is_empty")]
    pub ran_once: NumberRanges,
    pub tests: u32,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub flaky: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub failing: Vec<String>,
    /// Its tests in the kill matrix.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub columns: Vec<String>,
}

/// Indexed by the nodes of the cold pass.
#[derive(Default)]
pub(super) struct Unmutated {
    used: Vec<BTreeSet<InputId>>,
    changes: Vec<BTreeSet<InputId>>,
    ran_once: Vec<BTreeSet<InputId>>,
    /// Methods that a node ran in the cold pass and not in the warm one.
    lazy: Vec<(NodeId, InputId)>,
    pub sharing: Sharing,
    /// Of a unit: all that it and its containers depend on, sorted.
    pub closed: Vec<Vec<InputId>>,
}

/// The reflection that finds the tests looks at every test class, and concerns no other test.
pub(super) fn used_by<'f>(
    node: NodeId,
    footprint: &'f Footprint,
    index: &'f Index,
) -> impl Iterator<Item = InputId> {
    (footprint.all()).filter(move |&id| node != ROOT || id >= index.all_methods().start)
}

impl TraceState<'_> {
    pub(super) fn add_passes(&mut self, passes: &Passes) {
        let tree = &passes.cold.tree;
        let [cold, warm] = [&passes.cold, &passes.warm].map(|pass| by_node(pass, tree));
        self.unmutated.sharing = Sharing::new(passes);
        let methods = self.index.all_methods();
        for node in tree.nodes() {
            let (mut used, mut changes, mut once) =
                <(BTreeSet<_>, BTreeSet<_>, BTreeSet<_>)>::default();
            for footprint in [&cold, &warm].iter().filter_map(|pass| pass[node].as_ref()) {
                used.extend(used_by(node, footprint, self.index));
                changes.extend(&footprint.changed_files);
                for &(id, class) in &footprint.initialising {
                    self.initialisers.add_unmutated(class, id);
                }
            }
            let has =
                |pass: &[Option<Footprint>], id| pass[node].as_ref().map(|f| f.has_direct(id));
            for &id in used.range(methods.end..) {
                // A library may keep what it has read, and hand it to any later test.
                let may_be_kept = has(&warm, id) != Some(true)
                    && !changes.contains(&id)
                    && !self.outside.is_unseen(id);
                if may_be_kept || matches!(self.outside.input(id), Input::Class(_)) {
                    self.common.insert(id);
                }
            }
            for id in cold[node].iter().flat_map(Footprint::all) {
                let is_direct = has(&cold, id) == Some(true);
                let is_lazy = is_direct && has(&warm, id) == Some(false);
                if methods.contains(&id) && (is_lazy || !is_direct) {
                    once.insert(id);
                    if is_lazy {
                        self.unmutated.lazy.push((node, id));
                        self.initialisers.add_unmutated(self.index.class_of(id), id);
                    }
                }
            }
            used.retain(|id| !self.common.contains(id));
            self.unmutated.used.push(used);
            self.unmutated.changes.push(changes);
            self.unmutated.ran_once.push(once);
        }
    }

    pub(super) fn add_profile(&mut self, profile: &Profile) {
        let Unmutated {
            used,
            changes,
            ran_once,
            closed,
            lazy,
            sharing,
        } = &mut self.unmutated;
        let tree = &profile.tree;
        for (state, nodes) in sharing.users(profile) {
            let id = self.outside.id(state);
            for node in nodes {
                used[node].insert(id);
                changes[node].insert(id);
            }
        }
        let any_state = self.outside.id(Input::any_state());
        for node in tree.nodes().skip(1) {
            used[node].extend(sharing.reads_state(node, profile).then_some(any_state));
            // Another process may write the files that later tests read.
            let is_blind = used[node].iter().any(|&id| self.outside.is_unseen(id));
            changes[node].extend(is_blind.then_some(any_state));
        }
        for node in tree.nodes().filter(|&node| profile.unit(node) != node) {
            for sets in [&mut *used, &mut *changes, &mut *ran_once] {
                let own = std::mem::take(&mut sets[node]);
                sets[profile.unit(node)].extend(own);
            }
        }
        let settings = self.outside.id(Input::settings());
        for node in tree.nodes() {
            let around = tree
                .lineage(node)
                .filter(|&around| around != ROOT || node == ROOT);
            let all = around.flat_map(|around| used[around].iter().copied());
            closed.push(match node {
                ROOT => self.initialisers.closure(self.index, all),
                _ if profile.unit(node) != node => Vec::new(),
                _ => self.initialisers.closure(self.index, all.chain([settings])),
            });
        }
        self.common.extend(&closed[ROOT]);
        // What such code made may live on in the JDK or in a library, where any test may meet it.
        let kept = lazy
            .iter()
            .filter(|(node, _)| sharing.reaches_outside(*node, profile));
        self.common.extend(kept.map(|(_, method)| method));
    }

    pub(super) fn cases(
        &self,
        (profile, knowledge): (&Profile, &Knowledge),
        test_classes: &[String],
        with_columns: bool,
    ) -> BTreeMap<Digest, Case> {
        let tree = &profile.tree;
        let (mut cases, mut sizes) = (BTreeMap::new(), HashMap::<_, u32>::new());
        let keys = keys(profile);
        for node in tree.nodes().skip(1) {
            let unit = profile.unit(node);
            let case = cases.entry(keys[unit]).or_insert_with(|| {
                let class = class_of(unit, tree, test_classes);
                let size = sizes.entry(class).or_default();
                *size += 1;
                Case {
                    class: class.into(),
                    order: (tree[unit].framework as u8, *size),
                    is_valid: true,
                    inputs: self.unmutated.closed[unit].iter().copied().collect(),
                    changes: self.unmutated.changes[unit].iter().copied().collect(),
                    ran_once: self.unmutated.ran_once[unit].iter().copied().collect(),
                    ..Case::default()
                }
            });
            let name = || tree[node].name.clone();
            let is_test = tree[node].kind == NodeKind::Test;
            case.tests += u32::from(is_test);
            (case.flaky).extend(knowledge.flaky.contains(&node).then(name));
            (case.failing).extend(knowledge.failing.contains(&node).then(name));
            let is_column = with_columns && is_test && knowledge.may_kill(node, tree);
            case.columns.extend(is_column.then(name));
        }
        for class in test_classes {
            let case = Case {
                class: class.clone(),
                is_valid: true,
                inputs: self.declarations(class).into_iter().collect(),
                ..Case::default()
            };
            cases.insert(Digest::of_all(["which tests there are", class]), case);
        }
        cases
    }

    /// The classes that say which tests a class has: its supertypes, and those nested in any of them.
    fn declarations(&self, test_class: &str) -> BTreeSet<InputId> {
        let mut pending = Vec::from_iter(self.index.class(&test_class.replace('.', "/")));
        let mut found = BTreeSet::new();
        while let Some(class) = pending.pop() {
            if found.insert(class) {
                pending.extend(self.index.with_nested(class));
                pending.extend(self.index.references(class));
            }
        }
        found
    }
}

fn class_of<'t>(node: NodeId, tree: &'t Tree, test_classes: &[String]) -> &'t str {
    let class = &tree[tree.top_level(node)].class;
    if test_classes.contains(class) {
        class
    } else {
        ""
    }
}

/// By node, a name for it that is the same in every run.
pub(super) fn keys(profile: &Profile) -> Vec<Digest> {
    let tree = &profile.tree;
    let mut keys = vec![Digest::default()];
    for node in tree.nodes().skip(1) {
        let parent = keys[tree.parent(node)].bytes();
        keys.push(Digest::of_all([&parent, tree[node].id.as_bytes()]));
    }
    keys
}

/// `None` for a node that the pass did not run.
fn by_node(pass: &Recording, tree: &Tree) -> Vec<Option<Footprint>> {
    let mut footprints: Vec<Option<Footprint>> = vec![None; tree.nodes().len()];
    for (node, usage) in pass.map_onto(tree).into_iter().zip(&pass.usage) {
        (footprints[node].get_or_insert_default()).add(usage.footprint.clone());
    }
    footprints
}
