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
    /// The same, but not in a new JVM.
    Suspected,
}

#[derive(Default)]
struct Member {
    /// It has passed by itself all tests that could notice it, so no other mutant can hide it.
    is_proved: bool,
    /// Whether scouts may tell it apart from the others, since a new JVM would start an application.
    runs_in_scouts: bool,
    /// The mutants that were on in each run that counts for it. `None` before the first.
    companions: Option<BTreeSet<usize>>,
    /// Whether one of those runs was on true state.
    has_counted_on_true_state: bool,
    /// Of a run of the whole suite in a new JVM that passed with it on.
    tests_of_suite: Option<u32>,
    separations: u32,
    /// Whether others have hidden it, or have failed a test together with it.
    interacts: bool,
}

#[derive(Clone)]
struct Group {
    mutants: Vec<usize>,
    start: Start,
    /// Otherwise it leaves out the tests that leave nothing. They cannot tell mutants apart.
    is_whole: bool,
}

/// A group's trial, and those that follow from it.
struct Round {
    groups: Vec<Group>,
    /// Runs first, after a failure in a scout.
    control: Option<Trial>,
}

pub(super) struct Audit<'a> {
    profile: &'a Profile,
    /// The tests that may leave state, unless those are all or none.
    stateful: Option<Selection>,
    members: BTreeMap<usize, Member>,
    rounds: Vec<Round>,
    has_scouts: bool,
    has_lost_a_scout: bool,
}

impl Member {
    fn may_be_hidden(&self) -> bool {
        !self.is_proved && self.companions.as_ref().is_none_or(|it| !it.is_empty())
    }
}

impl<'a> Audit<'a> {
    pub fn new(profile: &'a Profile) -> Self {
        let stateful = Some(profile.leading_to(ROOT, &[]));
        Self {
            stateful: stateful.filter(|it| !it.nodes().is_empty() && it.nodes() != profile.units()),
            has_scouts: profile.units().iter().all(|&it| profile.is_repeatable(it)),
            profile,
            members: BTreeMap::new(),
            rounds: Vec::new(),
            has_lost_a_scout: false,
        }
    }

    pub fn admit(&mut self, mutant: usize, is_proved: bool) {
        let mut infected = self.profile.coverage[mutant].infected_nodes();
        self.members.entry(mutant).or_insert_with(|| Member {
            is_proved,
            runs_in_scouts: infected.any(|it| self.profile.has_extension(it)),
            ..Member::default()
        });
    }

    /// The rounds that have work to do, after planning new ones if there are none. `has_trunk` says
    /// that copies are yet to judge other mutants, which may then become members.
    pub fn open_rounds(&mut self, has_trunk: bool) -> std::ops::Range<usize> {
        let members = &self.members;
        let has_work = |it: &Group| it.mutants.iter().any(|it| members.contains_key(it));
        self.rounds
            .retain(|round| round.groups.iter().any(has_work));
        if self.rounds.is_empty() {
            let round = |group| Round {
                groups: vec![group],
                control: None,
            };
            let mut groups = match has_trunk {
                true => self.plan_for_trunk(),
                false => self.plan(),
            };
            groups.retain(|it| !it.mutants.is_empty());
            self.rounds = groups.into_iter().map(round).collect();
        }
        0..self.rounds.len()
    }

    fn chosen(&self, is_wanted: impl Fn(&Member) -> bool) -> Vec<usize> {
        let members = self.members.iter().filter(|(_, it)| is_wanted(it));
        members.map(|(&mutant, _)| mutant).collect()
    }

    fn separate(&mut self, mutants: Vec<usize>, start: Start) -> Vec<Group> {
        // Whoever is still not told apart after two tries runs alone.
        let was_tried = |it: &usize| self.members[it].separations >= 2;
        let (old, new): (Vec<_>, Vec<_>) = mutants.iter().copied().partition(was_tried);
        for mutant in mutants {
            (self.members.entry(mutant)).and_modify(|it| it.separations += 1);
        }
        let group = |mutants| Group {
            mutants,
            start,
            is_whole: self.stateful.is_none(),
        };
        let alone = old.into_iter().map(|it| vec![it]);
        Vec::from_iter(separating_groups(new).into_iter().chain(alone).map(group))
    }

    /// A copy spares a group all that comes before its first difference.
    fn plan_for_trunk(&mut self) -> Vec<Group> {
        let is_for_copies = |it: &Member| !(it.runs_in_scouts && self.has_scouts);
        let mutants =
            self.chosen(|it| it.may_be_hidden() && it.separations == 0 && is_for_copies(it));
        let mut groups = self.separate(mutants, Start::NewJvm);
        for group in &mut groups {
            let first = |&it: &usize| self.profile.coverage[it].infected_nodes().next();
            let node = group.mutants.iter().filter_map(first).min();
            group.start = node.map_or(Start::NewJvm, Start::Copy);
        }
        groups
    }

    /// First all that scouts can do.
    fn plan(&mut self) -> Vec<Group> {
        let for_scouts = self.chosen(|it| it.may_be_hidden() && it.runs_in_scouts);
        self.has_scouts &= !for_scouts.is_empty() && self.members.len() > 1;
        if self.has_scouts {
            return self.separate(for_scouts, Start::Scout);
        }
        let separating = self.separate(self.chosen(Member::may_be_hidden), Start::NewJvm);
        let needs_whole = |it: &Member| self.stateful.is_some() && it.tests_of_suite.is_none();
        let rest = self.chosen(|it| !it.may_be_hidden() || needs_whole(it));
        let (apart, rest) = rest.iter().partition(|it| self.members[it].interacts);
        let together = |mutants: Vec<usize>| Group {
            is_whole: (mutants.iter()).any(|it| self.members[it].tests_of_suite.is_none()),
            mutants,
            start: Start::NewJvm,
        };
        // The longest come first.
        [rest, apart]
            .map(together)
            .into_iter()
            .chain(separating)
            .collect()
    }

