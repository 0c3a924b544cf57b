//! The short names by which people refer to mutants.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::LazyLock;

use fnv::FnvHashSet;
use rayon::prelude::*;
use regex::{NoExpand, Regex};

use crate::bytecode::outermost;
use crate::bytecode::program::Program;
use crate::mutation::mutant::Mutant;
use crate::storage;

/// Compilers number lambdas, anonymous classes and accessors through the whole class.
static NUMBER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\$[0-9]+").expect("the pattern is fixed"));

type Key<'a> = [Cow<'a, str>; 5];

/// Gives each mutant a unique id. It is made from the method, the change, and how many such changes
/// come earlier in that method; so edits elsewhere leave it as it is.
pub(super) fn assign(mutants: &mut [Mutant], program: &Program) {
    let families = mutants.par_chunk_by(|a, b| outermost(&a.class) == outermost(&b.class));
    let hashes: Vec<_> =
        (families.flat_map_iter(|family| hashes_in_family(family, program))).collect();
    let mut taken = FnvHashSet::with_capacity_and_hasher(hashes.len(), Default::default());
    for (mutant, mut hash) in mutants.iter_mut().zip(hashes) {
        while !taken.insert(hash) {
            hash = forty_bit_hash(0, &[&spell(hash), &mutant.class]);
        }
        mutant.id = spell(hash);
    }
}

fn key(mutant: &Mutant) -> [&str; 5] {
    [
        &mutant.class,
        &mutant.method,
        &mutant.descriptor,
        mutant.mutator,
        &mutant.description,
    ]
}

fn without_numbers(text: &str) -> Cow<'_, str> {
    match text.contains('$') {
        true => NUMBER.replace_all(text, NoExpand("$")),
        false => text.into(),
    }
}

/// Of a class and those nested in it. What is numbered is known by the method that holds it.
fn hashes_in_family(mutants: &[Mutant], program: &Program) -> Vec<u64> {
    let places = Vec::from_iter(0..mutants.len());
    let names = |place: usize| [&mutants[place].class, &mutants[place].method];
    let mut methods = Vec::from_iter(places.chunk_by(|&a, &b| names(a) == names(b)));
    methods.sort_by_cached_key(|places| {
        names(places[0]).map(|name| {
            let numbers = NUMBER.find_iter(name);
            Vec::from_iter(numbers.map(|found| found.as_str()[1..].parse::<u64>().ok()))
        })
    });
    let order = methods.concat();
    let mut hosts = HashMap::new();
    let keys = order.iter().map(|&place| {
        let class = &mutants[place].class;
        let mut key = key(&mutants[place]).map(without_numbers);
        if let Cow::Owned(name) = &mut key[0] {
            *name += hosts
                .entry(class)
                .or_insert_with(|| host_of(class, program).unwrap_or_default());
        }
        key
    });
    let mut placed: Vec<_> = order.iter().zip(hashes(keys)).collect();
    placed.sort_unstable();
    placed.into_iter().map(|(_, hash)| hash).collect()
}

fn host_of(class: &str, program: &Program) -> Option<String> {
    let file = program.get(class)?.parse().ok()?;
    let (name, descriptor) = file.enclosing_method()?;
    Some(without_numbers(&format!(" in {name}{descriptor}")).into_owned())
}

fn hashes<'a>(keys: impl Iterator<Item = Key<'a>>) -> impl Iterator<Item = u64> {
    let mut earlier = HashMap::<_, u32>::new();
    keys.map(move |key| {
        let count = earlier.entry(key.clone()).or_default();
        *count += 1;
        forty_bit_hash(*count, &key.each_ref().map(AsRef::as_ref))
    })
}

/// The id of a mutant that is made of others.
pub fn combine(ids: &[&str]) -> String {
    spell(forty_bit_hash(0, ids))
}

fn spell(hash: u64) -> String {
    format!("{hash:010x}")
}

fn forty_bit_hash(count: u32, texts: &[&str]) -> u64 {
    let ended = texts.iter().flat_map(|text| [text.as_bytes(), &[0]]);
    storage::fnv([&count.to_be_bytes()[..]].into_iter().chain(ended)) >> 24
}
