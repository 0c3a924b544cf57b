//! Each thread's long-lived JVMs, in which trials take a millisecond.

use std::collections::{BTreeMap, HashMap};
use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use anyhow::Result;

use super::bundles::Bundles;
use super::model::Phase;
use super::queue::Queue;
use super::runner::{Runner, SharedResource, TaskTrial};
use crate::jvm::worker::command::Compiler;
use crate::jvm::worker::{Install, Launch, Rights, Worker};
use crate::verdict::profile::{Profile, Recording};
use crate::verdict::{Judging, Observation, Purpose, Start, Task, Trial};

/// After so many requests, a JVM has most likely done what tests set up only once.
const USES_TO_SET_UP: u32 = 50;
/// A test that takes this much longer by itself than in the suite starts an application each time.
const RESTART_TIME: Duration = Duration::from_secs(1);

pub(super) struct Scouts<'r, 'a> {
    shared: Shared<'r, 'a>,
    /// By thread, then by compiler.
    scouts: Vec<[Scout<'a>; 2]>,
}

struct Shared<'r, 'a> {
    runner: &'r Runner<'a>,
    bundles: Bundles,
    /// What hangs and tests that compute for long have taken so far, on average for each thread.
    long_runs: Mutex<Duration>,
}

#[derive(Default)]
struct Scout<'a> {
    worker: Option<Worker<'a>>,
    uses: u32,
    has_run_the_suite: bool,
    /// By class and name of a constant, the task that has left it changed.
    changed: HashMap<(String, String), Task>,
}

impl<'r, 'a> Scouts<'r, 'a> {
    pub fn new(runner: &'r Runner<'a>, mut warm: Vec<Worker<'a>>) -> Self {
        let scouts = (0..runner.job.scouting_threads()).map(|_| {
            let worker = warm.pop();
            let quick = Scout {
                has_run_the_suite: worker.is_some(),
                worker,
                ..Scout::default()
            };
            [quick, Scout::default()]
        });
        Self {
            scouts: scouts.collect(),
            shared: Shared {
                runner,
                bundles: Bundles::new(runner.job.mutants),
                long_runs: Mutex::default(),
            },
        }
    }

    /// Takes each task as far as scouts can.
    pub fn run(&mut self, tasks: &[Task], judging: &Judging) {
        let shared = &self.shared;
        let mutants = Vec::from_iter(tasks.iter().filter_map(|it| it.mutant()));
        let queue = &self.queue(&mutants, self.scouts.len());
        shared.runner.timing.model().begin(Phase::Scouts);
        thread::scope(|scope| {
            for (place, pair) in self.scouts.iter_mut().enumerate() {
                scope.spawn(move || {
                    while let Some(mutant) =
                        queue.next(place).filter(|_| !shared.runner.is_stopped())
                    {
                        shared.advance(mutant, pair, judging);
                    }
                });
            }
        });
    }

    pub fn queue(&self, mutants: &[usize], threads: usize) -> Queue {
        let cost = |mutant| self.shared.runner.profile.expected_time(mutant);
        Queue::new(mutants, &self.shared.bundles, cost, threads)
    }

    /// Those that the suite needs.
    pub fn loaded_classes(&mut self) -> Vec<String> {
        let best = self
            .scouts
            .iter_mut()
            .flatten()
            .find_map(|scout| scout.worker.as_mut());
        best.and_then(|it| it.loaded_classes().ok())
            .unwrap_or_default()
    }

    /// Afterwards, files are as they were before the run, which is where true state begins.
    pub fn dismiss(&mut self) {
        thread::scope(|scope| {
            for scout in self
                .scouts
                .iter_mut()
                .flatten()
                .filter(|it| it.worker.is_some())
            {
                scope.spawn(|| scout.retire());
            }
        });
    }
}

