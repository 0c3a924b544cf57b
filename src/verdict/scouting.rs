//! Looks for a killer in a JVM that is used again and again. Its state is not true state, so it
//! decides only with a test that is self-contained. Any other failure says where to look.

use std::collections::{BTreeSet, VecDeque};
use std::time::Duration;

use super::case::{Flow, Judge};
use super::order::{LAUNCH_TIME, SLOW_TEST};
use super::profile::{NodeId, ROOT};
use super::{Observation, Purpose, Selection, Start, Trial};

/// Proving a hang takes about a second, so it pays to try more tests for a plain failure first.
const MAX_OVERRUNS: usize = 16;
const TIME_FOR_OVERRUNS: Duration = Duration::from_secs(1);
/// A deadlock that one run in twenty meets is missed one time in millions.
const MAX_RACES: u32 = 300;
const TIME_FOR_RACES: Duration = Duration::from_millis(500);

pub(super) enum Scouted<'a> {
    Killed(&'a Observation),
    /// Any test may notice it: it changes a constant, or its code has run for good in a scout, as
    /// in an initialiser, a cache or a context.
    ConcernsAll,
    Passed,
    /// True state has to show what these units do. One may have failed here, and passed without the mutant.
    Undecided {
        units: Vec<NodeId>,
        failure: Option<&'a Observation>,
        /// Those that seem to hang. Another test's failure is a kill whether they do or not.
        overrun: BTreeSet<NodeId>,
    },
}

#[derive(Default)]
struct Progress {
    passed: BTreeSet<NodeId>,
    /// Those of them that leave state as they do without the mutant.
    as_usual: BTreeSet<NodeId>,
    overrun: BTreeSet<NodeId>,
    /// The units and containers in which the mutant has run.
    met: BTreeSet<NodeId>,
    /// A node that failed and then passed, both times with the mutant.
    erratic: Option<NodeId>,
    has_changed_a_constant: bool,
}

