//! The order in which scouts try a mutant's tests. It decides only how soon a verdict comes.

use std::collections::HashMap;
use std::time::Duration;

use arcstr::ArcStr;

use super::MutantFacts;
use super::profile::{NodeId, Profile};

/// What a launcher spends on a request, however short the test.
pub const LAUNCH_TIME: Duration = Duration::from_micros(500);
/// About what a kill on true state takes. A self-contained test is worth trying for less.
pub const SLOW_TEST: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Default)]
struct Record {
    kills: u32,
    misses: u32,
}

#[derive(Default)]
struct ClassRecord {
    kills: HashMap<NodeId, u32>,
    /// By the method's position and the unit.
    methods: HashMap<(usize, NodeId), Record>,
}

#[derive(Default)]
pub struct TestOrder {
    classes: HashMap<ArcStr, ClassRecord>,
}

impl TestOrder {
    pub fn note(&mut self, mutant: &MutantFacts, unit: NodeId, killed: bool) {
        let class = self.classes.entry(mutant.class.clone()).or_default();
        let record = (class.methods.entry((mutant.method_position, unit))).or_default();
        if killed {
            record.kills += 1;
            *class.kills.entry(unit).or_default() += 1;
        } else {
            record.misses += 1;
        }
    }

    /// First the quick self-contained units: cheapest first, and sooner for killers of neighbouring
    /// mutants. Then the rest in suite order, in which true state would have to run them.
    pub fn sort(&self, mutant: &MutantFacts, units: &mut [NodeId], profile: &Profile) {
        let none = ClassRecord::default();
        let class = self.classes.get(&mutant.class).unwrap_or(&none);
        let simple_name = (mutant.class.rsplit('/').next()).and_then(|it| it.split('$').next());
        units.sort_by_cached_key(|&unit| {
            let record = class.methods.get(&(mutant.method_position, unit));
            let record = record.copied().unwrap_or_default();
            let mut promise = f64::from(1 + 4 * record.kills) / f64::from(1 + record.misses);
            if class.kills.contains_key(&unit) {
                promise *= 2.0;
            }
            if simple_name.is_some_and(|name| profile.tree[unit].class.contains(name)) {
                promise *= 2.0;
            }
            let time = LAUNCH_TIME + profile.time_alone(unit);
            match profile.is_self_contained(unit) {
                true if time < SLOW_TEST => (0, time.div_f64(promise), unit),
                true => (2, time.div_f64(promise), unit),
                false => (1, Duration::ZERO, unit),
            }
        });
    }
}
