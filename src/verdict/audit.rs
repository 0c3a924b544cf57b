//! Runs the mutants that have passed their own tests through the whole suite, in groups.
//!
//! One survivor can hide another. So a run counts for a mutant only if it ran in every test in
//! which it differs, and it needs runs such that no other mutant was on in all of them.

use std::collections::{BTreeMap, BTreeSet};

use super::profile::{NodeId, Profile, ROOT};
use super::{Answer, Knowledge, Observation, Purpose, Selection, Start, Trial};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Audited {
    Passed {
        tests: u32,
    },
    /// The suite did not pass with this mutant alone.
    Failed,
    /// The same in a copy, which may be at fault.
    Suspected,
}

#[derive(Default)]
struct Member {
    /// The units in which it may leave other state than usual. Without any, no mutant can hide it.
    unsettled: Vec<NodeId>,
    /// The mutants that were on in each run that counts for it. `None` before the first.
    companions: Option<BTreeSet<usize>>,
    /// Of a run of the whole suite in a new JVM that passed with it on.
    tests_of_suite: Option<u32>,
    is_planned: bool,
    /// Whether it has failed a test together with a mutant that has not this flag.
    stands_apart: bool,
}

#[derive(Clone)]
struct Group {
    mutants: Vec<usize>,
    start: Start,
    /// Otherwise it leaves out the tests that leave nothing. They cannot tell mutants apart.
    is_whole: bool,
}

pub(super) struct Audit<'a> {
    profile: &'a Profile,
    has_copies: bool,
    /// The units that may leave state without a mutant.
    stateful: Selection,
    members: BTreeMap<usize, Member>,
    /// Each is a group, and then the parts into which that falls.
    rounds: Vec<Vec<Group>>,
}

impl Member {
    fn may_be_hidden(&self) -> bool {
        !self.unsettled.is_empty() && self.companions.as_ref().is_none_or(|it| !it.is_empty())
    }

    fn may_be_hidden_by(&self, other: usize) -> bool {
        (self.companions.as_ref()).is_none_or(|it| it.contains(&other))
    }
}

impl<'a> Audit<'a> {
    pub fn new(profile: &'a Profile, has_copies: bool) -> Self {
        Self {
            profile,
            has_copies,
            stateful: profile.leading_to(ROOT, &[]),
            members: BTreeMap::new(),
            rounds: Vec::new(),
        }
    }

    pub fn admit(&mut self, mutant: usize, unsettled: Vec<NodeId>) {
        self.members.entry(mutant).or_insert(Member {
            unsettled,
            ..Member::default()
        });
    }

    /// The rounds that have work to do, after planning new ones if there are none. `is_last` says
    /// that no more members are expected, so that runs of the whole suite need not wait for them.
    pub fn open_rounds(&mut self, is_last: bool) -> std::ops::Range<usize> {
        let members = &self.members;
        let has_work = |it: &Group| it.mutants.iter().any(|it| members.contains_key(it));
        self.rounds.retain(|round| round.iter().any(has_work));
        if self.rounds.is_empty() {
            let groups = self.plan(is_last).into_iter();
            let groups = groups.filter(|it| !it.mutants.is_empty());
            self.rounds = groups.map(|group| vec![group]).collect();
        }
        0..self.rounds.len()
    }

    fn chosen(&self, is_wanted: impl Fn(&Member) -> bool) -> Vec<usize> {
        let members = self.members.iter().filter(|(_, it)| is_wanted(it));
        members.map(|(&mutant, _)| mutant).collect()
    }

