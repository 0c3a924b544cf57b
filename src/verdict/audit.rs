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
}

struct Member {
    /// Its own tests are self-contained, so it leaves nothing that another mutant could hide.
    is_proved: bool,
    /// The mutants that were on in each run that counts for it. `None` before the first.
    companions: Option<BTreeSet<usize>>,
    /// Of a run in a new JVM that counts for it.
    tests_in_new_jvm: Option<u32>,
    /// Whether it has been on through the whole suite in a new JVM, even if that did not count.
    has_run_whole_suite: bool,
    rounds: u32,
    /// False once a scout has run the suite with it alone, and missed it.
    runs_in_scouts: bool,
}

/// A group's trial, and those that follow from it.
#[derive(Default)]
struct Round {
    groups: Vec<(Start, Vec<usize>)>,
    /// Runs first, after a failure in a scout.
    control: Option<Trial>,
}

#[derive(Default)]
pub(super) struct Audit {
    members: BTreeMap<usize, Member>,
    rounds: Vec<Round>,
    /// Whether scouts can run the whole suite. They only tell mutants apart.
    pub has_scouts: bool,
    has_lost_a_scout: bool,
}

impl Member {
    fn may_be_hidden(&self) -> bool {
        !self.is_proved && self.companions.as_ref().is_none_or(|it| !it.is_empty())
    }
}

impl Audit {
    pub fn admit(&mut self, mutant: usize, is_proved: bool) {
        self.members.entry(mutant).or_insert(Member {
            is_proved,
            companions: None,
            tests_in_new_jvm: None,
            has_run_whole_suite: false,
            rounds: 0,
            runs_in_scouts: true,
        });
    }

    /// The rounds that have work to do, after planning new ones if there are none.
    pub fn open_rounds(&mut self) -> std::ops::Range<usize> {
        let members = &self.members;
        let is_open =
            |(_, group): &(_, Vec<usize>)| group.iter().any(|it| members.contains_key(it));
        self.rounds.retain(|round| round.groups.iter().any(is_open));
        if self.rounds.is_empty() {
            let (start, groups) = self.plan();
            let round = |group| Round {
                groups: vec![(start, group)],
                control: None,
            };
            self.rounds = groups.into_iter().map(round).collect();
        }
        0..self.rounds.len()
    }

    fn plan(&mut self) -> (Start, Vec<Vec<usize>>) {
        let chosen = |members: &BTreeMap<usize, Member>, wanted: &dyn Fn(&Member) -> bool| {
            Vec::from_iter(
                members
                    .iter()
                    .filter(|(_, it)| wanted(it))
                    .map(|(&it, _)| it),
            )
        };
        let mut to_separate = chosen(&self.members, &|it| it.may_be_hidden() && it.runs_in_scouts);
        self.has_scouts &= !to_separate.is_empty() && self.members.len() > 1;
        if !self.has_scouts {
            to_separate = chosen(&self.members, &Member::may_be_hidden);
        }
        // Whoever is still not told apart after a first try runs alone.
        let (new, old) = (to_separate.iter()).partition(|it| self.members[it].rounds == 0);
        let mut groups = separating_groups(new);
        groups.extend(old.into_iter().map(|it| vec![it]));
        for mutant in &to_separate {
            self.members.entry(*mutant).and_modify(|it| it.rounds += 1);
        }
        if self.has_scouts {
            return (Start::Scout, groups);
        }
        let rest = chosen(&self.members, &|it| !it.may_be_hidden());
        groups.extend((!rest.is_empty()).then_some(rest));
        (Start::NewJvm, groups)
    }

    pub fn next(&mut self, round: usize, profile: &Profile) -> Option<Trial> {
        let round = &mut self.rounds[round];
        if round.control.is_some() {
            return round.control.clone();
        }
        loop {
            let (start, group) = round.groups.last_mut()?;
            group.retain(|it| self.members.contains_key(it));
            if !group.is_empty() && (self.has_scouts || *start != Start::Scout) {
                let has_run = |it| self.members[it].has_run_whole_suite;
                // No survivor changes a constant, so a self-contained test has no more to show.
                let is_partial = *start == Start::Scout || group.iter().all(has_run);
                let stateful = is_partial.then(|| profile.leading_to(ROOT, &[]));
                let tests =
                    stateful.filter(|it| !it.nodes().is_empty() && it.nodes() != profile.units());
                let purpose = match (*start, group.len()) {
                    (Start::NewJvm, 1) => Purpose::Proof,
                    _ => Purpose::Audit,
                };
                return Some(Trial::new(
                    group.clone(),
                    *start,
                    tests.unwrap_or_else(Selection::whole_suite),
                    purpose,
                ));
            }
            round.groups.pop();
        }
    }

