//! The rules for one mutant: from its case to its verdict, or to the next step. `docs/design.md` has them in words.

use std::collections::BTreeSet;
use std::time::Duration;

use super::audit::Audited;
use super::case::{Flow, Judge, Ruling, Step};
use super::profile::{NodeId, ROOT};
use super::scouting::Scouted;
use super::{Observation, Purpose, Selection, Start, Trial};
use crate::verdict::outcome::Finding;

/// A test that fails one time in ten slips through three inquiries one time in 560.
const MAX_INQUIRIES: u32 = 3;
const INQUIRY_RUNS: (u32, u32) = (3, 20);
const TIME_PER_INQUIRY: Duration = Duration::from_secs(5);
const STARTS_OF_A_RACE: u32 = 8;
const JVM_START: Duration = Duration::from_secs(1);

/// What a failure on true state turns out to be.
pub(super) enum Failure {
    Kill,
    /// It did not happen again.
    Chance,
    /// The trial fails without the mutant too.
    NotTheMutants,
}

impl<'a> Judge<'a> {
    pub fn verdict(&mut self) -> Flow<Ruling> {
        if self.meets_a_slowed_test() {
            return self.beside_a_slowed_test();
        }
        let ruling = self.with_instrumentation()?;
        self.unless_slowness(ruling)
    }

    fn with_instrumentation(&mut self) -> Flow<Ruling> {
        let coverage = self.coverage();
        if self.strategy.isolate {
            return self.in_isolation();
        } else if !coverage.reached {
            return Ok(self.ruling(Finding::Unreached, None));
        }
        let unsettled = match self.scout()? {
            Scouted::Killed(seen) => return Ok(self.detected(seen, Start::Scout)),
            Scouted::ConcernsAll => return self.by_definition(None),
            Scouted::Passed => self.unsettled_units(),
            Scouted::Undecided {
                units,
                failure,
                overrun,
            } => match self.on_true_state((&units, &overrun), failure)? {
                Some(ruling) => return Ok(ruling),
                None => {
                    // The scout may have met a race in each of its first runs, by chance.
                    if failure.is_some_and(Observation::hung)
                        && let Some(hang) = self.race(false, STARTS_OF_A_RACE)?
                    {
                        return Ok(self.detected(hang, Start::Scout));
                    }
                    self.unsettled_units()
                }
            },
        };
        self.audited(unsettled)?
            .map_or_else(|| self.by_definition(None), Ok)
    }

    /// Those in which it differs, unless a trial has shown that it leaves nothing there.
    pub(super) fn unsettled_units(&self) -> Vec<NodeId> {
        let mut settled = BTreeSet::new();
        for (trial, answer) in &self.case.trials {
            let passed = answer
                .iter()
                .filter(|it| it.passed() && !trial.mutants.is_empty());
            for seen in passed {
                let is_settled = |&it: &_| seen.leaves_state_as_usual(it, self.profile);
                settled.extend(trial.tests.nodes().iter().copied().filter(is_settled));
            }
        }
        // A scout has run its containers before, and may not see what their set-up does the first time.
        for node in self.coverage().infected_nodes() {
            if !self.profile.late.set_in(node..=node).is_empty()
                && let Some(unit) = self.profile.units_of(node).next()
            {
                settled.remove(&unit);
            }
        }
        let units = self.case.units.iter().copied();
        units.filter(|it| !settled.contains(it)).collect()
    }

    /// `None` if the audit has no verdict for it.
    fn audited(&self, unsettled: Vec<NodeId>) -> Flow<Option<Ruling>> {
        match self.case.audited {
            _ if self.strategy.is_forecast => Ok(Some(self.unjudged("a forecast has no audit"))),
            None if self.facts.is_switched_with_all => Err(Step::Audit(unsettled)),
            Some(Audited::Suspected) if unsettled.is_empty() => Err(Step::Audit(unsettled)),
            Some(Audited::Passed { .. }) => {
                Ok(Some(self.ruling(Finding::Unnoticed, Some(Start::NewJvm))))
            }
            None | Some(Audited::Failed | Audited::Suspected) => Ok(None),
        }
    }

