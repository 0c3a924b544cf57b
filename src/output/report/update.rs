//! Brings the results of a run up to date with those of a recheck.

use std::collections::{HashMap, HashSet};

use super::{Results, merge};
use crate::verdict::outcome::Source;

impl Results {
    /// That of a build's module, if these are its own results.
    pub fn module(&self) -> Option<&str> {
        let of_runs = self.runs.iter().map(|run| &run.module);
        let of_mutants = self.mutants.iter().map(|entry| &entry.mutant.module);
        of_runs.chain(of_mutants).next()?.as_deref()
    }

    pub fn mark_as_earlier(&mut self) {
        for verdict in self.mutants.iter_mut().flat_map(|entry| &mut entry.verdict) {
            verdict.reused = Some(Source::EarlierRun);
        }
    }

    /// `today` has every mutant that is left, and a verdict for those that were judged again.
    pub fn updated_by(mut self, mut today: Self, changed_classes: &HashSet<String>) -> Self {
        let mut earlier =
            HashMap::<_, _>::from_iter(self.mutants.drain(..).map(|it| (it.id.clone(), it)));
        for mut entry in today.mutants.extract_if(.., |it| it.verdict.is_none()) {
            if let Some(old) = earlier.remove(&entry.id) {
                (entry.status, entry.verdict) = (old.status, old.verdict);
                self.mutants.push(entry);
            }
        }
        if self.since.is_some() {
            let classes = self.suite.classes.iter();
            let judged =
                HashMap::<_, _>::from_iter(classes.map(|it| (&it.class, &it.covered | &it.missed)));
            for class in &mut today.suite.classes {
                let lines = judged.get(&class.class).cloned().unwrap_or_default();
                (class.covered, class.missed) = (&class.covered & &lines, &class.missed & &lines);
            }
        }
        let (old, new) = (&mut self.suite, &today.suite);
        let replaced = HashSet::<_>::from_iter(
            new.classes
                .iter()
                .map(|it| &it.class)
                .chain(changed_classes),
        );
        old.classes.retain(|it| !replaced.contains(&it.class));
        if let Some(coverage) = &mut old.block_coverage {
            coverage
                .classes
                .retain(|class, _| !changed_classes.contains(class));
        }
        if !today.times.is_empty() {
            (old.tests, old.flaky_tests, old.skipped_failing_tests) = Default::default();
            self.times.clear();
            self.runs.clear();
        } else {
            today.runs.clear();
        }
        // With --since, only what is left out on the changed lines belongs here.
        match self.since {
            Some(_) => today.filtered.clear(),
            None => self.filtered.clear(),
        }
        self.suppressions.clear();
        if !self.scopes.is_empty() {
            today.scopes.clear();
        }
        merge(vec![self, today])
    }
}
