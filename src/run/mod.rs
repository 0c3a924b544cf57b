//! A run from start to end: the baseline, then every mutant on as many workers as there are threads.

mod baseline;
mod columns;
mod error;
mod green;
mod line_coverage;
mod passes;
mod past;
mod reproduce;
mod slowed;
mod standby;
mod summary;
mod survey;
mod trials;

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use anyhow::Context;
use baseline::Baseline;
pub use error::Error;
pub use line_coverage::line_coverage;
pub use past::{Past, Resumed, Tracing};
pub use standby::on_standby;
pub use survey::survey;
use trials::{Runner, Timing, why_no_copies};

use crate::bytecode::program::Program;
use crate::jvm::guard::{FileGuard, RealFiles};
use crate::jvm::instrument::Forms;
use crate::jvm::stateless::libraries_to_mark;
use crate::jvm::worker::command::JavaCommand;
use crate::jvm::worker::reaper::Reaper;
use crate::jvm::worker::{Worker, WorkerSetup, launcher};
use crate::mutation::mutant::Mutant;
use crate::options::{RunOptions, Secrets, module_path};
use crate::storage::interrupt::Takeover;
use crate::storage::private_folder;
use crate::verdict::gathering::add_evidence;
use crate::verdict::outcome::{Event, Outcome};
use crate::verdict::{Judging, Knowledge, MutantFacts, Ruling, Strategy};

pub struct Job<'a> {
    pub options: &'a RunOptions,
    pub program: &'a Program,
    /// Those of a class are next to each other.
    pub mutants: &'a [Mutant],
    /// Dotted names, in the order in which they run.
    pub test_classes: &'a [String],
    pub past: Past<'a>,
    /// Its kills are only likely, and come as soon as they can. It finds no survivors.
    pub is_forecast: bool,
}

impl Job<'_> {
    /// How many threads have scouts. A forecast would be over before a second one had started.
    fn scouting_threads(&self) -> usize {
        if self.is_forecast {
            1
        } else {
            self.options.threads
        }
    }
}

pub type OnEvent<'a> = &'a (dyn Fn(Event) + Sync);

pub fn run(job: &Job, listener: OnEvent) -> Result<Outcome, Error> {
    with_setup(job, listener, |job, setup, listener| {
        run_with(job, setup, None, listener)
    })
}

/// `standby` takes the place of the first JVM.
fn run_with<'a>(
    job: &'a Job,
    setup: &'a WorkerSetup<'a>,
    standby: Option<Worker<'a>>,
    listener: OnEvent<'a>,
) -> Result<Outcome, Error> {
    match baseline::run(job, setup, standby, listener) {
        _ if setup.reaper.is_stopped() => Ok(Outcome {
            verdicts: vec![None; job.mutants.len()],
            interrupted: true,
            ..Outcome::default()
        }),
        baseline => Ok(judge_all(job, setup, baseline?, listener)),
    }
}

/// Sets up all that workers need, for as long as `work` takes. It takes over Ctrl-C for good.
fn with_setup<T>(
    job: &Job,
    listener: OnEvent,
    work: impl for<'s> FnOnce(&'s Job<'s>, &'s WorkerSetup<'s>, OnEvent<'s>) -> Result<T, Error>,
) -> Result<T, Error> {
    let folder = private_folder::temporary().context("cannot make a temporary folder")?;
    let scratch = dunce::canonicalize(folder.path()).context("cannot find the temporary folder")?;
    let reaper =
        Arc::new(Reaper::start(&scratch).context("cannot start opflip's clean-up process")?);
    let to_stop = Arc::downgrade(&reaper);
    // Verdicts that are finished should reach the reports.
    std::mem::forget(Takeover::new(move || {
        to_stop.upgrade().iter().for_each(|it| it.stop_all())
    }));

    let options = job.options;
    let mut class_path = class_path(options);
    class_path.extend(launcher::missing_jars(
        &class_path,
        options.maven.as_deref(),
        &scratch,
    )?);
    let libraries = match options.judging.isolate || job.is_forecast {
        true => Program::default(),
        false => libraries_to_mark(job.program, &options.class_path, job.test_classes),
    };
    let mut forms = Forms::new(job.program, job.mutants);
    forms.mark_state_in(&libraries);
    if let Some(tracer) = job.past.tracer {
        tracer.ignore(&scratch);
    }
    if job.past.tracer.is_some_and(|it| it.numbers() > 0) {
        forms.mark_blocks_in(|class| options.scope.includes_class(&class.replace('/', ".")));
    }
    let secrets = Arc::new(Secrets::of(options));
    let notify = |line| listener(Event::Notice(line));
    let real_files = RealFiles::new(&scratch, secrets.clone(), &notify)?;
    let guard = FileGuard::new(&scratch, options.judging.sandbox, real_files);
    let setup = WorkerSetup {
        options,
        secrets,
        program: job.program,
        libraries: &libraries,
        forms: &forms,
        mutant_count: job.mutants.len(),
        command: JavaCommand::new(&options.jvm, &options.jvm_args, class_path, &scratch)?,
        guard: &guard,
        reaper: &reaper,
        scratch: &scratch,
        changed_by_loaders: Mutex::default(),
        with_children_left_alone: Mutex::default(),
        tracer: job.past.tracer.map(|it| it as _),
    };
    work(job, &setup, listener)
}

