//! Deals the mutants out to shards, each of which can work out its own share.

use std::collections::HashMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Catalog;
use super::draw::lot;

/// Keeps the work linear with any number of shards.
const MAX_STARTS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    /// From 1.
    pub number: u32,
    pub of: u32,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let shard = text.split_once('/').and_then(|(number, of)| {
            Some(Self {
                number: number.trim().parse().ok()?,
                of: of.trim().parse().ok()?,
            })
        });
        shard
            .filter(|shard| (1..=shard.of).contains(&shard.number))
            .ok_or("expected K/N with K from 1 to N, such as 1/4")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

impl Catalog {
    /// Keeps the mutants at the places that are wanted.
    pub fn keep(&mut self, wanted: impl IntoIterator<Item = bool>) {
        let mut wanted = wanted.into_iter();
        self.mutants.retain(|_| wanted.next() == Some(true));
    }

    /// Slow mutants lie together, in the loops and the weakly tested parts of a few methods, and the
    /// same change tends to be slow throughout a class. So each round of neighbours gives one to every
    /// shard, and starts at the shard that spreads like changes best. A lot decides between equals.
    pub fn keep_shard(&mut self, shard: Shard) {
        let originals = self.originals();
        let distinct: Vec<_> = (0..originals.len())
            .filter(|&place| originals[place] == place)
            .collect();
        let mut is_own = vec![false; originals.len()];
        let of = shard.of as usize;
        let change = |place: usize| (&self.mutants[place].class, &self.mutants[place].description);
        let mut dealt = HashMap::<_, u32>::new();
        for round in distinct.chunks(of) {
            let from = |first: usize| {
                (round.iter().zip(first..)).map(move |(&place, to)| (place, to % of))
            };
            let repeats = |&first: &usize| -> u32 {
                from(first)
                    .filter_map(|(place, to)| dealt.get(&(change(place), to)))
                    .sum()
            };
            let drawn = (lot(0, &self.mutants[round[0]].id) % u64::from(shard.of)) as usize;
            let first = (drawn..drawn + of.min(MAX_STARTS))
                .min_by_key(repeats)
                .unwrap_or(drawn);
            for (place, to) in from(first) {
                *dealt.entry((change(place), to)).or_default() += 1;
                is_own[place] = to + 1 == shard.number as usize;
            }
        }
        self.keep(originals.into_iter().map(|original| is_own[original]));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mutation::mutant::Mutant;

    /// The numbers of the mutants in each shard.
    fn dealt(count: usize, of: u32, behaviour: impl Fn(usize) -> Option<u64>) -> Vec<Vec<usize>> {
        let share = |number| {
            let mutant = |place: usize| Mutant {
                id: place.to_string(),
                behaviour: behaviour(place),
                ..Mutant::default()
            };
            let mut catalog = Catalog {
                mutants: (0..count).map(mutant).collect(),
                ..Catalog::default()
            };
            catalog.keep_shard(Shard { number, of });
            catalog.ids().iter().map(|id| id.parse().unwrap()).collect()
        };
        (1..=of).map(share).collect()
    }

    #[test]
    fn every_mutant_is_in_one_shard_and_sizes_differ_by_one_at_most() {
        for (count, of) in (0..30).flat_map(|count| (1..9).map(move |of| (count, of))) {
            let shards = dealt(count, of, |_| None);
            let mut all = shards.concat();
            all.sort_unstable();
            assert_eq!(all, Vec::from_iter(0..count));
            let least = count / of as usize;
            assert!(
                shards
                    .iter()
                    .all(|shard| shard.len() <= least + 1 && shard.len() >= least)
            );
        }
    }

    #[test]
    fn shards_count_from_one() {
        assert_eq!("4/4".parse(), Ok(Shard { number: 4, of: 4 }));
        for text in ["0/4", "5/4", "1/0", "4", "-1/4", "1/2/3", ""] {
            assert!(text.parse::<Shard>().is_err(), "{text}");
        }
    }

    #[test]
    fn duplicates_stay_with_their_original() {
        for shard in dealt(40, 3, |place| Some(place as u64 % 20)) {
            assert!(
                shard
                    .iter()
                    .all(|place| shard.contains(&((place + 20) % 40)))
            );
        }
    }

    #[test]
    fn like_changes_in_a_class_are_spread_evenly() {
        let mutant = |place: usize| Mutant {
            id: place.to_string(),
            description: if place.is_multiple_of(12) {
                "unlock".into()
            } else {
                place.to_string().into()
            },
            ..Mutant::default()
        };
        for number in 1..=4 {
            let mut catalog = Catalog {
                mutants: (0..96).map(mutant).collect(),
                ..Catalog::default()
            };
            catalog.keep_shard(Shard { number, of: 4 });
            let like = catalog
                .mutants
                .iter()
                .filter(|mutant| mutant.description == "unlock");
            assert_eq!(like.count(), 2);
        }
    }

    #[test]
    fn neither_a_cluster_nor_a_pattern_falls_on_one_shard() {
        for shard in dealt(4000, 4, |_| None) {
            let among =
                |slow: fn(usize) -> bool| shard.iter().filter(|&&place| slow(place)).count();
            assert_eq!(among(|place| (100..140).contains(&place)), 10);
            assert!((200..300).contains(&among(|place| place % 4 == 0)));
        }
    }
}
