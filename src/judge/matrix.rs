//! Finds every test that detects a mutant, once the mutant has its verdict.
//!
//! A survey runs all that could notice the mutant, on fresh state and in suite order, and goes on
//! after a failure. A test that hangs or exits ends the run, so the others run again without it.

use std::collections::BTreeSet;

use anyhow::{Result, bail};

use super::{Judge, Observation, Purpose, Trial};
use crate::outcome::{Finding, Level, Row, Verdict};
use crate::profile::{NodeId, ROOT, RunsOnce, Selection};
use crate::worker::command::Compiler;
use crate::worker::protocol::Ending;

/// Controls that fail, before the tests in question count as undecided.
const MAX_FAILED_CONTROLS: usize = 3;

/// What holds for a container holds for every test under it.
#[derive(Default)]
struct Survey {
    failed: BTreeSet<NodeId>,
    /// Nodes in which the run hung, exited or ran out of memory.
    ended: BTreeSet<NodeId>,
    /// Nodes that the file guard stopped, or that could not run without one that ends the run.
    undecided: BTreeSet<NodeId>,
}

impl Judge<'_> {
    /// Gives `verdict` its row, in which tests go by their nodes. `reaching` are the nodes that run the
    /// mutant's code. With `isolate`, each run is the whole suite in a new JVM.
    pub fn add_row(mut self, verdict: &mut Verdict, reaching: &[NodeId], isolate: bool) {
        let tree = &self.profile.tree;
        let infected = || self.coverage.infected_nodes();
        let could_notice: Vec<_> = infected().collect();
        let named = verdict.finding.detecting_test();
        let killer = named.and_then(|name| tree.nodes().find(|&node| tree[node].name == name));
        let (mut killing, mut undecided) = (Vec::new(), Vec::new());
        match (killer, &verdict.finding) {
            (Some(killer), _) => {
                let selection = match isolate {
                    true => Selection::whole_suite(),
                    false => self.profile.with_company(infected().chain([killer])),
                };
                match self.all_killers(selection, killer, isolate) {
                    Ok(survey) => {
                        killing.extend(survey.failed.into_iter().chain(survey.ended));
                        undecided.extend(survey.undecided);
                    }
                    Err(error) => {
                        tracing::debug!("no full row of the matrix: {error:#}");
                        undecided.clone_from(&could_notice);
                    }
                }
                killing.push(killer);
            }
            (None, Finding::Guarded { .. } | Finding::Unjudged { .. }) => {
                undecided.clone_from(&could_notice)
            }
            (None, _) => {}
        }
        let tests = |nodes: &[NodeId]| -> BTreeSet<u32> {
            // What went wrong in no test in particular concerns those in which the mutant differs.
            let located = nodes.iter().flat_map(|node| match *node {
                ROOT => &could_notice[..],
                _ => std::slice::from_ref(node),
            });
            let under = located.flat_map(|&node| tree.tests_under(node));
            under.map(|test| test as u32).collect()
        };
        let (killing, undecided) = (tests(&killing), tests(&undecided));
        let covering = reaching
            .iter()
            .chain(&could_notice)
            .flat_map(|&node| tree.tests_under(node));
        let covering = covering.map(|test| test as u32).collect();
        verdict.tests_run = verdict.tests_run.saturating_add(self.tests_run);
        verdict.tests = Some(Row::new(killing, covering, undecided).into());
    }

    /// `proved` is the node that the verdict rests on.
    fn all_killers(
        &mut self,
        mut selection: Selection,
        proved: NodeId,
        isolate: bool,
    ) -> Result<Survey> {
        let mut failed_controls = 0;
        while failed_controls < MAX_FAILED_CONTROLS {
            let level = match isolate || failed_controls + 1 == MAX_FAILED_CONTROLS {
                true => Level::FreshJvm,
                false => self.fresh_level(&selection),
            };
            let mut survey = Survey::default();
            let last = self.survey(&selection, level, &mut survey)?;
            if let Some(wider) = self.wider(&selection, &survey, last.as_ref()) {
                selection = wider;
                continue;
            }
            if survey
                .failed
                .union(&survey.ended)
                .all(|&node| node == proved)
            {
                return Ok(survey);
            }
            let control = self.run(Purpose::Control, level, &selection)?;
            if control.passed() {
                return self.repeated(survey, &selection, level);
            }
            if !self.inquire(control.at)? {
                failed_controls += 1;
                self.lab.replace_jvm();
                selection = Selection::whole_suite();
            }
        }
        bail!("tests fail without the mutant")
    }

    /// Keeps the failures that happen a second time.
    fn repeated(
        &mut self,
        mut survey: Survey,
        selection: &Selection,
        level: Level,
    ) -> Result<Survey> {
        let first = std::mem::take(&mut survey.failed);
        let rest = selection.without(&(&survey.ended | &survey.undecided), &self.profile.tree);
        let Some(rest) = rest.filter(|_| !first.is_empty()) else {
            return Ok(survey);
        };
        // A test may fail only for want of one that was left out.
        if rest != *selection && !self.run(Purpose::Control, level, &rest)?.passed() {
            survey.undecided.extend(first);
            return Ok(survey);
        }
        self.survey(selection, level, &mut survey)?;
        let erratic = &first ^ &survey.failed;
        survey.failed.retain(|node| first.contains(node));
        for node in erratic {
            if !self.inquire(node)? {
                survey.undecided.insert(node);
            }
        }
        Ok(survey)
    }

    /// Runs `selection` to its end, and returns the run that got there, unless no test was left for it.
    fn survey(
        &mut self,
        selection: &Selection,
        level: Level,
        survey: &mut Survey,
    ) -> Result<Option<Observation>> {
        let tree = &self.profile.tree;
        loop {
            let Some(rest) = selection.without(&(&survey.ended | &survey.undecided), tree) else {
                return Ok(None);
            };
            let seen = self.lab.run(&Trial {
                purpose: Purpose::Survey,
                level,
                selection: &rest,
                compiler: Compiler::Quick,
                tolerated: tree.children(ROOT).to_vec(),
                checkpoints: &[],
            })?;
            self.tests_run += seen.run.report.tests;
            if seen.passed() {
                let nodes = seen.run.map_onto(tree);
                survey.failed = seen.run.failures().map(|(node, _)| nodes[node]).collect();
                survey
                    .failed
                    .retain(|&node| self.knowledge().may_kill(node, tree));
                return Ok(Some(seen));
            }
            let is_left_out =
                |node: &NodeId| survey.ended.contains(node) || survey.undecided.contains(node);
            // A framework that cannot select one test runs its siblings too.
            match tree.lineage(seen.at).filter(is_left_out).last() {
                Some(again) => survey.undecided.insert(tree.parent(again)),
                None if seen.at == ROOT || seen.run.report.ending == Ending::Guarded => {
                    survey.undecided.insert(seen.at)
                }
                None => survey.ended.insert(seen.at),
            };
        }
    }

    /// More tests, if the mutant may have left something that they would notice.
    fn wider(
        &self,
        selection: &Selection,
        survey: &Survey,
        last: Option<&Observation>,
    ) -> Option<Selection> {
        let profile = self.profile;
        let mut left_out = survey.ended.union(&survey.undecided);
        // Nothing shows what a test that was cut short would have left.
        let is_in_doubt = left_out
            .any(|&node| self.coverage.runs_once != RunsOnce::No || profile.is_stateful(node));
        let wider = match is_in_doubt {
            true => Selection::whole_suite(),
            false => {
                profile
                    .aftermath(selection, self.coverage, &last?.run)
                    .wider?
            }
        };
        (wider != *selection).then_some(wider)
    }
}
