//! SplitMix64 as a hash. Samples and shards follow from it, so it must never change, as a library's may.

pub fn hash(seed: u64, parts: impl IntoIterator<Item = u64>) -> u64 {
    (parts.into_iter()).fold(step(seed), |sum, part| step(sum ^ part))
}

fn step(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}
