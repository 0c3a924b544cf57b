//! Runs the mutants that have passed their own tests through the whole suite, in groups.
//!
//! One survivor can hide another. So a run counts for a mutant only if it ran in every test in
//! which it differs, and it needs runs such that no other mutant was on in all of them.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use super::groups::separating_groups;
use super::profile::{NodeId, Profile, ROOT};
use super::{Answer, Knowledge, Observation, Purpose, Selection, Start, Trial};

/// What even the shortest run costs.
const RUN_OVERHEAD: Duration = Duration::from_millis(100);
/// Mutants get groups of their own if that makes their runs so many times shorter.
const WORTH_OWN_GROUPS: u32 = 4;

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
}

#[derive(Clone)]
struct Group {
    mutants: Vec<usize>,
    start: Start,
    /// Otherwise it leaves out the tests that leave nothing. They cannot tell mutants apart.
    is_whole: bool,
    /// Whether it is there to tell mutants apart.
    separates: bool,
}

pub(super) struct Audit<'a> {
    profile: &'a Profile,
    has_copies: bool,
    /// The units that may leave state without a mutant.
    stateful: Selection,
    /// Whether groups run the whole suite at once, since one has had to and that costs less than two runs.
    runs_all: bool,
    members: BTreeMap<usize, Member>,
    /// Each is a group, and then the parts into which that falls.
    rounds: Vec<Vec<Group>>,
}

impl Member {
    fn is_unsettled(&self, unit: NodeId) -> bool {
        self.unsettled.binary_search(&unit).is_ok()
    }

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
            stateful: Selection::of(profile.stateful_units()),
            runs_all: false,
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

    /// The rounds that have work to do, after planning new ones if there are none.
    pub fn open_rounds(&mut self) -> std::ops::Range<usize> {
        (0..self.rounds.len()).for_each(|round| self.prune(round));
        self.rounds.retain(|round| !round.is_empty());
        if self.rounds.is_empty() {
            let groups = self.plan().into_iter();
            let groups = groups.filter(|it| !it.mutants.is_empty());
            self.rounds = groups.map(|group| vec![group]).collect();
        }
        0..self.rounds.len()
    }

    /// Takes the mutants out of a round's groups that have nothing more to gain from them.
    fn prune(&mut self, round: usize) {
        self.rounds[round].retain_mut(|group| {
            let gains = |it: &Member| !group.separates || it.may_be_hidden();
            (group.mutants).retain(|it| self.members.get(it).is_some_and(gains));
            !group.mutants.is_empty()
        });
    }

    /// Makes a new round of a group that waits in this one, behind the next.
    pub fn split_off(&mut self, round: usize) -> Option<usize> {
        let waiting = (self.rounds[round].len() > 1).then(|| self.rounds[round].remove(0))?;
        self.rounds.push(vec![waiting]);
        Some(self.rounds.len() - 1)
    }

    fn chosen(&self, is_wanted: impl Fn(&Member) -> bool) -> Vec<usize> {
        let members = self.members.iter().filter(|(_, it)| is_wanted(it));
        members.map(|(&mutant, _)| mutant).collect()
    }

    fn plan(&mut self) -> Vec<Group> {
        let new = self.chosen(|it| it.may_be_hidden() && !it.is_planned);
        let retried = self.chosen(|it| it.may_be_hidden() && it.is_planned);
        (self.members.values_mut()).for_each(|it| it.is_planned = true);
        // Without copies, such a group may as well be its members' run of the whole suite.
        let is_whole = !self.has_copies && self.stateful.nodes() == self.profile.units();
        let separating = self.by_cost(new).into_iter().flat_map(separating_groups);
        let separating = (separating.chain(self.retry_groups(retried))).map(|mutants| Group {
            start: self.start_of(&mutants),
            mutants,
            is_whole,
            separates: true,
        });
        let last = Group {
            mutants: self
                .chosen(|it| it.tests_of_suite.is_none() && !(is_whole && it.may_be_hidden())),
            start: Start::NewJvm,
            is_whole: true,
            separates: false,
        };
        // The longest comes first.
        [last].into_iter().chain(separating).collect()
    }

