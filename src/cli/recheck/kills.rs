//! Prints each kill of a mutant that was undetected, once and as early as it is known.

use std::collections::{BTreeSet, HashMap};

use anyhow::Result;

use super::forecast::Kill;
use crate::output::console::{Console, rows};
use crate::output::explain::readable_test;
use crate::output::report::{MutantResult, Results};

pub(in crate::cli) struct NewKills<'a> {
    console: &'a Console,
    /// Those that are still to be told of, each with its place in the earlier results.
    undetected: HashMap<String, usize>,
    /// And not yet confirmed.
    printed: BTreeSet<String>,
}

impl<'a> NewKills<'a> {
    pub fn new(earlier: &Results, console: &'a Console, is_wanted: bool) -> Self {
        let entries = earlier.mutants.iter().enumerate();
        let entries = entries.filter(|(_, it)| is_wanted && !it.is_detected());
        Self {
            console,
            undetected: entries.map(|(place, it)| (it.id.clone(), place)).collect(),
            printed: BTreeSet::new(),
        }
    }

    /// `earlier` is what it was made with.
    pub(super) fn print(&mut self, kill: &Kill, earlier: &Results) -> Result<()> {
        match self.undetected.get(&kill.id) {
            Some(&place) => self.print_row(&earlier.mutants[place], &kill.test),
            None => Ok(()),
        }
    }

    fn print_row(&mut self, entry: &MutantResult, test: &str) -> Result<()> {
        if let Some((id, _)) = self.undetected.remove_entry(&entry.id) {
            let label = format!("now killed by {}", readable_test(test));
            self.console
                .print([rows::row_of_entry(entry, &label, &[])])?;
            self.printed.insert(id);
        }
        Ok(())
    }

    /// Prints the other kills, and takes back those that the final results do not bear out.
    pub fn finish(mut self, results: &Results) -> Result<()> {
        for entry in &results.mutants {
            let test = (entry.verdict.as_ref()).and_then(|it| it.finding.detecting_test());
            test.map_or(Ok(()), |test| self.print_row(entry, test))?;
        }
        for entry in results.mutants.iter().filter(|it| it.is_detected()) {
            self.printed.remove(&entry.id);
        }
        for id in std::mem::take(&mut self.printed) {
            (self.console).notice(&format!(
                "Within the whole suite, {id} is not killed after all"
            ));
        }
        Ok(())
    }
}

impl Drop for NewKills<'_> {
    fn drop(&mut self) {
        if !self.printed.is_empty() {
            (self.console).notice(
                "The kills above do not count, since the whole suite has not confirmed them",
            );
        }
    }
}
