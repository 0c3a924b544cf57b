//! Holds the file against the results of a run.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::AcceptedFile;
use super::entry::Entry;
use crate::output::report::Results;

/// What `results.json` says of the file.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Acceptance {
    /// From where the run was started.
    pub file: String,
    pub needless: Vec<Needless>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Needless {
    pub entry: String,
    pub why: Why,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Why {
    Detected,
    Gone,
}

/// Which mutants each entry stands for, by their places in the results.
pub(super) struct Matches(pub Vec<Vec<usize>>);

impl Matches {
    /// For each mutant, the place of its entry. Those that are the same program are accepted together.
    pub fn entries(&self, results: &Results) -> Vec<Option<usize>> {
        let mut places = HashMap::new();
        for (place, own) in self.0.iter().enumerate() {
            for result in own.iter().map(|&it| &results.mutants[it]) {
                places
                    .entry((&result.id, &result.mutant.module))
                    .or_insert(place);
            }
        }
        Vec::from_iter(results.mutants.iter().map(|result| {
            let mut ids = [&result.id].into_iter().chain(&result.duplicate_of);
            ids.find_map(|id| places.get(&(id, &result.mutant.module)).copied())
        }))
    }
}

impl AcceptedFile {
    /// By its id, or else by its change, if an edit to the method has given that another id.
    pub(super) fn matches(&self, results: &Results) -> Matches {
        let mut by_id = HashMap::<_, Vec<_>>::new();
        for (at, result) in results.mutants.iter().enumerate() {
            by_id.entry(&result.id).or_default().push(at);
        }
        let mut own = Vec::from_iter(self.entries.iter().map(|(entry, _)| {
            let all = by_id.get(&entry.id).into_iter().flatten().copied();
            Vec::from_iter(all.filter(|&it| entry.may_be(&results.mutants[it])))
        }));
        let taken = HashSet::<_>::from_iter(own.iter().flatten().copied());
        let mut free = HashMap::<_, Vec<_>>::new();
        for (at, result) in results.mutants.iter().enumerate() {
            if result.is_undetected() && result.change.is_some() && !taken.contains(&at) {
                let Entry { names, change, .. } = Entry::of(result, "");
                free.entry((names, change)).or_default().push(at);
            }
        }
        let is_in_scope = in_scope_of(results);
        for ((entry, _), own) in self.entries.iter().zip(&mut own) {
            // In a part of the scope, its own may only be missing.
            if own.is_empty()
                && is_in_scope(entry)
                && let Some(alike) = free.get_mut(&(entry.names.clone(), entry.change.clone()))
                && let Some(first) = alike
                    .iter()
                    .position(|&it| entry.may_be(&results.mutants[it]))
            {
                own.push(alike.remove(first));
            }
        }
        Matches(own)
    }

    /// In the place of any earlier marks.
    pub fn mark(&self, results: &mut Results) {
        results.acceptance = None;
        let mut places = Vec::new();
        if self.path.exists() {
            let matches = self.matches(results);
            places = matches.entries(results);
            results.acceptance = Some(Acceptance {
                file: self.path.to_string_lossy().replace('\\', "/"),
                needless: self.needless(results, &matches),
            });
        }
        for (at, result) in results.mutants.iter_mut().enumerate() {
            let place = places
                .get(at)
                .copied()
                .flatten()
                .filter(|_| result.is_undetected());
            result.accepted = place.map(|it| self.entries[it].0.reason.clone());
        }
        results.conclude();
    }

    pub(super) fn needless(&self, results: &Results, matches: &Matches) -> Vec<Needless> {
        let is_in_scope = in_scope_of(results);
        // An option may have left its mutant out, and those have no ids.
        let filtered = HashSet::<_>::from_iter(
            results
                .filtered
                .iter()
                .map(|it| [&*it.mutant.class, &*it.mutant.method, &*it.mutant.mutator]),
        );
        let why = |entry: &Entry, own: &[usize]| {
            if !own.is_empty() {
                let is_detected = own.iter().all(|&it| results.mutants[it].is_detected());
                return is_detected.then_some(Why::Detected);
            }
            let names = entry.names.as_ref()?.each_ref().map(String::as_str);
            (is_in_scope(entry) && !filtered.contains(&names)).then_some(Why::Gone)
        };
        let needless = self
            .entries
            .iter()
            .zip(&matches.0)
            .filter_map(|((entry, _), own)| {
                Some(Needless {
                    entry: entry.text.clone(),
                    why: why(entry, own)?,
                })
            });
        needless.collect()
    }
}

/// Whether the run would have had an entry's mutant.
fn in_scope_of(results: &Results) -> impl Fn(&Entry) -> bool {
    let packages =
        HashSet::<_>::from_iter(results.suite.classes.iter().map(|it| package(&it.class)));
    move |entry| {
        let Some([class, method, mutator]) = &entry.names else {
            return false;
        };
        // Without a module to go by, another package may be that of another run.
        let is_ours = |module: &Option<String>| match (module, &entry.module) {
            (Some(judged), Some(own)) => judged == own,
            _ => packages.contains(package(class)),
        };
        results.has_whole_scope()
            && (results.scopes.iter())
                .any(|it| it.includes(class, method, mutator) && is_ours(&it.module))
    }
}

fn package(class: &str) -> &str {
    class.rsplit_once('.').map_or("", |it| it.0)
}