    /// The units that a group runs, unless it runs them all.
    fn tests_of(&self, mutants: &[usize]) -> Selection {
        let unsettled = mutants.iter().flat_map(|it| &self.members[it].unsettled);
        Selection::of(unsettled.chain(self.stateful.nodes()).copied())
    }

    fn first_difference(&self, mutants: &[usize]) -> Option<NodeId> {
        let first = |&it: &usize| self.profile.coverage[it].first_difference();
        (mutants.iter().filter_map(first).min()).filter(|_| self.has_copies)
    }

    fn start_of(&self, mutants: &[usize]) -> Start {
        let tests = self.tests_of(mutants);
        // A copy has only the quick compiler, and a switch for every mutant.
        let is_short = |&first: &NodeId| {
            let later = tests.nodes().iter().copied().filter(|&it| it >= first);
            !(self.profile).repays_optimising(&Selection::of(later), Duration::ZERO)
        };
        (self.first_difference(mutants).filter(is_short)).map_or(Start::NewJvm, Start::Copy)
    }

    /// About how long a run for this mutant alone would take.
    fn cost(&self, mutant: usize) -> Duration {
        let unsettled = self.members[&mutant].unsettled.iter().copied();
        let own = unsettled.filter(|it| self.stateful.nodes().binary_search(it).is_err());
        let first = self.first_difference(&[mutant]).unwrap_or(ROOT);
        RUN_OVERHEAD
            + self.profile.stateful_time_from(first)
            + self.profile.first_time_of(&Selection::of(own))
    }

    /// Sets apart the mutants whose runs can leave out the slow tests.
    fn by_cost(&self, mutants: Vec<usize>) -> Vec<Vec<usize>> {
        let mut costs = Vec::from_iter(mutants.into_iter().map(|it| (self.cost(it), it)));
        costs.sort_unstable();
        let mut parts = Vec::new();
        while let Some(&(most, _)) = costs.last() {
            let cheaper = costs.partition_point(|&(it, _)| WORTH_OWN_GROUPS * it <= most);
            parts.push(Vec::from_iter(
                costs.drain(cheaper..).map(|(_, mutant)| mutant),
            ));
        }
        parts
    }

    /// Groups in which no mutant meets one that may have hidden it so far.
    fn retry_groups(&self, mutants: Vec<usize>) -> Vec<Vec<usize>> {
        let may_hide = |one, other| self.members[&other].may_be_hidden_by(one);
        let mut groups: Vec<Vec<usize>> = Vec::new();
        for mutant in mutants {
            let is_unrelated =
                |&other: &usize| !may_hide(mutant, other) && !may_hide(other, mutant);
            match groups.iter_mut().find(|it| it.iter().all(is_unrelated)) {
                Some(group) => group.push(mutant),
                None => groups.push(vec![mutant]),
            }
        }
        groups
    }

