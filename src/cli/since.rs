//! Chooses the mutants that a change bears on, by its lines, its tests and the history.

use anyhow::Result;

use super::portion::RunInputs;
use crate::mutation::catalog::Catalog;
use crate::output::console::Console;
use crate::reuse::history::History;
use crate::reuse::inputs::{Fingerprint, Surroundings};
use crate::reuse::since::{Calls, ChangedTests, GitChanges};
use crate::reuse::tracer::Index;
use crate::run::{self, Job};

/// By mutant.
pub(super) struct Choice {
    pub wanted: Vec<bool>,
    /// Whether its stored kill no longer holds. That alone is no reason to report it.
    pub suspected: Vec<bool>,
    /// Whether the history has a say on it.
    known: Vec<bool>,
}

impl Choice {
    /// `None` after an interrupt.
    pub fn make(
        catalog: &Catalog,
        change: &GitChanges,
        inputs: &RunInputs,
        console: &Console,
    ) -> Result<Option<Self>> {
        let (mutants, tests) = (&catalog.mutants[..], &change.tests);
        let mut choice = Self {
            wanted: Vec::from_iter(mutants.iter().map(|it| change.is_on_changed_line(it))),
            suspected: vec![false; mutants.len()],
            known: vec![change.is_empty; mutants.len()],
        };
        if change.is_empty || !choice.wanted.contains(&false) {
            return Ok(Some(choice));
        }
        if let Some(file) = &tests.unplaced {
            let file = file.display();
            console.notice(&format!(
                "No test names {file}, which has changed, so any may use it"
            ));
        }
        let job = Job {
            options: inputs.options,
            program: inputs.program,
            mutants,
            test_classes: &inputs.tests.selected,
            past: Default::default(),
            is_forecast: false,
        };
        let mut former = Vec::from_iter(tests.former.iter().map(String::as_str));
        choice.ask_history(&job, (catalog, change), &mut former)?;
        let with_unreached = !former.is_empty();
        if with_unreached {
            choice.estimate_reach(&job, tests, &former)?;
        }
        if tests.present.is_empty() && !with_unreached || !choice.wanted.contains(&false) {
            return Ok(Some(choice));
        }
        console.notice(match with_unreached {
            true => "Tests have changed, and no history says what they used to reach; finding what they reach now, and what no test does",
            false => "Tests have changed; finding what they reach",
        });
        let classes = Vec::from_iter(tests.present.iter().cloned());
        Ok(run::survey(&job, &classes, with_unreached).map(|reached| {
            choice.add(reached);
            choice
        }))
    }

    /// Whether the change may have let through a mutant that is not chosen.
    pub fn is_uncertain(&self) -> bool {
        (self.wanted.iter().zip(&self.known)).any(|(&wanted, &known)| !wanted && !known)
    }

    /// Whether each is to be judged.
    pub fn all(&self) -> impl Iterator<Item = bool> {
        (self.wanted.iter().zip(&self.suspected)).map(|(wanted, suspected)| wanted | suspected)
    }

    fn add(&mut self, more: impl IntoIterator<Item = bool>) {
        (self.wanted.iter_mut().zip(more)).for_each(|(wanted, more)| *wanted |= more);
    }

    /// Leaves in `former` the test classes of which it knows no earlier version.
    fn ask_history(
        &mut self,
        job: &Job,
        (catalog, change): (&Catalog, &GitChanges),
        former: &mut Vec<&str>,
    ) -> Result<()> {
        let Some(files) = job.options.history_files() else {
            return Ok(());
        };
        let (index, around) = (
            Index::new(job.program)?,
            Surroundings::of(job.options, job.program)?,
        );
        let fingerprint =
            Fingerprint::of(job.options, job.program, job.test_classes, &around.places);
        // The run that follows gives the notice.
        let (history, _) = History::open(job, &index, (&fingerprint, &around), files)?;
        let suspects = Vec::from_iter(history.suspects());
        // A history that sees nothing of an edit may have been made after it.
        let is_blind =
            !history.sees_a_change() && !suspects.contains(&None) && change.edits_code(job.program);
        for (mutant, original) in catalog.originals().into_iter().enumerate() {
            self.suspected[mutant] = suspects[original] == Some(true);
            self.known[mutant] = suspects[original].is_some() && !is_blind;
        }
        former.retain(|class| {
            history
                .used_to_reach(class)
                .map(|it| self.add(it))
                .is_none()
        });
        Ok(())
    }

    fn estimate_reach(&mut self, job: &Job, tests: &ChangedTests, former: &[&str]) -> Result<()> {
        let reach = |classes: &[&str], sources: &[&str]| -> Result<_> {
            let calls = Calls::from(job.program, classes, sources)?;
            Ok(Vec::from_iter(job.mutants.iter().map(|it| calls.reach(it))))
        };
        let edited = Vec::from_iter(tests.edited_sources.iter().map(String::as_str));
        self.add(reach(former, &edited)?);
        for source in former
            .iter()
            .filter_map(|&it| tests.deleted_sources.get(it))
        {
            let reached = reach(&[], &[source])?;
            // A test that names no code has reached it through a framework.
            let is_indirect = !reached.contains(&true);
            self.add(reached.into_iter().map(|it| it || is_indirect));
        }
        Ok(())
    }
}
