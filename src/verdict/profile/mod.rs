//! What two unmutated passes in one JVM show about the tests.
//!
//! The cold pass is the suite as the definition runs it: what each test reaches, costs and uses.
//! The warm pass shows what happens only once, and which tests pass a second time.

mod blocks;
mod budget;
mod coverage;
mod late;
mod observations;
mod recording;
mod state;
mod statics;
mod times;
mod tree;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::time::Duration;

use blocks::BlocksReached;
pub use budget::Limits;
pub use coverage::Coverage;
pub use late::{LateConstants, LateId};
pub use observations::Observed;
use recording::NumberedPass;
pub use recording::{Recording, Usage};
use state::StateUse;
pub use statics::Statics;
use times::Times;
pub use tree::{NodeId, ROOT, Tree};

use super::Selection;
use crate::jvm::instrument::Mark;
use crate::jvm::worker::message::{Effort, NodeKind};

pub struct Passes {
    pub cold: Recording,
    /// Of [`warm_tests`].
    pub warm: Recording,
    /// Empty if there was none. A field that it initialises otherwise is no constant.
    pub second_jvm: Recording,
    /// Nodes of the cold pass whose failures do not count.
    pub tolerated: BTreeSet<NodeId>,
}

/// What a profile needs besides the passes.
pub struct Context<F> {
    pub marks: Vec<Mark>,
    pub mutant_count: usize,
    /// Takes a test class, and names what may hand it state.
    pub extension_of: F,
    pub has_jvm_per_class: bool,
    pub wants_matrix: bool,
}

pub struct Profile {
    pub tree: Tree,
    /// By mutant.
    pub coverage: Vec<Coverage>,
    pub observed: Vec<Observed>,
    pub statics: Statics,
    pub late: LateConstants,
    pub blocks_reached: BlocksReached,
    /// What the nodes that probes slow down too much take in an ordinary JVM.
    pub ordinary_times: HashMap<NodeId, Duration>,
    /// By node, the smallest node around it that can run without its siblings.
    unit_by_node: Vec<NodeId>,
    /// Those of them that cannot be divided, in suite order.
    units: Vec<NodeId>,
    times: Vec<Times>,
    state_use: Vec<StateUse>,
    /// The most that one test spent only the first time.
    set_up: Effort,
    /// Units that do not pass in the warm pass.
    unrepeatable: HashSet<NodeId>,
    /// Units in which, or just before which, a class is initialised or a late constant is set.
    initialising: HashSet<NodeId>,
    has_jvm_per_class: bool,
}

/// All tests but those that compute for long, which would only double the baseline's time.
pub fn warm_tests(cold: &Recording) -> Option<Selection> {
    let mut units = units(&cold.tree).1;
    units.retain(|&unit| times::computes_long(cold, unit));
    Selection::whole_suite().without(&units.into_iter().collect(), &cold.tree)
}

impl Profile {
    pub fn new(passes: Passes, context: Context<impl Fn(&str) -> Option<String>>) -> Self {
        let tree = &passes.cold.tree;
        let [cold, warm] = [&passes.cold, &passes.warm].map(|pass| NumberedPass::new(pass, tree));
        let (unit_by_node, units) = units(tree);
        let (times, set_up) = times::of_passes(&cold, &warm, &units);
        let statics = Statics::new(&passes, context.marks);
        let late = match context.has_jvm_per_class {
            true => LateConstants::default(),
            false => LateConstants::new(&passes.cold, &statics),
        };
        let is_tolerated = |node| tree.lineage(node).any(|it| passes.tolerated.contains(&it));
        let failed = warm.usage().filter(|(_, usage)| usage.failure.is_some());
        let failed = Vec::from_iter(failed.map(|it| it.0).filter(|&it| !is_tolerated(it)));
        let initialising = cold.usage().filter(|(_, it)| !it.initialised.is_empty());
        let mut initialising = Vec::from_iter(initialising.map(|it| it.0).filter(|&it| it != ROOT));
        initialising.extend(
            late.set_in(ROOT..=tree.nodes().len())
                .map(|it| late.get(it).setter),
        );
        let mut profile = Self {
            blocks_reached: BlocksReached::new(&passes.cold),
            observed: observations::of_passes(&[&cold, &warm], context.mutant_count),
            coverage: coverage::of_passes(
                [&cold, &warm],
                context.mutant_count,
                context.wants_matrix,
            ),
            state_use: state::by_node(&passes.cold, (&statics, &late), context.extension_of),
            tree: passes.cold.tree,
            statics,
            late,
            unit_by_node,
            units,
            times,
            set_up,
            ordinary_times: HashMap::new(),
            unrepeatable: HashSet::new(),
            initialising: HashSet::new(),
            has_jvm_per_class: context.has_jvm_per_class,
        };
        profile.unrepeatable = failed.iter().flat_map(|&it| profile.units_of(it)).collect();
        profile.initialising = initialising
            .iter()
            .filter_map(|&it| profile.units_of(it).next())
            .collect();
        profile.sum_up_stateful_times();
        profile
    }

    /// For a mutant whose probes cannot be trusted.
    pub fn assume_the_worst(&mut self, mutant: usize) {
        self.observed[mutant] = Observed::default();
        self.coverage[mutant] = Coverage::unknown();
    }

    /// The node itself if it is a container that can be divided.
    pub fn unit(&self, node: NodeId) -> NodeId {
        self.unit_by_node[node]
    }

    pub fn units(&self) -> &[NodeId] {
        &self.units
    }

    /// The unit around the node, or those in it.
    pub fn units_of(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let unit = self.unit(node);
        let is_unit = |it: &NodeId| self.units.binary_search(it).is_ok();
        let inside = (!is_unit(&unit)).then(|| self.tree.subtree(unit).filter(is_unit));
        Some(unit)
            .filter(is_unit)
            .into_iter()
            .chain(inside.into_iter().flatten())
    }

    /// In suite order.
    pub fn infected_units(&self, mutant: usize) -> Vec<NodeId> {
        let nodes = self.coverage[mutant].infected_nodes();
        let mut units = Vec::from_iter(nodes.flat_map(|node| self.units_of(node)));
        units.sort_unstable();
        units.dedup();
        units
    }

    /// Whether the unit passes again on the state that the suite leaves, and beside other JVMs.
    pub fn suits_scouts(&self, unit: NodeId) -> bool {
        !self.unrepeatable.contains(&unit) && !self.needs_to_be_alone(&Selection::of([unit]))
    }
}

/// Each node's unit, and the units that cannot be divided.
fn units(tree: &Tree) -> (Vec<NodeId>, Vec<NodeId>) {
    if !tree.can_be_split() {
        return (vec![ROOT; tree.nodes().len()], vec![ROOT]);
    }
    let can_be_divided =
        |node| tree[node].kind == NodeKind::Divisible && !tree.children(node).is_empty();
    let mut by_node = vec![ROOT];
    for node in tree.nodes().skip(1) {
        let parent = tree.parent(node);
        by_node.push(match by_node[parent] == parent && can_be_divided(parent) {
            true => node,
            false => by_node[parent],
        });
    }
    let is_whole = |&node: &NodeId| by_node[node] == node && !can_be_divided(node);
    let units = tree.nodes().filter(is_whole).collect();
    (by_node, units)
}
