//! What a verdict depends on beyond the unmutated tests, from the runs that had its mutant on.

use std::collections::BTreeSet;

use super::TraceState;
use super::cases::used_by;
use crate::jvm::trace::InputId;
use crate::jvm::worker::message::Ending;
use crate::reuse::inputs::Input;
use crate::storage::Digest;
use crate::verdict::outcome::{Finding, Verdict};
use crate::verdict::profile::{NodeId, Profile, ROOT, Recording};
use crate::verdict::{Observation, Purpose, Start, Trial};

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
    /// Whether it has run in a test that is not self-contained, so that other tests may notice it.
    has_used_state: bool,
    /// Whether those include the tests that read no state.
    may_change_settings: bool,
    last_failure: Option<Failure>,
}

#[derive(Default)]
struct Failure {
    strayed: BTreeSet<InputId>,
    units: BTreeSet<NodeId>,
}

impl TraceState<'_> {
    pub(super) fn add_trial(
        &mut self,
        trial: &Trial,
        (seen, run): (&Observation, &Recording),
        profile: &Profile,
    ) {
        let by_node = self.leftovers(run, profile);
        let mut units = BTreeSet::from_iter(by_node.iter().map(|&(node, _)| profile.unit(node)));
        // An ordinary JVM traces no method.
        let is_whole = trial.purpose != Purpose::Ordinary
            && run.usage.iter().any(|it| it.footprint.ends_the_run);
        let unknown = (!is_whole).then(|| self.outside.id(Input::Everything));
        if units.len() > MOST_CASES {
            units = [ROOT].into();
        } else {
            units.remove(&ROOT);
        }
        units.insert(profile.unit(seen.at));
        if trial.start != Start::Scout && !seen.passed() {
            // They have made the state on which it failed.
            units.extend(profile.leading_to(seen.at, &[]).nodes());
        } else if seen.has_read_mutable_constant {
            // Any earlier test that comes to reach the mutant may change that with it.
            units.insert(ROOT);
        }
        let is_own = trial.purpose != Purpose::Audit && trial.mutants.len() == 1;
        let is_as_usual = |&unit: &NodeId| seen.leaves_state_as_usual(unit, profile);
        // A mutant gets to true state only if scouts cannot show that it leaves nothing.
        let has_used_state = trial.start != Start::Scout
            || seen.passed() && !trial.tests.nodes().iter().all(is_as_usual);
        let may_change_settings =
            !trial.is_recorded() || run.usage.iter().any(|it| it.has_unusual_defaults);
        let leftovers = Vec::from_iter(by_node.iter().filter(|(_, ids)| !ids.is_empty()));
        let sharing = &self.unmutated.sharing;
        for &mutant in &trial.mutants {
            let trials = self.trials.entry(mutant).or_default();
            trials.has_used_state |= is_own && has_used_state;
            trials.may_change_settings |= may_change_settings;
            // In a group, the others have steered the tests that this one cannot affect.
            let may_have_steered = |node| {
                trial.mutants.len() == 1
                    || seen.hits.contains(&(mutant, profile.unit(node)))
                    || trials.has_used_state
                        && (trials.may_change_settings || sharing.reads_state(node, profile))
            };
            let steered = (leftovers.iter()).filter(|(node, _)| may_have_steered(*node));
            let strayed = Vec::from_iter(steered.flat_map(|(_, ids)| ids).copied().chain(unknown));
            trials.strayed.extend(&strayed);
            if is_own && !seen.passed() {
                // A kill on true state may rest on several trials.
                let failure = trials
                    .last_failure
                    .take()
                    .filter(|_| trial.start != Start::Scout);
                let failure = trials.last_failure.insert(failure.unwrap_or_default());
                failure.strayed.extend(&strayed);
                failure.units.extend(&units);
            }
        }
    }

    /// Each node of the run, with what it has used that it does not use unmutated.
    fn leftovers(
        &mut self,
        run: &Recording,
        profile: &Profile,
    ) -> Vec<(NodeId, BTreeSet<InputId>)> {
        let mut by_node = Vec::new();
        for (node, usage) in run.map_onto(&profile.tree).into_iter().zip(&run.usage) {
            let (footprint, unit) = (&usage.footprint, profile.unit(node));
            self.initialisers.add_late(footprint);
            let mut strayed = BTreeSet::new();
            for id in used_by(node, footprint, self.index) {
                if self.unmutated.closed[unit].binary_search(&id).is_err() {
                    strayed.insert(id);
                }
                let named = self.index.references(id).iter().copied();
                strayed.extend(named.filter(|&class| self.initialisers.is_late(class)));
            }
            if run.report.ending == Ending::Guarded {
                strayed.extend(&footprint.changed_files);
            }
            let is_on_class_path = |&&id: &&InputId| self.outside.is_on_class_path(id);
            self.common.extend(strayed.iter().filter(is_on_class_path));
            strayed.retain(|id| !self.common.contains(id));
            by_node.push((node, strayed));
        }
        by_node
    }

    pub(super) fn basis(
        &mut self,
        (mutant, sites): (usize, Vec<InputId>),
        verdict: &Verdict,
        keys: &[Digest],
    ) -> Basis {
        let Trials {
            mut strayed,
            has_used_state,
            may_change_settings,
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
        let left = match may_change_settings {
            // Every test is taken to use them.
            true => Input::settings(),
            false => Input::any_state(),
        };
        let left = has_used_state.then(|| self.outside.id(left));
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
