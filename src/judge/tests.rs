//! The judge against scripted labs, on a suite of two tests that both infect the mutant.

use anyhow::bail;

use super::*;
use crate::instrument::Forms;
use crate::profile::{Passes, Recording};
use crate::program::Program;
use crate::worker::protocol::{Difference, Hit, NodeKind, Report, Sighting, Stretch, TestNode};

const FIRST_TEST: NodeId = 1;

fn pass(infected: bool) -> Recording {
    let mut recording = Recording::default();
    for name in ["first", "second"] {
        let node = TestNode {
            id: name.into(),
            name: name.into(),
            class: name.into(),
            kind: NodeKind::Test,
            ..TestNode::default()
        };
        let hit = Hit {
            mutant: 0,
            count: 1,
            difference: [Difference::None, Difference::Infected][usize::from(infected)],
            in_initialiser: false,
        };
        recording.add(Sighting::Started(Stretch::default(), node));
        recording.add(Sighting::Finished(Stretch {
            hits: vec![hit],
            ..Stretch::default()
        }));
    }
    recording.add(Sighting::Finished(Stretch::default()));
    recording
}

fn profile(infected: bool) -> Profile {
    let program = Program::default();
    let passes = Passes {
        cold: pass(infected),
        twin: pass(infected),
        warm: pass(infected),
        tolerated: Default::default(),
        heavy: Default::default(),
    };
    Profile::new(passes, &program, &Forms::new(&program, &[]), 1)
}

/// `first_test` says how the first test ends in a trial; the second always passes.
struct Scripted<F> {
    first_test: F,
    trials: Vec<(Purpose, Level)>,
    reaches: bool,
}

impl<F: FnMut(&Trial) -> Result<Ending>> Lab for Scripted<F> {
    fn run(&mut self, trial: &Trial) -> Result<Observation> {
        self.trials.push((trial.purpose, trial.level));
        let runs_first =
            trial.selection.nodes()[0] <= FIRST_TEST && !trial.tolerated.contains(&FIRST_TEST);
        let ending = if runs_first {
            (self.first_test)(trial)?
        } else {
            Ending::Passed
        };
        let mut run = Recording::default();
        run.report = Report {
            ending,
            reached: self.reaches,
            settled: true,
            ..Report::default()
        };
        Ok(Observation {
            at: FIRST_TEST,
            run,
            time: Default::default(),
        })
    }

    fn renew_warm_state(&mut self) {}

    fn replace_jvm(&mut self) {}
}

struct Judged {
    verdict: Verdict,
    trials: Vec<(Purpose, Level)>,
    knowledge: Knowledge,
}

fn judge_with(
    infected: bool,
    reaches: bool,
    first_test: impl FnMut(&Trial) -> Result<Ending>,
) -> Judged {
    let profile = profile(infected);
    let (knowledge, mutant) = (Mutex::default(), Mutant::default());
    let mut lab = Scripted {
        first_test,
        trials: Vec::new(),
        reaches,
    };
    let verdict = Judge::new(&profile, &knowledge, (0, &mutant), &mut lab)
        .judge()
        .verdict;
    Judged {
        verdict,
        trials: lab.trials,
        knowledge: knowledge.into_inner().unwrap(),
    }
}

fn judge(first_test: impl FnMut(&Trial) -> Result<Ending>) -> Judged {
    judge_with(true, true, first_test)
}

fn ends(ending: Ending, when: bool) -> Result<Ending> {
    Ok(if when { ending } else { Ending::Passed })
}

#[test]
fn a_mutant_that_never_differs_runs_no_test() {
    let judged = judge_with(false, true, |_| Ok(Ending::Failed));
    assert_eq!(judged.verdict.finding, Finding::NeverDiffers);
    assert_eq!(judged.trials, []);
}

