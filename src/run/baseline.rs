//! The unmutated passes, from which the profile is made.

use std::thread;
use std::time::Instant;

use anyhow::Result;

use super::green::{self, GreenPass};
use super::passes::{PassKind, Recorder};
use super::slowed::OrdinaryPass;
use super::{Error, Job, OnEvent, summary};
use crate::jvm::stateless::stateful_extension;
use crate::jvm::worker::request::Target;
use crate::jvm::worker::{Worker, WorkerSetup};
use crate::run::trials::{BaselineTime, Needs};
use crate::verdict::outcome::Event;
use crate::verdict::profile::{Context, Passes, Profile, ROOT, Recording, warm_tests};
use crate::verdict::{Knowledge, Purpose};

pub struct Baseline<'a> {
    pub profile: Profile,
    pub knowledge: Knowledge,
    pub needs: Needs,
    /// JVMs that have run the suite.
    pub workers: Vec<Worker<'a>>,
    pub time: BaselineTime,
}

pub fn run<'a>(
    job: &'a Job,
    setup: &'a WorkerSetup<'a>,
    standby: Option<Worker<'a>>,
    listener: OnEvent<'a>,
) -> Result<Baseline<'a>, Error> {
    listener(Event::BaselineStarted {
        test_classes: job.test_classes.len(),
    });
    let start = Instant::now();
    let recorder = Recorder::new(job, setup, listener).beginning_with(standby);
    let has_scouts = recorder.has_usual_workers() && !job.options.judging.isolate;
    let (passes, second) = thread::scope(|scope| {
        let is_wanted = has_scouts && job.scouting_threads() > 1;
        let second = is_wanted.then(|| scope.spawn(|| recorder.warm_up(job)));
        let passes = both_passes(job, setup, &recorder).inspect_err(|_| setup.reaper.kill_all());
        (
            passes,
            second.and_then(|it| it.join().expect("warming up does not panic")),
        )
    });
    let (mut passes, mut knowledge, mut first, ordinary) = passes?;
    let (second, recording) = second.unzip();
    passes.second_jvm = recording.unwrap_or_default();
    knowledge.may_lack_heap = !recorder.has_usual_workers() && setup.command.limits_heap();
    // Outside a sandbox, only thus does the guard learn the commands by which tests clean up at exit.
    let has_commands = passes.cold.usage.iter().any(|it| it.starts_processes);
    if !has_scouts || !first.is_fit() || has_commands && !first.is_sandboxed() {
        first.dismiss();
    }
    super::past::after_passes(job, &passes, listener);
    let needs = Needs::of(&passes.cold);
    let unheard = summary::unheard_programs(&passes.cold);
    let mut profile = profile(job, setup, passes);
    if let Some(ordinary) = ordinary {
        ordinary.complete(&mut profile, &mut knowledge, setup);
    }
    let notices = (unheard
        .into_iter()
        .chain(needs.without_sandbox(setup.guard)))
    .chain(summary::slowed(&profile, &knowledge));
    notices.map(Event::Notice).for_each(listener);
    summary::details(&profile)
        .into_iter()
        .map(Event::Detail)
        .for_each(listener);
    listener(Event::BaselineFinished {
        tests: profile.tree.tests_under(ROOT).count() as u32,
    });
    Ok(Baseline {
        profile,
        knowledge,
        needs,
        time: BaselineTime {
            start,
            one_run: recorder.one_run(),
        },
        workers: second
            .into_iter()
            .chain([first])
            .filter(Worker::is_fit)
            .collect(),
    })
}

fn both_passes<'a>(
    job: &Job,
    setup: &'a WorkerSetup<'a>,
    recorder: &Recorder<'a>,
) -> Result<(Passes, Knowledge, Worker<'a>, Option<OrdinaryPass>), Error> {
    let GreenPass {
        mut worker,
        cold,
        knowledge,
        ordinary,
    } = green::cold_pass(job, setup, recorder)?;
    let targets = warm_tests(&cold).map(|tests| match tests.is_whole_suite() {
        true => Target::classes(job.test_classes),
        false => cold.tree.targets(tests.nodes()),
    });
    let warm = match targets {
        Some(targets) if worker.is_fit() && !job.is_forecast => {
            recorder.record(PassKind::Warm, &mut worker, targets)?
        }
        _ => Recording::default(),
    };
    let tolerated = knowledge.tolerated(Purpose::Proof).into_iter().collect();
    let passes = Passes {
        cold,
        warm,
        second_jvm: Recording::default(),
        tolerated,
    };
    Ok((passes, knowledge, worker, ordinary))
}

fn profile(job: &Job, setup: &WorkerSetup, passes: Passes) -> Profile {
    let changed_by_loaders = setup.changed_by_loaders.lock().unwrap().clone();
    // Calls into such a class have no mark, and neither has its code.
    let unmarked = changed_by_loaders
        .into_keys()
        .filter(|it| setup.libraries.get(it).is_some())
        .min();
    let context = Context {
        marks: setup.forms.marks(),
        mutant_count: job.mutants.len(),
        extension_of: |class: &str| stateful_extension(class, job.program).or(unmarked.clone()),
        has_jvm_per_class: job.options.suite.jvm_per_class,
        wants_matrix: job.options.judging.full_mutation_matrix,
    };
    let mut profile = Profile::new(passes, context);
    for mutant in setup.unprobed_mutants(job.mutants) {
        profile.assume_the_worst(mutant);
    }
    profile
}
