//! All that is known of one mutant, and the judge's means to ask for more.
//!
//! The judge reads a case from its start each time. A trial that has been run is answered from the
//! case; the first that has not ends the reading, and is the next step.

use arcstr::ArcStr;

use super::audit::Audited;
use super::profile::{Coverage, NodeId, Profile};
use super::{Answer, Knowledge, Observation, Purpose, Selection, Start, Strategy, Trial};
use crate::jvm::worker::message::Ending;
use crate::verdict::evidence::Evidence;
use crate::verdict::outcome::{Finding, Level, Verdict};

#[derive(Clone, Debug, Default)]
pub struct MutantFacts {
    pub class: ArcStr,
    pub method_position: usize,
    /// Whether it can be switched on in a JVM that holds all mutants.
    pub is_switched_with_all: bool,
    /// Whether its class takes locks, or makes threads wait for each other.
    pub coordinates_threads: bool,
}

#[derive(Default)]
pub(super) struct Case {
    /// The units in which it differs, in suite order.
    pub units: Vec<NodeId>,
    /// Those of them that scouts can run, in the order in which they try.
    pub scouted: Vec<NodeId>,
    pub trials: Vec<(Trial, Answer)>,
    pub audited: Option<Audited>,
}

#[derive(Clone)]
pub struct Ruling {
    pub verdict: Verdict,
    /// The node that failed. Should it turn out flaky, the ruling is void.
    pub killer: Option<NodeId>,
}

/// What has to happen before the judge can go on.
pub(super) enum Step {
    Run(Trial),
    /// With the units in which the mutant may leave other state than usual.
    Audit(Vec<NodeId>),
    MarkFlaky(NodeId),
}

pub(super) type Flow<T> = Result<T, Step>;

pub(super) struct Judge<'a> {
    pub profile: &'a Profile,
    pub strategy: Strategy,
    pub knowledge: &'a Knowledge,
    pub mutant: usize,
    pub facts: &'a MutantFacts,
    pub case: &'a Case,
    /// By trial of the case, whether this reading has used its answer.
    pub used: Vec<bool>,
}

impl<'a> Judge<'a> {
    /// Asking twice for a trial runs it twice.
    pub fn ask(&mut self, trial: &Trial) -> Flow<&'a Answer> {
        let mut known = self.case.trials.iter().zip(&mut self.used);
        let found = known.find(|((other, _), is_used)| !**is_used && other == trial);
        let ((_, answer), is_used) = found.ok_or_else(|| Step::Run(trial.clone()))?;
        *is_used = true;
        Ok(answer)
    }

    /// On true state, one control serves all mutants.
    pub fn control_passes(&mut self, control: &Trial) -> Flow<bool> {
        Ok(self.knowledge.passed_controls.contains(control)
            || self.ask(control)?.as_ref().is_ok_and(Observation::passed))
    }

    pub fn trial(&self, start: Start, tests: Selection, purpose: Purpose) -> Trial {
        Trial::new(vec![self.mutant], start, tests, purpose)
    }

    pub fn coverage(&self) -> &'a Coverage {
        &self.profile.coverage[self.mutant]
    }

    fn has_copies(&self) -> bool {
        self.strategy.has_copies && self.facts.is_switched_with_all
    }

    /// Where true state can be had for a trial in which the mutant is on from `unit`.
    pub fn copy_before(&self, unit: NodeId) -> Option<Start> {
        // Within the unit, nothing differs before the first node that the mutant infects.
        let mut inside = self.coverage().infected_nodes().skip_while(|&it| it < unit);
        let first = inside.next().filter(|&it| self.profile.unit(it) == unit);
        self.has_copies()
            .then(|| Start::Copy(first.unwrap_or(unit)))
    }

    /// The latest true state that the mutant cannot have changed.
    pub fn copy_before_first_difference(&self) -> Option<Start> {
        let first = self.coverage().first_difference();
        first.filter(|_| self.has_copies()).map(Start::Copy)
    }

    pub fn detected(&self, seen: &Observation, start: Start) -> Ruling {
        let (test, detail) = (
            self.profile.tree[seen.at].name.clone(),
            seen.report.detail.clone(),
        );
        let finding = match seen.report.ending {
            Ending::Passed => unreachable!("a passing run detects nothing"),
            Ending::Failed => Finding::Failed {
                test,
                exception: detail,
            },
            Ending::Hung => Finding::Hung { test },
            Ending::Exited => Finding::Exited { test },
            Ending::OutOfMemory => Finding::OutOfMemory { test },
            Ending::Guarded => Finding::Guarded { path: detail },
        };
        let mut ruling = self.ruling(finding, Some(start));
        // Only failures can be tolerated, so only they are worth judging again.
        if seen.report.ending == Ending::Failed {
            ruling.killer = Some(seen.at);
            ruling.verdict.evidence = seen.report.failed_at.clone().map(Evidence::of_failure);
        }
        ruling
    }

    /// For a mutant with which the whole suite has passed.
    pub fn undetected(&self, start: Start) -> Ruling {
        let finding = match self.coverage().reached {
            true => Finding::Unnoticed,
            false => Finding::Unreached,
        };
        self.ruling(finding, Some(start))
    }

    pub fn unjudged(&self, reason: &str) -> Ruling {
        let reason = reason.into();
        self.ruling(Finding::Unjudged { reason }, None)
    }

    pub fn ruling(&self, finding: Finding, start: Option<Start>) -> Ruling {
        let level = start.map(|start| match start {
            Start::Scout => Level::Warm,
            Start::Copy(_) => Level::Snapshot,
            Start::NewJvm => Level::FreshJvm,
        });
        Ruling {
            verdict: Verdict {
                finding,
                level,
                tests_run: 0,
                tests: None,
                evidence: None,
                reused: None,
            },
            killer: None,
        }
    }
}

impl Case {
    pub fn tests_run(&self) -> u32 {
        let mutated = self.trials.iter().filter(|(it, _)| !it.mutants.is_empty());
        let own = mutated.filter_map(|(_, answer)| Some(answer.as_ref().ok()?.report.tests));
        let audit = match self.audited {
            Some(Audited::Passed { tests }) => tests,
            _ => 0,
        };
        own.fold(audit, u32::saturating_add)
    }
}