    fn plan(&mut self, is_last: bool) -> Vec<Group> {
        let new = self.chosen(|it| it.may_be_hidden() && !it.is_planned);
        let retried = self.chosen(|it| it.may_be_hidden() && it.is_planned);
        (self.members.values_mut()).for_each(|it| it.is_planned = true);
        // Without copies, such a group may as well be its members' run of the whole suite.
        let is_whole = !self.has_copies && self.stateful.nodes() == self.profile.units();
        let separating = separating_groups(new)
            .into_iter()
            .chain(self.strangers(retried));
        let separating = separating.map(|mutants| Group {
            start: self.before_first_difference(&mutants),
            mutants,
            is_whole,
        });
        let rest = self.chosen(|it| {
            is_last && it.tests_of_suite.is_none() && !(is_whole && it.may_be_hidden())
        });
        let (apart, rest) = rest.iter().partition(|it| self.members[it].stands_apart);
        let whole = [rest, apart].map(|mutants| Group {
            mutants,
            start: Start::NewJvm,
            is_whole: true,
        });
        // The longest come first.
        whole.into_iter().chain(separating).collect()
    }

    fn before_first_difference(&self, mutants: &[usize]) -> Start {
        let first = |&it: &usize| self.profile.coverage[it].infected_nodes().next();
        let node = mutants.iter().filter_map(first).min();
        (node.filter(|_| self.has_copies)).map_or(Start::NewJvm, Start::Copy)
    }

    /// Groups in which no mutant meets one that may have hidden it so far.
    fn strangers(&self, mutants: Vec<usize>) -> Vec<Vec<usize>> {
        let may_hide = |one, other| self.members[&other].may_be_hidden_by(one);
        let mut groups: Vec<Vec<usize>> = Vec::new();
        for mutant in mutants {
            let is_stranger = |&other: &usize| !may_hide(mutant, other) && !may_hide(other, mutant);
            match groups.iter_mut().find(|it| it.iter().all(is_stranger)) {
                Some(group) => group.push(mutant),
                None => groups.push(vec![mutant]),
            }
        }
        groups
    }

    pub fn next(&mut self, round: usize) -> Option<Trial> {
        let round = &mut self.rounds[round];
        round.retain_mut(|group| {
            group.mutants.retain(|it| self.members.contains_key(it));
            !group.mutants.is_empty()
        });
        let Group {
            mutants,
            start,
            is_whole,
        } = round.last()?.clone();
        let unsettled = mutants.iter().flat_map(|it| &self.members[it].unsettled);
        let tests = match is_whole {
            true => Selection::whole_suite(),
            false => Selection::of(unsettled.chain(self.stateful.nodes()).copied()),
        };
        Some(Trial::new(mutants, start, tests, Purpose::Audit))
    }

    /// Returns the mutants whose audit has ended.
    pub fn add(
        &mut self,
        round: usize,
        (trial, answer): (&Trial, &Answer),
        knowledge: &Knowledge,
    ) -> Vec<(usize, Audited)> {
        let group = self.rounds[round]
            .pop()
            .expect("it has asked for the trial");
        let (seen, is_in_copy) = (answer.as_ref().ok(), trial.start != Start::NewJvm);
        let failure = seen.and_then(|it| first_failure(it, self.profile, knowledge));
        let mut ended = Vec::new();
        let passed = seen.filter(|_| failure.is_none());
        let has_counted = passed.is_some_and(|seen| self.credit(trial, seen, &mut ended));
        match trial.mutants[..] {
            _ if has_counted => {}
            _ if is_in_copy && seen.is_none() => self.rounds[round].push(Group {
                start: Start::NewJvm,
                ..group
            }),
            [only] => {
                let audited = match is_in_copy {
                    true => Audited::Suspected,
                    false => Audited::Failed,
                };
                ended.extend(self.members.remove(&only).map(|_| (only, audited)));
            }
            _ => {
                let halves = self.halves(group, seen.zip(failure));
                self.rounds[round].extend(halves);
            }
        }
        ended
    }

    /// Those that ran in the failing test are parted first.
    fn halves(&mut self, mut group: Group, failure: Option<(&Observation, NodeId)>) -> [Group; 2] {
        let has_run = |&mutant: &usize| {
            failure.is_some_and(|(seen, at)| seen.hits.contains(&(mutant, self.profile.unit(at))))
        };
        group.mutants.sort_by_key(has_run);
        let mut suspects = group.mutants.iter().filter(|it| has_run(it));
        let is_known = suspects.any(|it| self.members.get(it).is_some_and(|it| it.stands_apart));
        for &mutant in (group.mutants.iter().step_by(2)).filter(|it| !is_known && has_run(it)) {
            (self.members.entry(mutant)).and_modify(|it| it.stands_apart = true);
        }
        [0, 1].map(|first| Group {
            mutants: Vec::from_iter(group.mutants.iter().skip(first).step_by(2).copied()),
            ..group
        })
    }

