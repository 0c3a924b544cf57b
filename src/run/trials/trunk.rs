//! The JVM that runs the unmutated suite once, and is copied wherever a task waits for true state.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::true_state::{Taken, TrunkPass};
use crate::jvm::snapshot::Isolation;
use crate::jvm::worker::message::{Ending, NodeKind, Pause, RunEvent};
use crate::jvm::worker::{Install, Paused, Rights, RunObserver, Worker};
use crate::verdict::profile::{Limits, NodeId, ROOT};
use crate::verdict::{Purpose, Selection, Task};

/// In a node that sets up for so long, each mutant gets a snapshot of its own, just before it runs.
const LONG_SET_UP: Duration = Duration::from_millis(200);

struct Trunk<'p, 'a, 'j> {
    pass: &'p TrunkPass<'p, 'a, 'j>,
    isolation: Arc<Isolation>,
    /// Whether its copies see the files that it changes, so that it has to stand still for them.
    shares_files: bool,
    /// By mutant, the node at which its task has waited.
    watched: HashMap<usize, NodeId>,
    /// Those that have waited for the snapshot that is being taken, each with its node.
    takers: Vec<(Task, NodeId)>,
    /// The node that is about to start, or else the last that was.
    node: NodeId,
    is_in_node: bool,
    /// Whether it stands still before a class.
    is_between_classes: bool,
    start: Instant,
    idle: Duration,
}

/// Returns why it failed, if it did, and the JVM, whose files its copies may still need.
pub(super) fn run<'a>(pass: &TrunkPass<'_, 'a, '_>) -> (Option<String>, Option<Worker<'a>>) {
    let (runner, snapshots, start) = (pass.runner, pass.snapshots, Instant::now());
    let origin = snapshots.origin();
    let started = origin.map_or_else(
        || snapshots.start_jvm(false),
        |it| Worker::copy(runner.setup, it),
    );
    let mut worker = match started {
        Ok(worker) => worker,
        Err(error) => return (Some(format!("{error:#}")), None),
    };
    if origin.is_none() {
        worker.rights = if pass.is_trunk_alone {
            Rights::Alone
        } else {
            Rights::SingleUse
        };
    }
    let mut trunk = Trunk {
        pass,
        isolation: origin.map(|it| it.isolation.clone()).unwrap_or_default(),
        shares_files: origin.is_none() && snapshots.changes_files(),
        watched: HashMap::new(),
        takers: Vec::new(),
        node: 0,
        is_in_node: false,
        is_between_classes: false,
        start,
        idle: Duration::ZERO,
    };
    let mut request = runner.skipping_all_but(&tests_to_run(pass), snapshots.trunk_request());
    request.tolerated = runner.ids(pass.judging.knowledge().tolerated(Purpose::Proof));
    // Its pauses would count as waiting.
    request.budgets = (runner
        .profile
        .budgets(&Selection::whole_suite(), Limits::Full, false))
    .without_waits();
    let report = worker.run(&Install::Switched, &request, &mut trunk);
    runner.timing.add_trunk(trunk.own_time());
    let failure = match report {
        _ if !pass.tasks().has_trunk => None,
        Err(error) => Some(format!("{error:#}")),
        Ok(report) if report.ending != Ending::Passed => {
            let test = &runner.profile.tree[runner.profile.tree.locate(&report.ended_in)].name;
            Some(format!(
                "{test} does not pass in the JVM that is copied: {}",
                report.detail
            ))
        }
        Ok(_) => None,
    };
    pass.change(|tasks| {
        tasks.has_trunk = false;
        let watched = trunk
            .watched
            .iter()
            .map(|(&mutant, &node)| (node, vec![Task::Mutant(mutant)]));
        let missed = Vec::from_iter(tasks.waiting.drain().chain(watched));
        for (node, waiting) in missed.into_iter().filter(|_| failure.is_none()) {
            let reason = format!("{} differs from run to run", runner.profile.tree[node].name);
            (waiting.into_iter())
                .for_each(|it| tasks.hand_over(it, (node, Err(reason.clone())), &[]));
        }
    });
    (failure, origin.is_none().then_some(worker))
}

/// A self-contained test leaves nothing, so the trunk runs it only to be copied there.
fn tests_to_run(pass: &TrunkPass) -> Selection {
    let profile = &pass.runner.profile;
    let mut wanted = Vec::from_iter(pass.tasks().waiting.keys().copied());
    let waiting = pass
        .tasks()
        .waiting
        .values()
        .flatten()
        .copied()
        .collect::<Vec<_>>();
    wanted.extend(
        waiting
            .into_iter()
            .flat_map(|it| pass.judging.next(it))
            .flat_map(|it| it.next_copies),
    );
    wanted.retain(|&node| node != ROOT);
    // Before the first mutant runs in a container, any of its tests may have to.
    let units = wanted.into_iter().flat_map(|node| profile.units_of(node));
    let tests = Selection::of(units.chain(profile.stateful_units()));
    if tests.nodes().is_empty() {
        return Selection::whole_suite();
    }
    let involved = tests.involved(&profile.tree);
    (pass.tasks().reached).extend(profile.tree.nodes().filter(|it| !involved.contains(it)));
    tests
}

