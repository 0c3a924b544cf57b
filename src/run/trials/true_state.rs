//! One pass over the tasks that need true state. A trunk hands out snapshots as it runs the suite,
//! while the threads run copies of them and new JVMs.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

use anyhow::{Result, anyhow};

use super::model::Phase;
use super::runner::{Runner, SharedResource, TaskTrial};
use super::snapshots::Snapshots;
use super::trunk;
use crate::jvm::worker::command::Compiler;
use crate::jvm::worker::{Paused, Rights};
use crate::verdict::profile::{NodeId, Profile, ROOT};
use crate::verdict::{Judging, Observation, Selection, Start, Task, Trial};

/// An error says why the JVM could not be copied there.
pub(super) type Taken = Result<Arc<Paused>, String>;

/// Each snapshot holds memory. A task that wants yet another waits for the next trunk.
const MAX_EXPECTED: usize = 4;

#[derive(Default)]
pub(super) struct Tasks {
    /// Those that hold the snapshot which they need. They come first, since the trunk waits for them.
    pub ready: VecDeque<Task>,
    /// Those that begin in a new JVM.
    others: VecDeque<Task>,
    /// By the node that the trunk has yet to reach.
    pub waiting: HashMap<NodeId, Vec<Task>>,
    /// Of a task under way, the nodes at which it may want its next copy.
    pub expected: HashMap<Task, Vec<NodeId>>,
    pub held: HashMap<Task, HashMap<NodeId, Taken>>,
    pub reached: HashSet<NodeId>,
    pub has_trunk: bool,
    /// How many are under way. Each may yet hand on a part of its work.
    under_way: usize,
    has_panicked: bool,
    /// Those that run when nothing else does.
    alone: Vec<Task>,
}

pub(super) struct TrunkPass<'p, 'a, 'j> {
    pub runner: &'p Runner<'a>,
    pub judging: &'p Judging<'j>,
    pub snapshots: &'p Snapshots<'p, 'a>,
    /// Whether the trunk changes files or uses ports that a new JVM would see.
    pub is_trunk_alone: bool,
    tasks: Mutex<Tasks>,
    changed: Condvar,
}

/// Takes each task as far as one trunk can.
pub(super) fn run<'a>(
    tasks: &[Task],
    runner: &Runner<'a>,
    judging: &Judging,
    snapshots: &mut Snapshots<'_, 'a>,
) {
    let mut state = Tasks::default();
    for &task in tasks {
        match judging.next(task).map(|trial| trial.start) {
            Some(Start::Copy(node)) if snapshots.before_trunk(node).is_none() => {
                state.waiting.entry(node).or_default().push(task)
            }
            _ => state.others.push_back(task),
        }
    }
    if tasks.iter().all(|it| matches!(it, Task::AuditRound(_)))
        && let Some(kept) = snapshots.kept()
        && !state.start_from(kept, &runner.profile)
    {
        snapshots.keep_none();
    }
    let has_trunk = !state.waiting.is_empty();
    state.has_trunk = has_trunk;
    let is_shared = runner.needs_to_be_alone(&Selection::whole_suite());
    let pass = TrunkPass {
        runner,
        judging,
        snapshots,
        is_trunk_alone: has_trunk && is_shared && snapshots.origin().is_none(),
        tasks: Mutex::new(state),
        changed: Condvar::new(),
    };
    runner.timing.model().begin(Phase::TrueState);
    let trunk = thread::scope(|scope| {
        for _ in 0..runner.job.options.threads {
            scope.spawn(|| pass.stop_on_panic(|| pass.work()));
        }
        // On this thread, which outlives the snapshots.
        let trunk = has_trunk.then(|| pass.stop_on_panic(|| trunk::run(&pass)));
        pass.change(|tasks| tasks.has_trunk = false);
        trunk
    });
    let (failure, worker) = trunk.unwrap_or_default();
    worker.into_iter().for_each(|mut it| it.dismiss());
    runner.timing.model().begin(Phase::Alone);
    for task in pass.tasks.into_inner().unwrap().alone {
        let alone = |order: &TaskTrial| Some(runner.in_new_jvm(order, Rights::Alone));
        while let Some(trial) = judging.next(task).filter(|it| it.start == Start::NewJvm)
            && runner.settle((task, trial), judging, alone)
        {}
    }
    if let Some(reason) = failure.filter(|_| !runner.is_stopped()) {
        snapshots.note_failed_trunk(&reason);
    }
}

