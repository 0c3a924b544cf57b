//! Reuses the verdicts of earlier runs for as long as nothing that they depend on has changed.
//!
//! A record holds inputs with their states, the cases of the suite with their inputs, and verdicts
//! with their cases. A run compares the states, asks for a [`Round`] of the engine on what is void,
//! and takes in what that shows, until nothing is left to do. It does not run anything itself.

mod absorb;
mod blocks;
mod file;
mod keys;
mod learn;
mod lines;
mod plan;
mod reach;
mod recall;
mod record;
#[cfg(test)]
mod tests;
mod validity;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use file::{HistoryFile, Unusable};
use learn::FinishedRun;
use lines::Lines;
use plan::Pending;
use record::{NO_CLASS, Record};

use crate::bytecode::program::Program;
use crate::mutation::mutant::Mutant;
use crate::options::{HistoryFiles, RunOptions};
use crate::reuse::inputs::{Fingerprint, Input, Seen, Surroundings};
use crate::reuse::tracer::{Index, Traces};
use crate::run::Job;
use crate::storage::Digest;
use crate::verdict::outcome::{Finding, Outcome, Source};
use crate::verdict::time_spent::TimeSpent;

/// Tests that differ from run to run could otherwise keep voiding each other's verdicts.
const MOST_ROUNDS: usize = 4;

pub struct History<'a> {
    /// All the mutants and test classes that the run is to answer for.
    job: &'a Job<'a>,
    index: &'a Index<'a>,
    around: &'a Surroundings<'a>,
    output: PathBuf,
    record: Record,
    /// The state of [`Input::Everything`].
    everything: Digest,
    keys: Vec<Digest>,
    /// The keys of the mutants that this run has judged.
    judged: HashSet<Digest>,
    /// Whether what the file held is of this version of opflip.
    has_same_engine: bool,
    rounds: usize,
    needs_whole_suite: bool,
    /// Of the last round. The earlier ones count as its start-up.
    time: Option<TimeSpent>,
}

/// What the engine is to do next.
pub struct Round {
    /// Places in the job's list.
    pub mutants: Vec<usize>,
    pub test_classes: Vec<String>,
    pub is_whole_suite: bool,
}