    /// Runs the tests in which the mutant differs, since scouts could not settle the `doubtful`
    /// ones. `None` if they pass.
    fn on_true_state(
        &mut self,
        (doubtful, overrun): (&[NodeId], &BTreeSet<NodeId>),
        scouted: Option<&'a Observation>,
    ) -> Flow<Option<Ruling>> {
        let (profile, units) = (self.profile, &self.case.units);
        let Some(start) = self.copy_before_first_difference() else {
            return self.by_definition(scouted).map(Some);
        };
        // A scout that has met a failure has not tried the rest.
        let last = doubtful.iter().max().filter(|_| scouted.is_none());
        let own = units
            .iter()
            .filter(|&unit| last.is_none_or(|last| unit <= last) && !overrun.contains(unit));
        let next_copies = doubtful
            .iter()
            .filter_map(|&unit| match self.copy_before(unit) {
                Some(Start::Copy(node)) => Some(node),
                _ => None,
            });
        let trial = Trial {
            next_copies: next_copies.collect(),
            ..self.trial(start, Selection::of(own.copied()), Purpose::Proof)
        };
        let seen = match self.ask(&trial)? {
            Ok(seen) if !seen.passed() => seen,
            Ok(seen)
                if overrun.is_empty()
                    && !self.coverage().is_in_initialiser
                    && !seen.has_changed_a_constant() =>
            {
                return Ok(None);
            }
            _ => return self.by_definition(scouted).map(Some),
        };
        let killer = profile.unit(seen.at);
        let is_exact = !profile.may_leave_state_between(units[0], &trial.tests, seen.at)
            && !seen.late.has_changed_any();
        if (is_exact || units.binary_search(&killer).is_ok())
            && let Failure::Kill = self.check(&trial, seen, scouted, !is_exact)?
            && (is_exact || self.ends_alike_from(killer, seen)?)
        {
            return Ok(Some(self.detected(seen, start)));
        }
        self.by_definition(scouted).map(Some)
    }

    /// The tests that a trial left out might have made the killer pass. Before a copy from the
    /// killer, they have run.
    fn ends_alike_from(&mut self, killer: NodeId, seen: &Observation) -> Flow<bool> {
        let start = self.copy_before(killer).expect("there are copies");
        let purpose = if seen.hung() {
            Purpose::Search
        } else {
            Purpose::Proof
        };
        let alone = self.trial(start, Selection::of([killer]), purpose);
        Ok(self
            .ask(&alone)?
            .as_ref()
            .is_ok_and(|it| it.ended_like(seen)))
    }

    /// The whole suite on true state: in a copy and, if that cannot be trusted, in a new JVM.
    fn by_definition(&mut self, scouted: Option<&'a Observation>) -> Flow<Ruling> {
        let whole = |start| self.trial(start, Selection::whole_suite(), Purpose::Proof);
        let mut trials = Vec::from_iter(self.copy_before_first_difference().map(whole));
        if let Some(seen) = scouted {
            // Tests that leave nothing cannot keep a later one from failing.
            let tests = self.profile.leading_to(seen.at, &self.case.units);
            trials.push(self.trial(Start::NewJvm, tests, Purpose::Proof));
        }
        trials.push(whole(Start::NewJvm));
        trials.dedup();
        let mut reason = String::new();
        for trial in trials {
            let seen = match self.ask(&trial)? {
                Ok(seen) => seen,
                Err(error) => {
                    reason.clone_from(error);
                    continue;
                }
            };
            if !seen.passed() {
                match self.check(&trial, seen, scouted, false)? {
                    Failure::Kill => return Ok(self.detected(seen, trial.start)),
                    Failure::Chance => self.inquire(seen.at)?,
                    Failure::NotTheMutants => {
                        if trial.start == Start::NewJvm {
                            self.inquire(seen.at)?;
                        }
                        reason = self.fails_unmutated(seen.at);
                        continue;
                    }
                }
            }
            if trial.start != Start::NewJvm {
                // A survivor has been on in a JVM from its start.
                if let Some(survivor) = self.audited(Vec::new())? {
                    return Ok(survivor);
                }
            } else if trial.tests.is_whole_suite() {
                return Ok(self.ruling(Finding::Unnoticed, Some(trial.start)));
            }
        }
        Ok(self.unjudged(&reason))
    }

