//! Records one unmutated pass.

use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::{Job, OnEvent};
use crate::jvm::worker::command::Compiler;
use crate::jvm::worker::message::{Ending, RunEvent};
use crate::jvm::worker::request::{Request, Target};
use crate::jvm::worker::{Install, Launch, Rights, RunObserver, Worker, WorkerSetup};
use crate::verdict::outcome::Event;
use crate::verdict::profile::Recording;

/// The cold pass has no limit, as in a build. A later pass that takes this much longer has hung.
const SLOWDOWN: u32 = 5;
const SLACK: Duration = Duration::from_secs(10);

/// A test that takes this long in the cold pass is named, or the run would seem stuck.
const SLOW_TEST: Duration = Duration::from_secs(30);

/// So many test classes take long enough to repay the optimising compiler. They may also leave too
/// much in the heap for a second pass.
const LARGE_SUITE: usize = 150;

const FAILURES_SHOWN: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PassKind {
    Cold,
    Warm,
    Rerun,
    /// Like the cold one, in an ordinary JVM.
    Ordinary,
}

impl PassKind {
    fn is_first_in_its_jvm(self) -> bool {
        matches!(self, Self::Cold | Self::Ordinary)
    }
}

pub struct Recorder<'a> {
    setup: &'a WorkerSetup<'a>,
    listener: OnEvent<'a>,
    is_large: bool,
    /// Of the first cold pass, with its JVM's start.
    cold_time: OnceLock<Duration>,
    /// For the first cold pass.
    standby: Mutex<Option<Worker<'a>>>,
}

impl<'a> Recorder<'a> {
    pub fn new(job: &Job, setup: &'a WorkerSetup<'a>, listener: OnEvent<'a>) -> Self {
        Self {
            setup,
            listener,
            is_large: job.test_classes.len() >= LARGE_SUITE,
            cold_time: OnceLock::new(),
            standby: Mutex::default(),
        }
    }

    pub fn beginning_with(self, standby: Option<Worker<'a>>) -> Self {
        Self {
            standby: Mutex::new(standby),
            ..self
        }
    }

    pub fn one_run(&self) -> Duration {
        *self.cold_time.get().expect("the cold pass comes first")
    }

    /// Whether its JVMs are like those that judge mutants.
    pub fn has_usual_workers(&self) -> bool {
        !self.is_large
    }

    /// In a new JVM, which it returns.
    pub fn record_cold(&self, classes: &[String]) -> Result<(Worker<'a>, Recording)> {
        self.record_first(
            PassKind::Cold,
            &Install::Probed,
            self.launch(),
            &Target::classes(classes),
        )
    }

    /// One of the targets that fails in the sandbox and passes outside it. Only they run there.
    pub fn failure_of_sandbox(&self, targets: &[Target]) -> Result<Option<String>> {
        let record = |uses_real_files| -> Result<_> {
            let launch = Launch {
                uses_real_files,
                ..self.launch()
            };
            let (mut worker, recording) =
                self.record_first(PassKind::Cold, &Install::Probed, launch, targets)?;
            worker.dismiss();
            Ok(recording)
        };
        let inside = record(false)?;
        if inside.failures().next().is_none() {
            return Ok(None);
        }
        let _changes = (self.setup.guard).leave_sandbox(|| self.setup.reaper.is_stopped())?;
        let outside = record(true)?;
        let cured = inside
            .failed_names()
            .difference(&outside.failed_names())
            .next()
            .cloned();
        Ok(cured.filter(|_| outside.is_complete()))
    }

    fn launch(&self) -> Launch {
        match self.is_large {
            true => Launch {
                is_roomy: true,
                ..Launch::with(Compiler::Optimising)
            },
            false => Launch::with(Compiler::Quick),
        }
    }

    pub fn record(
        &self,
        pass: PassKind,
        worker: &mut Worker<'a>,
        targets: Vec<Target>,
    ) -> Result<Recording> {
        self.record_with(pass, (worker, &Install::Probed), targets)
    }

    pub fn record_ordinary(&self, job: &Job, install: &Install<'a>) -> Result<Recording> {
        let launch = Launch::with(Compiler::Ordinary);
        let (mut worker, recording) = self.record_first(
            PassKind::Ordinary,
            install,
            launch,
            &Target::classes(job.test_classes),
        )?;
        worker.dismiss();
        Ok(recording)
    }

