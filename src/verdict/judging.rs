//! The cases of all mutants and their audit. Any number of threads may ask it for trials and answer them.

use std::sync::{Mutex, MutexGuard};

use super::audit::Audit;
use super::case::{Case, Judge, MutantFacts, Ruling, Step};
use super::profile::Profile;
use super::{Answer, Knowledge, Purpose, Start, Trial};

#[derive(Clone, Copy, Debug)]
pub struct Strategy {
    pub isolate: bool,
    pub has_copies: bool,
    pub wants_matrix: bool,
    /// Only kills are wanted, and at once: a scout's word is enough, and there is no audit.
    pub is_forecast: bool,
}

/// Work whose trials follow each other. One thread at a time may have it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Task {
    Mutant(usize),
    AuditRound(usize),
}

impl Task {
    pub fn mutant(self) -> Option<usize> {
        match self {
            Self::Mutant(mutant) => Some(mutant),
            Self::AuditRound(_) => None,
        }
    }
}

enum Stage {
    Unopened,
    Open(Box<Case>),
    Ruled(Box<Ruling>),
}

/// Hears of each ruling as it is reached.
type OnRuling<'a> = &'a (dyn Fn(usize, &mut Ruling, &Knowledge) + Sync);

pub struct Judging<'a> {
    profile: &'a Profile,
    strategy: Strategy,
    facts: &'a [MutantFacts],
    listener: OnRuling<'a>,
    // Locked in this order.
    stages: Vec<Mutex<Stage>>,
    knowledge: Mutex<Knowledge>,
    audit: Mutex<Audit<'a>>,
}

impl<'a> Judging<'a> {
    /// `rulings` has those of an earlier run, by mutant.
    pub fn new(
        (profile, strategy): (&'a Profile, Strategy),
        facts: &'a [MutantFacts],
        (knowledge, rulings): (Knowledge, Vec<Option<Ruling>>),
        listener: OnRuling<'a>,
    ) -> Self {
        let stage = |it: Option<Ruling>| it.map_or(Stage::Unopened, |it| Stage::Ruled(it.into()));
        Self {
            profile,
            strategy,
            facts,
            listener,
            stages: rulings.into_iter().map(stage).map(Mutex::new).collect(),
            knowledge: Mutex::new(knowledge),
            audit: Mutex::new(Audit::new(profile, strategy.has_copies)),
        }
    }

    pub fn knowledge(&self) -> MutexGuard<'_, Knowledge> {
        self.knowledge.lock().unwrap()
    }

    /// The tasks to do next, and whether they begin in scouts. Call it while no trial runs; there
    /// are none once every mutant has its verdict.
    pub fn open_tasks(&self) -> (Vec<Task>, bool) {
        let tree = &self.profile.tree;
        let mut unopened = Vec::new();
        for (mutant, stage) in self.stages.iter().enumerate() {
            let stage = &mut *stage.lock().unwrap();
            let is_void = |killer| !self.knowledge().may_kill(killer, tree);
            if matches!(stage, Stage::Ruled(ruling) if ruling.killer.is_some_and(is_void)) {
                *stage = Stage::Unopened;
            }
            unopened.extend(matches!(stage, Stage::Unopened).then_some(Task::Mutant(mutant)));
        }
        if !unopened.is_empty() {
            return (unopened, true);
        }
        let begin = |task| Some((task, self.next(task)?.start == Start::Scout));
        let mut tasks = Vec::from_iter((0..self.stages.len()).map(Task::Mutant).filter_map(begin));
        let in_scouts = tasks.iter().any(|&(_, is_scouted)| is_scouted);
        // Copies find more survivors. The audit waits for them, so that it needs only one set of groups.
        if tasks.is_empty() || !in_scouts && !self.strategy.has_copies {
            let rounds = self.audit.lock().unwrap().open_rounds();
            tasks.extend(rounds.map(|round| (Task::AuditRound(round), false)));
        }
        tasks.retain(|&(_, is_scouted)| is_scouted == in_scouts);
        // A forecast's trials of a test must not wait for those that repeat a set-up, such as a context's start.
        let is_past_set_up = |&(task, _): &_| match self.next(task).map(|it| it.start) {
            Some(Start::Copy(node)) => self.profile.units().binary_search(&node).is_ok(),
            _ => false,
        };
        if self.strategy.is_forecast && tasks.iter().any(is_past_set_up) {
            tasks.retain(is_past_set_up);
        }
        (tasks.into_iter().map(|(task, _)| task).collect(), in_scouts)
    }

    /// A part of the task that another thread can take, and whose trials start where the task's do.
    /// Call it between the task's trials.
    pub fn split_off(&self, task: Task) -> Option<Task> {
        let Task::AuditRound(round) = task else {
            return None;
        };
        let round = self.audit.lock().unwrap().split_off(round)?;
        Some(Task::AuditRound(round))
    }

