//! The engine's part in reuse: it takes verdicts from a journal, and tells what a later run needs.

use std::collections::{BTreeSet, HashMap};

use super::{Job, OnEvent};
use crate::jvm::trace::WorkerTracer;
use crate::storage::Digest;
use crate::verdict::outcome::{Event, Finding, Outcome, Verdict};
use crate::verdict::profile::{Passes, Profile, Recording, Tree};
use crate::verdict::{Knowledge, Observation, Ruling, Trial};

/// What a run tells a tracer.
pub trait Tracing: WorkerTracer {
    fn add_passes(&self, passes: &Passes);
    fn add_profile(&self, profile: &Profile);
    fn add_trial(&self, trial: &Trial, seen: (&Observation, &Recording), profile: &Profile);
    fn finish(&self, job: &Job, profile: &Profile, knowledge: &Knowledge, outcome: &Outcome);
}

#[derive(Clone, Copy, Default)]
pub struct Past<'a> {
    pub tracer: Option<&'a dyn Tracing>,
    pub resumed: Option<&'a Resumed>,
}

/// What an earlier run on the same inputs had found out.
#[derive(Default)]
pub struct Resumed {
    /// By mutant. A row of the kill matrix goes by the nodes of the suite with this digest.
    pub verdicts: HashMap<usize, (Verdict, Digest)>,
    pub flaky: BTreeSet<String>,
}

pub(super) fn after_passes(job: &Job, passes: &Passes, listener: OnEvent) {
    if let Some(tracer) = job.past.tracer {
        tracer.add_passes(passes);
    }
    listener(Event::SuiteKnown {
        tests: digest(&passes.cold.tree),
    });
}

fn digest(tree: &Tree) -> Digest {
    Digest::of_all(tree.nodes().map(|node| &tree[node].id))
}

/// By mutant, before any is judged.
pub(super) fn first_rulings(
    job: &Job,
    profile: &Profile,
    knowledge: &mut Knowledge,
) -> Vec<Option<Ruling>> {
    if let Some(tracer) = job.past.tracer {
        tracer.add_profile(profile);
    }
    let mutants = 0..job.mutants.len();
    let Some(resumed) = job.past.resumed.filter(|it| !it.verdicts.is_empty()) else {
        return mutants.map(|_| None).collect();
    };
    let tree = &profile.tree;
    let named = |node: usize| (tree[node].name.clone(), node);
    let nodes: HashMap<_, _> = tree.nodes().skip(1).map(named).collect();
    let flaky = resumed.flaky.iter().filter_map(|test| nodes.get(test));
    knowledge.flaky.extend(flaky);
    let this_suite = digest(tree);
    let ruling = |mutant| {
        let (verdict, suite) = resumed.verdicts.get(&mutant)?;
        (verdict.tests.is_none() || *suite == this_suite).then(|| Ruling {
            verdict: verdict.clone(),
            killer: match &verdict.finding {
                Finding::Failed { test, .. } => nodes.get(test).copied(),
                _ => None,
            },
        })
    };
    mutants.map(ruling).collect()
}