/// Tests, classes, then libraries, unless the given class path has its own place for them.
/// Those on the module path are there alone, or their resources would be found twice.
fn class_path(options: &RunOptions) -> Vec<PathBuf> {
    let mut own = [&options.tests[..], &options.classes].concat();
    let modules = module_path(&options.jvm_args);
    let is_module = |entry: &PathBuf| {
        // An entry of the module path may be a folder of modules.
        let real = dunce::canonicalize(entry).unwrap_or_default();
        let is_packed = real.is_file() || real.join("module-info.class").is_file();
        let mut places = real.ancestors().take(1 + usize::from(is_packed));
        places.any(|it| modules.iter().any(|module| module == it))
    };
    own.retain(|entry| !is_module(entry));
    let is_placed = own.iter().all(|entry| options.class_path.contains(entry));
    let mut entries = [if is_placed { &[] } else { &own[..] }, &options.class_path].concat();
    let mut seen = HashSet::new();
    entries.retain(|entry| seen.insert(entry.clone()));
    entries
}

fn judge_all<'a>(
    job: &'a Job,
    setup: &'a WorkerSetup<'a>,
    baseline: Baseline<'a>,
    listener: OnEvent<'a>,
) -> Outcome {
    let Baseline {
        profile,
        mut knowledge,
        needs,
        workers,
        time,
    } = baseline;
    let no_copies = why_no_copies(job.options);
    if let Some(Some(reason)) = no_copies {
        listener(Event::Notice(format!(
            "True state comes from new JVMs instead of snapshots, which is slower: {reason}"
        )));
    }
    let strategy = Strategy {
        isolate: job.options.judging.isolate,
        has_copies: no_copies.is_none(),
        wants_matrix: job.options.judging.full_mutation_matrix,
        is_forecast: job.is_forecast,
    };
    let timing = Timing::after(time, job.mutants.len());
    let runner = Runner::new((job, setup), profile, timing, listener);
    let profile = &runner.profile;
    let rulings = past::first_rulings(job, profile, &mut knowledge);
    let judged = Mutex::new(HashSet::<_>::from_iter(
        (0..rulings.len()).filter(|&it| rulings[it].is_some()),
    ));
    let announce = |mutant: usize, ruling: &mut Ruling, knowledge: &Knowledge| {
        let (verdict, tree) = (&mut ruling.verdict, &profile.tree);
        add_evidence(
            verdict,
            &job.mutants[mutant],
            &profile.observed[mutant],
            tree,
        );
        runner.timing.add_verdict(mutant, &verdict.finding);
        listener(Event::Ruled {
            mutant,
            verdict: Box::new(verdict.clone()),
            flaky: Vec::from_iter(knowledge.flaky.iter().map(|&it| tree[it].name.clone())),
        });
        let judged = &mut *judged.lock().unwrap();
        judged.insert(mutant);
        listener(Event::Judged { done: judged.len() });
    };
    let facts = facts(job, setup);
    let judging = Judging::new((profile, strategy), &facts, (knowledge, rulings), &announce);
    let time = trials::judge_all(&runner, &judging, workers, needs);
    let (rulings, knowledge) = judging.finish();

    time.lines()
        .into_iter()
        .map(Event::Detail)
        .for_each(listener);
    let mut outcome = Outcome {
        time: Some(time),
        costs: runner.timing.costs(),
        interrupted: rulings.iter().any(Option::is_none),
        verdicts: rulings.into_iter().map(|it| Some(it?.verdict)).collect(),
        suite: summary::of_suite(profile, &knowledge, setup.forms, job.program),
    };
    if job.options.judging.full_mutation_matrix {
        columns::number(&mut outcome, &profile.tree, &knowledge);
    }
    if let Some(tracer) = job.past.tracer {
        tracer.finish(job, profile, &knowledge, &outcome);
    }
    outcome
}

fn facts(job: &Job, setup: &WorkerSetup) -> Vec<MutantFacts> {
    /// What a class names if it takes locks, or makes threads wait for each other.
    const SIGNS: [&str; 2] = ["java/util/concurrent/", "notify"];
    let unprobed = HashSet::<_>::from_iter(setup.unprobed_mutants(job.mutants));
    let mut facts = Vec::with_capacity(job.mutants.len());
    for of_class in job.mutants.chunk_by(|a, b| a.class == b.class) {
        let bytes = job
            .program
            .get(&of_class[0].class)
            .map_or(&[][..], |it| &it.bytes);
        let coordinates_threads = SIGNS
            .iter()
            .any(|it| memchr::memmem::find(bytes, it.as_bytes()).is_some());
        for mutant in of_class {
            let number = facts.len();
            facts.push(MutantFacts {
                class: mutant.class.clone(),
                method_position: mutant.method_position,
                is_switched_with_all: !unprobed.contains(&number)
                    && setup.forms.is_switched_with_all(number),
                coordinates_threads,
            });
        }
    }
    facts
}