    pub fn next(&mut self, round: usize) -> Option<Trial> {
        self.prune(round);
        let round = &mut self.rounds[round];
        round.last_mut()?.is_whole |= self.runs_all;
        let Group {
            mutants,
            start,
            is_whole,
            ..
        } = round.last()?.clone();
        let tests = match is_whole {
            true => Selection::whole_suite(),
            false => self.tests_of(&mutants),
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
        let failure = seen.and_then(|it| {
            (self.first_failure(it, &group, knowledge)).or_else(|| self.unforeseen_state(it, trial))
        });
        let mut ended = Vec::new();
        let passed = seen.filter(|_| failure.is_none());
        // The tests that were left out may notice that.
        let has_changed =
            |it: &Observation| it.has_changed_a_constant() || it.late.has_changed_any();
        let needs_all = !group.is_whole && passed.is_some_and(has_changed);
        let time = |tests: &Selection| self.profile.first_time_of(tests);
        self.runs_all |= needs_all && time(&Selection::whole_suite()) < 2 * time(&self.stateful);
        let has_counted =
            !needs_all && passed.is_some_and(|seen| self.credit((trial, seen), &group, &mut ended));
        match trial.mutants[..] {
            _ if has_counted => {}
            _ if needs_all => self.rounds[round].push(Group {
                is_whole: true,
                ..group
            }),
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

    /// Several mutants may fail a test together that none fails alone. That is passed over if it is
    /// known what each does there: from scouts for a self-contained test that they have settled, and for
    /// another from the separating runs, which every mutant has that may leave state.
    fn first_failure(
        &self,
        seen: &Observation,
        group: &Group,
        knowledge: &Knowledge,
    ) -> Option<NodeId> {
        let profile = self.profile;
        let is_excused = |node| {
            let unit = profile.unit(node);
            let ran = seen.mutants_run_in(unit).count();
            let is_shown_elsewhere = match profile.is_self_contained(unit) {
                true => {
                    seen.is_self_contained(unit, profile)
                        && !(group.separates
                            && self
                                .members_run_in(seen, unit)
                                .any(|it| it.is_unsettled(unit)))
                }
                false => !group.separates && self.stateful.nodes().binary_search(&unit).is_ok(),
            };
            !knowledge.may_kill(node, &profile.tree)
                || knowledge.is_slowed(node, &profile.tree)
                || ran > 1 && is_shown_elsewhere
        };
        let failed = (seen.failures.iter().copied()).find(|&node| !is_excused(node));
        failed.or((!seen.passed()).then_some(seen.at))
    }

    fn members_run_in(&self, seen: &Observation, unit: NodeId) -> impl Iterator<Item = &Member> {
        (seen.mutants_run_in(unit)).filter_map(|it| self.members.get(&it))
    }

    /// A scout has initialised most classes, so it cannot see a mutant make an initialiser use state
    /// sooner than usual. Such a mutant has to run the suite alone.
    fn unforeseen_state(&self, seen: &Observation, trial: &Trial) -> Option<NodeId> {
        let profile = self.profile;
        let is_unforeseen = |&node: &NodeId| {
            let unit = profile.unit(node);
            profile.is_self_contained(unit)
                && !seen.is_self_contained(unit, profile)
                && self
                    .members_run_in(seen, unit)
                    .any(|it| !it.is_unsettled(unit))
        };
        let found = seen.early_initialisers.iter().copied().find(is_unforeseen);
        found.filter(|_| trial.mutants.len() > 1 && trial.tests.is_whole_suite())
    }

    /// Each gets half of the mutants that ran in the failing test.
    fn halves(&self, mut group: Group, failure: Option<(&Observation, NodeId)>) -> [Group; 2] {
        let has_run = |&mutant: &usize| {
            failure.is_some_and(|(seen, at)| seen.hits.contains(&(mutant, self.profile.unit(at))))
        };
        group.mutants.sort_by_key(has_run);
        [0, 1].map(|first| Group {
            mutants: Vec::from_iter(group.mutants.iter().skip(first).step_by(2).copied()),
            ..group
        })
    }

    /// Returns whether the run, which has passed, counts for any of its mutants.
    fn credit(
        &mut self,
        (trial, seen): (&Trial, &Observation),
        group: &Group,
        ended: &mut Vec<(usize, Audited)>,
    ) -> bool {
        let (profile, is_alone) = (self.profile, trial.mutants.len() == 1);
        let mut has_counted = false;
        for &mutant in &trial.mutants {
            let Some(member) = self.members.get_mut(&mutant) else {
                continue;
            };
            if trial.start == Start::NewJvm && trial.tests.is_whole_suite() {
                has_counted |= member.tests_of_suite.replace(seen.report.tests).is_none();
            }
            let is_unsettled = |unit| member.is_unsettled(unit);
            let has_run = |node| {
                seen.hits.contains(&(mutant, profile.unit(node)))
                    || !profile.units_of(node).any(is_unsettled)
            };
            let counts = is_alone || profile.coverage[mutant].infected_nodes().all(has_run);
            if counts && (group.separates || is_alone) && member.may_be_hidden() {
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
