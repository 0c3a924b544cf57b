//! Finds every test that detects a mutant, once the mutant has its verdict.
//!
//! The tests run in suite order and go on after a failure. One that exits or cannot be stopped ends
//! the run, so the others run again without it.

use std::collections::BTreeSet;

use super::case::{Flow, Judge};
use super::profile::{NodeId, ROOT};
use super::{Observation, Purpose, Selection, Start};
use crate::jvm::worker::message::Ending;
use crate::verdict::outcome::{Finding, Level, Row, Verdict};

/// What holds for a container holds for every test under it.
#[derive(Default)]
struct Survey {
    failed: BTreeSet<NodeId>,
    /// Nodes in which the run hung, exited or ran out of memory.
    ended: BTreeSet<NodeId>,
    /// Nodes that the file guard stopped, or that gave no answer that repeats.
    undecided: BTreeSet<NodeId>,
}

impl<'a> Judge<'a> {
    /// Tests go by their nodes.
    pub(super) fn row(&mut self, verdict: &Verdict) -> Flow<Row> {
        let tree = &self.profile.tree;
        let infected = Vec::from_iter(self.coverage().infected_nodes());
        let named = verdict.finding.detecting_test();
        let killer = named.and_then(|name| tree.nodes().find(|&node| tree[node].name == name));
        let (mut killing, mut undecided) = (Vec::from_iter(killer), Vec::new());
        match (killer, &verdict.finding) {
            (Some(killer), _) => {
                match self.all_killers(killer, verdict.level == Some(Level::Warm))? {
                    Some(survey) => {
                        // Only an ordinary JVM could say what a slowed test does.
                        let found = survey.failed.into_iter().chain(survey.ended);
                        killing.extend(found.filter(|&it| !self.knowledge.is_slowed(it, tree)));
                        let slowed = self.knowledge.slowed.iter();
                        undecided.extend(slowed.filter(|_| self.meets_a_slowed_test()));
                        undecided.extend(survey.undecided);
                    }
                    None => undecided.clone_from(&infected),
                }
            }
            (None, Finding::Guarded { .. } | Finding::Unjudged { .. }) => {
                undecided.clone_from(&infected)
            }
            (None, _) => {}
        }
        let tests = |nodes: &[NodeId]| -> BTreeSet<u32> {
            // What went wrong in no test in particular concerns those in which the mutant differs.
            let located = nodes.iter().flat_map(|node| match *node {
                ROOT => &infected[..],
                _ => std::slice::from_ref(node),
            });
            let under = located.flat_map(|&node| tree.tests_under(node));
            under.map(|test| test as u32).collect()
        };
        let reaching = self.coverage().reaching.iter().map(|&it| it as NodeId);
        let covering = reaching.chain(infected.iter().copied());
        let covering = covering
            .flat_map(|it| tree.tests_under(it))
            .map(|it| it as u32);
        Ok(Row::new(
            tests(&killing),
            covering.collect(),
            tests(&undecided),
        ))
    }

    /// `proved` is the node that the verdict rests on.
    fn all_killers(&mut self, proved: NodeId, has_scout_decided: bool) -> Flow<Option<Survey>> {
        let (profile, units) = (self.profile, &self.case.units);
        let mut attempts = Vec::new();
        if has_scout_decided && units.iter().all(|&it| profile.is_self_contained(it)) {
            attempts.push((Start::Scout, Selection::of(units.iter().copied())));
        }
        let copy = self.copy_before_first_difference();
        for start in copy.into_iter().chain([Start::NewJvm]) {
            if !self.strategy.isolate && !self.coverage().is_in_initialiser {
                attempts.push((
                    start,
                    profile.leading_to(ROOT, &[units, &[profile.unit(proved)][..]].concat()),
                ));
            }
            attempts.push((start, Selection::whole_suite()));
        }
        for (start, tests) in attempts {
            let mut survey = Survey::default();
            if !self.survey(start, &tests, &mut survey)? {
                continue;
            }
            let mut found = survey.failed.union(&survey.ended);
            if survey.undecided.is_empty() && found.all(|&node| node == proved) {
                return Ok(Some(survey));
            }
            // A test may fail only for want of one that was left out.
            let rest = tests.without(&(&survey.ended | &survey.undecided), &profile.tree);
            let control = |it| {
                self.trial(start, it, Purpose::Proof)
                    .control(ROOT, &profile.tree)
            };
            let controls = [Some(tests.clone()), rest].map(|it| it.map(control));
            let mut passes = [true; 2];
            for (control, passes) in controls.iter().zip(&mut passes) {
                if let Some(control) = control {
                    *passes = self.control_passes(control)?;
                }
            }
            let first = std::mem::take(&mut survey.failed);
            if !passes[0] {
                continue;
            } else if passes[1] && !first.is_empty() {
                self.survey(start, &tests, &mut survey)?;
            }
            survey.undecided.extend(&first ^ &survey.failed);
            survey.failed.retain(|node| first.contains(node));
            return Ok(Some(survey));
        }
        Ok(None)
    }

    /// Runs `tests` to their end. Returns whether they can stand for the whole suite on true state.
    fn survey(&mut self, start: Start, tests: &Selection, survey: &mut Survey) -> Flow<bool> {
        let tree = &self.profile.tree;
        while let Some(rest) = tests.without(&(&survey.ended | &survey.undecided), tree) {
            let seen = match self.ask(&self.trial(start, rest, Purpose::Matrix))? {
                Ok(seen) if self.is_enough(start, tests, seen) => seen,
                _ => return Ok(false),
            };
            if seen.passed() {
                let may_kill = |&&node: &&NodeId| self.knowledge.may_kill(node, tree);
                survey.failed = seen.failures.iter().filter(may_kill).copied().collect();
                break;
            }
            let is_left_out =
                |it: &NodeId| survey.ended.contains(it) || survey.undecided.contains(it);
            // A framework that cannot select one test runs its siblings too.
            match tree.lineage(seen.at).filter(is_left_out).last() {
                Some(again) => survey.undecided.insert(tree.parent(again)),
                None if seen.at == ROOT || seen.report.ending == Ending::Guarded => {
                    survey.undecided.insert(seen.at)
                }
                None => survey.ended.insert(seen.at),
            };
        }
        Ok(true)
    }

    fn is_enough(&self, start: Start, tests: &Selection, seen: &Observation) -> bool {
        match start {
            Start::Scout => {
                (tests.nodes().iter()).all(|&it| seen.is_self_contained(it, self.profile))
            }
            _ => tests.is_whole_suite() || !seen.has_changed_a_constant(),
        }
    }
}
