//! Holds the judge and the audit to the definition, on thousands of seeded toy suites. The number
//! of threads, the tests' times, the order of events and the faults of copies vary with the seed.
//!
//! `OPFLIP_SEEDS=20000 cargo test --lib simulation` tries more.

mod toy;

use proptest::test_runner::{RngAlgorithm, TestRng};
use toy::{Cells, Run, Suite, below};

use super::profile::{Context, NodeId, Passes, Profile, ROOT};
use super::{
    Answer, Judging, Knowledge, MutantFacts, Observation, Ruling, Start, Strategy, Task, Trial,
};
use crate::jvm::worker::message::Ending;
use crate::verdict::outcome::{Finding, Status};

/// What goes wrong with every copy from one node.
#[derive(Clone, Copy, PartialEq)]
enum Fault {
    Refused,
    Crashes,
}

struct FakeRunner<'a> {
    suite: &'a Suite,
    profile: &'a Profile,
    /// By thread.
    scouts: Vec<Cells>,
    fault: (NodeId, Fault),
    random: TestRng,
}

const EVERY_TEST: Run = Run {
    mutants: &[],
    is_chosen: &|_, _| true,
    goes_on: false,
    is_profile: false,
};

impl FakeRunner<'_> {
    fn run(&mut self, trial: &Trial, thread: usize) -> Answer {
        let (suite, tree) = (self.suite, &self.profile.tree);
        let node = |class, test| tree.locate(&[None, Some(test)].map(|it| toy::node(class, it).id));
        let (mut own, mut first) = (suite.new_cells(), ROOT);
        if let Start::Copy(start) = trial.start {
            let before = Run {
                is_chosen: &|class, test| node(class, test) < start,
                ..EVERY_TEST
            };
            suite.run(&before, &mut own, &mut self.random);
            first = start;
        }
        let is_chosen = |class, test| {
            let test = node(class, test);
            test >= first
                && tree
                    .lineage(test)
                    .any(|it| trial.tests.nodes().contains(&it))
        };
        let run = Run {
            mutants: &trial.mutants,
            is_chosen: &is_chosen,
            goes_on: trial.goes_on(),
            is_profile: false,
        };
        let cells = match trial.start {
            Start::Scout => &mut self.scouts[thread],
            _ => &mut own,
        };
        let mut recording = suite.run(&run, cells, &mut self.random);
        match self.fault {
            (node, _) if trial.start != Start::Copy(node) => {}
            (_, Fault::Refused) => return Err("refused".into()),
            (_, Fault::Crashes) => {
                recording = Default::default();
                recording.report.ending = Ending::Exited;
            }
        }
        Ok(Observation::of(trial, &recording, self.profile))
    }

    /// Each thread takes tasks in any order, and the threads' trials end in any order.
    fn judge_all(&mut self, judging: &Judging) {
        loop {
            let (mut tasks, in_scouts) = judging.open_tasks();
            if tasks.is_empty() {
                return;
            }
            let mut under_way: Vec<Option<(Task, Trial)>> = vec![None; self.scouts.len()];
            while !tasks.is_empty() || under_way.iter().any(Option::is_some) {
                let thread = below(&mut self.random, under_way.len());
                let task = match under_way[thread].take() {
                    Some((task, trial)) => {
                        let answer = self.run(&trial, thread);
                        judging.answer(task, trial, answer);
                        tasks.extend(judging.split_off(task));
                        task
                    }
                    None if tasks.is_empty() => continue,
                    None => tasks.swap_remove(below(&mut self.random, tasks.len())),
                };
                let next = judging
                    .next(task)
                    .filter(|it| (it.start == Start::Scout) == in_scouts);
                under_way[thread] = next.map(|trial| (task, trial));
            }
        }
    }
}

fn random(seed: u64) -> TestRng {
    TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4))
}

