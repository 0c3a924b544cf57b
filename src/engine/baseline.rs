//! Runs the unmutated passes, and makes sure that the suite is green.

use std::collections::BTreeSet;
use std::sync::{Mutex, MutexGuard, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::{Error, Job, Listener, reproduce};
use crate::judge::Knowledge;
use crate::outcome::Event;
use crate::profile::{NodeId, Passes, Profile, ROOT, Recording};
use crate::worker::protocol::Sighting;
use crate::worker::request::{Loader, Request, Target};
use crate::worker::{Install, Site, Witness, Worker};

/// A test that fails one time in ten fails all three runs one time in a thousand.
const REPEATS_OF_A_FAILURE: usize = 2;

/// The cold pass has no limit, as in a build. A later pass that takes this much longer has hung.
const SLOWDOWN: u32 = 5;
const SLACK: Duration = Duration::from_secs(10);

pub struct Baseline<'a> {
    pub profile: Profile,
    pub knowledge: Knowledge,
    /// JVMs that are warm now.
    pub workers: Vec<Worker<'a>>,
}

struct Runner<'a> {
    job: &'a Job<'a>,
    site: &'a Site<'a>,
    listener: Listener<'a>,
    /// Held from a pass's first use of a shared file or port to its end, and by the cold pass throughout.
    shared: Mutex<()>,
    cold_time: OnceLock<Duration>,
}

pub fn run<'a>(
    job: &'a Job,
    site: &'a Site<'a>,
    listener: Listener<'a>,
) -> Result<Baseline<'a>, Error> {
    listener(Event::BaselineStarted {
        test_classes: job.test_classes.len(),
    });
    let runner = Runner {
        job,
        site,
        listener,
        shared: Mutex::default(),
        cold_time: OnceLock::new(),
    };
    let fresh_loaders = !site.command.uses_modules();
    let twin_pass = || -> Result<_> {
        let mut worker = runner.start()?;
        let loader = if fresh_loaders {
            Loader::Throwaway
        } else {
            Loader::System
        };
        Ok((
            runner.pass("twin", &mut worker, loader, runner.all(), None)?,
            worker,
        ))
    };
    let ((mut first, cold, knowledge, warm), (twin, second)) = thread::scope(|scope| {
        let shared = runner.shared.lock().unwrap();
        let twin = (job.options.threads > 1).then(|| scope.spawn(twin_pass));
        let main = runner
            .cold_and_warm(shared)
            .inspect_err(|_| site.reaper.kill_all())?;
        let twin = twin.map_or_else(twin_pass, |twin| {
            twin.join().expect("the twin pass does not panic")
        })?;
        Ok::<_, Error>((main, twin))
    })?;

    let tolerated = knowledge.tolerated().into_iter().collect();
    let mut profile = Profile::new(
        Passes {
            cold,
            twin,
            warm,
            tolerated,
        },
        site.forms,
        job.mutants.len(),
    );
    if fresh_loaders {
        runner.settle_doubts(&mut profile, &mut first)?;
    } else {
        profile.rule_out_fresh_loaders();
    }
    let rewoven = site.rewoven.lock().unwrap().clone();
    let in_rewoven_class = (0..job.mutants.len()).filter(|&mutant| {
        job.mutants[mutant]
            .parts()
            .any(|part| rewoven.contains(part.class))
    });
    for mutant in in_rewoven_class.chain(site.forms.unprobed_mutants()) {
        profile.assume_the_worst(mutant);
    }
    site.guard
        .save()
        .context("cannot keep a copy of the files that the tests change")?;
    super::summary::details(&profile)
        .into_iter()
        .map(Event::Detail)
        .for_each(listener);
    listener(Event::BaselineFinished {
        tests: profile.tree.tests_under(ROOT).count() as u32,
    });
    let workers = [second, first]
        .into_iter()
        .filter(|worker| worker.is_fit() && !job.options.isolate)
        .collect();
    Ok(Baseline {
        profile,
        knowledge,
        workers,
    })
}