    /// Starts again if the tests turn out to need the real files to themselves.
    fn record_first(
        &self,
        pass: PassKind,
        install: &Install<'a>,
        launch: Launch,
        targets: &[Target],
    ) -> Result<(Worker<'a>, Recording)> {
        let (guard, reaper) = (self.setup.guard, self.setup.reaper);
        loop {
            let start = Instant::now();
            let standby = self.standby.lock().unwrap().take();
            let mut worker =
                standby.map_or_else(|| Worker::start(self.setup, install, launch), Ok)?;
            worker.rights = Rights::Learning;
            let changes_at_start = worker.changed_in_sandbox().iter().any(|it| !it.is_dir());
            let mut recording = self.record_with(pass, (&mut worker, install), targets.to_vec())?;
            let changed = worker.changed_in_sandbox();
            recording.add_changes(changed.clone());
            let has_unseen = worker.has_unseen_writers() || !recording.changed_unseen.is_empty();
            if let Some(sandbox) = worker.namespace().filter(|_| has_unseen) {
                guard.add_unseen_changes(changed, sandbox);
            }
            // A test may have failed on what another run had changed.
            let is_in_doubt = !worker.is_sandboxed()
                && recording.failures().next().is_some()
                && guard.real_files.may_be_disturbed();
            if worker.want().is_none() && !is_in_doubt {
                recording.changes_at_start = changes_at_start;
                self.cold_time.get_or_init(|| start.elapsed());
                return Ok((worker, recording));
            }
            if worker.is_sandboxed() {
                let path = recording.report.detail;
                guard.give_up_sandbox(format!("it cannot hold a test's change to {path}"));
            }
            drop(worker);
            guard.real_files.claim(&[], || reaper.is_stopped())?;
        }
    }

    fn record_with(
        &self,
        pass: PassKind,
        (worker, install): (&mut Worker<'a>, &Install<'a>),
        targets: Vec<Target>,
    ) -> Result<Recording> {
        let mut watch = self.watch(pass);
        let request = Request {
            profile: true,
            record: true,
            goes_on: true,
            is_rerun: !pass.is_first_in_its_jvm(),
            targets,
            ..Request::default()
        };
        let report = worker.run(install, &request, &mut watch)?;
        let (mut recording, time) = (watch.recording, watch.start.elapsed());
        recording.finish(report);
        self.describe(pass, &recording, time);
        Ok(recording)
    }

    /// Runs the suite in a second JVM, beside the cold pass, so that it is ready as a scout. It is
    /// given up if a test uses a file or a port that the cold pass could see.
    pub fn warm_up(&self, job: &Job) -> Option<(Worker<'a>, Recording)> {
        let install = Install::Mutated(Default::default());
        let mut worker = Worker::start(self.setup, &install, Launch::with(Compiler::Quick)).ok()?;
        let request = Request {
            goes_on: true,
            is_rerun: true,
            targets: Target::classes(job.test_classes),
            ..Request::default()
        };
        let mut watch = self.watch(PassKind::Warm);
        let report = worker.run(&install, &request, &mut watch).ok()?;
        (report.ending == Ending::Passed).then_some((worker, watch.recording))
    }

    fn watch(&self, pass: PassKind) -> Watch<'_, 'a> {
        Watch {
            pass,
            recorder: self,
            last_event: Some(Instant::now()),
            start: Instant::now(),
            recording: Recording::default(),
        }
    }

    fn describe(&self, pass: PassKind, recording: &Recording, time: Duration) {
        let (tests, failures) = (recording.report.tests, recording.failures().count());
        let say = |line| (self.listener)(Event::Detail(line));
        say(format!(
            "{pass:?} pass: {tests} tests, {failures} failed, {:.2} s",
            time.as_secs_f64()
        ));
        for (node, failure) in recording.failures().take(FAILURES_SHOWN) {
            say(format!(
                "  {}: {}",
                recording.tree[node].name,
                failure.lines().next().unwrap_or_default()
            ));
        }
    }
}

struct Watch<'r, 'a> {
    pass: PassKind,
    recorder: &'r Recorder<'a>,
    /// `None` once the running test has been named as slow.
    last_event: Option<Instant>,
    start: Instant,
    recording: Recording,
}

impl RunObserver for Watch<'_, '_> {
    fn see(&mut self, event: RunEvent) {
        if matches!(event, RunEvent::Started(..) | RunEvent::Finished(_)) {
            self.last_event = Some(Instant::now());
        }
        self.recording.add(event);
    }

    fn wait(&mut self) {
        let is_slow = |since: &mut Instant| since.elapsed() > SLOW_TEST;
        if self.pass == PassKind::Cold && self.last_event.take_if(is_slow).is_some() {
            let (test, seconds) = (&self.recording.running().name, SLOW_TEST.as_secs());
            (self.recorder.listener)(Event::Notice(format!(
                "{test} has run for {seconds} s; if it is a benchmark, leave it out with --excluded-test-classes"
            )));
        }
    }

    fn should_stop(&self) -> bool {
        let overdue = (self.recorder.cold_time.get())
            .is_some_and(|&cold| self.start.elapsed() > cold * SLOWDOWN + SLACK);
        overdue && !self.pass.is_first_in_its_jvm()
    }
}
