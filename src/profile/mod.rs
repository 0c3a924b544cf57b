//! What the unmutated passes show about the tests: what each reaches, costs and shares.
//!
//! | Pass | Runs | Shows |
//! |---|---|---|
//! | cold | first, in a new JVM | the suite as the definition runs it |
//! | twin | first, in a fresh loader of another JVM | what varies by chance; what fails in a fresh loader |
//! | warm | again, after the cold pass, without the heavy tests | what runs only once |
//! | reloaded | the doubtful classes, in a fresh loader of the warm JVM | what a fresh loader does not renew |

mod blocks;
mod budget;
mod checkpoints;
mod circles;
mod coverage;
pub mod heavy;
mod observations;
mod reach;
mod recording;
mod resources;
mod selection;
mod settings;
mod sharing;
mod slow;
mod statics;
mod threads;
mod tree;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::time::Duration;

use crate::instrument::Forms;
use crate::program::Program;
use crate::worker::protocol::{Effort, NodeKind};
use blocks::BlocksReached;
pub use budget::Patience;
pub use checkpoints::{Checkpoint, Readings};
use circles::Circles;
use coverage::Remembered;
pub use coverage::{Coverage, RunsOnce};
pub use observations::Observed;
pub use recording::Recording;
use recording::{Pass, Usage};
pub use resources::ResourceId;
pub use selection::{Aftermath, Selection};
use settings::SettingsHistory;
use slow::Slow;
pub use slow::WORTH_SPARING;
pub use statics::MAX_COMPANY;
use statics::StaticState;
pub use tree::{NodeId, ROOT, Tree};

#[derive(Clone, Debug)]
struct Facts {
    /// Its own time in the fastest pass.
    time: Duration,
    /// The same with all that is under it.
    total: Duration,
    /// Its costliest stretch in the cold or the warm pass.
    peak: Effort,
    /// Its costliest stretch in the fastest pass: for a container, about its set-up.
    overhead: Duration,
    /// Of a unit: it passes a second time in the same loader.
    repeatable: bool,
    /// Of a unit: it passes in a fresh loader.
    reloadable: bool,
    uses_threads: bool,
}

pub struct Passes {
    pub cold: Recording,
    pub twin: Recording,
    pub warm: Recording,
    /// Nodes of the cold pass whose failures do not count.
    pub tolerated: BTreeSet<NodeId>,
    /// Nodes of the cold pass that the warm pass left out.
    pub heavy: BTreeSet<NodeId>,
}

pub struct Profile {
    pub tree: Tree,
    /// By mutant.
    pub coverage: Vec<Coverage>,
    pub observed: Vec<Observed>,
    pub statics: StaticState,
    pub blocks_reached: BlocksReached,
    /// By node, the smallest node around it that can run without its siblings.
    units: Vec<NodeId>,
    facts: Vec<Facts>,
    resources: Vec<Vec<ResourceId>>,
    circles: Circles,
    coordinating_classes: HashSet<String>,
    settings: SettingsHistory,
    /// The most that one test spent only the first time.
    set_up: Effort,
    remembered: Vec<Remembered>,
    heavy: BTreeSet<NodeId>,
    slow: Slow,
    tolerated: BTreeSet<NodeId>,
}

impl Profile {
    pub fn new(mut passes: Passes, program: &Program, forms: &Forms, mutant_count: usize) -> Self {
        passes.warm.fill_in(&passes.heavy, &passes.cold);
        let tree = &passes.cold.tree;
        let [cold, twin, warm] =
            [&passes.cold, &passes.twin, &passes.warm].map(|pass| Pass::new(pass, tree));
        let all = [&cold, &twin, &warm];
        let settings = SettingsHistory::new(&cold, &warm, tree);
        let units = units(tree, &settings.entangled);
        let (mut facts, set_up) = efforts(&cold, &warm);

        let mut coverage = vec![Coverage::default(); mutant_count];
        let mut remembered = Vec::new();
        let by_unit = all.map(|pass| pass.by_unit(&units));
        for unit in tree.nodes().filter(|&node| units[node] == node) {
            let usage =
                [0, 1, 2].map(|pass| by_unit[pass].get(&unit).map_or(&[][..], Vec::as_slice));
            facts[unit].reloadable = passed(usage[1], tree, &passes.tolerated);
            facts[unit].repeatable = passed(usage[2], tree, &passes.tolerated);
            let is_heavy = |node| tree.lineage(node).any(|node| passes.heavy.contains(&node));
            remembered.extend(coverage::add_unit(&mut coverage, unit, usage, is_heavy));
        }
        for coverage in &mut coverage {
            coverage.infected.sort_unstable();
        }
        let mut profile = Self {
            blocks_reached: BlocksReached::new(&passes.cold),
            observed: observations::of_passes(&all, mutant_count),
            statics: StaticState::new(all, forms, tree, &units),
            resources: resources::by_node(&all, units.len()),
            coordinating_classes: threads::coordinating_classes(program),
            circles: Circles::new(&passes.cold, program),
            tree: passes.cold.tree,
            tolerated: passes.tolerated,
            heavy: passes.heavy,
            coverage,
            units,
            facts,
            settings,
            set_up,
            remembered,
            slow: Slow::default(),
        };
        profile.slow = Slow::new(&profile, &passes.cold.usage);
        profile
    }

    /// The tests of which it is not yet known whether a fresh loader is as good as a fresh JVM.
    pub fn doubtful(&self) -> Option<Selection> {
        let units = self.doubtful_units();
        let spare = self.slow_except(units.iter().copied());
        self.with_company(units).without(&spare, &self.tree)
    }