    /// The task's next trial. It is the same until it is answered.
    pub fn next(&self, task: Task) -> Option<Trial> {
        let mutant = match task {
            Task::Mutant(mutant) => mutant,
            Task::AuditRound(round) => return self.audit.lock().unwrap().next(round),
        };
        let stage = &mut *self.stages[mutant].lock().unwrap();
        let knowledge = &mut *self.knowledge();
        loop {
            let case = match stage {
                Stage::Ruled(_) => return None,
                Stage::Open(case) => case,
                Stage::Unopened => {
                    *stage = Stage::Open(self.open(mutant, knowledge).into());
                    continue;
                }
            };
            match self.read(mutant, case, knowledge) {
                Ok(mut ruling) => {
                    (self.listener)(mutant, &mut ruling, knowledge);
                    *stage = Stage::Ruled(ruling.into());
                }
                Err(Step::Run(trial)) => return Some(trial),
                Err(Step::Audit(unsettled)) => {
                    self.audit.lock().unwrap().admit(mutant, unsettled);
                    return None;
                }
                Err(Step::MarkFlaky(node)) => {
                    knowledge.flaky.insert(node);
                    // Its controls may have failed by chance.
                    knowledge.unfit_for_scouts.remove(&self.profile.unit(node));
                }
            }
        }
    }

    fn open(&self, mutant: usize, knowledge: &Knowledge) -> Case {
        let profile = self.profile;
        let units = profile.infected_units(mutant);
        let mut scouted = units.clone();
        scouted.retain(|it| profile.suits_scouts(*it) && !knowledge.unfit_for_scouts.contains(it));
        // True state will most likely have to confirm the killer of such a mutant, and runs in suite order.
        if !profile.coverage[mutant].is_in_initialiser {
            knowledge
                .order
                .sort(&self.facts[mutant], &mut scouted, profile);
        }
        Case {
            units,
            scouted,
            ..Case::default()
        }
    }

    fn read(&self, mutant: usize, case: &mut Case, knowledge: &Knowledge) -> Result<Ruling, Step> {
        let tree = &self.profile.tree;
        // Such a trial runs again, and then goes past the flaky test.
        let is_void = |it: &super::Observation| it.failed() && !knowledge.may_kill(it.at, tree);
        (case.trials).retain(|(_, answer)| !answer.as_ref().is_ok_and(is_void));
        let mut judge = Judge {
            profile: self.profile,
            strategy: self.strategy,
            knowledge,
            mutant,
            facts: &self.facts[mutant],
            used: vec![false; case.trials.len()],
            case,
        };
        let mut ruling = judge.verdict()?;
        if self.strategy.wants_matrix {
            ruling.verdict.tests = Some(judge.row(&ruling.verdict)?.into());
        }
        ruling.verdict.tests_run = case.tests_run();
        Ok(ruling)
    }

    pub fn answer(&self, task: Task, trial: Trial, answer: Answer) {
        match task {
            Task::Mutant(mutant) => {
                if let Stage::Open(case) = &mut *self.stages[mutant].lock().unwrap() {
                    self.learn(mutant, case, &trial, &answer);
                    case.trials.push((trial, answer));
                }
            }
            Task::AuditRound(round) => {
                let ended = {
                    let (knowledge, mut audit) = (self.knowledge(), self.audit.lock().unwrap());
                    audit.add(round, (&trial, &answer), &knowledge)
                };
                for (mutant, audited) in ended {
                    if let Stage::Open(case) = &mut *self.stages[mutant].lock().unwrap() {
                        case.audited = Some(audited);
                    }
                    // So that a survivor is announced now.
                    self.next(Task::Mutant(mutant));
                }
            }
        }
    }

    fn learn(&self, mutant: usize, case: &Case, trial: &Trial, answer: &Answer) {
        let (profile, knowledge) = (self.profile, &mut *self.knowledge());
        let (units, Ok(seen)) = (trial.tests.nodes(), answer) else {
            return;
        };
        let failed = (!seen.passed()).then(|| profile.unit(seen.at));
        match (trial.start, trial.purpose, trial.mutants.is_empty()) {
            (_, Purpose::Inquiry, _) if !case.trials.iter().any(|(it, _)| it == trial) => {
                *knowledge
                    .inquiries
                    .entry(units[units.len() - 1])
                    .or_default() += 1;
            }
            (Start::Scout, Purpose::Search, _) if !seen.hung() => {
                for &unit in units
                    .iter()
                    .filter(|&&it| failed.is_none_or(|last| it <= last))
                {
                    knowledge
                        .order
                        .note(&self.facts[mutant], unit, Some(unit) == failed);
                }
            }
            // A scout in which a test fails that is given no state is damaged, and is replaced.
            (Start::Scout, _, true) => {
                let unfit = failed.into_iter().flat_map(|it| profile.units_of(it));
                let is_unfit =
                    |&it: &_| !profile.gets_no_state(it) || !knowledge.failed_in_scouts.insert(it);
                let unfit = Vec::from_iter(unfit.filter(is_unfit));
                knowledge.unfit_for_scouts.extend(unfit);
            }
            (_, Purpose::Proof | Purpose::Ordinary, true) if seen.passed() => {
                knowledge.passed_controls.insert(trial.clone());
            }
            _ => {}
        }
    }

    /// By mutant; `None` where an interrupt came first.
    pub fn finish(self) -> (Vec<Option<Ruling>>, Knowledge) {
        let ruling = |stage: Mutex<Stage>| match stage.into_inner().unwrap() {
            Stage::Ruled(ruling) => Some(*ruling),
            _ => None,
        };
        let rulings = self.stages.into_iter().map(ruling).collect();
        (rulings, self.knowledge.into_inner().unwrap())
    }
}
