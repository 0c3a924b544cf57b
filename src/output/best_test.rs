//! The test that is best extended to detect a mutant.

use std::collections::HashMap;

use super::explain::readable_test;
use super::report::{MutantResult, Results};
use crate::bytecode::outermost;

/// The mutants that name a test, by module and outermost class.
pub struct Neighbours<'a>(HashMap<(Option<&'a str>, &'a str), Vec<&'a MutantResult>>);

impl<'a> Neighbours<'a> {
    pub fn of(results: &'a Results) -> Self {
        let mut by_class = HashMap::<_, Vec<_>>::new();
        for entry in results
            .mutants
            .iter()
            .filter(|it| tests(it).next().is_some())
        {
            by_class.entry(owner(entry)).or_default().push(entry);
        }
        Self(by_class)
    }

    /// One that reaches it, or else one that reaches the nearest code. A test that is named after
    /// its class comes first. `None` for a mutant that needs none.
    pub fn best_test(&self, entry: &'a MutantResult) -> Option<&'a str> {
        let distance = |other: &&&MutantResult| {
            let (own, its) = (&entry.mutant, &other.mutant);
            let is_elsewhere = (&own.method, &own.descriptor) != (&its.method, &its.descriptor);
            (
                other.id != entry.id,
                is_elsewhere,
                own.line.abs_diff(its.line),
            )
        };
        let all = self
            .0
            .get(&owner(entry))
            .filter(|_| entry.is_undetected())?;
        let class = owner(entry).1.rsplit('.').next()?;
        tests(all.iter().min_by_key(distance)?)
            .min_by_key(|it| !readable_test(it).starts_with(class))
    }
}

fn owner(entry: &MutantResult) -> (Option<&str>, &str) {
    let outermost = outermost(&entry.mutant.class);
    (entry.mutant.module.as_deref(), outermost)
}

fn tests(entry: &MutantResult) -> impl Iterator<Item = &str> {
    entry.verdict.iter().flat_map(|verdict| {
        let reaching = verdict.evidence.iter().flat_map(|it| &it.tests);
        reaching
            .map(String::as_str)
            .chain(verdict.finding.detecting_test())
    })
}
