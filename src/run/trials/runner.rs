//! Turns one trial into a request to a worker, and the worker's report into the judge's answer.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::Timing;
use super::advice::Advice;
use crate::jvm::worker::command::Compiler;
use crate::jvm::worker::request::{Request, Target};
use crate::jvm::worker::{Install, Launch, Paused, Rights, Want, Worker, WorkerSetup};
use crate::run::{Job, OnEvent};
use crate::verdict::outcome::Event;
use crate::verdict::profile::{NodeId, Profile, ROOT, Recording};
use crate::verdict::{Answer, Judging, Observation, Purpose, Selection, Start, Task, Trial};

/// The trial used a file or a port that other workers see, and was stopped before it did.
#[derive(Debug, thiserror::Error)]
#[error("a test uses {0}, which other JVMs can see")]
pub(super) struct SharedResource(String);

pub struct Runner<'a> {
    pub job: &'a Job<'a>,
    pub setup: &'a WorkerSetup<'a>,
    pub profile: Profile,
    pub timing: Timing,
    listener: OnEvent<'a>,
    advice: Advice,
}

/// A trial with the task that it is for.
pub(super) struct TaskTrial<'t> {
    pub task: Task,
    pub trial: &'t Trial,
    pub tolerated: Vec<NodeId>,
}

impl<'a> Runner<'a> {
    pub fn new(
        (job, setup): (&'a Job<'a>, &'a WorkerSetup<'a>),
        profile: Profile,
        timing: Timing,
        listener: OnEvent<'a>,
    ) -> Self {
        Self {
            job,
            setup,
            profile,
            timing,
            listener,
            advice: Advice::default(),
        }
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.setup.reaper.is_stopped()
    }

    pub(super) fn notice(&self, text: String) {
        (self.listener)(Event::Notice(text));
    }

    /// Has `run` carry out the trial, and tells the judge. Returns false if `run` gives up, which
    /// leaves the trial open.
    pub(super) fn settle(
        &self,
        (task, trial): (Task, Trial),
        judging: &Judging,
        run: impl FnOnce(&TaskTrial) -> Option<Result<Observation>>,
    ) -> bool {
        let (start, tolerated) = (Instant::now(), judging.knowledge().tolerated(trial.purpose));
        let result = run(&TaskTrial {
            task,
            trial: &trial,
            tolerated,
        });
        // An interrupt kills the JVMs, which looks like the mutant's doing.
        let Some(result) = result.filter(|_| !self.is_stopped()) else {
            return false;
        };
        let answer: Answer = result.map_err(|error| format!("{error:#}"));
        self.log(task, &trial, &answer, start.elapsed());
        self.timing
            .add_trial(task, &trial, &answer, start.elapsed());
        if let Some(line) = self
            .advice
            .add(task, &trial, start.elapsed(), &self.profile)
        {
            self.notice(line);
        }
        judging.answer(task, trial, answer);
        true
    }

    fn log(&self, task: Task, trial: &Trial, answer: &Answer, time: Duration) {
        let first = trial.mutants.first().map(|&it| &self.job.mutants[it]);
        let seen = answer.as_ref();
        tracing::debug!(
            ?task,
            site = first.map(|it| format!("{}.{}:{}", it.class, it.method, it.line)),
            mutants = trial.mutants.len(),
            purpose = ?trial.purpose,
            start = ?trial.start,
            tests = seen.map_or(0, |it| it.report.tests),
            ms = time.as_secs_f32() * 1e3,
            ending = ?seen.map(|it| it.report.ending),
            at = seen.ok().map(|it| &self.profile.tree[it.at].name),
            detail = seen.ok().map(|it| &it.report.detail),
            changed_fields = ?seen.ok().map(|it| it.changed_fields(&self.profile)),
            failures = ?seen.ok().map(|it| &it.failures),
        );
    }

