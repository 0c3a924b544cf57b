//! One run of tests, as the probes saw it.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

use super::tree::{NodeId, ROOT, Tree};
use crate::guard::resolve;
use crate::worker::Witness;
use crate::worker::protocol::{
    Access, Effort, Ending, Hit, Report, Sample, Sighting, Statics, Stretch, TestNode,
};

/// What a node did itself, apart from its children.
#[derive(Default)]
pub struct Usage {
    /// The most that one of its stretches took.
    pub peak: Effort,
    pub time: Duration,
    pub failure: Option<String>,
    pub uses_threads: bool,
    pub met_mutant: bool,
    /// At its checkpoint.
    pub readings: Vec<Option<u64>>,
    pub hits: Vec<Hit>,
    pub samples: Vec<Sample>,
    pub blocks: Vec<u32>,
    pub accesses: Vec<Access>,
    /// The positions in the run of its own and its children's stretches.
    pub stretches: Range<u32>,
    pub jdk_before: Vec<u64>,
    pub jdk_after: Vec<u64>,
    pub read: BTreeSet<PathBuf>,
    pub changed: BTreeSet<PathBuf>,
    /// In the worker's own temporary folder.
    pub changed_privately: BTreeSet<PathBuf>,
    pub ports: BTreeSet<u32>,
    /// With a history.
    pub footprint: crate::trace::Footprint,
}

pub struct Recording {
    pub tree: Tree,
    /// By node.
    pub usage: Vec<Usage>,
    /// Static fields as their initialisers left them.
    pub pristine: Vec<Statics>,
    pub report: Report,
    current: NodeId,
    shares: bool,
    stretches: u32,
}

impl Default for Recording {
    fn default() -> Self {
        Self {
            tree: Tree::default(),
            usage: vec![Usage::default()],
            pristine: Vec::new(),
            report: Report::default(),
            current: ROOT,
            shares: false,
            stretches: 0,
        }
    }
}

impl Recording {
    pub fn add(&mut self, sighting: Sighting) {
        self.shares |= matches!(sighting, Sighting::Changed(_) | Sighting::Port(_));
        let usage = &mut self.usage[self.current];
        match sighting {
            Sighting::Started(stretch, node) => {
                let jdk_before = usage.add(stretch, &mut self.stretches);
                self.current = self.tree.insert(self.current, node);
                if self.current == self.usage.len() {
                    self.usage.push(Usage {
                        jdk_before,
                        stretches: self.stretches..self.stretches,
                        ..Usage::default()
                    });
                }
            }
            Sighting::Finished(stretch) => {
                usage.jdk_after = usage.add(stretch, &mut self.stretches);
                usage.compact();
                self.current = self.tree.parent(self.current);
            }
            Sighting::Initialised(statics) => self.pristine.push(statics),
            Sighting::Readings(readings) => usage.readings = readings,
            Sighting::Used(None, footprint) => usage.footprint.add(footprint),
            Sighting::Used(Some(path), footprint) => {
                // A run that is not recorded has not announced its nodes.
                let child = |parent, id| {
                    self.tree.insert(
                        parent,
                        TestNode {
                            id,
                            ..TestNode::default()
                        },
                    )
                };
                let node = path.into_iter().fold(ROOT, child);
                self.usage
                    .resize_with(self.tree.nodes().len(), Usage::default);
                self.usage[node].footprint.add(footprint);
            }
            Sighting::Read(path) => drop(usage.read.insert(path)),
            Sighting::Changed(path) => drop(usage.changed.insert(path)),
            Sighting::ChangedPrivately(path) => drop(usage.changed_privately.insert(path)),
            Sighting::Port(port) => drop(usage.ports.insert(port)),
        }
    }

    /// A pass that was cut short fails where it stopped.
    pub fn finish(&mut self, report: Report) {
        let cause = match report.ending {
            Ending::Passed => None,
            Ending::Hung => Some("it did not finish".into()),
            Ending::Exited if report.detail.is_empty() => {
                Some("it called System.exit or halt".into())
            }
            Ending::Exited => Some(format!("the JVM died: {}", report.detail)),
            _ => Some(report.detail.clone()),
        };
        if cause.is_some() {
            let known = !report.ended_in.is_empty();
            let node = if known {
                self.tree.locate(&report.ended_in)
            } else {
                self.current
            };
            self.usage[node].failure = cause;
        }
        self.report = report;
    }

    /// Completes a warm pass that left out some of the cold pass's nodes, as if they had run as they did there.
    pub(super) fn fill_in(&mut self, left_out: &BTreeSet<NodeId>, cold: &Self) {
        let mut own = BTreeMap::from([(ROOT, ROOT)]);
        let involved: BTreeSet<_> = left_out
            .iter()
            .flat_map(|&node| cold.tree.involved(node))
            .collect();
        for node in involved {
            let here = match node {
                ROOT => ROOT,
                _ => self
                    .tree
                    .insert(own[&cold.tree.parent(node)], cold.tree[node].clone()),
            };
            own.insert(node, here);
            let first = &cold.usage[node];
            let repeating = first.hits.iter().filter(|hit| !hit.in_initialiser);
            if let Some(container) = self.usage.get_mut(here) {
                // It has made fewer test instances, which does not show that anything was remembered.
                let counts: BTreeMap<_, _> = repeating.map(|hit| (hit.mutant, hit.count)).collect();
                for hit in container.hits.iter_mut().filter(|hit| !hit.in_initialiser) {
                    hit.count = counts.get(&hit.mutant).copied().unwrap_or(hit.count);
                }
            } else {
                self.usage.push(Usage {
                    peak: first.peak,
                    time: first.time,
                    hits: repeating.copied().collect(),
                    ..Usage::default()
                });
            }
        }
    }