    /// Returns the mutants whose audit has ended.
    pub fn add(
        &mut self,
        round: usize,
        (trial, answer): (&Trial, &Answer),
        (profile, knowledge): (&Profile, &Knowledge),
    ) -> Vec<(usize, Audited)> {
        if self.rounds[round].control.take().is_some() {
            // The first scout that is damaged may be replaced.
            if !answer.as_ref().is_ok_and(Observation::passed)
                && std::mem::replace(&mut self.has_lost_a_scout, true)
            {
                self.do_without_scouts();
            }
            return Vec::new();
        }
        self.rounds[round].groups.pop();
        let (group, start) = (&trial.mutants, trial.start);
        let failure = match answer {
            Ok(seen) => first_failure(seen, profile, knowledge).map(|node| (node, seen)),
            Err(_) if start == Start::Scout => {
                self.do_without_scouts();
                return Vec::new();
            }
            Err(_) => None,
        };
        let mut ended = Vec::new();
        let has_counted = match answer {
            Ok(seen) if failure.is_none() => self.credit(trial, seen, profile, &mut ended),
            _ => false,
        };
        match (&group[..], failure) {
            _ if has_counted && start == Start::NewJvm => {
                // Those that were hidden follow at once, unless they are still to be told apart.
                let is_next =
                    |it: &usize| self.members.get(it).is_some_and(|it| !it.may_be_hidden());
                let hidden = group.iter().copied().filter(is_next).collect();
                self.rounds[round].groups.push((start, hidden));
            }
            _ if has_counted => {}
            (&[only], None) if start == Start::Scout => {
                self.members
                    .entry(only)
                    .and_modify(|it| it.runs_in_scouts = false);
            }
            (&[only], _) => {
                ended.extend(self.members.remove(&only).map(|_| (only, Audited::Failed)))
            }
            _ => {
                // Those that ran in the failing test are parted first.
                let mut sorted = group.clone();
                let ran_there =
                    |it| failure.map(|(node, seen)| seen.hits.contains(&(it, profile.unit(node))));
                sorted.sort_by_key(|&it| ran_there(it));
                let half = |first| Vec::from_iter(sorted.iter().skip(first).step_by(2).copied());
                self.rounds[round]
                    .groups
                    .extend([0, 1].map(|it| (start, half(it))));
            }
        }
        if let (Start::Scout, Some((node, _))) = (start, failure) {
            let tests = Selection::of(profile.units_of(node));
            self.rounds[round].control = Some(Trial::new(Vec::new(), start, tests, Purpose::Proof));
        }
        ended
    }

    fn do_without_scouts(&mut self) {
        self.has_scouts = false;
        self.members.values_mut().for_each(|it| it.rounds = 0);
    }

    /// Returns whether the run, which has passed, counts for any of its mutants.
    fn credit(
        &mut self,
        trial: &Trial,
        seen: &Observation,
        profile: &Profile,
        ended: &mut Vec<(usize, Audited)>,
    ) -> bool {
        let is_definition = trial.purpose == Purpose::Proof;
        let mut has_counted = false;
        for &mutant in &trial.mutants {
            let Some(member) = self.members.get_mut(&mutant) else {
                continue;
            };
            member.has_run_whole_suite |= trial.start == Start::NewJvm;
            let has_run = |node| {
                seen.hits.contains(&(mutant, profile.unit(node)))
                    || !trial.tests.is_whole_suite() && profile.is_self_contained(node)
            };
            let infected = profile.coverage[mutant].infected_nodes();
            if !is_definition && !member.is_proved && !{ infected }.all(has_run) {
                continue;
            }
            has_counted = true;
            if !member.is_proved {
                let others = trial.mutants.iter().copied().filter(|&it| it != mutant);
                let before = member.companions.take();
                let stayed = others.filter(|it| before.as_ref().is_none_or(|all| all.contains(it)));
                member.companions = Some(stayed.collect());
            }
            if trial.start == Start::NewJvm {
                member.tests_in_new_jvm = Some(seen.report.tests);
            }
            if let Some(tests) = member.tests_in_new_jvm.filter(|_| !member.may_be_hidden()) {
                self.members.remove(&mutant);
                ended.push((mutant, Audited::Passed { tests }));
            }
        }
        has_counted
    }
}

/// A self-contained test that each mutant has passed alone may fail under several. It leaves nothing.
fn first_failure(seen: &Observation, profile: &Profile, knowledge: &Knowledge) -> Option<NodeId> {
    let is_excused = |node| {
        let unit = profile.unit(node);
        let mut ran = seen
            .hits
            .iter()
            .filter(|&&(_, it)| it == unit)
            .map(|it| it.0);
        let has_passed_alone = |it: usize| {
            profile.coverage[it]
                .infected_nodes()
                .any(|it| profile.unit(it) == unit)
        };
        !knowledge.may_kill(node, &profile.tree)
            || profile.is_self_contained(unit)
                && seen.is_self_contained(unit, profile)
                && ran
                    .next()
                    .is_some_and(|first| ran.next().is_some() || has_passed_alone(first))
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
