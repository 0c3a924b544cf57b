//! Everything known about a run, in the shape of `results.json`.
//!
//! It holds no JVM argument and no value of a variable, since those can be secrets.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::JudgedScope;
use super::{Base, Findings, SampleFigures, Score, ShardMark};
use crate::mutation::catalog::{Catalog, Suppression};
use crate::mutation::source::Location;
use crate::output::accepted::Acceptance;
use crate::output::mutant_result::{Description, MutantResult};
use crate::reuse::inputs::RunMark;
use crate::verdict::outcome::{Outcome, SuiteSummary, Verdict};
use crate::verdict::time_spent::TimeSpent;

/// Raised when a field changes its meaning or goes, not when one is added.
pub(super) const FORMAT_VERSION: u32 = 1;

#[derive(Debug, Serialize, Deserialize)]
pub struct Results {
    pub(super) format_version: u32,
    pub(super) opflip_version: String,
    /// False after an interrupt.
    pub complete: bool,
    pub score: Score,
    #[serde(default)]
    pub reused: Reused,
    /// Empty unless mutants were sampled.
    #[serde(default)]
    pub samples: Vec<SampleFigures>,
    /// Set if only what has changed was judged.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub since: Option<Base>,
    /// Empty unless this is a shard.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shards: Vec<ShardMark>,
    /// One for each module and choice of mutants.
    #[serde(default)]
    pub scopes: Vec<JudgedScope>,
    /// Set if there is a file of accepted mutants.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub acceptance: Option<Acceptance>,
    #[serde(default)]
    pub findings: Findings,
    pub suite: SuiteSummary,
    pub mutants: Vec<MutantResult>,
    pub filtered: Vec<FilteredResult>,
    #[serde(default)]
    pub suppressions: Vec<Suppression>,
    /// One for each run that went into these results.
    #[serde(default)]
    pub times: Vec<TimeSpent>,
    /// What those runs had for classes, tests and data.
    #[serde(default)]
    pub runs: Vec<RunMark>,
}

/// How many mutants have their verdict from an earlier run.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Reused {
    pub history: usize,
    pub journal: usize,
    /// Those that a recheck has not judged again.
    #[serde(default)]
    pub earlier_run: usize,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct FilteredResult {
    #[serde(flatten)]
    pub mutant: Description,
    pub filter: String,
    pub reason: String,
}

impl Results {
    pub fn new(catalog: &Catalog, outcome: Outcome) -> Self {
        let mut verdicts = outcome.verdicts.into_iter();
        let mutants = catalog.mutants.iter().zip(catalog.originals());
        let mutants = mutants.map(|(mutant, original)| {
            let verdict = verdicts.next().flatten();
            let original = &catalog.mutants[original].id;
            MutantResult {
                id: mutant.id.clone(),
                mutant: mutant.into(),
                source: None,
                change: None,
                status: verdict.as_ref().map(|verdict| verdict.finding.status()),
                verdict,
                accepted: None,
                duplicate_of: (*original != mutant.id).then(|| original.clone()),
            }
        });
        let filtered = catalog.filtered.iter().map(|filtered| FilteredResult {
            mutant: (&filtered.mutant).into(),
            filter: filtered.filter.name.into(),
            reason: filtered.reason().into(),
        });
        let mut results = Self {
            format_version: FORMAT_VERSION,
            opflip_version: env!("CARGO_PKG_VERSION").into(),
            complete: !outcome.interrupted,
            score: Score::default(),
            reused: Reused::default(),
            samples: Vec::from_iter(catalog.sampled_from.map(|population| SampleFigures {
                module: None,
                population: population.size,
                seed: population.seed,
                interval: Default::default(),
            })),
            since: None,
            shards: Vec::new(),
            scopes: Vec::new(),
            acceptance: None,
            findings: Findings::default(),
            suite: outcome.suite,
            mutants: mutants.collect(),
            filtered: filtered.collect(),
            suppressions: catalog.suppressions.clone(),
            times: Vec::from_iter(outcome.time),
            runs: Vec::new(),
        };
        results.conclude();
        results
    }

    /// Takes one for each of the catalog's mutants, of which these may be a part.
    pub fn locate(&mut self, catalog: &Catalog, locations: Vec<Location>) {
        let ids = catalog.mutants.iter().map(|mutant| &mutant.id);
        let mut by_id: HashMap<_, _> = ids.zip(locations).collect();
        for entry in &mut self.mutants {
            let Location { source, change } = by_id.remove(&entry.id).unwrap_or_default();
            (entry.source, entry.change) = (source, change);
        }
    }

    /// Marks everything in it as this module's.
    pub fn assign_to(&mut self, module: &str) {
        let mutants = self.mutants.iter_mut().map(|entry| &mut entry.mutant);
        let filtered = self.filtered.iter_mut().map(|entry| &mut entry.mutant);
        let of_mutants = mutants.chain(filtered).map(|mutant| &mut mutant.module);
        let of_classes = self.suite.classes.iter_mut().map(|class| &mut class.module);
        let of_samples = self.samples.iter_mut().map(|sample| &mut sample.module);
        let of_shards = self.shards.iter_mut().map(|mark| &mut mark.module);
        for owner in of_mutants
            .chain(of_classes)
            .chain(of_samples)
            .chain(of_shards)
            .chain(self.scopes.iter_mut().map(|scope| &mut scope.module))
            .chain(self.runs.iter_mut().map(|run| &mut run.module))
        {
            *owner = Some(module.to_owned());
        }
        self.conclude();
    }

    /// The mutants that have a verdict.
    pub fn judged(&self) -> impl Iterator<Item = (&MutantResult, &Verdict)> {
        let entries = self.mutants.iter();
        entries.filter_map(|entry| Some((entry, entry.verdict.as_ref()?)))
    }

    /// The same without duplicates.
    pub fn scored(&self) -> impl Iterator<Item = (&MutantResult, &Verdict)> {
        self.judged()
            .filter(|(entry, _)| entry.duplicate_of.is_none())
    }
}

#[cfg(test)]
impl Results {
    /// A run of one mutant.
    pub(crate) fn sample(finding: crate::verdict::outcome::Finding) -> Self {
        let mutant = crate::mutation::mutant::Mutant {
            class: "com/ex/Calc$In".into(),
            method_position: 0,
            method: "<init>".into(),
            descriptor: "(I)V".into(),
            source_file: Some("Calc.java".into()),
            line: 4,
            mutator: crate::mutation::mutators::groups::named("MATH")[0].report_name,
            description: "Replaced XOR with AND".into(),
            indexes: smallvec::smallvec![5, 9],
            blocks: smallvec::smallvec![0],
            edits: Vec::new(),
            elsewhere: Vec::new(),
            id: "feda1e2214".into(),
            behaviour: None,
        };
        let catalog = Catalog {
            mutants: vec![mutant],
            ..Catalog::default()
        };
        let verdict = Verdict {
            finding,
            level: None,
            tests_run: 3,
            tests: None,
            evidence: None,
            reused: None,
        };
        let outcome = Outcome {
            verdicts: vec![Some(verdict)],
            ..Outcome::default()
        };
        Self::new(&catalog, outcome)
    }
}
