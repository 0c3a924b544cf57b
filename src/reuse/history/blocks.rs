//! Splits the coverage of blocks by test class, and puts it together again.

use std::collections::{BTreeMap, BTreeSet};

use crate::verdict::block_coverage::BlockCoverage;

/// By class, method and block, places in a list of tests.
type Reached<'a> = BTreeMap<(&'a String, &'a String, u32), Vec<u32>>;

pub fn split<K: Ord + Clone>(
    whole: &BlockCoverage,
    owner: impl Fn(&str) -> K,
) -> BTreeMap<K, BlockCoverage> {
    let mut parts = BTreeMap::<K, usize>::new();
    let mut contents = Vec::<(Vec<String>, Reached)>::new();
    let mut homes = Vec::new();
    for name in &whole.tests {
        let part = *parts.entry(owner(name)).or_insert(contents.len());
        contents.resize_with(contents.len().max(part + 1), Default::default);
        homes.push((part, contents[part].0.len() as u32));
        contents[part].0.push(name.clone());
    }
    for (block, places) in blocks(whole) {
        for &(part, place) in places.of(&homes) {
            contents[part].1.entry(block).or_default().push(place);
        }
    }
    let built = parts.into_iter().map(|(key, part)| {
        let (tests, reached) = std::mem::take(&mut contents[part]);
        (key, build(tests, reached))
    });
    built.collect()
}

/// Of the wanted classes only, and without the tests that reach none of them. `repeats` takes a
/// part, a test's place in it, a class and a method, and says whether to leave the test out of the
/// blocks that an earlier test has reached.
pub fn join<'a, K>(
    parts: impl IntoIterator<Item = (K, &'a BlockCoverage)>,
    is_wanted: impl Fn(&str) -> bool,
    repeats: impl Fn(&K, u32, &str, &str) -> bool,
) -> BlockCoverage {
    let (mut tests, mut reached) = (Vec::new(), Reached::new());
    for (key, part) in parts {
        for (block, places) in blocks(part).filter(|((class, ..), _)| is_wanted(class)) {
            let all = reached.entry(block).or_default();
            let is_first = all.is_empty();
            let own = places
                .iter()
                .filter(|&place| is_first || !repeats(&key, place, block.0, block.1));
            all.extend(own.map(|place| tests.len() as u32 + place));
        }
        tests.extend(&part.tests);
    }
    let present: BTreeSet<_> = reached.values().flatten().copied().collect();
    let present = Vec::from_iter(present);
    for place in reached.values_mut().flatten() {
        *place = present.partition_point(|other| other < place) as u32;
    }
    let names = present
        .iter()
        .filter_map(|&place| tests.get(place as usize));
    build(names.map(|&name| name.clone()).collect(), reached)
}

fn blocks(
    coverage: &BlockCoverage,
) -> impl Iterator<
    Item = (
        (&String, &String, u32),
        &crate::verdict::block_coverage::NumberRanges,
    ),
> {
    coverage.classes.iter().flat_map(|(class, methods)| {
        methods.iter().flat_map(move |(method, blocks)| {
            (blocks.iter()).map(move |(&number, places)| ((class, method, number), places))
        })
    })
}

fn build(tests: Vec<String>, reached: Reached) -> BlockCoverage {
    let mut coverage = BlockCoverage {
        tests,
        ..BlockCoverage::default()
    };
    for ((class, method, number), places) in reached {
        let methods = coverage.classes.entry(class.clone()).or_default();
        let blocks = methods.entry(method.clone()).or_default();
        blocks.insert(number, places.into_iter().collect());
    }
    coverage
}
