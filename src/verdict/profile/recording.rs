//! One run of tests, as the probes saw it.

use std::collections::BTreeSet;
use std::iter;
use std::path::PathBuf;
use std::time::Duration;

use super::tree::{NodeId, ROOT, Tree};
use crate::jvm::worker::RunObserver;
use crate::jvm::worker::message::{
    Access, ClassStatics, Effort, Ending, Hit, Interval, Network, Report, RunEvent, Sample,
    TestNode,
};

/// What a node did itself, apart from its children.
#[derive(Default)]
pub struct Usage {
    /// The most that one of its intervals took.
    pub peak: Effort,
    pub time: Duration,
    pub failure: Option<String>,
    pub uses_threads: bool,
    /// The classes whose static initialisers have run in it.
    pub initialised: Vec<String>,
    /// Whether the default locale or time zone was not that of start-up, before it or in it.
    pub has_unusual_defaults: bool,
    pub ends_with_unusual_defaults: bool,
    pub hits: Vec<Hit>,
    pub samples: Vec<Sample>,
    pub blocks: Vec<u32>,
    pub accesses: Vec<Access>,
    /// How many of them came before its first child, if it has any.
    accesses_before_children: Option<usize>,
    /// Hashes of the JVM's settings before and after it.
    pub settings: [u64; 2],
    pub read: BTreeSet<PathBuf>,
    pub changed: BTreeSet<PathBuf>,
    /// In the worker's own temporary folder.
    pub changed_privately: BTreeSet<PathBuf>,
    pub network: Network,
    pub starts_processes: bool,
    /// What it started that may run the project in another JVM, and how many JVMs joined the worker meanwhile.
    pub possible_jvms: Vec<String>,
    pub child_jvms: usize,
    pub footprint: crate::jvm::trace::Footprint,
}

pub struct Recording {
    pub tree: Tree,
    /// By node.
    pub usage: Vec<Usage>,
    /// Static fields as their initialisers left them.
    pub pristine: Vec<ClassStatics>,
    pub report: Report,
    /// What child processes and native code have changed, if a sandbox shows it.
    pub changed_unseen: Vec<PathBuf>,
    /// Whether the JVM does so as it starts, as for a log.
    pub changes_at_start: bool,
    current: NodeId,
    is_closed: bool,
}

impl Default for Recording {
    fn default() -> Self {
        Self {
            tree: Tree::default(),
            usage: vec![Usage::default()],
            pristine: Vec::new(),
            report: Report::default(),
            changed_unseen: Vec::new(),
            changes_at_start: false,
            current: ROOT,
            is_closed: false,
        }
    }
}

impl Recording {
    /// For a copy of a JVM, in which the nodes with these ids are running already.
    pub fn within(path: &[String]) -> Self {
        let mut recording = Self::default();
        recording.current = recording.insert(path.to_vec());
        recording
    }

    pub fn add(&mut self, event: RunEvent) {
        let usage = &mut self.usage[self.current];
        match event {
            RunEvent::Started(interval, node) => {
                let first = Usage {
                    has_unusual_defaults: !interval.has_usual_defaults,
                    settings: [interval.settings; 2],
                    ..Usage::default()
                };
                usage.add(interval);
                (usage.accesses_before_children).get_or_insert(usage.accesses.len());
                self.current = self.tree.insert(self.current, node);
                self.usage
                    .extend((self.current == self.usage.len()).then_some(first));
            }
            RunEvent::Finished(interval) => {
                usage.add(interval);
                usage.compact();
                self.is_closed = self.current == ROOT;
                self.current = self.tree.parent(self.current);
            }
            RunEvent::Initialised(statics) => {
                usage.initialised.push(statics.class.clone());
                self.pristine.push(statics);
            }
            RunEvent::Used(None, footprint) => usage.footprint.add(footprint),
            RunEvent::Used(Some(path), footprint) => {
                let node = self.insert(path);
                self.usage[node].footprint.add(footprint);
            }
            RunEvent::Read(path) => drop(usage.read.insert(path)),
            RunEvent::Changed(path) => drop(usage.changed.insert(path)),
            RunEvent::ChangedPrivately(path) => drop(usage.changed_privately.insert(path)),
            RunEvent::Process => usage.starts_processes = true,
            RunEvent::PossibleJvm(name) => usage.possible_jvms.push(name),
            RunEvent::ChildJvm => usage.child_jvms += 1,
            RunEvent::Loaded(_) => {}
            RunEvent::Network(network) => usage.network = usage.network.max(network),
        }
    }

    /// Keeps those that no reported change explains.
    pub fn add_changes(&mut self, mut all: Vec<PathBuf>) {
        let seen = BTreeSet::from_iter(
            self.usage
                .iter()
                .flat_map(|it| &it.changed)
                .map(PathBuf::as_path),
        );
        let around = BTreeSet::from_iter(seen.iter().flat_map(|it| it.ancestors()));
        all.retain(|path| {
            !around.contains(&**path) && !path.ancestors().any(|it| seen.contains(it))
        });
        self.changed_unseen = all;
    }

    /// Each access of the node, with the last node that has started by then, or may have.
    pub fn accesses_of(&self, node: NodeId) -> impl Iterator<Item = (&Access, NodeId)> {
        let usage = &self.usage[node];
        let early = usage
            .accesses_before_children
            .unwrap_or(usage.accesses.len());
        let (early, late) = usage.accesses.split_at(early);
        let last = (!late.is_empty()).then(|| self.tree.subtree(node).max());
        let last = last.flatten().unwrap_or(node);
        (early.iter().zip(iter::repeat(node))).chain(late.iter().zip(iter::repeat(last)))
    }

    /// A run that is not recorded has not announced its nodes.
    fn insert(&mut self, path: Vec<String>) -> NodeId {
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
        node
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

    /// Whether it holds every interval up to the end of the run.
    pub fn is_closed(&self) -> bool {
        self.is_closed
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

    pub fn failed_names(&self) -> BTreeSet<String> {
        self.failures()
            .map(|(node, _)| self.tree[node].name.clone())
            .collect()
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

impl RunObserver for Recording {
    fn see(&mut self, event: RunEvent) {
        self.add(event);
    }
}

impl Usage {
    /// Loading a class opens its jar, which does not count.
    pub fn reads_a_file(&self) -> bool {
        (self.read.iter()).any(|it| it.extension().is_none_or(|it| it != "jar"))
    }

    fn add(&mut self, interval: Interval) {
        self.peak = self.peak.max(interval.effort);
        self.time += interval.effort.time;
        self.uses_threads |= interval.uses_threads;
        self.has_unusual_defaults |= !interval.has_usual_defaults;
        self.ends_with_unusual_defaults = !interval.has_usual_defaults;
        self.settings[1] = interval.settings;
        self.failure = self.failure.take().or(interval.failure);
        self.hits.extend(interval.hits);
        self.samples.extend(interval.samples);
        self.blocks.extend(interval.blocks);
        self.accesses.extend(interval.accesses);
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
pub struct NumberedPass<'a> {
    pub recording: &'a Recording,
    mapped: Vec<NodeId>,
}

impl<'a> NumberedPass<'a> {
    pub fn new(recording: &'a Recording, tree: &Tree) -> Self {
        Self {
            recording,
            mapped: recording.map_onto(tree),
        }
    }

    pub fn usage(&self) -> impl Iterator<Item = (NodeId, &'a Usage)> {
        self.mapped.iter().copied().zip(&self.recording.usage)
    }
}
