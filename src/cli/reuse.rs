//! Runs the engine on what neither the history nor the journal already answers.

use std::sync::Mutex;

use anyhow::Result;

use crate::options::HistoryFiles;
use crate::output::console::Console;
use crate::reuse::history::{History, Round};
use crate::reuse::inputs::{Fingerprint, Seen, Surroundings};
use crate::reuse::journal::Journal;
use crate::reuse::tracer::{Index, Tracer};
use crate::run::{Error, Job, Past, Resumed};
use crate::verdict::outcome::{Event, Outcome, Verdict};

struct Session<'a> {
    job: &'a Job<'a>,
    console: &'a Console,
    journal: Mutex<Journal>,
    resumed: Resumed,
    /// What the resumed verdicts depend on.
    earlier_inputs: Vec<Seen>,
}

/// With the files and variables that the verdicts depend on. The error is the engine's.
type Ended = Result<(Outcome, Vec<Seen>), Error>;

pub(super) fn run(job: &Job, around: &Surroundings, console: &Console) -> Result<Ended> {
    let fingerprint = Fingerprint::of(job.options, job.program, job.test_classes, &around.places);
    let (journal, resumed, notice) = Journal::open(job, (&fingerprint, around))?;
    notice.inspect(|notice| console.notice(notice));
    let session = Session {
        job,
        console,
        earlier_inputs: journal.inputs.clone(),
        journal: Mutex::new(journal),
        resumed,
    };
    let ended = match job.options.history_files() {
        Some(files) => session.with_history((&fingerprint, around), files)?,
        None => session.without_history(around)?,
    };
    if ended
        .as_ref()
        .is_ok_and(|(outcome, _)| !outcome.interrupted)
    {
        session
            .journal
            .into_inner()
            .expect("the journal does not panic")
            .finish();
    }
    Ok(ended)
}

impl Session<'_> {
    fn without_history(&self, around: &Surroundings) -> Result<Ended> {
        let index = Index::without_code(self.job.program)?;
        let tracer = Tracer::new(&index, (self.job.options, around), &[]);
        let ended = self.run(
            self.job,
            &Vec::from_iter(0..self.job.mutants.len()),
            &tracer,
        );
        let journal = self.journal.lock().expect("the journal does not panic");
        Ok(ended.map(|outcome| (outcome, journal.inputs.clone())))
    }

    fn with_history(
        &self,
        inputs: (&Fingerprint, &Surroundings),
        files: HistoryFiles,
    ) -> Result<Ended> {
        let index = Index::new(self.job.program)?;
        let (mut history, notice) = History::open(self.job, &index, inputs, files)?;
        notice.inspect(|notice| self.console.notice(notice));
        let mut is_saved = false;
        while let Some(round) = history.next_round() {
            let tracer = Tracer::new(&index, (self.job.options, inputs.1), &self.earlier_inputs);
            let outcome = match self.run_round(&round, &tracer) {
                Ok(outcome) => outcome,
                // Perhaps for want of the other tests. If not, the whole suite shows it as a full run would.
                Err(Error::RedSuite { .. } | Error::NoTests(_)) if !round.is_whole_suite => {
                    history.insist_on_whole_suite();
                    continue;
                }
                Err(error) => return Ok(Err(error)),
            };
            let interrupted = outcome.interrupted;
            match tracer.into_traces() {
                Some(traces) => history.learn(&round, outcome, traces),
                None => break,
            }
            is_saved = self.save(&history);
            if interrupted {
                break;
            }
        }
        if !is_saved {
            self.save(&history);
        }
        Ok(Ok((history.outcome(), history.outside_inputs())))
    }

    /// The verdicts are worth more than the history.
    fn save(&self, history: &History) -> bool {
        let saved = history.save();
        saved
            .inspect_err(|error| self.console.error(&format!("{error:#}")))
            .is_ok()
    }

    fn run_round(&self, round: &Round, tracer: &Tracer) -> Result<Outcome, Error> {
        let mutants = round
            .mutants
            .iter()
            .map(|&mutant| self.job.mutants[mutant].clone());
        let job = Job {
            mutants: &mutants.collect::<Vec<_>>(),
            test_classes: &round.test_classes,
            ..*self.job
        };
        self.run(&job, &round.mutants, tracer)
    }

    /// `places` are those of the job's mutants among all.
    fn run(&self, job: &Job, places: &[usize], tracer: &Tracer) -> Result<Outcome, Error> {
        let earlier = places.iter().map(|place| self.resumed.verdicts.get(place));
        let resumed = Resumed {
            verdicts: (earlier.enumerate())
                .filter_map(|(mutant, found)| Some((mutant, found?.clone())))
                .collect(),
            flaky: self.resumed.flaky.clone(),
        };
        let job = Job {
            past: Past {
                resumed: Some(&resumed),
                tracer: Some(tracer),
            },
            ..*job
        };
        // Of a part of the suite, only a kill is sure to hold for the whole.
        let is_whole_suite = job.test_classes.len() == self.job.test_classes.len();
        let place = |mutant: usize, verdict: &Verdict| {
            let is_kill = verdict.finding.detecting_test().is_some() && verdict.tests.is_none();
            (is_whole_suite || is_kill).then(|| places[mutant])
        };
        let progress = self.console.progress(places.len() - resumed.verdicts.len());
        crate::run::run(&job, &|event| {
            let failure = self
                .journal
                .lock()
                .expect("the journal does not panic")
                .note((&event, tracer), place);
            if let Some(notice) = failure {
                progress.show(Event::Notice(notice));
            }
            progress.show(match event {
                Event::Judged { done } => Event::Judged {
                    done: done.saturating_sub(resumed.verdicts.len()),
                },
                other => other,
            });
        })
    }
}