#[test]
fn a_kill_is_a_failure_a_control_and_a_repeat() {
    let judged = judge(|trial| ends(Ending::Failed, trial.purpose.has_mutant_on()));
    assert_eq!(judged.verdict.finding.detecting_test(), Some("first"));
    assert_eq!(
        judged.trials,
        [Purpose::Search, Purpose::Control, Purpose::Repeat].map(|purpose| (purpose, Level::Warm))
    );
}

#[test]
fn a_survivor_is_proved_on_fresh_state() {
    let judged = judge(|_| Ok(Ending::Passed));
    assert_eq!(judged.verdict.finding, Finding::Unnoticed);
    assert_eq!(
        judged.trials.last(),
        Some(&(Purpose::Proof, Level::FreshLoader))
    );
}

#[test]
fn a_kill_that_warm_state_hides_is_found() {
    let judged = judge(|trial| {
        ends(
            Ending::Failed,
            trial.purpose.has_mutant_on() && trial.level != Level::Warm,
        )
    });
    assert_eq!(judged.verdict.finding.detecting_test(), Some("first"));
    assert_eq!(judged.verdict.level, Some(Level::FreshLoader));
}

#[test]
fn a_damaged_jvm_kills_nothing() {
    let judged = judge(|trial| ends(Ending::Failed, trial.level != Level::FreshJvm));
    assert_eq!(judged.verdict.finding, Finding::Unnoticed);
    assert_eq!(judged.verdict.level, Some(Level::FreshJvm));
}

#[test]
fn a_run_that_misses_the_mutant_proves_nothing() {
    let judged = judge_with(true, false, |_| Ok(Ending::Passed));
    assert_eq!(
        judged.trials.last(),
        Some(&(Purpose::Definition, Level::FreshJvm))
    );
}

#[test]
fn a_quick_overrun_is_no_hang() {
    let judged = judge(|trial| ends(Ending::Hung, trial.purpose == Purpose::Search));
    assert_eq!(judged.verdict.finding, Finding::Unnoticed);
}

#[test]
fn a_test_that_fails_by_chance_is_named_and_kills_nothing() {
    let mut runs = 0;
    let judged = judge(|_| {
        runs += 1;
        ends(Ending::Failed, runs % 10 == 1)
    });
    assert_eq!(judged.verdict.finding, Finding::Unnoticed);
    assert_eq!(Vec::from_iter(judged.knowledge.flaky), [FIRST_TEST]);
}

#[test]
fn a_failure_of_the_tool_is_no_kill() {
    let judged = judge(|_| bail!("no JVM"));
    assert_eq!(
        judged.verdict.finding,
        Finding::Unjudged {
            reason: "no JVM".into()
        }
    );
}

#[test]
fn a_test_that_fails_everywhere_leaves_the_mutant_unjudged() {
    let judged = judge(|_| Ok(Ending::Failed));
    assert!(matches!(judged.verdict.finding, Finding::Unjudged { .. }));
}

#[test]
fn in_isolation_a_suite_that_lacks_heap_kills_nothing() {
    let judged = |fails_unmutated: bool| {
        let knowledge = Knowledge {
            may_lack_heap: true,
            ..Knowledge::default()
        };
        let (profile, knowledge) = (profile(true), Mutex::new(knowledge));
        let mut lab = Scripted {
            first_test: |trial: &Trial| {
                ends(
                    Ending::Failed,
                    fails_unmutated || trial.purpose.has_mutant_on(),
                )
            },
            trials: Vec::new(),
            reaches: true,
        };
        let mutant = Mutant::default();
        let findings = [(); 2].map(|()| {
            let judge = Judge::new(&profile, &knowledge, (0, &mutant), &mut lab);
            judge.judge_in_isolation().verdict.finding
        });
        (findings, lab.trials.len())
    };
    let (findings, _) = judged(true);
    assert!(
        findings
            .iter()
            .all(|it| matches!(it, Finding::Unjudged { .. }))
    );
    let (findings, trials) = judged(false);
    assert!(
        findings
            .iter()
            .all(|it| it.detecting_test() == Some("first"))
    );
    assert_eq!(trials, 3, "one control serves both");
}
