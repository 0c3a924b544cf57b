//! One thread's JVM, and the lab that turns the judge's trials into requests to it.

use std::collections::BTreeMap;
use std::time::Instant;

use anyhow::{Result, ensure};

use super::Court;
use super::seat::Seat;
use super::timing::Bill;
use crate::judge::{Lab, Observation, Purpose, Trial};
use crate::outcome::{Finding, Level};
use crate::profile::{Checkpoint, ROOT, Recording};
use crate::worker::command::Compiler;
use crate::worker::protocol::{Ending, NodeKind, Report};
use crate::worker::request::{Loader, Request};
use crate::worker::{Install, Launch, Worker};

pub struct Lane<'c, 'a> {
    court: &'c Court<'a>,
    quick: Seat<'a>,
    /// Stays empty unless there are slow tests or many hangs.
    optimising: Seat<'a>,
}

pub struct MutantLab<'l, 'c, 'a> {
    lane: &'l mut Lane<'c, 'a>,
    mutant: usize,
    start: Instant,
    bill: Bill,
}

impl<'c, 'a> Lane<'c, 'a> {
    pub fn new(court: &'c Court<'a>, worker: Option<Worker<'a>>) -> Self {
        Self {
            court,
            quick: Seat::of(worker),
            optimising: Seat::default(),
        }
    }

    pub fn lab_for(&mut self, mutant: usize) -> MutantLab<'_, 'c, 'a> {
        MutantLab {
            lane: self,
            mutant,
            start: Instant::now(),
            bill: Bill::default(),
        }
    }

    pub fn dismiss(self) -> Result<()> {
        for mut worker in [self.quick.worker, self.optimising.worker]
            .into_iter()
            .flatten()
        {
            worker.dismiss();
            self.court.site.guard.undo(worker.take_touched(), true)?;
        }
        Ok(())
    }

    fn seat(&mut self, trial: &Trial) -> &mut Seat<'a> {
        match trial.compiler {
            Compiler::Quick => &mut self.quick,
            Compiler::Optimising => &mut self.optimising,
        }
    }
}

