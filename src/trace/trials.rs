//! What a verdict depends on beyond the unmutated tests, from the runs that had its mutant on.

use std::collections::BTreeSet;

use super::cases::used_by;
use super::{Input, InputId, State};
use crate::inputs::Digest;
use crate::judge::{Observation, Purpose};
use crate::outcome::{Finding, Verdict};
use crate::profile::{NodeId, Profile, ROOT, RunsOnce};
use crate::worker::protocol::Ending;

/// A kill that took more tests than this is taken to depend on all that reach the mutant.
const MOST_CASES: usize = 64;

/// What must stay as it is for a verdict to hold.
#[derive(Clone, Debug, Default)]
pub struct Basis {
    pub cases: Vec<Digest>,
    pub inputs: Vec<InputId>,
    /// So must every case, old or new, that depends on one of these.
    pub watched: Vec<InputId>,
}

#[derive(Default)]
pub(super) struct Trials {
    /// What the mutant steered any test into.
    strayed: BTreeSet<InputId>,
    /// The shared state that it left otherwise than the unmutated tests.
    left: BTreeSet<InputId>,
    last_failure: Option<Failure>,
}

struct Failure {
    strayed: BTreeSet<InputId>,
    units: BTreeSet<NodeId>,
}

impl State<'_> {
    pub(super) fn add_trial(
        &mut self,
        (mutant, purpose): (usize, Purpose),
        seen: &Observation,
        profile: &Profile,
    ) {
        let (mut strayed, mut units) = (BTreeSet::new(), BTreeSet::new());
        let mut is_whole = false;
        let nodes = seen.run.map_onto(&profile.tree);
        for (node, usage) in nodes.into_iter().zip(&seen.run.usage) {
            let (footprint, unit) = (&usage.footprint, profile.unit(node));
            self.initialisers.add_late(footprint);
            is_whole |= footprint.ends_the_run;
            units.insert(unit);
            for id in used_by(node, footprint, self.index) {
                if self.unmutated.closed[unit].binary_search(&id).is_err() {
                    strayed.insert(id);
                }
                let named = self.index.references(id).iter().copied();
                strayed.extend(named.filter(|&class| self.initialisers.is_late(class)));
            }
            if seen.run.report.ending == Ending::Guarded {
                strayed.extend(&footprint.changed_files);
            }
        }
        let on_class_path = strayed
            .iter()
            .filter(|&&id| self.outside.is_on_class_path(id));
        self.common.extend(on_class_path);
        strayed.retain(|id| !self.common.contains(id));
        strayed.extend((!is_whole).then(|| self.outside.id(Input::Everything)));

        let left = match purpose {
            _ if !seen.passed() => Vec::new(),
            Purpose::Proof | Purpose::Survey => profile.left_by(mutant, &seen.run),
            // Nothing shows what it left.
            Purpose::Definition => vec![Input::settings()],
            _ => Vec::new(),
        };
        let trials = self.trials.entry(mutant).or_default();
        (trials.left).extend(left.into_iter().map(|input| self.outside.id(input)));
        trials.strayed.extend(&strayed);
        if !seen.passed() {
            if units.len() > MOST_CASES {
                units = [ROOT].into();
            } else {
                units.remove(&ROOT);
            }
            units.insert(profile.unit(seen.at));
            trials.last_failure = Some(Failure { strayed, units });
        }
    }

    pub(super) fn basis(
        &mut self,
        (mutant, sites): (usize, Vec<InputId>),
        verdict: &Verdict,
        profile: &Profile,
        keys: &[Digest],
    ) -> Basis {
        let Trials {
            mut strayed,
            mut left,
            last_failure,
        } = self.trials.remove(&mutant).unwrap_or_default();
        let has_passed = matches!(
            verdict.finding,
            Finding::Unnoticed | Finding::NeverDiffers | Finding::Unreached
        );
        let mut units = BTreeSet::from([ROOT]);
        match last_failure {
            _ if has_passed => {}
            Some(failure) if verdict.tests.is_none() => {
                (strayed, units) = (failure.strayed, failure.units)
            }
            Some(failure) => units.extend(failure.units),
            None => units.clear(),
        }
        if units.is_empty() || verdict.reused.is_some() {
            // It is no verdict, or comes from a journal: nothing is known of what it ran.
            strayed.insert(self.outside.id(Input::Everything));
            units.clear();
        }
        let coverage = &profile.coverage[mutant];
        if coverage.runs_once == RunsOnce::Lazily {
            // It may have left a difference that no fingerprint shows.
            let infected = coverage.infected_nodes().map(|node| profile.unit(node));
            left.extend(infected.flat_map(|unit| self.unmutated.changes(unit)));
        }
        let is_open_ended = units.remove(&ROOT);
        let watched = left.into_iter().chain(sites.iter().copied());
        let mut inputs = self.initialisers.closure(self.index, strayed);
        inputs.extend(&sites);
        Basis {
            cases: units.into_iter().map(|unit| keys[unit]).collect(),
            watched: watched.filter(|_| is_open_ended).collect(),
            inputs,
        }
    }
}
