//! Classes that are swapped together. A swap takes time for every class that the JVM has loaded,
//! so one for each class would take quadratic time.

use crate::mutation::mutant::Mutant;

const MIN_MUTANTS: usize = 200;
const MAX_BUNDLES: usize = 100;

pub struct Bundles {
    /// By bundle, the first mutant of each of its classes.
    firsts: Vec<Vec<usize>>,
}

impl Bundles {
    /// The mutants of a class are next to each other.
    pub fn new(mutants: &[Mutant]) -> Self {
        let classes = mutants.chunk_by(|a, b| a.class == b.class);
        let size = MIN_MUTANTS.max(mutants.len() / MAX_BUNDLES);
        Self::of_sizes(classes.map(<[_]>::len), size)
    }

    fn of_sizes(classes: impl Iterator<Item = usize>, size: usize) -> Self {
        let (mut firsts, mut next) = (Vec::<Vec<_>>::new(), 0);
        for mutants in classes {
            match (firsts.last_mut()).filter(|bundle| next + mutants - bundle[0] <= size) {
                Some(bundle) => bundle.push(next),
                None => firsts.push(vec![next]),
            }
            next += mutants;
        }
        Self { firsts }
    }

    /// The first mutant of each class in the mutant's bundle.
    pub fn around(&self, mutant: usize) -> &[usize] {
        &self.firsts[self.firsts.partition_point(|bundle| bundle[0] <= mutant) - 1]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_classes_share_a_bundle_and_a_large_one_has_its_own() {
        let bundles = Bundles::of_sizes([2, 3, 9, 1, 4, 1].into_iter(), 5);
        let expected: [&[usize]; 5] = [&[0, 2], &[0, 2], &[5], &[14, 15], &[19]];
        assert_eq!([0, 4, 13, 18, 19].map(|it| bundles.around(it)), expected);
    }
}