impl<'a> Runner<'a> {
    fn start(&self) -> Result<Worker<'a>> {
        Worker::start(self.site, &Install::Probed, false)
    }

    fn all(&self) -> Vec<Target<'a>> {
        Target::classes(self.job.test_classes)
    }

    fn cold_and_warm(
        &self,
        shared: MutexGuard<()>,
    ) -> Result<(Worker<'a>, Recording, Knowledge, Recording), Error> {
        let mut worker = self.start()?;
        let start = Instant::now();
        let mut cold = self.pass(
            "cold",
            &mut worker,
            Loader::System,
            self.all(),
            Some(shared),
        )?;
        self.cold_time.get_or_init(|| start.elapsed());
        let mut knowledge = Knowledge::default();
        if cold.failures().next().is_some() {
            (worker, cold) = self.repeat_failures(worker, cold, &mut knowledge)?;
        }
        if cold.tree.tests_under(ROOT).next().is_none() {
            return Err(Error::NoTests(self.job.test_classes.len()));
        }
        let warm = self.pass("warm", &mut worker, Loader::System, self.all(), None)?;
        Ok((worker, cold, knowledge, warm))
    }

    /// Runs the suite in new JVMs to tell flaky tests from failing ones. Returns the last such pass.
    fn repeat_failures(
        &self,
        mut worker: Worker<'a>,
        mut cold: Recording,
        knowledge: &mut Knowledge,
    ) -> Result<(Worker<'a>, Recording), Error> {
        let failed = |pass: &Recording| -> BTreeSet<String> {
            pass.failures()
                .map(|(node, _)| pass.tree[node].name.clone())
                .collect()
        };
        let mut always = failed(&cold);
        let mut ever = always.clone();
        for _ in 0..REPEATS_OF_A_FAILURE {
            if always.is_empty() && cold.is_complete() {
                break;
            }
            drop(worker);
            worker = self.start()?;
            cold = self.pass(
                "cold",
                &mut worker,
                Loader::System,
                self.all(),
                Some(self.shared.lock().unwrap()),
            )?;
            always = &always & &failed(&cold);
            ever.extend(failed(&cold));
        }
        let nodes = |names: &BTreeSet<String>| -> BTreeSet<NodeId> {
            cold.tree
                .nodes()
                .filter(|&node| names.contains(&cold.tree[node].name))
                .collect()
        };
        knowledge.failing = nodes(&always);
        knowledge.flaky = nodes(&(&ever - &always));
        // The suite itself cannot be excused, as that would excuse every test.
        knowledge.flaky.remove(&ROOT);
        let skippable = cold.is_complete() && cold.usage[ROOT].failure.is_none();
        if !skippable || !always.is_empty() && !self.job.options.skip_failing_tests {
            return Err(reproduce::red_suite(
                self.job,
                &self.site.command,
                &cold,
                skippable,
            ));
        }
        Ok((worker, cold))
    }

    /// Runs the reloaded pass, a second time if something fails in it, which may be chance.
    fn settle_doubts(&self, profile: &mut Profile, worker: &mut Worker<'a>) -> Result<()> {
        for _ in 0..2 {
            let Some(doubtful) = profile.doubtful() else {
                break;
            };
            if !worker.is_fit() {
                // Code that runs once per JVM must have had its turn.
                *worker = self.start()?;
                self.pass(
                    "cold",
                    worker,
                    Loader::System,
                    profile.targets(&doubtful, self.job.test_classes),
                    None,
                )?;
            }
            let targets = profile.targets(&doubtful, self.job.test_classes);
            let reloaded = self.pass("reloaded", worker, Loader::Throwaway, targets, None)?;
            if profile.reconsider(&reloaded) {
                break;
            }
        }
        Ok(())
    }

    fn pass<'r>(
        &'r self,
        name: &str,
        worker: &mut Worker<'a>,
        loader: Loader,
        targets: Vec<Target>,
        held: Option<MutexGuard<'r, ()>>,
    ) -> Result<Recording> {
        let start = Instant::now();
        let unlimited = held.is_some();
        let mut recorder = Recorder {
            runner: self,
            recording: Recording::default(),
            held,
            unlimited,
            since: start,
        };
        let request = Request {
            loader,
            profile: true,
            record: true,
            targets,
            ..Request::default()
        };
        let report = worker.run(&Install::Probed, &request, &mut recorder)?;
        let mut recording = recorder.recording;
        recording.finish(report);
        let (tests, failures) = (recording.report.tests, recording.failures().count());
        let seconds = start.elapsed().as_secs_f64();
        (self.listener)(Event::Detail(format!(
            "{name} pass: {tests} tests, {failures} failed, {seconds:.2} s"
        )));
        for (node, failure) in recording.failures().take(5) {
            let cause = failure.lines().next().unwrap_or_default();
            (self.listener)(Event::Detail(format!(
                "  {}: {cause}",
                recording.tree[node].name
            )));
        }
        Ok(recording)
    }
}

struct Recorder<'r, 'a> {
    runner: &'r Runner<'a>,
    recording: Recording,
    held: Option<MutexGuard<'r, ()>>,
    unlimited: bool,
    since: Instant,
}

impl Witness for Recorder<'_, '_> {
    fn see(&mut self, sighting: Sighting) {
        if matches!(sighting, Sighting::Changed(_) | Sighting::Port(_)) && self.held.is_none() {
            self.held = Some(self.runner.shared.lock().unwrap());
            self.since = Instant::now();
        }
        self.recording.add(sighting);
    }

    fn is_overdue(&self) -> bool {
        let limit = self
            .runner
            .cold_time
            .get()
            .map(|&cold| cold * SLOWDOWN + SLACK);
        !self.unlimited && limit.is_some_and(|limit| self.since.elapsed() > limit)
    }
}
