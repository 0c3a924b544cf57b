//! Holds the file against the results of a run.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::AcceptedFile;
use super::entry::Entry;
use crate::output::report::{MutantResult, Results};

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

/// The entries by id, with their places.
pub(super) struct Index<'a>(HashMap<&'a str, Vec<(usize, &'a Entry)>>);

impl Index<'_> {
    /// Mutants that are the same program are accepted together.
    pub fn place_of(&self, result: &MutantResult) -> Option<usize> {
        let ids = [&result.id].into_iter().chain(&result.duplicate_of);
        let mut entries = ids.filter_map(|id| self.0.get(id.as_str())).flatten();
        let found = entries.find(|(_, entry)| entry.is_of_module(result.mutant.module.as_ref()));
        found.map(|&(place, _)| place)
    }
}

impl AcceptedFile {
    pub(super) fn index(&self) -> Index<'_> {
        let mut by_id = HashMap::<_, Vec<_>>::new();
        for (place, (entry, _)) in self.entries.iter().enumerate() {
            by_id
                .entry(entry.id.as_str())
                .or_default()
                .push((place, entry));
        }
        Index(by_id)
    }

    /// In the place of any earlier marks.
    pub fn mark(&self, results: &mut Results) {
        let index = self.index();
        for result in &mut results.mutants {
            let place = index.place_of(result).filter(|_| result.is_undetected());
            result.accepted = place.map(|it| self.entries[it].0.reason.clone());
        }
        results.acceptance = self.path.exists().then(|| Acceptance {
            file: self.path.to_string_lossy().replace('\\', "/"),
            needless: self.needless(results),
        });
        results.conclude();
    }

    pub(super) fn needless(&self, results: &Results) -> Vec<Needless> {
        let mut by_id = HashMap::<_, Vec<_>>::new();
        for result in &results.mutants {
            by_id.entry(&result.id).or_default().push(result);
        }
        let packages =
            HashSet::<_>::from_iter(results.suite.classes.iter().map(|it| package(&it.class)));
        let why = |entry: &Entry| {
            let all = by_id.get(&entry.id).into_iter().flatten();
            let own =
                Vec::from_iter(all.filter(|it| entry.is_of_module(it.mutant.module.as_ref())));
            if !own.is_empty() {
                return own
                    .iter()
                    .all(|it| it.is_detected())
                    .then_some(Why::Detected);
            }
            let [class, method, mutator] =
                entry.names.as_ref().filter(|_| results.has_whole_scope())?;
            let mut scopes = results
                .scopes
                .iter()
                .filter(|it| it.includes(class, method, mutator));
            // Without a module to go by, another package may be that of another run.
            let is_ours = |module: &Option<String>| match (module, &entry.module) {
                (Some(judged), Some(own)) => judged == own,
                _ => packages.contains(package(class)),
            };
            scopes.any(|it| is_ours(&it.module)).then_some(Why::Gone)
        };
        let needless = self.entries.iter().filter_map(|(entry, _)| {
            Some(Needless {
                entry: entry.text.clone(),
                why: why(entry)?,
            })
        });
        needless.collect()
    }
}

fn package(class: &str) -> &str {
    class.rsplit_once('.').map_or("", |it| it.0)
}