impl<'a> History<'a> {
    /// Also returns what the user should know about it.
    pub fn open(
        job: &'a Job,
        index: &'a Index,
        (fingerprint, around): (&Fingerprint, &'a Surroundings),
        files: HistoryFiles,
    ) -> Result<(Self, Option<String>)> {
        HistoryFile::check_writable(&files.output)?;
        let scope = &job.options.scope;
        let scope = Digest::of(format!(
            "{:?}",
            [&scope.target_classes, &scope.excluded_classes]
        ));
        let mut history = Self {
            job,
            index,
            around,
            record: Record::new(fingerprint.setting.clone(), scope),
            everything: fingerprint.digest(),
            keys: keys::of_mutants(job.mutants, job.program)?,
            output: files.output,
            judged: HashSet::new(),
            has_same_engine: false,
            rounds: 0,
            time: None,
            needs_whole_suite: job.options.judging.isolate
                || !job.options.suite.suite_xml_files.is_empty(),
        };
        let notice = match HistoryFile::read(&files.input) {
            Ok(mut file) => {
                (file.suites.remove(&job.options.suite_name)).and_then(|old| history.adopt(old))
            }
            Err(problem) => {
                let mut notice = format!(
                    "{} {problem}, so every mutant is judged",
                    files.input.display()
                );
                if matches!(problem, Unusable::Foreign) && files.input == history.output {
                    notice += &format!(
                        "; it will be kept as {}",
                        file::copy_of(&files.input).display()
                    );
                }
                Some(notice)
            }
        };
        Ok((history, notice))
    }

    fn adopt(&mut self, mut old: Record) -> Option<String> {
        old.restore_paths(&self.around.places);
        let differences = old.setting.differences(&self.record.setting);
        self.has_same_engine = old.setting.has_same_engine(&self.record.setting);
        let keeps_former = self.job.options.since.is_some();
        let keeps_suspects = keeps_former && self.has_same_engine;
        match keeps_suspects {
            true => self.suspect_edited_methods(&mut old),
            false => old.suspects.clear(),
        }
        if !differences.is_empty() {
            old.void_everything();
        }
        if old.scope != self.record.scope {
            old.classes
                .values_mut()
                .for_each(|class| class.is_current = false);
        }
        (old.setting, old.scope) = (self.record.setting.clone(), self.record.scope);
        let is_unjudged = |finding: &Finding| matches!(finding, Finding::Unjudged { .. });
        old.verdicts
            .retain(|_, kept| !is_unjudged(&kept.verdict.finding));
        let cause = old.compare(|input| state_of(input, self.index, self.around, self.everything));
        let mut earlier = keeps_former.then(|| old.earlier_versions(self.index));
        for (name, class) in &mut old.classes {
            class.former = earlier.as_mut().and_then(|all| all.remove(name));
        }
        old.select(self.job.test_classes, self.needs_whole_suite, keeps_former);
        if keeps_suspects {
            old.suspect_void_kills();
        }
        self.record = old;
        match (&differences[..], cause) {
            ([], None) => None,
            ([], Some(input @ Input::Unseen(_))) => Some(format!(
                "Any test may depend on {input}, which opflip cannot see into, so every mutant is judged"
            )),
            ([], Some(input)) => Some(format!(
                "Any test may depend on {input}, which has changed, so every mutant is judged"
            )),
            _ => Some(format!(
                "The history differs in {}, so every mutant is judged",
                differences.join(" and in ")
            )),
        }
    }

    /// The files and variables that its tests and verdicts depend on.
    pub fn outside_inputs(&self) -> Vec<Seen> {
        let mut record = self.record.clone();
        record.tidy();
        record.inputs.retain(|seen| seen.input.is_outside());
        record.inputs
    }

    /// The places of the mutants that have no valid verdict.
    fn without_verdict(&self) -> Vec<usize> {
        let lacks_one = |key| self.record.verdicts.get(key).is_none_or(|it| it.is_void);
        (0..self.keys.len())
            .filter(|&it| lacks_one(&self.keys[it]))
            .collect()
    }

    /// `None` once every mutant has a valid verdict and every test class is known.
    pub fn next_round(&mut self) -> Option<Round> {
        if self.without_verdict().is_empty() && self.knows_every_test() {
            return None;
        }
        self.rounds += 1;
        if self.rounds > MOST_ROUNDS {
            self.record.void_everything();
        }
        let mutants = self.without_verdict();
        let pending = mutants.iter().map(|&mutant| Pending {
            key: self.keys[mutant],
            sites: (self.index.sites(&self.job.mutants[mutant]))
                .map(|site| &self.index.inputs[site as usize].input)
                .collect(),
        });
        let test_classes = match self.needs_whole_suite {
            true => self.job.test_classes.to_vec(),
            false => {
                (self.record).classes_needed(self.job.test_classes, &pending.collect::<Vec<_>>())
            }
        };
        Some(Round {
            is_whole_suite: test_classes.len() == self.job.test_classes.len(),
            mutants,
            test_classes,
        })
    }

    /// For when some classes do not run by themselves as they do in the suite.
    pub fn insist_on_whole_suite(&mut self) {
        self.needs_whole_suite = true;
    }

    pub fn learn(&mut self, round: &Round, outcome: Outcome, mut traces: Traces) {
        let failing = self.record.cases.values().flat_map(|case| &case.failing);
        let failing: HashSet<_> = failing.collect();
        let newly_failing = |test| !failing.contains(test);
        if !round.is_whole_suite
            && outcome
                .suite
                .skipped_failing_tests
                .iter()
                .any(newly_failing)
        {
            return self.insist_on_whole_suite();
        }
        for seen in traces
            .inputs
            .iter_mut()
            .filter(|seen| seen.input == Input::Everything)
        {
            seen.state = self.everything;
        }
        let keys = Vec::from_iter(round.mutants.iter().map(|&mutant| self.keys[mutant]));
        self.judged.extend(&keys);
        self.time.clone_from(&outcome.time);
        let run = FinishedRun {
            outcome,
            traces,
            keys,
            test_classes: &round.test_classes,
            is_whole_suite: round.is_whole_suite,
        };
        let mut learnt = Record::new(self.record.setting.clone(), self.record.scope);
        learnt.learn(run, self.index);
        self.record.absorb(learnt);
    }

    /// What the file holds on other suites stays.
    pub fn save(&self) -> Result<()> {
        let mut record = self.record.clone();
        record.hide_paths(&self.around.places);
        record.is_of_shard = self.job.options.shard.is_some();
        let mut file = HistoryFile::read_to_replace(&self.output)?;
        file.suites
            .insert(self.job.options.suite_name.clone(), record);
        file.write(&self.output)
    }

    /// Before the last round, as after an interrupt, some verdicts are missing.
    pub fn outcome(&self) -> Outcome {
        let (suite, columns) = self.record.suite(self.job);
        let (knows_every_test, mut lines) = (self.knows_every_test(), Lines::new(self.job.program));
        let verdicts = self.keys.iter().map(|key| {
            let kept = self.record.verdicts.get(key).filter(|kept| !kept.is_void)?;
            // A test that has not run yet may reach the mutant.
            let kept = Some(kept).filter(|kept| knows_every_test || kept.watched.is_empty())?;
            let mut verdict = self.record.verdict(kept, &columns, &mut lines);
            if !self.judged.contains(key) {
                verdict.reused = Some(Source::History);
            }
            Some(verdict)
        });
        let verdicts: Vec<_> = verdicts.collect();
        Outcome {
            interrupted: !knows_every_test || verdicts.contains(&None),
            verdicts,
            suite,
            time: self.time.clone(),
            costs: Vec::new(),
        }
    }

    fn knows_every_test(&self) -> bool {
        let classes = self.job.test_classes.iter().map(String::as_str);
        classes
            .chain([NO_CLASS])
            .all(|class| self.record.is_current(class))
    }
}

/// `None` if it cannot be known.
fn state_of(
    input: &Input,
    index: &Index,
    around: &Surroundings,
    everything: Digest,
) -> Option<Digest> {
    match input {
        Input::Class(_) | Input::Method(..) | Input::Shared(_) => {
            let known = index.id(input);
            Some(known.map_or_else(Digest::default, |id| index.inputs[id as usize].state))
        }
        Input::Everything => Some(everything),
        _ => around.state_of(input),
    }
}

/// By mutant, what it last cost, or 0. It reads only a history that all shards can be expected to share.
pub fn costs(mutants: &[Mutant], program: &Program, options: &RunOptions) -> Result<Vec<u32>> {
    let shared = options.history_files().filter(|it| it.input != it.output);
    // The run itself says what is wrong with the file.
    let file = shared.and_then(|it| HistoryFile::read(&it.input).ok());
    // All suites together, so that a mutant is in the same shard for each.
    let records = file.iter().flat_map(|it| it.suites.values());
    let records = Vec::from_iter(records.filter(|it| !it.is_of_shard));
    if records.is_empty() {
        return Ok(vec![0; mutants.len()]);
    }
    let cost = |key| {
        let verdicts = records.iter().filter_map(|it| it.verdicts.get(key));
        verdicts.map(|it| it.cost).fold(0, u32::saturating_add)
    };
    Ok(keys::of_mutants(mutants, program)?
        .iter()
        .map(cost)
        .collect())
}

/// Joins the histories of shards into `output`, where they replace those of the same suites.
/// Missing inputs are passed over.
pub fn merge(inputs: &[PathBuf], output: &Path) -> Result<()> {
    let mut merged = HistoryFile::default();
    for path in inputs {
        let part =
            HistoryFile::read(path).map_err(|problem| anyhow!("{} {problem}", path.display()))?;
        for (suite, record) in part.suites {
            match merged.suites.get_mut(&suite) {
                Some(whole) => whole.absorb(record),
                None => drop(merged.suites.insert(suite, record)),
            }
        }
    }
    if merged.suites.is_empty() {
        return Ok(());
    }
    (merged.suites.values_mut()).for_each(|it| it.is_of_shard = false);
    HistoryFile::check_writable(output)?;
    let mut file = HistoryFile::read_to_replace(output)?;
    file.suites.extend(merged.suites);
    file.write(output)
}
