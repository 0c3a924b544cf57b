//! Mutants that are the same program. One of them is judged, and stands for the others.

use std::borrow::Cow;
use std::collections::HashMap;

use super::Catalog;
use crate::mutation::equivalence::{Prover, digest_of, spelling};
use crate::mutation::mutant::Mutant;

/// Sets the `behaviour` of those mutants of one method that have a duplicate. Each comes with the digest
/// that the search for a proof of equivalence left.
pub(super) fn mark(mutants: &mut [(Option<u64>, Mutant)], prover: Option<&Prover>) {
    let likeness =
        |(digest, mutant): &(Option<u64>, Mutant)| digest.ok_or(mutant.edits[0].range.start);
    mutants.sort_by_cached_key(likeness);
    for neighbours in mutants.chunk_by_mut(|a, b| likeness(a) == likeness(b)) {
        if neighbours.len() < 2 {
            continue;
        }
        let behaviours = neighbours.iter().map(|(_, Mutant { edits, .. })| {
            let proved = prover.and_then(|prover| prover.behaviour(edits));
            proved.unwrap_or_else(|| spelling(edits))
        });
        let behaviours: Vec<_> = behaviours.collect();
        let mut sorted = behaviours.clone();
        sorted.sort_unstable();
        for ((_, mutant), behaviour) in neighbours.iter_mut().zip(behaviours) {
            let first = sorted.partition_point(|&other| other < behaviour);
            if sorted.get(first + 1) == Some(&behaviour) {
                mutant.behaviour = Some(digest_of((
                    &mutant.class,
                    mutant.method_position,
                    behaviour,
                )));
            }
        }
    }
}

impl Catalog {
    /// For each of `mutants`, the place of the one that stands for it: usually its own. That is the
    /// first of PIT's, whose names people know, or else the first.
    pub fn originals(&self) -> Vec<usize> {
        let mutants = || self.mutants.iter().enumerate();
        let mut duplicates: Vec<_> = mutants().filter(|(_, m)| m.behaviour.is_some()).collect();
        duplicates.sort_by_key(|(_, mutant)| !mutant.mutator.starts_with("org.pitest."));
        let mut chosen = HashMap::new();
        for (place, mutant) in duplicates {
            chosen.entry(mutant.behaviour).or_insert(place);
        }
        let original =
            |(place, mutant): (usize, &Mutant)| *chosen.get(&mutant.behaviour).unwrap_or(&place);
        mutants().map(original).collect()
    }

    /// The mutants that have to be run.
    pub fn distinct(&self) -> Cow<'_, [Mutant]> {
        if self.mutants.iter().all(|mutant| mutant.behaviour.is_none()) {
            return Cow::Borrowed(&self.mutants);
        }
        let originals = self.originals().into_iter().enumerate();
        let own = originals.filter(|(place, original)| place == original);
        own.map(|(place, _)| self.mutants[place].clone()).collect()
    }

    /// From the verdicts on [`Self::distinct`] to one for each of `mutants`.
    pub fn share_verdicts<V>(
        &self,
        distinct: Vec<Option<V>>,
        for_duplicate: impl Fn(&V) -> V,
    ) -> Vec<Option<V>> {
        if distinct.len() == self.mutants.len() {
            return distinct;
        }
        let originals = self.originals();
        let mut distinct = distinct.into_iter();
        let own = |(place, &original)| (place == original).then(|| distinct.next()?).flatten();
        let mut verdicts: Vec<_> = originals.iter().enumerate().map(own).collect();
        for (place, &original) in originals.iter().enumerate() {
            if place != original {
                verdicts[place] = verdicts[original].as_ref().map(&for_duplicate);
            }
        }
        verdicts
    }
}