    /// Whether a test has used a port, or changed a file that other workers can see.
    pub fn uses_shared_resources(&self) -> bool {
        self.shares
    }

    /// The innermost node that has started and not finished.
    pub fn running(&self) -> &TestNode {
        &self.tree[self.current]
    }

    pub fn is_complete(&self) -> bool {
        self.report.ending == Ending::Passed
    }

    pub fn failures(&self) -> impl Iterator<Item = (NodeId, &str)> {
        let failure = |node: NodeId| Some((node, self.usage[node].failure.as_deref()?));
        self.tree.nodes().filter_map(failure)
    }

    /// For each node, its number in another pass's tree; failing that, its nearest ancestor's.
    pub fn map_onto(&self, other: &Tree) -> Vec<NodeId> {
        let mut mapped = vec![ROOT];
        for node in self.tree.nodes().skip(1) {
            let parent = mapped[self.tree.parent(node)];
            mapped.push(other.child(parent, &self.tree[node].id).unwrap_or(parent));
        }
        mapped
    }
}

impl Witness for Recording {
    fn see(&mut self, sighting: Sighting) {
        self.add(sighting);
    }
}

impl Usage {
    /// The real paths of the files that it read and whose names are wanted. Resolving all would be slow.
    pub fn read_among(&self, wanted: impl Fn(&OsStr) -> bool) -> impl Iterator<Item = PathBuf> {
        (self
            .read
            .iter()
            .filter(move |path| path.file_name().is_some_and(&wanted)))
        .map(|path| resolve(path, true))
    }

    /// Returns the JVM's settings at the end of the stretch.
    fn add(&mut self, stretch: Stretch, position: &mut u32) -> Vec<u64> {
        self.peak = self.peak.max(stretch.effort);
        self.time += stretch.effort.time;
        self.uses_threads |= stretch.uses_threads;
        self.met_mutant |= stretch.met_mutant;
        self.failure = self.failure.take().or(stretch.failure);
        self.hits.extend(stretch.hits);
        self.samples.extend(stretch.samples);
        self.blocks.extend(stretch.blocks);
        self.accesses
            .extend(stretch.accesses.into_iter().map(|access| Access {
                stretch: *position,
                ..access
            }));
        *position += 1;
        self.stretches.end = *position;
        stretch.jdk_changes
    }

    fn compact(&mut self) {
        self.blocks.sort_unstable();
        self.blocks.dedup();
        self.blocks.shrink_to_fit();
        let key = |hit: &Hit| (hit.mutant, hit.in_initialiser);
        self.hits.sort_unstable_by_key(key);
        self.hits.dedup_by(|next, kept| {
            let same = key(next) == key(kept);
            if same {
                kept.count = kept.count.wrapping_add(next.count);
                kept.difference = kept.difference.max(next.difference);
            }
            same
        });
        self.hits.shrink_to_fit();
        self.samples.shrink_to_fit();
        self.accesses.shrink_to_fit();
    }
}

impl Effort {
    pub fn max(self, other: Self) -> Self {
        Self {
            ticks: self.ticks.max(other.ticks),
            work: self.work.max(other.work),
            time: self.time.max(other.time),
        }
    }

    /// What exceeds `other` by more than compilation and load explain.
    pub fn beyond(self, other: Self) -> Self {
        Self {
            ticks: self.ticks.saturating_sub(other.ticks),
            work: self.work.saturating_sub(other.work),
            time: self.time.saturating_sub(3 * other.time),
        }
    }
}

/// A pass seen through the numbering of the cold pass's tree.
pub struct Pass<'a> {
    pub recording: &'a Recording,
    mapped: Vec<NodeId>,
}

impl<'a> Pass<'a> {
    pub fn new(recording: &'a Recording, tree: &Tree) -> Self {
        Self {
            recording,
            mapped: recording.map_onto(tree),
        }
    }

    pub fn usage(&self) -> impl Iterator<Item = (NodeId, &'a Usage)> {
        self.mapped.iter().copied().zip(&self.recording.usage)
    }

    /// For each unit that ran, the usage of its nodes.
    pub fn by_unit(&self, units: &[NodeId]) -> BTreeMap<NodeId, Vec<(NodeId, &'a Usage)>> {
        let mut grouped = BTreeMap::<_, Vec<_>>::new();
        for (node, usage) in self.usage() {
            grouped.entry(units[node]).or_default().push((node, usage));
        }
        grouped
    }
}