impl<'a> Judge<'a> {
    pub(super) fn scout(&mut self) -> Flow<Scouted<'a>> {
        let coverage = self.coverage();
        if coverage.first_difference() == Some(ROOT) {
            return Ok(Scouted::ConcernsAll);
        }
        let mut progress = Progress::default();
        let found = self.search(&mut progress)?;
        if coverage.is_in_initialiser {
            return Ok(found.unwrap_or(Scouted::ConcernsAll));
        }
        let may_be_a_race = match &found {
            Some(Scouted::Undecided { failure, .. }) => failure.is_some_and(Observation::hung),
            found => found.is_none(),
        };
        if may_be_a_race && let Some(hang) = self.race(found.is_none(), 1)? {
            return Ok(Scouted::Killed(hang));
        }
        let is_decided = matches!(found, Some(Scouted::Killed(_)));
        if let Some(node) = progress.erratic.filter(|_| !is_decided) {
            self.inquire(node)?;
        }
        Ok(found.unwrap_or_else(|| self.without_a_failure(progress)))
    }

    fn without_a_failure(&self, progress: Progress) -> Scouted<'a> {
        let (profile, mut units) = (self.profile, self.case.units.clone());
        let is_missed = |node| {
            !progress.met.contains(&profile.unit(node))
                && profile
                    .units_of(node)
                    .all(|it| progress.passed.contains(&it))
        };
        units.retain(|unit| !progress.passed.contains(unit));
        if progress.has_changed_a_constant || self.coverage().infected_nodes().any(is_missed) {
            Scouted::ConcernsAll
        } else if units.is_empty() {
            Scouted::Passed
        } else {
            Scouted::Undecided {
                units,
                failure: None,
                overrun: BTreeSet::new(),
            }
        }
    }

    /// Tries ever more tests at a time.
    fn search(&mut self, progress: &mut Progress) -> Flow<Option<Scouted<'a>>> {
        let mut pending = VecDeque::from(self.case.scouted.clone());
        let (mut overruns, mut lost_time) = (VecDeque::new(), Duration::ZERO);
        let mut size = 1;
        loop {
            let has_waited_enough =
                overruns.len() >= MAX_OVERRUNS || lost_time >= TIME_FOR_OVERRUNS;
            let (unit, seen) = if pending.is_empty() || has_waited_enough {
                let Some(overrun) = overruns.pop_front() else {
                    if pending.is_empty() {
                        return Ok(None);
                    }
                    lost_time = Duration::ZERO;
                    continue;
                };
                overrun
            } else {
                // They run in suite order, so a slow one would hold up the quick ones.
                let is_quick = |&&it: &&NodeId| self.profile.time_alone(it) < SLOW_TEST;
                let quick = pending.iter().take(size).take_while(is_quick).count();
                let batch = Selection::of(pending.drain(..quick.max(1)));
                let Some((unit, seen)) = self.try_units(&batch, progress)? else {
                    size = (2 * size).min(self.case.scouted.len());
                    continue;
                };
                let skipped = batch.nodes().iter().rev().filter(|&&it| it > unit);
                skipped.for_each(|&it| pending.push_front(it));
                if seen.hung() {
                    lost_time += seen.time;
                    overruns.push_back((unit, seen));
                    continue;
                }
                (unit, seen)
            };
            if let Some(found) = self.examine(unit, seen, progress)? {
                return Ok(Some(found));
            }
        }
    }

    /// The unit that failed, if any did.
    fn try_units(
        &mut self,
        units: &Selection,
        progress: &mut Progress,
    ) -> Flow<Option<(NodeId, &'a Observation)>> {
        let Ok(seen) = self.ask(&self.trial(Start::Scout, units.clone(), Purpose::Search))? else {
            return Ok(None);
        };
        // The failure may be a container's.
        let tree = &self.profile.tree;
        let is_concerned = |&&unit: &&NodeId| tree.involved(unit).any(|it| it == seen.at);
        let concerned = units.nodes().iter().find(is_concerned);
        let failed = (!seen.passed()).then(|| *concerned.unwrap_or(&units.nodes()[0]));
        let passed = units.nodes().iter().take_while(|&&it| Some(it) != failed);
        self.note_passes(passed.copied(), seen, progress);
        progress.overrun.extend(failed.filter(|_| seen.hung()));
        progress.has_changed_a_constant |= seen.hung() && seen.has_changed_a_constant();
        Ok(failed.map(|unit| (unit, seen)))
    }

    fn note_passes(
        &self,
        units: impl Iterator<Item = NodeId>,
        seen: &Observation,
        progress: &mut Progress,
    ) {
        for unit in units {
            progress.passed.insert(unit);
            (progress.as_usual).extend(
                seen.leaves_state_as_usual(unit, self.profile)
                    .then_some(unit),
            );
            progress.overrun.remove(&unit);
            progress.has_changed_a_constant |= seen.has_changed_a_constant();
        }
        progress.met.extend(seen.hits.iter().map(|&(_, unit)| unit));
    }

    /// Follows a failure with a control and a repeat.
    fn examine(
        &mut self,
        unit: NodeId,
        first: &'a Observation,
        progress: &mut Progress,
    ) -> Flow<Option<Scouted<'a>>> {
        // Its proof would hold up the other mutants' kills.
        if first.hung() && self.strategy.is_forecast {
            return Ok(None);
        }
        let purpose = if first.hung() {
            Purpose::Endurance
        } else {
            Purpose::Proof
        };
        let repeat = self.trial(Start::Scout, Selection::of([unit]), purpose);
        if !self.control_passes(&repeat.control(unit, &self.profile.tree))? {
            // A class that has failed to initialise stays so. Each further test would cost a new scout.
            return Ok((self.coverage().is_in_initialiser).then_some(Scouted::ConcernsAll));
        }
        // A hang takes too long to prove it here and again on true state.
        if first.hung()
            && let Some(found) = self.unless_decisive(unit, first, progress)?
        {
            return Ok(Some(found));
        }
        let Ok(seen) = self.ask(&repeat)? else {
            return Ok(None);
        };
        if !seen.passed() && self.strategy.is_forecast {
            return Ok(Some(Scouted::Killed(seen)));
        } else if !seen.passed() {
            let found = self.unless_decisive(unit, seen, progress)?;
            return Ok(found.or(Some(Scouted::Killed(seen))));
        } else if first.hung() {
            self.note_passes([unit].into_iter(), seen, progress);
        } else {
            // By chance, or for what the first run found.
            progress.erratic = Some(first.at);
        }
        Ok(None)
    }

    /// `None` if the unit would fail in the same way on true state.
    fn unless_decisive(
        &mut self,
        unit: NodeId,
        seen: &'a Observation,
        progress: &mut Progress,
    ) -> Flow<Option<Scouted<'a>>> {
        // With such a mutant on from the start, any constant may hold something else.
        let has_read_late_constant = seen.late.has_touched_any();
        let has_other_constants = self.coverage().is_in_initialiser
            && (!seen.constants.is_empty() || has_read_late_constant);
        let earlier = self.case.units.iter().copied().take_while(|&it| it < unit);
        let mut is_decisive = seen.is_self_contained(unit, self.profile) && !has_other_constants;
        // A late constant may get its value from any state.
        is_decisive &=
            !has_read_late_constant || earlier.clone().all(|it| self.profile.is_self_contained(it));
        // In the suite, an earlier test may change such a constant with the mutant on.
        while is_decisive && seen.has_read_mutable_constant {
            let is_open = |it: &_| !progress.passed.contains(it) && !progress.overrun.contains(it);
            let untried = Selection::of(earlier.clone().filter(is_open));
            let (passed, is_fit) = (progress.passed.len(), |it| self.case.scouted.contains(it));
            is_decisive = !progress.has_changed_a_constant && untried.nodes().iter().all(is_fit);
            if !is_decisive || untried.nodes().is_empty() {
                break;
            }
            match self.try_units(&untried, progress)? {
                Some((_, failure)) if failure.hung() => {}
                Some((earlier, failure)) => match self.examine(earlier, failure, progress)? {
                    Some(found) => return Ok(Some(found)),
                    None => is_decisive = false,
                },
                None => is_decisive = progress.passed.len() > passed,
            }
        }
        is_decisive &= !has_read_late_constant
            || earlier
                .into_iter()
                .all(|it| progress.as_usual.contains(&it));
        Ok((!is_decisive).then(|| Scouted::Undecided {
            units: vec![unit],
            failure: Some(seen),
            overrun: &progress.overrun - &[unit].into(),
        }))
    }

    /// Repeats the tests that use several threads, since a mutant may deadlock them only now and
    /// then. Only a hang counts: so many runs would also bring out slightly flaky tests.
    /// It takes up to `starts` series to see a run that does not hang.
    pub(super) fn race(&mut self, has_passed: bool, starts: u32) -> Flow<Option<&'a Observation>> {
        let profile = self.profile;
        let is_fit = |&unit: &NodeId| {
            profile.may_race(unit) && profile.time_alone(unit) * 10 < TIME_FOR_RACES
        };
        let units = self.case.scouted.iter().copied();
        let tests = Selection::of(units.filter(|it| self.facts.coordinates_threads && is_fit(it)));
        if tests.nodes().is_empty() {
            return Ok(None);
        }
        let affordable = TIME_FOR_RACES.div_duration_f64(LAUNCH_TIME + profile.time_of(&tests));
        let mut trial = Trial {
            runs: (affordable as u32).clamp(1, MAX_RACES),
            ..self.trial(Start::Scout, tests, Purpose::Search)
        };
        let mut starts_left = starts;
        let first = loop {
            starts_left -= 1;
            match self.ask(&trial)? {
                // A hang in every run is no race, and may be for the scout's state.
                Ok(seen) if seen.hung() && (has_passed || seen.earlier_runs > 0) => break seen,
                // An equal trial would get the same answer.
                Ok(seen) if seen.hung() && starts_left > 0 => trial.runs += 1,
                _ => return Ok(None),
            }
        };
        if !self.control_passes(&trial.control(first.at, &profile.tree))? {
            return Ok(None);
        }
        trial.purpose = Purpose::Proof;
        Ok(self.ask(&trial)?.as_ref().ok().filter(|seen| seen.hung()))
    }
}