impl<'a> Shared<'_, 'a> {
    fn advance(&self, mutant: usize, pair: &mut [Scout<'a>; 2], judging: &Judging) {
        let task = Task::Mutant(mutant);
        while let Some(trial) = judging.next(task).filter(|it| it.start == Start::Scout) {
            let runs_long = self.runs_long(&trial);
            let compiler = match runs_long {
                true => (self.runner).compiler_for(&trial.tests, *self.long_runs.lock().unwrap()),
                false => Compiler::Quick,
            };
            let scout = &mut pair[compiler as usize];
            let run = |order: &TaskTrial| {
                let mut has_renewed = false;
                let seen = loop {
                    match self.run((mutant, runs_long), order, scout, compiler) {
                        Ok(seen) if scout.has_met_leftovers(task, &seen, &self.runner.profile) => {}
                        // This time the test should find the late constant, as it does in the suite.
                        Ok(seen) if seen.late.has_renewed && !has_renewed => has_renewed = true,
                        seen => break seen,
                    }
                };
                if let Some(seen) = seen.as_ref().ok().filter(|_| runs_long) {
                    *self.long_runs.lock().unwrap() +=
                        seen.time / self.runner.job.scouting_threads() as u32;
                }
                self.note_fitness(order.trial, &seen, scout, judging);
                Some(seen)
            };
            if !self.runner.settle((task, trial), judging, run) {
                return;
            }
        }
    }

    fn runs_long(&self, trial: &Trial) -> bool {
        trial.purpose == Purpose::Endurance
            || !(self.runner.profile.computing_time_of(&trial.tests)).is_zero()
    }

    /// A control has no mutant on, but runs in the same form of `mutant`'s class.
    fn run(
        &self,
        (mutant, runs_long): (usize, bool),
        order: &TaskTrial,
        scout: &mut Scout<'a>,
        compiler: Compiler,
    ) -> Result<Observation> {
        let (runner, trial) = (self.runner, order.trial);
        let install = self.install(mutant, runs_long)?;
        let worker = match &mut scout.worker {
            Some(worker) => worker,
            empty => empty.insert(runner.start(&install, Launch::with(compiler))?),
        };
        worker.rights = Rights::Own;
        let mut request = runner.request(
            order,
            scout.has_run_the_suite || scout.uses > USES_TO_SET_UP,
        );
        request.is_rerun = true;
        let mut earlier_runs = 0;
        let seen = loop {
            scout.uses += 1;
            match runner.observe((worker, &install), (trial, &request), Recording::default()) {
                Ok(seen) if seen.passed() && earlier_runs + 1 < trial.runs => earlier_runs += 1,
                seen => break seen,
            }
        };
        let is_damaged = |seen: &Observation| {
            // An application takes too long to start again.
            let must_pass = trial
                .tests
                .nodes()
                .iter()
                .all(|&it| runner.profile.gets_no_state(it));
            trial.mutants.is_empty()
                && (seen.has_changed_a_constant() || must_pass && !seen.passed())
        };
        if !worker.is_fit() || seen.as_ref().is_ok_and(is_damaged) {
            scout.retire();
        }
        let mut seen = seen?;
        seen.earlier_runs = earlier_runs;
        Ok(seen)
    }

    /// A long run gets a form with just its mutant behind the switch, which runs faster.
    fn install(&self, mutant: usize, runs_long: bool) -> Result<Install<'a>> {
        let (mutants, forms) = (self.runner.job.mutants, self.runner.setup.forms);
        let mut install = BTreeMap::new();
        for &first in self.bundles.around(mutant).iter().filter(|_| !runs_long) {
            let class = &*mutants[first].class;
            install.extend(forms.switched(first, class).map(|form| (class, form)));
        }
        for class in mutants[mutant].classes() {
            let form = match runs_long {
                true => forms.switched_only(&[mutant], class),
                false => forms.switched(mutant, class),
            };
            install.insert(class, form?);
        }
        Ok(Install::Mutated(install))
    }

    /// Leaves to true state the classes that cannot run beside others, or only slowly.
    fn note_fitness(
        &self,
        trial: &Trial,
        seen: &Result<Observation>,
        scout: &Scout,
        judging: &Judging,
    ) {
        let profile = &self.runner.profile;
        let &[unit] = trial.tests.nodes() else { return };
        let is_unfit = match seen {
            Err(error) => error.is::<SharedResource>(),
            Ok(seen) => {
                let time = seen.time.saturating_sub(seen.report.swap_time);
                let is_slow = time > RESTART_TIME + 4 * profile.time_alone(unit);
                is_slow
                    && scout.has_run_the_suite
                    && !seen.hung()
                    && trial.purpose == Purpose::Search
            }
        };
        if is_unfit && !profile.gets_no_state(unit) && !trial.tests.is_whole_suite() {
            let class = profile.units_of(profile.tree.top_level(unit));
            judging.knowledge().unfit_for_scouts.extend(class);
        }
    }
}

impl Scout<'_> {
    /// Whether the trial found a constant as another task had left it, and so has to run again.
    fn has_met_leftovers(&mut self, task: Task, seen: &Observation, profile: &Profile) -> bool {
        if self.worker.is_none() || self.changed.is_empty() && !seen.has_changed_a_constant() {
            return false;
        }
        let field = |mark| {
            profile
                .statics
                .mark(mark)?
                .field()
                .map(|(class, name)| (class.into(), name.into()))
        };
        let last = HashMap::<_, _>::from_iter(
            seen.constants
                .iter()
                .filter_map(|&(mark, is_same)| Some((field(mark)?, is_same))),
        );
        let (mut has_met, mut is_lasting) = (false, false);
        for (field, is_same) in last {
            let was_left = self.changed.remove(&field).is_some_and(|by| by != task);
            has_met |= was_left;
            is_lasting |= was_left && !is_same;
            self.changed.extend((!is_same).then_some((field, task)));
        }
        if is_lasting {
            self.retire();
        }
        has_met
    }

    fn retire(&mut self) {
        if let Some(mut worker) = std::mem::take(self).worker {
            worker.dismiss();
        }
    }
}