    pub(super) fn targets(&self, tests: &Selection) -> Vec<Target<'_>> {
        match tests.is_whole_suite() {
            true => Target::classes(self.job.test_classes),
            false => self.profile.tree.targets(tests.nodes()),
        }
    }

    /// `earlier` is what the JVM would have been given to compute before.
    pub(super) fn compiler_for(&self, tests: &Selection, earlier: Duration) -> Compiler {
        match self.profile.repays_optimising(tests, earlier) {
            true => Compiler::Optimising,
            false => Compiler::Quick,
        }
    }

    pub(super) fn ids(&self, nodes: impl IntoIterator<Item = NodeId>) -> Vec<&str> {
        let nodes = nodes.into_iter().filter(|&node| node != ROOT);
        nodes
            .map(|node| self.profile.tree[node].id.as_str())
            .collect()
    }

    /// `is_set_up` says that the JVM is past what happens only once.
    pub(super) fn request(&self, order: &TaskTrial, is_set_up: bool) -> Request<'_> {
        let trial = order.trial;
        Request {
            mutants: trial.mutants.clone(),
            record: trial.is_recorded(),
            goes_on: trial.goes_on(),
            targets: self.targets(&trial.tests),
            tolerated: self.ids(order.tolerated.iter().copied()),
            budgets: (self.profile).budgets(&trial.tests, trial.limits(), is_set_up),
            ..Request::default()
        }
    }

    pub(super) fn observe(
        &self,
        (worker, install): (&mut Worker<'a>, &Install<'a>),
        (trial, request): (&Trial, &Request),
        mut run: Recording,
    ) -> Result<Observation> {
        let start = Instant::now();
        run.report = worker.run(install, request, &mut run)?;
        ensure!(worker.want().is_none(), SharedResource(run.report.detail));
        let mut seen = Observation::of(trial, &run, &self.profile);
        seen.time = start.elapsed();
        if let Some(tracer) = self.job.past.tracer {
            tracer.add_trial(trial, (&seen, &run), &self.profile);
        }
        Ok(seen)
    }

    /// For a JVM that is in the middle of the whole suite, or is to get there.
    pub(super) fn skipping_all_but<'r>(
        &'r self,
        tests: &Selection,
        request: Request<'r>,
    ) -> Request<'r> {
        let nodes = tests.nodes().iter().copied();
        let around = nodes
            .clone()
            .flat_map(|node| self.profile.tree.lineage(node).skip(1));
        Request {
            chosen: self.ids(nodes),
            around_chosen: self.ids(BTreeSet::from_iter(around)),
            targets: self.targets(&Selection::whole_suite()),
            ..request
        }
    }

    pub(super) fn in_copy(&self, order: &TaskTrial, paused: &Paused) -> Result<Observation> {
        let (tree, trial) = (&self.profile.tree, order.trial);
        let nodes = trial.tests.nodes();
        let request = Request {
            // Its class may yet fail in tearing down.
            last: &tree[tree.top_level(nodes[nodes.len() - 1])].id,
            ..self.skipping_all_but(&trial.tests, self.request(order, false))
        };
        let run = Recording::within(paused.at.running());
        let mut copy = Worker::copy(self.setup, paused)?;
        self.observe((&mut copy, &Install::Switched), (trial, &request), run)
    }

    pub(super) fn in_new_jvm(&self, order: &TaskTrial, rights: Rights) -> Result<Observation> {
        let (trial, forms) = (order.trial, self.setup.forms);
        debug_assert_eq!(trial.start, Start::NewJvm);
        let is_ordinary = trial.purpose == Purpose::Ordinary;
        let mut by_class = BTreeMap::<_, Vec<_>>::new();
        for &mutant in &trial.mutants {
            for class in self.job.mutants[mutant].classes() {
                by_class.entry(class).or_default().push(mutant);
            }
        }
        let changed_by_loaders = &self.setup.changed_by_loaders;
        let on_class_path =
            (by_class.keys()).any(|&it| changed_by_loaders.lock().unwrap().contains_key(it));
        let mut install = BTreeMap::new();
        for (class, mutants) in by_class {
            let form = match order.task {
                // A method at the size limit has no room for the meter.
                Task::Mutant(_) => (forms.plain(mutants[0], class, !is_ordinary))
                    .or_else(|_| forms.plain(mutants[0], class, false))?
                    .into(),
                Task::AuditRound(_) => forms.switched_only(&mutants, class)?,
            };
            install.insert(class, form);
        }
        let (install, compiler) = match is_ordinary {
            true => (Install::Ordinary(install), Compiler::Ordinary),
            false => (
                Install::Mutated(install),
                self.compiler_for(&trial.tests, Duration::ZERO),
            ),
        };
        let mut launch = Launch {
            on_class_path,
            mutant: (trial.mutants.first().copied())
                .filter(|_| matches!(order.task, Task::Mutant(_))),
            ..Launch::with(compiler)
        };
        let request = self.request(order, false);
        let mut changes = None;
        loop {
            let mut worker = self.start(&install, launch)?;
            worker.rights = rights;
            let seen = self.observe(
                (&mut worker, &install),
                (trial, &request),
                Recording::default(),
            );
            let wants_real_files = worker.want() == Some(Want::RealFiles);
            worker.dismiss();
            if !wants_real_files || rights != Rights::Alone {
                return seen;
            }
            // Not after the wait for another run, during which the user may edit those files.
            drop(changes.take());
            changes = Some(self.setup.guard.leave_sandbox(|| self.is_stopped())?);
            launch.uses_real_files = true;
        }
    }

    /// Whether other JVMs would see what the tests do in a new one.
    pub(super) fn needs_to_be_alone(&self, tests: &Selection) -> bool {
        match self.setup.guard.sandbox() {
            Some(_) => self.profile.shares_ports(tests),
            None => self.profile.needs_to_be_alone(tests),
        }
    }

    pub(super) fn start(&self, install: &Install<'a>, launch: Launch) -> Result<Worker<'a>> {
        ensure!(!self.is_stopped(), "interrupted");
        Worker::start(self.setup, install, launch)
    }
}
