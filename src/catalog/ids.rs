//! The short names by which people refer to mutants.

use std::collections::HashMap;
use std::hash::Hasher;

use fnv::FnvHashSet;
use rayon::prelude::*;

use crate::mutant::Mutant;

/// Gives each mutant a unique id. It is made from the method, the change, and how many such changes
/// come earlier in that method; so edits elsewhere leave it as it is.
pub(super) fn assign(mutants: &mut [Mutant]) {
    let classes = mutants.par_chunk_by(|a, b| a.class == b.class);
    let hashes: Vec<_> = classes.flat_map_iter(hashes_in_class).collect();
    let mut taken = FnvHashSet::with_capacity_and_hasher(hashes.len(), Default::default());
    for (mutant, mut hash) in mutants.iter_mut().zip(hashes) {
        while !taken.insert(hash) {
            hash = forty_bit_hash(0, &[&spell(hash), &mutant.class]);
        }
        mutant.id = spell(hash);
    }
}

fn hashes_in_class(mutants: &[Mutant]) -> impl Iterator<Item = u64> {
    let mut earlier = HashMap::<_, u32>::new();
    mutants.iter().map(move |mutant| {
        let key = [
            &mutant.class,
            &mutant.method,
            &mutant.descriptor,
            mutant.mutator,
            &mutant.description,
        ];
        let count = earlier.entry(key).or_default();
        *count += 1;
        forty_bit_hash(*count, &key)
    })
}

/// The id of a mutant that is made of others.
pub fn combine(ids: &[&str]) -> String {
    spell(forty_bit_hash(0, ids))
}

fn spell(hash: u64) -> String {
    format!("{hash:010x}")
}

/// FNV-1a, since the standard library's hash may change between releases.
fn forty_bit_hash(count: u32, texts: &[&str]) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(&count.to_be_bytes());
    for text in texts {
        hasher.write(text.as_bytes());
        hasher.write(&[0]);
    }
    hasher.finish() >> 24
}
