//! The unmutated passes, from which the profile is made.

use std::thread;
use std::time::Instant;

use anyhow::{Context, Result};

use super::green::{self, Green};
use super::passes::{Pass, Recorder};
use super::timing::BaselineTime;
use super::{Error, Job, Listener, summary};
use crate::judge::Knowledge;
use crate::outcome::Event;
use crate::profile::{NodeId, Passes, Profile, ROOT, Recording, Selection, heavy};
use crate::worker::request::{Loader, Target};
use crate::worker::{Site, Worker};

pub struct Baseline<'a> {
    pub profile: Profile,
    pub reaching: Option<Vec<Vec<NodeId>>>,
    pub knowledge: Knowledge,
    /// JVMs that are warm now.
    pub workers: Vec<Worker<'a>>,
    pub time: BaselineTime,
}

pub fn run<'a>(
    job: &'a Job,
    site: &'a Site<'a>,
    listener: Listener<'a>,
) -> Result<Baseline<'a>, Error> {
    listener(Event::BaselineStarted {
        test_classes: job.test_classes.len(),
    });
    let start = Instant::now();
    let recorder = Recorder::new(job, site, listener);
    let (passes, mut knowledge, mut workers) = three_passes(job, site, &recorder)?;
    knowledge.may_lack_heap = !recorder.has_usual_workers() && site.command.limits_heap();
    super::past::after_passes(job, site, &passes, listener);
    let reaching =
        (job.options.full_mutation_matrix).then(|| passes.nodes_reaching(job.mutants.len()));
    let shares = passes.cold.uses_shared_resources();
    if shares {
        workers.iter_mut().for_each(Worker::dismiss);
    }
    let mut profile = Profile::new(passes, job.program, site.forms, job.mutants.len());
    if site.command.uses_modules() {
        profile.rule_out_fresh_loaders();
    } else {
        settle_doubts(job, &recorder, &mut profile, &mut workers[0])?;
    }
    if shares || job.options.isolate || !recorder.has_usual_workers() {
        workers.iter_mut().for_each(Worker::dismiss);
    }
    if job.options.jvm_per_class {
        profile.rule_out_warm_state();
    }
    let rewoven = site.rewoven.lock().unwrap().clone();
    let is_rewoven = |&mutant: &usize| {
        job.mutants[mutant]
            .parts()
            .any(|part| rewoven.contains(part.class))
    };
    for mutant in (0..job.mutants.len())
        .filter(is_rewoven)
        .chain(site.forms.unprobed_mutants())
    {
        profile.assume_the_worst(mutant);
    }
    (site.guard.save()).context("cannot keep a copy of the files that the tests change")?;
    summary::details(&profile)
        .into_iter()
        .map(Event::Detail)
        .for_each(listener);
    listener(Event::BaselineFinished {
        tests: profile.tree.tests_under(ROOT).count() as u32,
    });

    Ok(Baseline {
        profile,
        reaching,
        knowledge,
        time: BaselineTime {
            start,
            one_run: recorder.one_run(),
        },
        workers: workers.into_iter().filter(Worker::is_fit).collect(),
    })
}

/// Of the two JVMs, the first has run the warm pass.
fn three_passes<'a>(
    job: &Job,
    site: &Site,
    recorder: &Recorder<'a>,
) -> Result<(Passes, Knowledge, [Worker<'a>; 2]), Error> {
    let all = || Target::classes(job.test_classes);
    let fresh = if site.command.uses_modules() {
        Loader::System
    } else {
        Loader::Throwaway
    };
    let twin_pass = |pass| -> Result<(Recording, Worker<'a>)> {
        let mut worker = recorder.start_worker()?;
        Ok((recorder.record(pass, &mut worker, fresh, all())?, worker))
    };
    let cold_and_warm = || -> Result<_, Error> {
        let mut green = green::cold_pass(job, site, recorder)?;
        let heavy = match job.options.jvm_per_class {
            true => Default::default(),
            false => heavy::find(&green.cold, job.program, site.forms),
        };
        let light = match Selection::whole_suite().without(&heavy, &green.cold.tree) {
            Some(light) if !heavy.is_empty() => green.cold.tree.targets(light.nodes()),
            Some(_) => all(),
            None => Vec::new(),
        };
        let again = || recorder.record(Pass::Warm, &mut green.worker, Loader::System, light);
        let warm = (!job.options.jvm_per_class).then(again).transpose()?;
        Ok((green, warm, heavy))
    };
    let (main, early_twin) = thread::scope(|scope| {
        let twin = (job.options.threads > 1).then(|| scope.spawn(|| twin_pass(Pass::EarlyTwin)));
        let main = cold_and_warm().inspect_err(|_| site.reaper.kill_all());
        (
            main,
            twin.map(|twin| twin.join().expect("the twin pass does not panic")),
        )
    });
    let (
        Green {
            mut worker,
            cold,
            knowledge,
        },
        warm,
        heavy,
    ) = main?;
    if cold.uses_shared_resources() {
        // It may hold a port, or a file that it deletes on exit.
        worker.dismiss();
    }
    let early_twin = early_twin
        .transpose()?
        .filter(|(twin, _)| !twin.uses_shared_resources());
    let (twin, mut other) = early_twin.map_or_else(|| twin_pass(Pass::Twin), Ok)?;
    let (warm, workers) = match warm {
        Some(warm) => (warm, [worker, other]),
        // With a JVM per class, only the twin's has seen every test.
        None => (
            recorder.record(Pass::Warm, &mut other, fresh, all())?,
            [other, worker],
        ),
    };
    let tolerated = knowledge.tolerated().into_iter().collect();
    Ok((
        Passes {
            cold,
            twin,
            warm,
            tolerated,
            heavy,
        },
        knowledge,
        workers,
    ))
}

/// Runs the reloaded pass, a second time if something fails in it, which may be chance.
fn settle_doubts<'a>(
    job: &Job,
    recorder: &Recorder<'a>,
    profile: &mut Profile,
    worker: &mut Worker<'a>,
) -> Result<()> {
    for _ in 0..2 {
        let Some(doubtful) = profile.doubtful() else {
            break;
        };
        let targets = profile.targets(&doubtful, job.test_classes);
        if !worker.is_fit() {
            // Code that runs once per JVM must have had its turn.
            *worker = recorder.start_worker()?;
            recorder.record(Pass::Twin, worker, Loader::System, targets.clone())?;
        }
        let reloaded = recorder.record(Pass::Reloaded, worker, Loader::Throwaway, targets)?;
        if profile.reconsider(&reloaded) {
            break;
        }
    }
    Ok(())
}