    fn doubtful_units(&self) -> BTreeSet<NodeId> {
        let failed = self
            .tree
            .nodes()
            .filter(|&node| !self.facts[node].reloadable || !self.facts[node].repeatable);
        failed
            .chain(self.remembered.iter().map(|site| site.unit))
            .collect()
    }

    /// Takes in the reloaded pass. Returns whether all doubtful tests passed in it.
    pub fn reconsider(&mut self, reloaded: &Recording) -> bool {
        let by_unit = Pass::new(reloaded, &self.tree).by_unit(&self.units);
        let mut counts = HashMap::new();
        for unit in self.doubtful_units() {
            let usage = by_unit.get(&unit).map_or(&[][..], Vec::as_slice);
            let passed = passed(usage, &self.tree, &self.tolerated);
            self.facts[unit].reloadable = passed;
            counts.extend(passed.then(|| (unit, coverage::counts(usage))));
        }
        for site in &mut self.remembered {
            if counts
                .get(&site.unit)
                .is_some_and(|counts| !site.is_regained(counts))
            {
                self.coverage[site.mutant as usize].runs_once = RunsOnce::PerJvm;
            }
        }
        self.facts.iter().all(|facts| facts.reloadable)
    }

    pub fn rule_out_fresh_loaders(&mut self) {
        self.facts[ROOT].reloadable = false;
    }

    pub fn rule_out_warm_state(&mut self) {
        self.facts[ROOT].repeatable = false;
    }

    /// For a mutant whose probes cannot be trusted: any test may notice it, on any state.
    pub fn assume_the_worst(&mut self, mutant: usize) {
        self.observed[mutant] = Observed::default();
        self.coverage[mutant] = Coverage {
            reached: true,
            infected: vec![ROOT as u32],
            runs_once: RunsOnce::PerJvm,
        };
    }

    pub fn unit(&self, node: NodeId) -> NodeId {
        self.units[node]
    }

    /// Whether the test passes again on the state that it left.
    pub fn is_repeatable(&self, test: NodeId) -> bool {
        self.tree
            .lineage(test)
            .all(|node| self.facts[node].repeatable)
    }

    /// Whether the test reads static state that tests change.
    pub fn is_stateful(&self, test: NodeId) -> bool {
        self.tree
            .lineage(test)
            .any(|node| self.statics.is_stateful(node))
    }

    /// A guess at what judging the mutant takes: the mean of its first tests.
    pub fn expected_time(&self, mutant: usize) -> Duration {
        let nodes = self.coverage[mutant].infected_nodes().take(16);
        let times: Vec<_> = nodes.map(|node| self.facts[node].time).collect();
        (times
            .iter()
            .sum::<Duration>()
            .checked_div(times.len() as u32))
        .unwrap_or_default()
    }

    /// How long it takes together with the tests that it cannot do without.
    pub fn time_in_unit(&self, test: NodeId) -> Duration {
        self.facts[self.units[test]].total
    }

    /// About how long the test takes when run alone.
    pub fn time_alone(&self, test: NodeId) -> Duration {
        self.tree
            .lineage(test)
            .filter(|&node| node != ROOT)
            .map(|node| self.facts[node].overhead)
            .sum()
    }
}

fn passed(unit: &[(NodeId, &Usage)], tree: &Tree, tolerated: &BTreeSet<NodeId>) -> bool {
    let excused = |node| tree.lineage(node).any(|node| tolerated.contains(&node));
    !unit.is_empty()
        && unit
            .iter()
            .all(|(node, usage)| usage.failure.is_none() || excused(*node))
}

fn units(tree: &Tree, entangled: &[NodeId]) -> Vec<NodeId> {
    let entangled: BTreeSet<_> = entangled.iter().collect();
    let mut units = vec![ROOT];
    for node in tree.nodes().skip(1) {
        let parent = tree.parent(node);
        let divisible = units[parent] == parent
            && tree[parent].kind == NodeKind::Divisible
            && !entangled.contains(&parent);
        // Without a class, nothing selects the node but the whole suite.
        units.push(if divisible && !tree[node].class.is_empty() {
            node
        } else {
            units[parent]
        });
    }
    units
}

/// Each node's facts, and the most that one spent only in the cold pass.
fn efforts(cold: &Pass, warm: &Pass) -> (Vec<Facts>, Effort) {
    let first = |(_, usage): (NodeId, &Usage)| Facts {
        time: usage.time,
        total: Duration::ZERO,
        peak: usage.peak,
        overhead: usage.peak.time,
        repeatable: true,
        reloadable: true,
        uses_threads: usage.uses_threads,
    };
    let mut facts: Vec<_> = cold.usage().map(first).collect();
    let mut set_up = Effort::default();
    for (node, usage) in warm.usage() {
        let facts = &mut facts[node];
        set_up = set_up.max(facts.peak.beyond(usage.peak));
        facts.peak = facts.peak.max(usage.peak);
        facts.time = facts.time.min(usage.time);
        facts.uses_threads |= usage.uses_threads;
        facts.overhead = facts.overhead.min(usage.peak.time);
    }
    let tree = &cold.recording.tree;
    for node in tree.nodes().skip(1).rev() {
        let total = facts[node].total + facts[node].time;
        facts[node].total = total;
        facts[tree.parent(node)].total += total;
    }
    (facts, set_up)
}
