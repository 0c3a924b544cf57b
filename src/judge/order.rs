//! The order in which tests try to kill: cheapest first, and sooner for killers of neighbouring mutants.
//! It decides only how soon a verdict comes.

use std::collections::HashMap;
use std::time::Duration;

use arcstr::ArcStr;

use crate::mutant::Mutant;
use crate::profile::{NodeId, Profile};

/// What a launcher spends on a request, however short the test.
pub const LAUNCH_TIME: Duration = Duration::from_micros(500);

#[derive(Clone, Copy, Default)]
struct Record {
    kills: u32,
    misses: u32,
}

#[derive(Default)]
struct ClassRecord {
    kills: HashMap<NodeId, u32>,
    /// By the method's position and the test.
    methods: HashMap<(usize, NodeId), Record>,
}

#[derive(Default)]
pub struct TestOrder {
    classes: HashMap<ArcStr, ClassRecord>,
}

impl TestOrder {
    pub fn note(&mut self, mutant: &Mutant, test: NodeId, killed: bool) {
        let class = self.classes.entry(mutant.class.clone()).or_default();
        let record = class
            .methods
            .entry((mutant.method_position, test))
            .or_default();
        if killed {
            record.kills += 1;
            *class.kills.entry(test).or_default() += 1;
        } else {
            record.misses += 1;
        }
    }

    /// The `limit` most promising of `tests`, best first.
    pub fn best(
        &self,
        mutant: &Mutant,
        tests: Vec<NodeId>,
        limit: usize,
        profile: &Profile,
    ) -> Vec<NodeId> {
        let none = ClassRecord::default();
        let class = self.classes.get(&mutant.class).unwrap_or(&none);
        let simple_name = mutant
            .class
            .rsplit('/')
            .next()
            .and_then(|name| name.split('$').next());
        let mut siblings_before = HashMap::<NodeId, f64>::new();
        let mut scored = Vec::with_capacity(tests.len());
        for test in tests {
            let record = class
                .methods
                .get(&(mutant.method_position, test))
                .copied()
                .unwrap_or_default();
            let mut promise = f64::from(1 + 4 * record.kills) / f64::from(1 + record.misses);
            if class.kills.contains_key(&test) {
                promise *= 2.0;
            }
            if simple_name.is_some_and(|name| profile.tree[test].class.contains(name)) {
                promise *= 2.0;
            }
            // Rows of one parameterised test tend to miss together.
            let rank = siblings_before.entry(profile.unit(test)).or_default();
            *rank += 1.0;
            if record.kills == 0 {
                promise /= rank.sqrt();
            }
            // Its kills must be repeated on fresh state.
            if profile.is_stateful(test) {
                promise /= 4.0;
            }
            // A kill is repeated with the other rows, of which there may be thousands.
            let time = LAUNCH_TIME + profile.time_alone(test) + profile.time_in_unit(test) / 8;
            scored.push((time.div_f64(promise), test));
        }
        if scored.len() > limit {
            scored.select_nth_unstable(limit);
            scored.truncate(limit);
        }
        scored.sort_unstable();
        scored.into_iter().map(|(_, test)| test).collect()
    }
}
