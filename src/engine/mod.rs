//! A run from start to end: the baseline, then every mutant on as many workers as there are threads.

mod baseline;
mod columns;
mod error;
mod green;
mod interrupt;
mod lane;
mod passes;
mod past;
mod reproduce;
mod seat;
mod summary;
mod survey;
mod timing;

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;

use anyhow::Context;

use crate::config::RunOptions;
use crate::guard::FileGuard;
use crate::instrument::Forms;
use crate::judge::{Judge, Knowledge, Ruling};
use crate::mutant::Mutant;
use crate::outcome::{Event, Outcome};
use crate::profile::{NodeId, Profile};
use crate::program::Program;
use crate::schedule::{Bundles, Locks, Queue};
use crate::worker::command::JavaCommand;
use crate::worker::reaper::Reaper;
use crate::worker::{Site, launcher};
use baseline::Baseline;
pub use error::Error;
use lane::Lane;
pub use past::{Past, Resumed};
pub use survey::survey;
use timing::Timing;

pub struct Job<'a> {
    pub options: &'a RunOptions,
    pub program: &'a Program,
    /// Those of a class are next to each other.
    pub mutants: &'a [Mutant],
    /// Dotted names, in the order in which they run.
    pub test_classes: &'a [String],
    pub past: Past<'a>,
}

type Listener<'a> = &'a (dyn Fn(Event) + Sync);

/// What the lanes share while they judge.
struct Court<'a> {
    job: &'a Job<'a>,
    site: &'a Site<'a>,
    profile: Profile,
    /// By mutant, the nodes that run its code. Only for the kill matrix.
    reaching: Option<Vec<Vec<NodeId>>>,
    knowledge: Mutex<Knowledge>,
    bundles: Bundles,
    locks: Locks,
    timing: Timing,
    listener: Listener<'a>,
}

pub fn run(job: &Job, listener: Listener) -> Result<Outcome, Error> {
    at_site(job, listener, |job, site, listener| {
        match baseline::run(job, site, listener) {
            _ if site.reaper.is_stopped() => Ok(Outcome {
                verdicts: vec![None; job.mutants.len()],
                interrupted: true,
                ..Outcome::default()
            }),
            baseline => Ok(judge_all(job, site, baseline?, listener)),
        }
    })
}

/// Sets up all that workers need, for as long as `work` takes. It takes over Ctrl-C for good.
fn at_site<T>(
    job: &Job,
    listener: Listener,
    work: impl for<'s> FnOnce(&'s Job<'s>, &'s Site<'s>, Listener<'s>) -> Result<T, Error>,
) -> Result<T, Error> {
    let folder = scratch_folder().context("cannot make a temporary folder")?;
    let scratch = dunce::canonicalize(folder.path()).context("cannot find the temporary folder")?;
    let reaper =
        Arc::new(Reaper::start(&scratch).context("cannot start opflip's clean-up process")?);
    interrupt::pass_on_to(&reaper).context("cannot handle Ctrl-C")?;

    let options = job.options;
    let mut class_path = class_path(options);
    class_path.extend(launcher::missing_jars(&class_path, &scratch)?);
    let mut forms = Forms::new(job.program, job.mutants);
    if let Some(tracer) = job.past.tracer {
        tracer.ignore(&scratch);
        forms.mark_blocks_in(|class| options.scope.includes_class(&class.replace('/', ".")));
    }
    let site = Site {
        options,
        program: job.program,
        forms: &forms,
        mutant_count: job.mutants.len(),
        command: JavaCommand::new(&options.jvm, &options.jvm_args, class_path, &scratch)?,
        reloadable: Default::default(),
        guard: FileGuard::new(&scratch).context("cannot read the temporary folder's age")?,
        reaper: &reaper,
        scratch: &scratch,
        rewoven: Mutex::default(),
        tracer: job.past.tracer,
    };
    work(job, &site, listener)
}

/// Tests, classes, then libraries, unless the given class path has its own place for them.
fn class_path(options: &RunOptions) -> Vec<PathBuf> {
    let own = [&options.tests[..], &options.classes].concat();
    let is_placed = own.iter().all(|entry| options.class_path.contains(entry));
    let mut entries = [if is_placed { &[] } else { &own[..] }, &options.class_path].concat();
    let mut seen = HashSet::new();
    entries.retain(|entry| seen.insert(entry.clone()));
    entries
}