impl Trunk<'_, '_, '_> {
    fn own_time(&self) -> Duration {
        self.start.elapsed().saturating_sub(self.idle)
    }

    /// From then on, tasks wait for the next trunk.
    fn stop_if_unwanted(&self) {
        let tasks = &mut *self.pass.tasks();
        let is_ahead = |node| !tasks.reached.contains(node);
        let is_wanted = !self.watched.is_empty()
            || !tasks.waiting.is_empty()
            || tasks.expected.values().flatten().any(is_ahead);
        // A class that changes what other processes see may put it back as it ends.
        let may_stop = !self.pass.is_trunk_alone || self.is_between_classes;
        tasks.has_trunk &= is_wanted || !may_stop;
    }

    /// Whether the task is better served at its mutant's next hit than before the node.
    fn can_watch(&self, task: Task) -> Option<usize> {
        let profile = &self.pass.runner.profile;
        let Task::Mutant(mutant) = task else {
            return None;
        };
        // A test may have a time limit, and so must not be held up.
        let may_wait = !self.shares_files || profile.tree[self.node].kind != NodeKind::Test;
        let mut infected = profile.coverage[mutant].infected_nodes();
        (may_wait
            && profile.set_up_time(self.node) > LONG_SET_UP
            && infected.any(|it| it == self.node))
        .then_some(mutant)
    }
}

impl RunObserver for Trunk<'_, '_, '_> {
    fn see(&mut self, _: RunEvent) {}

    fn should_stop(&self) -> bool {
        self.stop_if_unwanted();
        !self.pass.tasks().has_trunk
    }

    fn wants_snapshot(&mut self, at: &Pause) -> Option<Arc<Isolation>> {
        self.is_in_node = at.mutant.is_some();
        self.is_between_classes = at.running().is_empty();
        if let Some(mutant) = at.mutant {
            self.takers = vec![(Task::Mutant(mutant), self.watched.remove(&mutant)?)];
            return Some(self.isolation.clone());
        }
        let tasks = &mut *self.pass.tasks();
        self.node = self.pass.runner.profile.tree.locate(&at.path);
        if !tasks.reached.insert(self.node) {
            return None;
        }
        for task in tasks.waiting.remove(&self.node).unwrap_or_default() {
            match self.can_watch(task) {
                Some(mutant) => drop(self.watched.insert(mutant, self.node)),
                None => self.takers.push((task, self.node)),
            }
        }
        let is_expected = tasks.expected.values().any(|it| it.contains(&self.node));
        (is_expected || !self.takers.is_empty()).then(|| self.isolation.clone())
    }

    fn take_snapshot(&mut self, taken: Result<Paused>) {
        let taken: Taken = taken.map(Arc::new).map_err(|error| format!("{error:#}"));
        let at = match self.takers[..] {
            [(task, node)] if self.is_in_node => (node, Some(task)),
            _ => (self.node, None),
        };
        (self.pass.runner.timing.model()).add_snapshot(at, self.own_time());
        if let Some(paused) = taken.as_ref().ok().filter(|_| !self.is_in_node) {
            self.pass.snapshots.offer(self.node, paused);
        }
        let next_copies = |task| self.pass.judging.next(task).map(|it| it.next_copies);
        let takers = self
            .takers
            .drain(..)
            .map(|(task, node)| (task, node, next_copies(task)));
        let takers = Vec::from_iter(takers);
        self.pass.change(|tasks| {
            for (task, nodes) in tasks.expected.iter().filter(|_| !self.is_in_node) {
                if nodes.contains(&self.node) {
                    tasks
                        .held
                        .entry(*task)
                        .or_default()
                        .insert(self.node, taken.clone());
                }
            }
            for (task, node, next_copies) in takers {
                tasks.hand_over(
                    task,
                    (node, taken.clone()),
                    &next_copies.unwrap_or_default(),
                );
            }
        });
    }

    /// It stays just far enough ahead to keep the threads busy.
    fn resume(&mut self) -> Vec<usize> {
        let runner = self.pass.runner;
        let is_in_test = self.is_in_node && runner.profile.tree[self.node].kind == NodeKind::Test;
        let start = Instant::now();
        drop(self.pass.wait_while(|tasks| match self.shares_files {
            true => !tasks.held.is_empty(),
            false => !is_in_test && tasks.ready.len() >= runner.job.options.threads,
        }));
        self.idle += start.elapsed();
        self.stop_if_unwanted();
        self.is_between_classes = false;
        self.watched.keys().copied().collect()
    }
}
