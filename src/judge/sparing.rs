//! Which slow tests a proof leaves out, and the check that it could do without them.

use std::collections::BTreeSet;

use anyhow::Result;

use super::{Judge, Observation, Purpose, Trial};
use crate::profile::{
    Aftermath, Checkpoint, NodeId, Profile, ROOT, Readings, Selection, WORTH_SPARING,
};

#[derive(Default)]
pub(super) struct Sparing {
    unneeded: BTreeSet<NodeId>,
    /// Needed, but left out at first, in case another test kills sooner.
    put_off: BTreeSet<NodeId>,
}

/// One run of a proof.
pub(super) struct Round {
    pub tests: Selection,
    /// The nodes of the selection that are not needed, as far as is known.
    pub spared: BTreeSet<NodeId>,
    /// Those that are needed and have to wait.
    pub put_off: BTreeSet<NodeId>,
    pub checkpoints: Vec<Checkpoint>,
}

impl Round {
    fn of_all(selection: &Selection) -> Self {
        Self {
            tests: selection.clone(),
            spared: BTreeSet::new(),
            put_off: BTreeSet::new(),
            checkpoints: Vec::new(),
        }
    }
}

impl Sparing {
    pub fn new(needed: impl IntoIterator<Item = NodeId>, profile: &Profile) -> Self {
        let unneeded = profile.slow_except(needed);
        Self {
            put_off: &profile.slow_except([]) - &unneeded,
            unneeded,
        }
    }

    /// Later rounds run these nodes, and all that was put off.
    pub fn need(&mut self, nodes: Vec<NodeId>, profile: &Profile) {
        self.unneeded = &self.unneeded & &profile.slow_except(nodes);
        self.put_off.clear();
    }

    pub fn spares_all_of(&self, nodes: &BTreeSet<NodeId>) -> bool {
        nodes.is_subset(&self.unneeded)
    }

    pub fn next_round(&mut self, selection: &Selection, profile: &Profile) -> Round {
        let tree = &profile.tree;
        let [spared, mut put_off] = [&self.unneeded, &self.put_off].map(|nodes| {
            BTreeSet::from_iter((nodes.iter().copied()).filter(|&it| selection.holds(it, tree)))
        });
        let is_worth_a_run = |rest: &Selection| {
            put_off.is_empty() || profile.time_of(rest) < profile.time_of_nodes(&put_off)
        };
        let first = selection.without(&(&spared | &put_off), tree);
        let tests = first.filter(is_worth_a_run).unwrap_or_else(|| {
            self.put_off.clear();
            put_off.clear();
            (selection.without(&spared, tree)).expect("an infected test is never spared")
        });
        let checkpoints = profile.checkpoints(&tests, &spared);
        // To compare checkpoints, these tests run once more without the mutant.
        if put_off.is_empty()
            && !checkpoints.is_empty()
            && profile.time_of(&tests) > profile.time_of_nodes(&spared).max(WORTH_SPARING)
        {
            return Round::of_all(selection);
        }
        Round {
            tests,
            spared,
            put_off,
            checkpoints,
        }
    }
}

impl Judge<'_> {
    /// After a round has passed: the nodes that must run after all.
    pub(super) fn still_needed(
        &mut self,
        round: &Round,
        (proof, seen): (&Trial, &Observation),
        aftermath: Aftermath,
    ) -> Result<Vec<NodeId>> {
        let (profile, spared) = (self.profile, &round.spared);
        if !round.put_off.is_empty() {
            // The rest may differ only for want of those tests.
            return self.disturbed(proof, seen);
        }
        if spared.is_empty() || aftermath.is_clean && profile.are_heavy(spared) {
            return Ok(Vec::new());
        }
        let is_worth_it = aftermath.is_clean || profile.time_of_nodes(spared) >= WORTH_SPARING;
        let Some(mut needed) = aftermath.concerned.filter(|_| is_worth_it) else {
            return Ok(vec![ROOT]);
        };
        needed.extend(profile.missed(self.number, spared, &seen.run));
        needed.extend(self.disturbed(proof, seen)?);
        Ok(needed)
    }

    /// After a test has failed: the earlier nodes that were left out, and might have made it pass.
    pub(super) fn possible_excuses(
        &mut self,
        round: &Round,
        (proof, seen): (&Trial, &Observation),
    ) -> Result<Vec<NodeId>> {
        let profile = self.profile;
        let last = profile.tree.subtree(seen.at).max();
        let mut absent = &round.spared | &round.put_off;
        absent.retain(|&node| Some(node) < last);
        if absent.is_empty() {
            return Ok(Vec::new());
        }
        let aftermath = profile.aftermath(proof.selection, self.coverage, &seen.run);
        let mut needed = aftermath.concerned.unwrap_or(vec![ROOT]);
        let checkpoints = profile.checkpoints(proof.selection, &(&absent & &round.spared));
        if !checkpoints.is_empty() {
            needed.extend(self.disturbed(proof, seen)?);
        }
        needed.retain(|&node| Some(node) < last);
        needed.push(seen.at);
        Ok(Vec::from_iter(&absent - &profile.slow_except(needed)))
    }

    /// The spared nodes that would have found an unsteady field otherwise than without the mutant.
    fn disturbed(&mut self, proof: &Trial, seen: &Observation) -> Result<Vec<NodeId>> {
        if proof.checkpoints.is_empty() {
            return Ok(Vec::new());
        }
        let mutated = self.profile.readings(proof.checkpoints, &seen.run);
        let read = BTreeSet::from_iter(mutated.keys().map(|&(node, _)| node));
        let unmutated = self.unmutated_readings(&read, proof)?;
        let is_disturbed = |&node: &NodeId| self.profile.is_disturbed(node, [&mutated, &unmutated]);
        Ok(read.into_iter().filter(is_disturbed).collect())
    }

    /// Many mutants share these, as they share the tests of an erratic field.
    fn unmutated_readings(&mut self, spared: &BTreeSet<NodeId>, proof: &Trial) -> Result<Readings> {
        let tests = self.profile.leading_to(proof.selection, proof.checkpoints);
        let checkpoints = self.profile.checkpoints(&tests, spared);
        if checkpoints.is_empty() {
            return Ok(Readings::new());
        }
        let key = (tests, spared.clone(), proof.level);
        if let Some(known) = self.knowledge().readings.get(&key) {
            return Ok(known.clone());
        }
        let seen = self.run_trial(&Trial {
            purpose: Purpose::Reference,
            selection: &key.0,
            checkpoints: &checkpoints,
            ..proof.clone()
        })?;
        let readings = self.profile.readings(&checkpoints, &seen.run);
        self.knowledge().readings.insert(key, readings.clone());
        Ok(readings)
    }
}
