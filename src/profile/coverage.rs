//! Which tests reach and infect each mutant, and which mutants lie in code that runs only once.

use std::collections::BTreeMap;

use super::recording::Usage;
use super::tree::NodeId;
use crate::worker::protocol::Difference;

/// A heavy test that takes another path each time has tried enough values at a site after this many.
const CONVINCING_HITS: u32 = 1000;

/// Whether a mutant's code leaves something behind that a warm JVM does not compute again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum RunsOnce {
    #[default]
    No,
    /// Under a static initialiser, which any test triggers alike.
    InInitialiser,
    /// For whichever test asks first: a cache, a singleton, an application context.
    Lazily,
    /// Not even again in a fresh loader: the result lives in the JDK or in a library.
    PerJvm,
}

#[derive(Clone, Debug, Default)]
pub struct Coverage {
    pub reached: bool,
    /// The nodes in which the mutant may give another value, in suite order.
    pub infected: Vec<u32>,
    pub runs_once: RunsOnce,
}

impl Coverage {
    pub fn infected_nodes(&self) -> impl Iterator<Item = NodeId> {
        self.infected.iter().map(|&node| node as NodeId)
    }
}

/// A site that a unit hit another number of times when it ran again.
pub struct Remembered {
    pub unit: NodeId,
    pub mutant: u32,
    cold: u64,
    warm: u64,
    /// The reloaded pass has found yet another count.
    varies: bool,
}

impl Remembered {
    /// `reloaded` is the unit's usage in a fresh loader of the warm JVM.
    pub fn is_regained(&mut self, reloaded: &Counts) -> bool {
        let count = reloaded.get(&self.mutant).copied().unwrap_or(0);
        self.varies |= count != self.cold && count != self.warm;
        count != self.warm
    }

    /// Whether the unit left out work the second time, and not by chance.
    pub fn is_skipped(&self, uses_threads: bool) -> bool {
        self.warm == 0 || self.warm < self.cold && !self.varies && !uses_threads
    }
}

pub type Counts = BTreeMap<u32, u64>;

/// Hits outside static initialisers, by mutant.
pub fn counts(unit: &[(NodeId, &Usage)]) -> Counts {
    let mut counts = Counts::new();
    let hits = unit.iter().flat_map(|(_, usage)| &usage.hits);
    for hit in hits.filter(|hit| !hit.in_initialiser) {
        *counts.entry(hit.mutant).or_default() += u64::from(hit.count);
    }
    counts
}

/// Adds one unit's findings. `twin` is a second first run, which tells chance from memory.
pub fn add_unit(
    coverage: &mut [Coverage],
    unit: NodeId,
    [cold, twin, warm]: [&[(NodeId, &Usage)]; 3],
    is_heavy: impl Fn(NodeId) -> bool,
) -> Vec<Remembered> {
    let (cold_counts, warm_counts) = (counts(cold), counts(warm));
    let twin_counts = if twin.is_empty() {
        cold_counts.clone()
    } else {
        counts(twin)
    };
    // A test that takes another path each time may yet meet values on which the mutant differs.
    let varies = cold_counts != twin_counts;
    let mut infected = BTreeMap::new();
    for (node, usage) in [cold, twin, warm].into_iter().flatten() {
        let enough_hits = if varies && is_heavy(*node) {
            CONVINCING_HITS
        } else {
            u32::MAX
        };
        for hit in &usage.hits {
            let coverage = &mut coverage[hit.mutant as usize];
            coverage.reached = true;
            let is_infected = hit.difference == Difference::Infected;
            if is_infected && hit.in_initialiser {
                coverage.runs_once = coverage.runs_once.max(RunsOnce::InInitialiser);
            }
            if is_infected || varies && !hit.in_initialiser && hit.count < enough_hits {
                infected
                    .entry(hit.mutant)
                    .or_insert_with(Vec::new)
                    .push(*node as u32);
            }
        }
    }
    let mut remembered = Vec::new();
    for (mutant, mut nodes) in infected {
        nodes.sort_unstable();
        nodes.dedup();
        let coverage = &mut coverage[mutant as usize];
        coverage.infected.extend(nodes);
        let [cold, twin, warm] = [&cold_counts, &twin_counts, &warm_counts]
            .map(|counts| counts.get(&mutant).copied().unwrap_or(0));
        let unlike_both = warm != cold && warm != twin;
        if unlike_both && (warm == 0 || cold == twin) {
            coverage.runs_once = coverage.runs_once.max(RunsOnce::Lazily);
            remembered.push(Remembered {
                unit,
                mutant,
                cold,
                warm,
                varies: false,
            });
        }
    }
    remembered
}