    pub fn next(&mut self, round: usize) -> Option<Trial> {
        let round = &mut self.rounds[round];
        if round.control.is_some() {
            return round.control.clone();
        }
        loop {
            let group = round.groups.last_mut()?;
            group.mutants.retain(|it| self.members.contains_key(it));
            if group.mutants.is_empty() || group.start == Start::Scout && !self.has_scouts {
                round.groups.pop();
                continue;
            }
            let tests = self.stateful.clone().filter(|_| !group.is_whole);
            let purpose = match (group.start, group.mutants.len()) {
                (Start::NewJvm, 1) => Purpose::Proof,
                _ => Purpose::Audit,
            };
            let tests = tests.unwrap_or_else(Selection::whole_suite);
            return Some(Trial::new(
                group.mutants.clone(),
                group.start,
                tests,
                purpose,
            ));
        }
    }

    /// Returns the mutants whose audit has ended.
    pub fn add(
        &mut self,
        round: usize,
        (trial, answer): (&Trial, &Answer),
        knowledge: &Knowledge,
    ) -> Vec<(usize, Audited)> {
        let profile = self.profile;
        if self.rounds[round].control.take().is_some() {
            // The first scout that is damaged may be replaced.
            let is_damaged = !answer.as_ref().is_ok_and(Observation::passed);
            if is_damaged && std::mem::replace(&mut self.has_lost_a_scout, true) {
                self.do_without_scouts();
            }
            return Vec::new();
        }
        let group = self.rounds[round]
            .groups
            .pop()
            .expect("it has asked for the trial");
        let (seen, is_in_scout) = (answer.as_ref().ok(), trial.start == Start::Scout);
        if seen.is_none() && is_in_scout {
            self.do_without_scouts();
            return Vec::new();
        } else if seen.is_none() && trial.start != Start::NewJvm {
            let start = Start::NewJvm;
            self.rounds[round].groups.push(Group { start, ..group });
            return Vec::new();
        }
        let failure = seen.and_then(|it| first_failure(it, profile, knowledge));
        let mut ended = Vec::new();
        let passed = seen.filter(|_| failure.is_none());
        let has_counted = passed.is_some_and(|seen| self.credit(trial, seen, &mut ended));
        match trial.mutants[..] {
            _ if has_counted => {}
            [only] if is_in_scout && failure.is_none() => {
                self.members
                    .entry(only)
                    .and_modify(|it| it.runs_in_scouts = false);
            }
            [only] => {
                let audited = match trial.start {
                    Start::NewJvm => Audited::Failed,
                    _ => Audited::Suspected,
                };
                ended.extend(self.members.remove(&only).map(|_| (only, audited)));
            }
            _ => {
                // Those that ran in the failing test are parted first.
                let (mut sorted, place) =
                    (trial.mutants.clone(), failure.map(|it| profile.unit(it)));
                let has_run = |it| {
                    seen.zip(place)
                        .is_some_and(|(seen, unit)| seen.hits.contains(&(it, unit)))
                };
                sorted.sort_by_key(|&it| has_run(it));
                for &mutant in sorted.iter().step_by(2).filter(|&&it| has_run(it)) {
                    self.members
                        .entry(mutant)
                        .and_modify(|it| it.interacts = true);
                }
                self.rounds[round].groups.extend([0, 1].map(|first| Group {
                    mutants: sorted.iter().skip(first).step_by(2).copied().collect(),
                    ..group.clone()
                }));
            }
        }
        if let Some(node) = failure.filter(|_| is_in_scout) {
            let tests = Selection::of(profile.units_of(node));
            self.rounds[round].control =
                Some(Trial::new(Vec::new(), trial.start, tests, Purpose::Proof));
        }
        ended
    }

    fn do_without_scouts(&mut self) {
        self.has_scouts = false;
        self.members.values_mut().for_each(|it| it.separations = 0);
    }

    /// Returns whether the run, which has passed, has taken any of its mutants further.
    fn credit(
        &mut self,
        trial: &Trial,
        seen: &Observation,
        ended: &mut Vec<(usize, Audited)>,
    ) -> bool {
        let (profile, is_whole) = (self.profile, trial.tests.is_whole_suite());
        let is_true_state = trial.start != Start::Scout;
        let mut has_counted = false;
        for &mutant in &trial.mutants {
            let Some(member) = self.members.get_mut(&mutant) else {
                continue;
            };
            if trial.start == Start::NewJvm && is_whole {
                has_counted |= member.tests_of_suite.replace(seen.report.tests).is_none();
            }
            let has_run = |node| {
                seen.hits.contains(&(mutant, profile.unit(node)))
                    || !is_whole && profile.is_self_contained(node)
            };
            let is_alone = is_true_state && trial.mutants.len() == 1;
            if is_alone
                || member.is_proved
                || profile.coverage[mutant].infected_nodes().all(has_run)
            {
                has_counted = true;
                member.has_counted_on_true_state |= is_true_state;
                if member.may_be_hidden() {
                    let others = trial.mutants.iter().copied().filter(|&it| it != mutant);
                    let before = member.companions.take();
                    let stayed =
                        others.filter(|it| before.as_ref().is_none_or(|all| all.contains(it)));
                    member.companions = Some(stayed.collect());
                }
            } else {
                member.interacts = true;
            }
            let is_done = member.has_counted_on_true_state && !member.may_be_hidden();
            if let Some(tests) = member.tests_of_suite.filter(|_| is_done) {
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
