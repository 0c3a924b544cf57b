//! Deals the mutants out to shards, each of which can work out its own share.

use std::cmp::Reverse;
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

    /// Slow mutants lie together, in the loops and the weakly tested parts of a few methods. So each round
    /// of neighbours gives one to every shard, which also spreads the mutants that an edit has to judge again.
    ///
    /// `costs` are by mutant, and 0 where unknown. Returns the shard of each, from 0.
    pub fn keep_shard(&mut self, shard: Shard, costs: &[u32]) -> Vec<u32> {
        let originals = self.originals();
        let distinct = Vec::from_iter((0..originals.len()).filter(|&it| originals[it] == it));
        let has_costs = |round: &&[usize]| round.iter().any(|&it| costs[it] > 0);
        let (known, unknown): (Vec<_>, Vec<_>) =
            distinct.chunks(shard.of as usize).partition(has_costs);
        // Or the first shard would get the costliest mutant of every module.
        let (of, first) = (shard.of as usize, self.drawn_shard(0, shard.of));
        let by_cost = deal_by_cost(known, shard.of, costs).into_iter();
        let mut dealt = HashMap::<_, _>::from_iter(by_cost.map(|(it, to)| (it, (first + to) % of)));
        dealt.extend(self.deal_by_change(&unknown, shard.of));
        let shares = Vec::from_iter(originals.iter().map(|original| dealt[original] as u32));
        self.keep(shares.iter().map(|&it| it + 1 == shard.number));
        shares
    }

    /// The one that the lot of the mutant at this place names.
    fn drawn_shard(&self, place: usize, shards: u32) -> usize {
        let lot = self.mutants.get(place).map_or(0, |it| lot(0, &it.id));
        (lot % u64::from(shards)) as usize
    }

    /// The same change tends to be slow throughout a class. So each round starts at the shard that
    /// spreads like changes best. A lot decides between equals. Returns places with their shards.
    fn deal_by_change(&self, rounds: &[&[usize]], shards: u32) -> Vec<(usize, usize)> {
        let of = shards as usize;
        let change = |place: usize| (&self.mutants[place].class, &self.mutants[place].description);
        let (mut counts, mut dealt) = (HashMap::<_, u32>::new(), Vec::new());
        for round in rounds {
            let from = |first: usize| {
                (round.iter().zip(first..)).map(move |(&place, to)| (place, to % of))
            };
            let repeats = |&first: &usize| -> u32 {
                from(first)
                    .filter_map(|(place, to)| counts.get(&(change(place), to)))
                    .sum()
            };
            let drawn = self.drawn_shard(round[0], shards);
            let first = (drawn..drawn + of.min(MAX_STARTS))
                .min_by_key(repeats)
                .unwrap_or(drawn);
            for (place, to) in from(first) {
                *counts.entry((change(place), to)).or_default() += 1;
                dealt.push((place, to));
            }
        }
        dealt
    }
}

/// The costliest of a round goes to the shard that has the least so far. The most uneven rounds come
/// first, so that the others can make up for them.
fn deal_by_cost(mut rounds: Vec<&[usize]>, shards: u32, costs: &[u32]) -> Vec<(usize, usize)> {
    rounds.sort_by_cached_key(|round| {
        let own = || round.iter().map(|&it| costs[it]);
        Reverse(own().max().unwrap_or(0) - own().min().unwrap_or(0))
    });
    // Shards beyond the number of mutants get none.
    let mut loads = Vec::from_iter((0..costs.len().min(shards as usize)).map(|to| (0, to)));
    let mut dealt = Vec::new();
    for round in rounds {
        let mut places = round.to_vec();
        places.sort_by_key(|&it| Reverse(costs[it]));
        loads.sort_unstable();
        for (place, (load, to)) in places.into_iter().zip(&mut loads) {
            *load += u64::from(costs[place]);
            dealt.push((place, *to));
        }
    }
    dealt
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mutation::mutant::Mutant;

    /// The numbers of the mutants in each shard.
    fn dealt(costs: &[u32], of: u32, behaviour: impl Fn(usize) -> Option<u64>) -> Vec<Vec<usize>> {
        let share = |number| {
            let mutant = |place: usize| Mutant {
                id: place.to_string(),
                behaviour: behaviour(place),
                ..Mutant::default()
            };
            let mut catalog = Catalog {
                mutants: (0..costs.len()).map(mutant).collect(),
                ..Catalog::default()
            };
            catalog.keep_shard(Shard { number, of }, costs);
            catalog.ids().iter().map(|id| id.parse().unwrap()).collect()
        };
        (1..=of).map(share).collect()
    }

    #[test]
    fn every_mutant_is_in_one_shard_and_sizes_differ_by_one_at_most() {
        for (count, of) in (0..30).flat_map(|count| (1..9).map(move |of| (count, of))) {
            let costs = Vec::from_iter((0..count as u32).map(|it| it % 11 / 9 * it));
            let shards = dealt(&costs, of, |_| None);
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
    fn known_costs_are_balanced() {
        let mut costs = [0; 60];
        for (place, cost) in [
            (3, 10),
            (8, 30),
            (9, 20),
            (20, 30),
            (31, 10),
            (40, 20),
            (58, 60),
        ] {
            costs[place] = cost;
        }
        for shard in dealt(&costs, 3, |_| None) {
            assert_eq!(shard.iter().map(|&it| costs[it]).sum::<u32>(), 60);
        }
    }

    #[test]
    fn the_costliest_mutants_of_many_modules_go_to_different_shards() {
        let shard_of_costliest = |module: u32| {
            let mutant = |place: u32| Mutant {
                id: format!("{module}.{place}"),
                ..Mutant::default()
            };
            let mut catalog = Catalog {
                mutants: (0..2).map(mutant).collect(),
                ..Catalog::default()
            };
            catalog.keep_shard(Shard { number: 1, of: 2 }, &[50, 0])[0]
        };
        assert!((30..70).contains(&(0..100).map(shard_of_costliest).sum::<u32>()));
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
        for shard in dealt(&[0; 40], 3, |place| Some(place as u64 % 20)) {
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
            catalog.keep_shard(Shard { number, of: 4 }, &[0; 96]);
            let like = catalog
                .mutants
                .iter()
                .filter(|mutant| mutant.description == "unlock");
            assert_eq!(like.count(), 2);
        }
    }

    #[test]
    fn neither_a_cluster_nor_a_pattern_falls_on_one_shard() {
        for shard in dealt(&[0; 4000], 4, |_| None) {
            let among =
                |slow: fn(usize) -> bool| shard.iter().filter(|&&place| slow(place)).count();
            assert_eq!(among(|place| (100..140).contains(&place)), 10);
            assert!((200..300).contains(&among(|place| place % 4 == 0)));
        }
    }
}