/// The profile, and the state that the passes leave.
fn baseline(suite: &Suite, wants_matrix: bool, random: &mut TestRng) -> (Profile, Cells) {
    let mut cells = suite.new_cells();
    let run = Run {
        goes_on: true,
        is_profile: true,
        ..EVERY_TEST
    };
    let [cold, warm] = [(); 2].map(|()| suite.run(&run, &mut cells, random));
    let passes = Passes {
        cold,
        warm,
        second_jvm: Default::default(),
        tolerated: Default::default(),
    };
    let context = Context {
        marks: suite.marks(),
        mutant_count: suite.changes.len(),
        extension_of: |class: &str| {
            suite
                .has_extension(class.parse().unwrap())
                .then(|| "Injector".into())
        },
        has_jvm_per_class: false,
        wants_matrix,
    };
    (Profile::new(passes, context), cells)
}

fn judge(suite: &Suite, strategy: Strategy, mut random: TestRng) -> (Vec<Ruling>, Profile) {
    let (profile, warm) = baseline(suite, strategy.wants_matrix, &mut random);
    let facts = Vec::from_iter(suite.changes.iter().map(|_| MutantFacts {
        is_switched_with_all: below(&mut random, 20) > 0,
        ..MutantFacts::default()
    }));
    let mut scouts = vec![suite.new_cells(); 1 + below(&mut random, 4)];
    scouts[0] = warm;
    let faulty = below(&mut random, 4 * profile.tree.nodes().len());
    let mut runner = FakeRunner {
        suite,
        profile: &profile,
        scouts,
        fault: (
            faulty,
            [Fault::Refused, Fault::Crashes][below(&mut random, 2)],
        ),
        random,
    };
    let earlier = (Knowledge::default(), vec![None; facts.len()]);
    let judging = Judging::new((&profile, strategy), &facts, earlier, &|_, _, _| {});
    runner.judge_all(&judging);
    let rulings = judging.finish().0.into_iter().map(Option::unwrap).collect();
    (rulings, profile)
}

/// Calls `check` with each mutant's ruling, and the tests that fail with it in a new JVM.
fn simulate(strategy: Strategy, check: impl Fn(&Ruling, &[u32]) -> bool) {
    let seeds = std::env::var("OPFLIP_SEEDS").map_or(3000, |it| it.parse().unwrap());
    let (mut wrong, mut kills, mut survivors) = (Vec::new(), 0, 0);
    for seed in 0..seeds {
        let mut random = random(seed);
        let suite = Suite::new(&mut random);
        let (rulings, profile) = judge(&suite, strategy, random.clone());
        for (mutant, ruling) in rulings.iter().enumerate() {
            let definition = Run {
                mutants: &[mutant],
                goes_on: true,
                ..EVERY_TEST
            };
            let run = suite.run(&definition, &mut suite.new_cells(), &mut random);
            let nodes = run.map_onto(&profile.tree);
            let killers = Vec::from_iter(run.failures().map(|(node, _)| nodes[node] as u32));
            kills += u64::from(!killers.is_empty());
            survivors += u64::from(ruling.verdict.finding == Finding::Unnoticed);
            if ruling.verdict.finding.status() == Status::RunError || !check(ruling, &killers) {
                wrong.push(format!(
                    "seed {seed}, mutant {mutant}: {:?}, but {killers:?} fail in {suite:?}",
                    ruling.verdict
                ));
            }
        }
    }
    assert!(
        wrong.is_empty(),
        "{} wrong, first\n{}",
        wrong.len(),
        wrong[..wrong.len().min(4)].join("\n")
    );
    assert!(
        kills > seeds && survivors > seeds,
        "{kills} kills, {survivors} survivors"
    );
}

fn is_right(ruling: &Ruling, killers: &[u32]) -> bool {
    ruling.verdict.finding.detecting_test().is_some() != killers.is_empty()
}

const DEFAULT: Strategy = Strategy {
    isolate: false,
    has_copies: true,
    wants_matrix: false,
    is_forecast: false,
};

#[test]
fn verdicts_are_those_of_the_definition() {
    simulate(DEFAULT, is_right);
}

#[test]
fn so_they_are_without_snapshots() {
    let has_copies = false;
    simulate(
        Strategy {
            has_copies,
            ..DEFAULT
        },
        is_right,
    );
}

#[test]
fn the_matrix_has_each_test_that_fails_in_a_new_jvm() {
    let wants_matrix = true;
    simulate(
        Strategy {
            wants_matrix,
            ..DEFAULT
        },
        |ruling, killers| (ruling.verdict.tests.as_ref()).is_some_and(|row| row.killing == killers),
    );
}
