//! What follows from the verdicts together: where to start, what can go, and how far to trust a sample.

use std::collections::BTreeMap;

use arcstr::ArcStr;
use serde::{Deserialize, Serialize};

use super::{Clusters, Description, MatrixFindings, Ratio, Removable, Results, Score, removable};
use crate::mutation::mutators::groups;
use crate::verdict::outcome::{Source, Status};

/// The normal distribution holds 95% within so many standard deviations.
const Z: f64 = 1.959_964;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Findings {
    #[serde(default)]
    pub clusters: Clusters,
    #[serde(default)]
    pub removable: Vec<Removable>,
    pub pseudo_tested: Vec<PseudoTested>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub matrix: Option<MatrixFindings>,
}

/// A method that tests run, and whose whole body can go without any of them noticing.
#[derive(Debug, Serialize, Deserialize)]
pub struct PseudoTested {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub module: Option<String>,
    pub class: String,
    pub method: ArcStr,
    pub descriptor: ArcStr,
    pub line: u32,
}

/// Each module of a build draws its own.
#[derive(Debug, Serialize, Deserialize)]
pub struct SampleFigures {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub module: Option<String>,
    pub population: usize,
    pub seed: u64,
    /// With 95% confidence, the mutation score of the whole population lies between these percentages.
    pub interval: [f64; 2],
}

impl Results {
    /// Works out all that follows from the verdicts.
    pub(in crate::output) fn conclude(&mut self) {
        self.score = Score::of(self.scored().map(|(_, verdict)| &verdict.finding));
        self.score.accepted = self
            .scored()
            .filter(|(it, _)| it.accepted.is_some())
            .count() as u32;
        let from = |source| {
            self.judged()
                .filter(|(_, verdict)| verdict.reused == Some(source))
                .count()
        };
        let earlier_run = from(Source::EarlierRun);
        (self.reused.history, self.reused.journal) = (from(Source::History), from(Source::Journal));
        self.reused.earlier_run = earlier_run;
        for place in 0..self.samples.len() {
            let sample = &self.samples[place];
            let own = self
                .scored()
                .filter(|(entry, _)| entry.mutant.module == sample.module);
            let score = Score::of(own.map(|(_, verdict)| &verdict.finding));
            self.samples[place].interval = interval(score.mutation_score(), sample.population);
        }
        self.findings = match self.complete {
            true => Findings {
                clusters: Clusters::of(self),
                removable: Vec::new(),
                pseudo_tested: pseudo_tested(self),
                // A test may be needed for a mutant that is not here.
                matrix: MatrixFindings::of(self).filter(|_| !self.is_portion()),
            },
            false => Findings::default(),
        };
        self.findings.removable = removable::find(self, &self.findings);
    }
}

/// A sample or a shard may have missed the one mutant of a method that the tests would notice.
fn pseudo_tested(results: &Results) -> Vec<PseudoTested> {
    let extreme = groups::named("EXTREME");
    let counts = |mutant: &Description| {
        extreme.iter().any(|mutator| mutator.id == mutant.mutator)
            && results.shard().is_none()
            && results
                .samples
                .iter()
                .all(|sample| sample.module != mutant.module)
    };
    let mut methods = BTreeMap::new();
    for (entry, verdict) in results.judged().filter(|(entry, _)| counts(&entry.mutant)) {
        let mutant = &entry.mutant;
        let method = (
            &mutant.module,
            &mutant.class,
            mutant.line,
            &mutant.method,
            &mutant.descriptor,
        );
        *methods.entry(method).or_insert(true) &= verdict.finding.status() == Status::Survived;
    }
    methods.retain(|_, all_survived| *all_survived);
    let named = methods
        .into_keys()
        .map(|(module, class, line, method, descriptor)| PseudoTested {
            module: module.clone(),
            class: class.clone(),
            method: method.clone(),
            descriptor: descriptor.clone(),
            line,
        });
    named.collect()
}

/// Wilson's interval, narrowed since the draw is without replacement, and rounded outwards to a tenth.
fn interval(score: Ratio, population: usize) -> [f64; 2] {
    if score.whole == 0 {
        return [0.0, 100.0];
    }
    let (size, population) = (f64::from(score.whole), population as f64);
    let share = f64::from(score.part) / size;
    let spread = Z * Z / size * ((population - size) / (population - 1.0)).max(0.0);
    let radius = (spread * (share * (1.0 - share) + spread / 4.0)).sqrt();
    let [low, high] =
        [-radius, radius].map(|offset| 1000.0 * (share + spread / 2.0 + offset) / (1.0 + spread));
    [low.floor().max(0.0) / 10.0, high.ceil().min(1000.0) / 10.0]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sample_of_a_huge_population_has_wilsons_interval() {
        let of = |part, whole| interval(Ratio { part, whole }, 1 << 40);
        assert_eq!(of(50, 100), [40.3, 59.7]);
        assert_eq!(of(10, 10), [72.2, 100.0]);
        assert_eq!(of(0, 10), [0.0, 27.8]);
    }

    #[test]
    fn the_interval_narrows_as_the_sample_nears_the_population() {
        let score = Ratio {
            part: 50,
            whole: 100,
        };
        assert_eq!(interval(score, 200), [43.1, 56.9]);
        assert_eq!(interval(score, 100), [50.0, 50.0]);
    }
}
