//! The short names by which people refer to mutants.

use std::collections::{HashMap, HashSet};
use std::hash::Hasher;

use crate::mutant::Mutant;

/// Gives each mutant a unique id. It is made from the method, the change, and how many such changes
/// come earlier in that method; so edits elsewhere leave it as it is.
pub(super) fn assign(mutants: &mut [Mutant]) {
    let mut earlier = HashMap::<_, u32>::new();
    let mut taken = HashSet::new();
    let mut hashes = Vec::new();
    for mutant in &*mutants {
        let key = [
            &mutant.class,
            &mutant.method,
            &mutant.descriptor,
            mutant.mutator,
            &mutant.description,
        ];
        let count = earlier.entry(key).or_default();
        // A second turn is needed only when two hashes collide.
        hashes.push(loop {
            *count += 1;
            let hash = forty_bit_hash(*count, &key);
            if taken.insert(hash) {
                break hash;
            }
        });
    }
    for (mutant, hash) in mutants.iter_mut().zip(hashes) {
        mutant.id = spell(hash);
    }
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