impl TrunkPass<'_, '_, '_> {
    pub fn tasks(&self) -> MutexGuard<'_, Tasks> {
        self.tasks.lock().unwrap()
    }

    pub fn change<T>(&self, change: impl FnOnce(&mut Tasks) -> T) -> T {
        let result = change(&mut self.tasks());
        self.changed.notify_all();
        result
    }

    pub fn wait_while(&self, condition: impl Fn(&Tasks) -> bool) -> MutexGuard<'_, Tasks> {
        let waits = |tasks: &mut Tasks| !tasks.has_panicked && condition(tasks);
        self.changed.wait_while(self.tasks(), waits).unwrap()
    }

    /// Or the other threads would wait for this one for ever.
    fn stop_on_panic<T>(&self, work: impl FnOnce() -> T) -> T {
        panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|cause| {
            self.runner.setup.reaper.stop_all();
            self.change(|tasks| tasks.has_panicked = true);
            panic::resume_unwind(cause)
        })
    }

    fn work(&self) {
        loop {
            let mut tasks = self.wait_while(|it| {
                it.ready.is_empty() && it.others.is_empty() && (it.has_trunk || it.under_way > 0)
            });
            let Some(task) = tasks.ready.pop_front().or_else(|| tasks.others.pop_front()) else {
                return;
            };
            tasks.under_way += 1;
            drop(tasks);
            self.changed.notify_all();
            self.advance(task);
            self.change(|tasks| tasks.under_way -= 1);
        }
    }

    fn advance(&self, task: Task) {
        while let Some(trial) = self
            .judging
            .next(task)
            .filter(|_| !self.runner.is_stopped())
        {
            let goes_on = match trial.start {
                Start::Scout => false,
                Start::Copy(node) => match self.snapshot_or_wait(task, node) {
                    Some(taken) => self.in_copy((task, trial), taken),
                    None => return,
                },
                Start::NewJvm => {
                    self.release(task, &mut self.tasks());
                    self.in_new_jvm(task, trial)
                }
            };
            if !goes_on {
                break;
            }
            if let Some(part) = self.judging.split_off(task) {
                self.runner.timing.model().add_part(part, task);
                self.change(|tasks| tasks.add_part(part, task));
            }
        }
        self.release(task, &mut self.tasks());
    }

    fn release(&self, task: Task, tasks: &mut Tasks) {
        tasks.expected.remove(&task);
        tasks.held.remove(&task);
        self.changed.notify_all();
    }

    /// Without a snapshot, the task is left to this trunk if that has yet to get there, or else to the next.
    fn snapshot_or_wait(&self, task: Task, node: NodeId) -> Option<Taken> {
        if let Some(taken) = self.snapshots.before_trunk(node) {
            return Some(taken);
        }
        let tasks = &mut *self.tasks();
        let held = tasks
            .held
            .get(&task)
            .and_then(|held| held.get(&node))
            .cloned();
        if held.is_none() {
            self.release(task, tasks);
            if tasks.has_trunk && !tasks.reached.contains(&node) {
                tasks.waiting.entry(node).or_default().push(task);
            }
        }
        held
    }

    fn in_copy(&self, (task, trial): (Task, Trial), taken: Taken) -> bool {
        self.runner.settle((task, trial), self.judging, |order| {
            let seen = (taken.map_err(|reason| anyhow!(reason)))
                .and_then(|paused| self.runner.in_copy(order, &paused));
            // A mutant's own use of a file says nothing about the run.
            let is_telling = |error: &&anyhow::Error| !error.is::<SharedResource>();
            if let Some(error) = seen.as_ref().err().filter(is_telling) {
                self.snapshots.complain(&format!("{error:#}"));
            }
            Some(seen)
        })
    }

    fn in_new_jvm(&self, task: Task, trial: Trial) -> bool {
        let needs_to_be_alone = self.is_trunk_alone || self.runner.needs_to_be_alone(&trial.tests);
        let is_settled = self.runner.settle((task, trial), self.judging, |order| {
            // A copy of a JVM that has just started is a new JVM, with files and ports of its own.
            let is_worth_it = needs_to_be_alone
                || self.runner.compiler_for(&order.trial.tests, Duration::ZERO) == Compiler::Quick;
            let origin = self
                .snapshots
                .origin()
                .filter(|_| matches!(task, Task::AuditRound(_)) && is_worth_it);
            let copied = origin.map(|origin| self.runner.in_copy(order, origin));
            let has_room = |seen: &Result<Observation>| {
                !seen.as_ref().is_err_and(|it| it.is::<SharedResource>())
            };
            (copied.filter(Result::is_ok))
                .or_else(|| {
                    (!needs_to_be_alone).then(|| self.runner.in_new_jvm(order, Rights::SingleUse))
                })
                .filter(has_room)
        });
        self.tasks().alone.extend((!is_settled).then_some(task));
        is_settled
    }
}

impl Tasks {
    /// The audit runs every test that may leave state, so an earlier snapshot serves it as well.
    /// Returns false, and does nothing, if the extra tests would cost more than another trunk.
    fn start_from(&mut self, (first, paused): &(NodeId, Arc<Paused>), profile: &Profile) -> bool {
        let between = |from, to| profile.stateful_time_from(from) - profile.stateful_time_from(to);
        let last = self.waiting.keys().max().unwrap_or(&ROOT);
        let extra = (self.waiting.iter())
            .map(|(node, all)| (node >= first).then(|| between(*first, *node) * all.len() as u32));
        if (extra.sum::<Option<Duration>>()).is_none_or(|it| it > between(ROOT, *last)) {
            return false;
        }
        for (node, tasks) in BTreeMap::from_iter(self.waiting.drain()) {
            let held = || HashMap::from([(node, Ok(paused.clone()))]);
            self.held.extend(tasks.iter().map(|&it| (it, held())));
            self.others.extend(tasks);
        }
        true
    }

    fn add_part(&mut self, part: Task, whole: Task) {
        if let Some(snapshots) = self.held.get(&whole).cloned() {
            self.held.insert(part, snapshots);
        }
        self.ready.push_back(part);
    }

    /// Gives a task that has waited the snapshot that it needs.
    pub fn hand_over(
        &mut self,
        task: Task,
        (node, taken): (NodeId, Taken),
        next_copies: &[NodeId],
    ) {
        let ahead = next_copies.iter().filter(|it| !self.reached.contains(it));
        self.expected
            .insert(task, ahead.take(MAX_EXPECTED).copied().collect());
        self.held.entry(task).or_default().insert(node, taken);
        self.ready.push_back(task);
    }
}
