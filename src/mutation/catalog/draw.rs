//! Draws mutants by seed: into groups that become one mutant each, and into a sample.
//!
//! A mutant's lot depends only on the seed and its id. So a larger sample holds a smaller one, and
//! an edit to the code leaves most of a sample as it was.

use super::{Catalog, SampleSize, higher_order, order};
use crate::mutation::mutant::Mutant;
use crate::mutation::splitmix;

/// What a sample was drawn from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Population {
    pub size: usize,
    pub seed: u64,
}

impl Catalog {
    /// Call it last, once all that is to be left out has gone. Each mutant then combines so many `changes`.
    pub fn draw(&mut self, changes: u16, sample: Option<SampleSize>, seed: u64) {
        if changes == 1 && sample.is_none() {
            return;
        }
        let mut originals = self.originals().into_iter().enumerate();
        self.mutants.retain(|_| {
            originals
                .next()
                .is_some_and(|(place, original)| place == original)
        });
        let shuffle =
            |mutants: &mut [Mutant]| mutants.sort_by_cached_key(|mutant| lot(seed, &mutant.id));
        shuffle(&mut self.mutants);
        if changes > 1 {
            self.mutants = higher_order::combine(std::mem::take(&mut self.mutants), changes.into());
            shuffle(&mut self.mutants);
        }
        let size = self.mutants.len();
        if let Some(wanted) = sample
            .map(|sample| sample.of(size))
            .filter(|&wanted| wanted < size)
        {
            self.mutants.truncate(wanted);
            self.sampled_from = Some(Population { size, seed });
        }
        self.mutants
            .sort_by(|a, b| (&a.class, order(a)).cmp(&(&b.class, order(b))));
    }
}

pub(super) fn lot(seed: u64, id: &str) -> u64 {
    splitmix::hash(seed, id.bytes().map(u64::from))
}
