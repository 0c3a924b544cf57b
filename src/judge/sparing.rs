//! Checks that a passing proof could do without the slow tests that it spared.

use std::collections::BTreeSet;

use anyhow::Result;

use super::{Judge, Observation, Purpose, Trial};
use crate::profile::slow::{Readings, WORTH_SPARING};
use crate::profile::{Aftermath, NodeId, ROOT};

impl Judge<'_> {
    /// Nodes that must run after all, with the slow ones around them and under them.
    pub(super) fn still_needed(
        &mut self,
        spared: &BTreeSet<NodeId>,
        (proof, seen): (&Trial, &Observation),
        aftermath: Aftermath,
    ) -> Result<Vec<NodeId>> {
        let profile = self.profile;
        if spared.is_empty() || aftermath.is_clean && profile.are_heavy(spared) {
            return Ok(Vec::new());
        }
        tracing::debug!(mutant = self.number, concerned = ?aftermath.concerned.as_ref().map(Vec::len));
        let Some(mut needed) = aftermath.concerned else {
            return Ok(vec![ROOT]);
        };
        if !aftermath.is_clean && profile.time_of_nodes(spared) < WORTH_SPARING {
            return Ok(vec![ROOT]);
        }
        needed.extend(profile.missed(self.number, spared, &seen.run));
        needed.extend(self.disturbed(proof, seen)?);
        Ok(needed)
    }

    /// The spared nodes that would have found an erratic field otherwise than without the mutant.
    pub(super) fn disturbed(&mut self, proof: &Trial, seen: &Observation) -> Result<Vec<NodeId>> {
        if proof.checkpoints.is_empty() {
            return Ok(Vec::new());
        }
        let mutated = self.profile.readings(proof.checkpoints, &seen.run);
        let unmutated = self.unmutated_readings(proof)?;
        Ok((self.profile).disturbed(proof.checkpoints, [&mutated, &unmutated]))
    }

    /// Many mutants share these, as they share the tests of an erratic field.
    fn unmutated_readings(&mut self, proof: &Trial) -> Result<Readings> {
        let selection = self.profile.leading_to(proof.selection, proof.checkpoints);
        let key = (selection, proof.checkpoints.to_vec(), proof.level);
        if let Some(known) = self.knowledge().readings.get(&key) {
            return Ok(known.clone());
        }
        let seen = self.run_trial(&Trial {
            purpose: Purpose::Reference,
            selection: &key.0,
            ..proof.clone()
        })?;
        let readings = self.profile.readings(proof.checkpoints, &seen.run);
        self.knowledge().readings.insert(key, readings.clone());
        Ok(readings)
    }
}