impl<'c, 'a> MutantLab<'_, 'c, 'a> {
    /// Adds the mutant's time to the run's.
    pub fn close(self, finding: &Finding) {
        (self.lane.court.timing).add(&self.bill, finding, self.start.elapsed());
    }

    fn install(&self, trial: &Trial) -> Result<Install<'a>> {
        let court = self.lane.court;
        let forms = court.site.forms;
        let runs_long = trial.purpose == Purpose::Endurance
            || trial.level != Level::Warm
                && !court.profile.computing_time_of(trial.selection).is_zero();
        let form_of = |class| match trial.purpose {
            // A method at the size limit has no room for the meter.
            Purpose::Definition => forms
                .plain(self.mutant, class, true)
                .or_else(|_| forms.plain(self.mutant, class, false))
                .map(Into::into),
            purpose if trial.level == Level::FreshJvm && !purpose.has_mutant_on() => {
                forms.metered(class)
            }
            _ if runs_long => forms.switched_alone(self.mutant, class),
            _ => forms.switched(self.mutant, class),
        };
        let classes = court.job.mutants[self.mutant].classes().into_iter();
        let mutated = classes.map(|class| Ok((class, form_of(class)?)));
        let mut install = BTreeMap::new();
        if trial.level != Level::FreshJvm && !runs_long {
            for &first in court.bundles.around(self.mutant) {
                let class = &*court.job.mutants[first].class;
                install.extend(forms.switched(first, class).map(|form| (class, form)));
            }
        }
        install.extend(mutated.collect::<Result<Vec<_>>>()?);
        Ok(Install::Mutated(install))
    }

    fn request(&mut self, trial: &Trial, loader: Loader) -> Request<'c> {
        let Court { profile, job, .. } = self.lane.court;
        let one_test =
            matches!(trial.selection.nodes(), &[node] if profile.tree[node].kind == NodeKind::Test);
        let is_set_up = trial.level == Level::Warm && self.lane.seat(trial).is_set_up();
        let checkpoint = |it: &Checkpoint| {
            let fields = it.fields.iter().map(|&field| profile.statics.name(field));
            (profile.tree[it.after].id.as_str(), fields.collect())
        };
        Request {
            loader,
            mutants: Vec::from_iter(trial.purpose.has_mutant_on().then_some(self.mutant)),
            profile: false,
            is_rerun: false,
            record: matches!(
                trial.purpose,
                Purpose::Proof | Purpose::Survey | Purpose::Reference
            ),
            skip_after_failure: !one_test,
            targets: profile.targets(trial.selection, job.test_classes),
            tolerated: trial
                .tolerated
                .iter()
                .map(|&node| profile.tree[node].id.as_str())
                .collect(),
            checkpoints: trial.checkpoints.iter().map(checkpoint).collect(),
            budgets: profile.budgets(trial.selection, trial.purpose.patience(), is_set_up),
        }
    }

    fn execute(&mut self, trial: &Trial, run: &mut Recording) -> Result<Report> {
        let court = self.lane.court;
        ensure!(!court.site.reaper.is_stopped(), "interrupted");
        let install = self.install(trial)?;
        let launch = Launch::with(trial.compiler);
        let starting = Instant::now();
        let (mut worker, loader) = if trial.level == Level::FreshJvm {
            let mut parts = court.job.mutants[self.mutant].parts();
            let rewoven = parts.any(|part| court.site.rewoven.lock().unwrap().contains(part.class));
            (
                Worker::start(
                    court.site,
                    &install,
                    Launch {
                        on_class_path: rewoven,
                        ..launch
                    },
                )?,
                Loader::System,
            )
        } else {
            let loader = self.lane.seat(trial).loader_for(trial, &court.profile);
            let worker = self.lane.seat(trial).worker.take();
            (
                worker.map_or_else(|| Worker::start(court.site, &install, launch), Ok)?,
                loader,
            )
        };
        let waiting = Instant::now();
        let _held = court
            .locks
            .acquire(court.profile.resources_of(trial.selection));
        let running = Instant::now();
        let report = worker.run(&install, &self.request(trial, loader), run);
        let ending = Instant::now();
        if trial.level == Level::FreshJvm || !worker.is_fit() || worker.holds_a_port() {
            worker.dismiss();
        }
        self.bill.jvms += waiting - starting + ending.elapsed();
        self.bill.waiting += running - waiting;
        if let Ok(report) = &report {
            self.bill.add(trial.purpose, report, ending - running);
        }
        // A test that is cut short has not cleaned up either.
        let unmutated = !trial.purpose.has_mutant_on()
            && report
                .as_ref()
                .is_ok_and(|report| report.ending == Ending::Passed);
        let removed_files = court.site.guard.undo(worker.take_touched(), !unmutated)?;
        if worker.is_fit() {
            self.lane.seat(trial).worker = Some(worker);
            if let (Ok(report), Loader::Throwaway | Loader::NewlyKept) = (&report, loader) {
                self.lane.seat(trial).memory = report.memory;
            }
            if removed_files && unmutated && trial.level == Level::Warm {
                // The warm classes may count on them, and the next failure would pass for the mutant's.
                self.renew_warm_state();
            }
        } else if trial.level != Level::FreshJvm {
            self.lane.seat(trial).retire_worker();
        }
        report
    }
}

impl Lab for MutantLab<'_, '_, '_> {
    fn run(&mut self, trial: &Trial) -> Result<Observation> {
        let start = Instant::now();
        let court = self.lane.court;
        let mutant = &court.job.mutants[self.mutant];
        let mut run = Recording::default();
        let report = self
            .execute(trial, &mut run)
            .inspect_err(|_| self.lane.seat(trial).retire_worker())?;
        let at = match (
            court.profile.tree.locate(&report.ended_in),
            trial.selection.nodes(),
        ) {
            (ROOT, &[only]) if report.ending != Ending::Failed => only,
            (located, _) => located,
        };
        tracing::debug!(
            mutant = self.mutant,
            site = %format_args!("{}.{}:{}", mutant.class, mutant.method, mutant.line),
            once = ?court.profile.coverage[self.mutant].runs_once,
            purpose = ?trial.purpose,
            level = ?trial.level,
            tests = report.tests,
            ms = start.elapsed().as_secs_f32() * 1e3,
            ending = ?report.ending,
            at = court.profile.tree[at].name,
            detail = report.detail,
        );
        run.report = report;
        let seen = Observation {
            at,
            run,
            time: start.elapsed(),
        };
        if let Some(tracer) = court.site.tracer {
            tracer.add_trial(self.mutant, trial.purpose, &seen, &court.profile);
        }
        Ok(seen)
    }

    fn renew_warm_state(&mut self) {
        self.lane.quick.warm = Loader::NewlyKept;
        self.lane.optimising.warm = Loader::NewlyKept;
    }

    fn replace_jvm(&mut self) {
        self.lane.quick.retire_worker();
        self.lane.optimising.retire_worker();
    }
}