    pub(super) fn fails_unmutated(&self, node: NodeId) -> String {
        let test = &self.profile.tree[node].name;
        format!("the suite up to {test} now fails in a new JVM without the mutant")
    }

    /// A kill is a failure that happens twice, in a test that passes without the mutant.
    pub(super) fn check(
        &mut self,
        trial: &Trial,
        seen: &Observation,
        scouted: Option<&Observation>,
        will_be_repeated: bool,
    ) -> Flow<Failure> {
        // The scout has run a control, and has had none of the troubles that a copy can have.
        if scouted.is_some_and(|other| other.failed() && other.ended_like(seen)) {
            return Ok(Failure::Kill);
        }
        if !self.control_passes(&trial.control(seen.at, &self.profile.tree))? {
            return Ok(Failure::NotTheMutants);
        }
        if will_be_repeated
            || scouted.is_some_and(|other| other.at == seen.at || other.hung() && seen.hung())
        {
            return Ok(Failure::Kill);
        }
        Ok(match self.ask(trial)? {
            Ok(again) if again.passed() => Failure::Chance,
            Ok(_) => Failure::Kill,
            Err(_) => Failure::NotTheMutants,
        })
    }

    /// Marks a test as flaky if it both passes and fails on true state, without a mutant.
    pub fn inquire(&mut self, node: NodeId) -> Flow<()> {
        let (profile, unit) = (self.profile, self.profile.unit(node));
        let is_own = |(it, _): &(Trial, _)| it.purpose == Purpose::Inquiry;
        let inquiries = self.knowledge.inquiries.get(&unit).copied().unwrap_or(0);
        if node == ROOT || inquiries >= MAX_INQUIRIES && !self.case.trials.iter().any(is_own) {
            return Ok(());
        }
        let (start, tests, overhead) = match self.strategy.has_copies {
            true => (Start::Copy(unit), Selection::of([unit]), Duration::ZERO),
            false => (Start::NewJvm, profile.leading_to(unit, &[]), JVM_START),
        };
        let affordable =
            TIME_PER_INQUIRY.div_duration_f64(overhead + profile.first_time_of(&tests));
        let trial = Trial::new(Vec::new(), start, tests, Purpose::Inquiry);
        let mut failed = None;
        for _ in 0..(affordable as u32).clamp(INQUIRY_RUNS.0, INQUIRY_RUNS.1) {
            match (self.ask(&trial)?, failed) {
                (Err(_), _) => break,
                (Ok(seen), _) if !seen.passed() => failed = Some(seen.at),
                // Only a pass after a failure counts: lasting damage would also end a run of passes.
                (_, Some(at)) if at != ROOT && self.knowledge.may_kill(at, &profile.tree) => {
                    return Err(Step::MarkFlaky(at));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Runs the definition once, and skips nothing.
    fn in_isolation(&mut self) -> Flow<Ruling> {
        let trial = self.trial(Start::NewJvm, Selection::whole_suite(), Purpose::Proof);
        Ok(match self.ask(&trial)? {
            Err(reason) => self.unjudged(reason),
            Ok(seen) if !seen.passed() => {
                let control = trial.control(ROOT, &self.profile.tree);
                match self.knowledge.may_lack_heap && !self.control_passes(&control)? {
                    true => self.unjudged(
                        "the suite fails in a new JVM without the mutant too; raise -Xmx",
                    ),
                    false => self.detected(seen, trial.start),
                }
            }
            Ok(_) => self.undetected(trial.start),
        })
    }
}