    /// Returns whether the run, which has passed, has taken any of its mutants further.
    fn credit(
        &mut self,
        trial: &Trial,
        seen: &Observation,
        ended: &mut Vec<(usize, Audited)>,
    ) -> bool {
        let profile = self.profile;
        let mut has_counted = false;
        for &mutant in &trial.mutants {
            let Some(member) = self.members.get_mut(&mutant) else {
                continue;
            };
            if trial.start == Start::NewJvm && trial.tests.is_whole_suite() {
                has_counted |= member.tests_of_suite.replace(seen.report.tests).is_none();
            }
            let is_unsettled = |unit| member.unsettled.binary_search(&unit).is_ok();
            let has_run = |node| {
                seen.hits.contains(&(mutant, profile.unit(node)))
                    || !profile.units_of(node).any(is_unsettled)
            };
            let counts =
                trial.mutants.len() == 1 || profile.coverage[mutant].infected_nodes().all(has_run);
            if counts && member.may_be_hidden() {
                let stays = |&it: &usize| it != mutant && member.may_be_hidden_by(it);
                member.companions = Some(trial.mutants.iter().copied().filter(stays).collect());
            }
            has_counted |= counts;
            if let Some(tests) = member.tests_of_suite.filter(|_| !member.may_be_hidden()) {
                self.members.remove(&mutant);
                ended.push((mutant, Audited::Passed { tests }));
            }
        }
        has_counted
    }
}

/// A self-contained test does with each mutant alone what it did in a scout, or what it does
/// without one. So it may fail under several, and that leaves nothing.
fn first_failure(seen: &Observation, profile: &Profile, knowledge: &Knowledge) -> Option<NodeId> {
    let is_excused = |node| {
        let unit = profile.unit(node);
        let ran = seen.hits.iter().filter(|&&(_, it)| it == unit).count();
        !knowledge.may_kill(node, &profile.tree)
            || ran > 1
                && !seen.has_changed_a_constant()
                && seen.leaves_state_as_usual(unit, profile)
    };
    let failed = seen
        .failures
        .iter()
        .copied()
        .find(|&node| !is_excused(node));
    failed.or((!seen.passed()).then_some(seen.at))
}

/// The fewest groups such that each mutant is in one without any given other. Each mutant joins
/// half of the groups, and no two the same half, so 10 groups serve 252 mutants.
fn separating_groups(mutants: Vec<usize>) -> Vec<Vec<usize>> {
    let halves = |count: u32| (1..1u64 << count).filter(move |it| it.count_ones() == count / 2);
    let fits = |&count: &u32| halves(count).nth(mutants.len() - 1).is_some();
    let Some(count) = (2..mutants.len().min(63) as u32).find(fits) else {
        return mutants.into_iter().map(|it| vec![it]).collect();
    };
    let group = |place| {
        let members = mutants.iter().zip(halves(count));
        Vec::from_iter(
            members
                .filter(|(_, half)| half >> place & 1 == 1)
                .map(|(&it, _)| it),
        )
    };
    (0..count).map(group).filter(|it| !it.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn few_groups_keep_each_mutant_apart_from_every_other() {
        for (mutants, most_groups) in [(1, 1), (3, 3), (6, 4), (35, 7), (252, 10)] {
            let groups = separating_groups((0..mutants).collect());
            assert!(groups.len() <= most_groups, "{mutants}");
            for (one, other) in (0..mutants).flat_map(|a| (0..=mutants).map(move |b| (a, b))) {
                let is_apart = |it: &Vec<_>| it.contains(&one) && !it.contains(&other);
                assert!(one == other || groups.iter().any(is_apart));
            }
        }
    }
}