fn scratch_folder() -> std::io::Result<tempfile::TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix("opflip-").tempdir()
}

fn judge_all<'a>(
    job: &'a Job,
    site: &'a Site<'a>,
    baseline: Baseline<'a>,
    listener: Listener<'a>,
) -> Outcome {
    let Baseline {
        profile,
        reaching,
        knowledge,
        mut workers,
        time,
    } = baseline;
    let knowledge = Mutex::new(knowledge);
    let court = Court {
        job,
        site,
        profile,
        reaching,
        knowledge,
        bundles: Bundles::new(job.mutants),
        locks: Locks::default(),
        timing: Timing::after(time),
        listener,
    };
    let mut lanes: Vec<_> = (0..job.options.threads)
        .map(|_| Lane::new(&court, workers.pop()))
        .collect();
    drop(workers);
    let mut rulings = court.first_rulings();
    loop {
        let pending = court.pending(&mut rulings);
        if pending.is_empty() || site.reaper.is_stopped() {
            break;
        }
        court.judge(&pending, &mut lanes, &mut rulings);
    }
    // One at a time, since shutdown hooks may use the same files.
    for error in lanes.into_iter().filter_map(|lane| lane.dismiss().err()) {
        listener(Event::Notice(format!("{error:#}")));
    }
    let time = court.timing.spent(job.options.threads);
    time.lines()
        .into_iter()
        .map(Event::Detail)
        .for_each(listener);
    let knowledge = court.knowledge.lock().unwrap();
    let mut outcome = Outcome {
        time: Some(time),
        interrupted: rulings.iter().any(Option::is_none),
        verdicts: rulings
            .into_iter()
            .map(|ruling| Some(ruling?.verdict))
            .collect(),
        suite: summary::of_suite(&court.profile, &knowledge, site.forms),
    };
    if job.options.full_mutation_matrix {
        columns::number(&mut outcome, &court.profile.tree, &knowledge);
    }
    if let Some(tracer) = job.past.tracer {
        tracer.finish(job, &court.profile, &knowledge, &outcome);
    }
    outcome
}

impl<'a> Court<'a> {
    /// The mutants without a ruling, after striking the kills of tests that have turned out flaky.
    fn pending(&self, rulings: &mut [Option<Ruling>]) -> Vec<usize> {
        let knowledge = self.knowledge.lock().unwrap();
        for ruling in rulings.iter_mut() {
            ruling.take_if(|ruling| {
                ruling
                    .killer
                    .is_some_and(|killer| !knowledge.may_kill(killer, &self.profile.tree))
            });
        }
        (0..rulings.len())
            .filter(|&number| rulings[number].is_none())
            .collect()
    }

    fn judge(&self, pending: &[usize], lanes: &mut [Lane], rulings: &mut [Option<Ruling>]) {
        let rulings = Mutex::new(rulings);
        let queue = Queue::new(
            pending,
            &self.bundles,
            |mutant| self.profile.expected_time(mutant),
            lanes.len(),
        );
        let done = AtomicUsize::new(self.job.mutants.len() - pending.len());
        let work = |position: usize, lane: &mut Lane| {
            while let Some(number) = queue.next(position) {
                let mut lab = lane.lab_for(number);
                let (mutant, isolate) = (
                    (number, &self.job.mutants[number]),
                    self.job.options.isolate,
                );
                let judge = Judge::new(&self.profile, &self.knowledge, mutant, &mut lab);
                let mut ruling = if isolate {
                    judge.judge_in_isolation()
                } else {
                    judge.judge()
                };
                if let Some(reaching) = &self.reaching {
                    let judge = Judge::new(&self.profile, &self.knowledge, mutant, &mut lab);
                    judge.add_row(&mut ruling.verdict, &reaching[number], isolate);
                }
                lab.close(&ruling.verdict.finding);
                // An interrupt kills the JVMs, which looks like the mutant's doing.
                if self.site.reaper.is_stopped() {
                    break;
                }
                self.announce(number, &ruling);
                rulings.lock().unwrap()[number] = Some(ruling);
                (self.listener)(Event::Judged {
                    done: done.fetch_add(1, Ordering::Relaxed) + 1,
                });
            }
        };
        thread::scope(|scope| {
            for (position, lane) in lanes.iter_mut().enumerate() {
                scope.spawn(move || work(position, lane));
            }
        });
    }
}
