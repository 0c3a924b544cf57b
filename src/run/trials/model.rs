//! Records what each trial took and waited for, and plays that back for other numbers of threads.
//!
//! Each thread is taken to have a core, and so is the trunk. No trial gets slower beside others.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::time::{Duration, Instant};

use super::queue::Queue;
use crate::verdict::profile::NodeId;
use crate::verdict::{Start, Task};

/// Each begins when all trials of the one before have ended.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Phase {
    Scouts,
    TrueState,
    Alone,
}

pub(super) struct Model {
    stages: Vec<Stage>,
    /// What has passed between stages.
    gaps: Duration,
    last_event: Instant,
}

struct Stage {
    phase: Phase,
    /// In the order in which they began.
    tasks: Vec<Task>,
    steps: HashMap<Task, Vec<Step>>,
    /// The trunk's own time up to each node at which it was copied, or to where it was for one task alone.
    trunk: HashMap<(NodeId, Option<Task>), Duration>,
}

#[derive(Clone, Copy)]
enum Step {
    Trial(Start, Duration),
    HandsOn(Task),
}

/// How scouts would get their work.
pub(super) struct Scouting<'a> {
    /// Takes mutants and a number of threads.
    pub queue: &'a dyn Fn(&[usize], usize) -> Queue,
    /// The scouts of further threads have run no test yet.
    pub real_threads: usize,
    pub cold_start: Duration,
}

impl Model {
    pub fn new() -> Self {
        Self {
            stages: Vec::new(),
            gaps: Duration::ZERO,
            last_event: Instant::now(),
        }
    }

    pub fn begin(&mut self, phase: Phase) {
        self.gaps += std::mem::replace(&mut self.last_event, Instant::now()).elapsed();
        self.stages.push(Stage {
            phase,
            tasks: Vec::new(),
            steps: HashMap::new(),
            trunk: HashMap::new(),
        });
    }

    fn stage(&mut self) -> &mut Stage {
        self.stages.last_mut().expect("a stage has begun")
    }

    pub fn add_trial(&mut self, task: Task, start: Start, time: Duration) {
        self.last_event = Instant::now();
        let Stage { tasks, steps, .. } = self.stage();
        tasks.extend((!steps.contains_key(&task)).then_some(task));
        (steps.entry(task).or_default()).push(Step::Trial(start, time));
    }

    pub fn add_part(&mut self, part: Task, whole: Task) {
        let steps = &mut self.stage().steps;
        steps.entry(whole).or_default().push(Step::HandsOn(part));
        steps.insert(part, Vec::new());
    }

    pub fn add_snapshot(&mut self, at: (NodeId, Option<Task>), trunk_time: Duration) {
        self.stage().trunk.entry(at).or_insert(trunk_time);
    }

    /// The time that judging would take.
    pub fn time(&self, threads: usize, scouting: &Scouting) -> Duration {
        let time = |stage: &Stage| match stage.phase {
            Phase::Scouts => stage.in_scouts(threads, scouting),
            Phase::TrueState => stage.on_true_state(threads),
            Phase::Alone => stage.on_true_state(1),
        };
        self.gaps + self.stages.iter().map(time).sum::<Duration>()
    }
}

impl Stage {
    fn in_scouts(&self, threads: usize, scouting: &Scouting) -> Duration {
        let mut mutants = Vec::from_iter(self.tasks.iter().filter_map(|it| it.mutant()));
        mutants.sort_unstable();
        let queue = (scouting.queue)(&mutants, threads);
        let first_free = |thread| scouting.cold_start * u32::from(thread >= scouting.real_threads);
        let mut free = BinaryHeap::from_iter((0..threads).map(|it| Reverse((first_free(it), it))));
        let mut end = Duration::ZERO;
        while let Some(Reverse((mut now, thread))) = free.pop() {
            let Some(mutant) = queue.next(thread) else {
                continue;
            };
            for step in &self.steps[&Task::Mutant(mutant)] {
                if let Step::Trial(_, time) = step {
                    now += *time;
                }
            }
            end = end.max(now);
            free.push(Reverse((now, thread)));
        }
        end
    }

    fn snapshot_time(&self, node: NodeId, task: Task) -> Duration {
        let time = |taker| self.trunk.get(&(node, taker)).copied();
        time(Some(task)).or(time(None)).unwrap_or_default()
    }

    /// The task that has been ready for longest goes first. It gives up its thread while it waits for the trunk.
    fn on_true_state(&self, threads: usize) -> Duration {
        let mut free = BinaryHeap::from(vec![Reverse(Duration::ZERO); threads]);
        let begin = |(place, &task)| Reverse((Duration::ZERO, place, task, 0));
        let mut ready = BinaryHeap::from_iter(self.tasks.iter().enumerate().map(begin));
        while let Some(Reverse((since, place, task, done))) = ready.pop() {
            let mut now = since.max(free.pop().expect("there are threads").0);
            for (done, step) in self.steps[&task].iter().enumerate().skip(done) {
                match *step {
                    Step::HandsOn(part) => ready.push(Reverse((now, place, part, 0))),
                    Step::Trial(Start::Copy(node), _) if self.snapshot_time(node, task) > now => {
                        ready.push(Reverse((self.snapshot_time(node, task), place, task, done)));
                        break;
                    }
                    Step::Trial(_, time) => now += time,
                }
            }
            free.push(Reverse(now));
        }
        free.into_iter().map(|it| it.0).max().unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    fn seconds(model: &Model) -> [u64; 3] {
        let queue = |mutants: &[usize], threads| {
            Queue::of_bundles([mutants].into_iter(), |_| SECOND, threads)
        };
        let scouting = Scouting {
            queue: &queue,
            real_threads: 2,
            cold_start: 3 * SECOND,
        };
        [1, 2, 100].map(|it| (model.time(it, &scouting) - model.gaps).as_secs())
    }

    #[test]
    fn further_scouts_help_once_they_have_started() {
        let mut model = Model::new();
        model.begin(Phase::Scouts);
        (0..20).for_each(|it| model.add_trial(Task::Mutant(it), Start::Scout, SECOND));
        assert_eq!(seconds(&model), [20, 10, 4]);
    }

    #[test]
    fn a_trial_waits_for_the_trunk_for_the_one_before_and_for_the_stage_before() {
        let (mut model, [whole, part]) = (Model::new(), [0, 1].map(Task::AuditRound));
        model.begin(Phase::TrueState);
        model.add_snapshot((7, None), 10 * SECOND);
        model.add_trial(whole, Start::Copy(7), SECOND);
        model.add_part(part, whole);
        for task in [whole, part] {
            model.add_trial(task, Start::Copy(7), 2 * SECOND);
        }
        model.begin(Phase::Alone);
        (0..2).for_each(|it| model.add_trial(Task::Mutant(it), Start::NewJvm, 10 * SECOND));
        assert_eq!(seconds(&model), [35, 33, 33]);
    }

    #[test]
    fn a_trial_waits_for_its_own_snapshot_inside_a_long_set_up() {
        let (mut model, task) = (Model::new(), Task::Mutant(0));
        model.begin(Phase::TrueState);
        model.add_snapshot((7, None), SECOND);
        model.add_snapshot((7, Some(task)), 19 * SECOND);
        model.add_trial(task, Start::Copy(7), SECOND);
        assert_eq!(seconds(&model), [20; 3]);
    }
}
