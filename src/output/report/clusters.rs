//! Where to start: undetected mutants by class and by method, the worst first.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use arcstr::ArcStr;
use serde::{Deserialize, Serialize};

use super::{MutantResult, Results};
use crate::verdict::outcome::Status;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    pub survived: u32,
    pub no_coverage: u32,
    pub detected: u32,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Clusters {
    pub classes: Vec<ClassCluster>,
    pub methods: Vec<MethodCluster>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ClassCluster {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub module: Option<String>,
    pub class: String,
    #[serde(flatten)]
    pub tally: Counts,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct MethodCluster {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub module: Option<String>,
    pub class: String,
    pub method: ArcStr,
    pub descriptor: ArcStr,
    /// Of the first of `mutants`.
    pub line: u32,
    #[serde(flatten)]
    pub tally: Counts,
    /// The ids of the undetected ones, by line.
    pub mutants: Vec<String>,
}

impl Counts {
    pub fn undetected(self) -> u32 {
        self.survived + self.no_coverage
    }

    pub fn total(self) -> u32 {
        self.undetected() + self.detected
    }

    fn count(&mut self, status: Status) {
        match status {
            Status::Survived => self.survived += 1,
            Status::NoCoverage => self.no_coverage += 1,
            Status::Killed | Status::TimedOut | Status::MemoryError => self.detected += 1,
            Status::RunError => {}
        }
    }

    /// A survivor counts double: line coverage shows the other gaps too, but hides this one.
    fn rank(self) -> impl Ord {
        (Reverse(2 * self.survived + self.no_coverage), self.detected)
    }
}

impl MethodCluster {
    /// Such as `Outer$Inner.parse`.
    pub fn name(&self) -> String {
        short_name(&self.class, &self.method)
    }
}

pub(super) fn short_name(class: &str, method: &str) -> String {
    format!("{}.{method}", class.rsplit('.').next().unwrap_or(class))
}

impl Clusters {
    pub(super) fn of(results: &Results) -> Self {
        let mut classes = BTreeMap::<_, Counts>::new();
        let mut methods = BTreeMap::<_, (Counts, Vec<&MutantResult>)>::new();
        for (entry, verdict) in results.scored() {
            let (mutant, status) = (&entry.mutant, verdict.finding.status());
            let class = (&mutant.class, &mutant.module);
            classes.entry(class).or_default().count(status);
            let method = (class, &mutant.method, &mutant.descriptor);
            let (tally, undetected) = methods.entry(method).or_default();
            tally.count(status);
            if matches!(status, Status::Survived | Status::NoCoverage) {
                undetected.push(entry);
            }
        }
        classes.retain(|_, tally| tally.undetected() > 0);
        let classes = classes
            .into_iter()
            .map(|((class, module), tally)| ClassCluster {
                module: module.clone(),
                class: class.clone(),
                tally,
            });
        let methods = methods.into_values().filter_map(|(tally, mut entries)| {
            entries.sort_by_key(|entry| entry.mutant.line);
            let first = &entries.first()?.mutant;
            Some(MethodCluster {
                module: first.module.clone(),
                class: first.class.clone(),
                method: first.method.clone(),
                descriptor: first.descriptor.clone(),
                line: first.line,
                tally,
                mutants: entries.iter().map(|entry| entry.id.clone()).collect(),
            })
        });
        let mut clusters = Self {
            classes: classes.collect(),
            methods: methods.collect(),
        };
        clusters.classes.sort_by_key(|class| class.tally.rank());
        clusters.methods.sort_by_key(|method| method.tally.rank());
        clusters
    }
}

impl Results {
    /// The undetected mutants, so that any first few are the best few: one from each method in the
    /// order of the clusters, then a second from each, and so on. In a method, survivors lead.
    /// Those that are accepted come after all others.
    pub fn best_first(&self) -> Vec<&MutantResult> {
        let by_id: BTreeMap<_, _> = (self.mutants.iter())
            .map(|entry| ((&entry.id, &entry.mutant.module), entry))
            .collect();
        let mut turns = Vec::new();
        for cluster in &self.findings.clusters.methods {
            let ids = cluster.mutants.iter();
            let mut entries =
                Vec::from_iter(ids.filter_map(|id| by_id.get(&(id, &cluster.module))));
            entries.sort_by_key(|entry| entry.status != Some(Status::Survived));
            let (accepted, new): (Vec<_>, Vec<&&MutantResult>) =
                entries.into_iter().partition(|it| it.accepted.is_some());
            turns.extend(
                new.into_iter()
                    .enumerate()
                    .chain(accepted.into_iter().enumerate()),
            );
        }
        turns.sort_by_key(|&(turn, entry)| (entry.accepted.is_some(), turn));
        turns.into_iter().map(|(_, entry)| *entry).collect()
    }

    /// The same without those that are accepted.
    pub fn new_first(&self) -> Vec<&MutantResult> {
        let mut best = self.best_first();
        best.retain(|entry| entry.accepted.is_none());
        best
    }
}

#[cfg(test)]
impl Results {
    /// A run of one mutant for each `Class.method` given. Ids count from 0.
    pub(crate) fn of_methods<'a>(
        rows: impl IntoIterator<Item = (&'a str, crate::verdict::outcome::Finding)>,
    ) -> Self {
        let mut results = Self::sample(crate::verdict::outcome::Finding::Unreached);
        results.mutants.clear();
        for (place, (name, finding)) in rows.into_iter().enumerate() {
            let mut entry = Self::sample(finding).mutants.remove(0);
            let (class, method) = name.rsplit_once('.').unwrap();
            (entry.mutant.class, entry.mutant.method) = (class.into(), method.into());
            entry.id = place.to_string();
            results.mutants.push(entry);
        }
        results.conclude();
        results
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::verdict::outcome::Finding::{self, Unnoticed, Unreached};

    fn results() -> Results {
        let killed = || Finding::Exited { test: "t".into() };
        Results::of_methods([
            ("A.safe", killed()),
            ("A.dark", Unreached),
            ("A.dark", Unreached),
            ("A.dark", Unreached),
            ("B.weak", Unreached),
            ("B.weak", Unnoticed),
            ("B.weak", Unnoticed),
            ("B.weak", killed()),
            ("C.safe", killed()),
        ])
    }

    #[test]
    fn survivors_outrank_as_many_unreached_mutants_and_clean_code_is_left_out() {
        let Clusters { classes, methods } = results().findings.clusters;
        let classes = classes.iter().map(|one| (&*one.class, one.tally.total()));
        assert_eq!(Vec::from_iter(classes), [("B", 4), ("A", 4)]);
        let names = Vec::from_iter(methods.iter().map(MethodCluster::name));
        assert_eq!(names, ["B.weak", "A.dark"]);
        assert_eq!(methods[0].mutants, ["4", "5", "6"]);
    }

    #[test]
    fn the_best_few_come_from_different_methods() {
        let results = results();
        let ids = results.best_first().into_iter().map(|entry| &entry.id);
        assert_eq!(Vec::from_iter(ids), ["5", "1", "6", "2", "4", "3"]);
    }
}
