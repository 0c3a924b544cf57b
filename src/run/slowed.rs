//! Runs the suite in an ordinary JVM, to tell a failing test from one that only opflip makes fail.

use std::collections::{BTreeSet, HashSet};
use std::time::Duration;

use anyhow::Result;

use super::Job;
use super::passes::Recorder;
use crate::jvm::worker::message::Computing;
use crate::jvm::worker::{Install, WorkerSetup};
use crate::verdict::Knowledge;
use crate::verdict::profile::{NodeId, Profile, Recording, Usage};

/// The suite in an ordinary JVM.
pub struct OrdinaryPass {
    pub recording: Recording,
    /// Whether it shows the methods that each test entered.
    has_entries: bool,
}

impl OrdinaryPass {
    pub fn run<'a>(
        (job, setup): (&Job, &'a WorkerSetup<'a>),
        recorder: &Recorder<'a>,
        knowledge: &Knowledge,
    ) -> Result<Self> {
        let pass = |forms, has_entries| -> Result<_> {
            let recording = recorder.record_ordinary(job, &Install::Ordinary(forms))?;
            Ok(Self {
                recording,
                has_entries,
            })
        };
        let entered = setup.forms.entered().ok();
        let first = entered.map(|forms| pass(forms, true)).transpose()?;
        // In a deep recursion, even one probe for each call can be too slow.
        let first = first.filter(|it| slow_failures(&it.recording, knowledge).is_empty());
        first.map_or_else(|| pass(Default::default(), false), Ok)
    }

    /// The names of the nodes that ran and did not fail.
    pub fn passed(&self) -> BTreeSet<String> {
        let Recording { tree, usage, .. } = &self.recording;
        let nodes = (tree.nodes().skip(1)).filter(|&it| usage[it].failure.is_none());
        let names = nodes.map(|it| tree[it].name.clone());
        names.filter(|_| self.recording.is_complete()).collect()
    }

    /// A slowed test stops early under probes, so they have not seen all that it reaches.
    pub fn complete(&self, profile: &mut Profile, knowledge: &mut Knowledge, setup: &WorkerSetup) {
        let mut entered = HashSet::new();
        let nodes = self.recording.map_onto(&profile.tree);
        for (own, (node, usage)) in nodes.into_iter().zip(&self.recording.usage).enumerate() {
            let has_run_with_probes = profile.tree[node].id == self.recording.tree[own].id;
            if knowledge.is_slowed(node, &profile.tree) || !has_run_with_probes {
                entered.extend(usage.hits.iter().map(|it| it.mutant as usize));
                let time = profile.ordinary_times.entry(node).or_default();
                *time = usage.peak.time.max(*time);
            }
        }
        for method in setup.forms.mutants_by_method() {
            let is_entered = entered.contains(&method[0]);
            if is_entered && !method.iter().any(|&it| profile.coverage[it].reached) {
                (method.iter()).for_each(|&it| profile.coverage[it].reached = true);
            }
            if is_entered || !self.has_entries {
                knowledge.near_slowed.extend(method);
            }
        }
        let units = knowledge.slowed.iter().flat_map(|&it| profile.units_of(it));
        knowledge.unfit_for_scouts.extend(Vec::from_iter(units));
        if let Some(tracer) = setup.tracer {
            tracer.take_all_as_run();
        }
    }
}

/// The names of the nodes whose failures may be missed time limits.
pub fn slow_failures(pass: &Recording, knowledge: &Knowledge) -> BTreeSet<String> {
    failures_after(pass, knowledge, |usage| usage.time)
}

/// Those of them in which probes have run often. Any other may just be flaky, and have waited.
pub fn failures_in_probed_loops(pass: &Recording, knowledge: &Knowledge) -> BTreeSet<String> {
    failures_after(pass, knowledge, |_| Duration::ZERO)
}

fn failures_after(
    pass: &Recording,
    knowledge: &Knowledge,
    cpu: fn(&Usage) -> Duration,
) -> BTreeSet<String> {
    let may_be_slowness = |&(node, failure): &(NodeId, &str)| {
        let usages = || pass.tree.subtree(node).map(|it| &pass.usage[it]);
        let computing = Computing {
            iterations: usages().map(|it| it.peak.ticks).sum(),
            cpu: usages().map(cpu).sum(),
        };
        knowledge.may_be_slowness(failure, &pass.tree[node].class, computing)
    };
    let failures = pass.failures().filter(may_be_slowness);
    failures.map(|it| pass.tree[it.0].name.clone()).collect()
}
