//! For `--since`: which mutants a change may have let through, by what the history knew before it.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::record::Record;
use super::{History, keys};
use crate::reuse::tracer::Index;
use crate::verdict::block_coverage::NumberRanges;

/// Each of these goes by the job's mutants.
impl History<'_> {
    /// Whether a change since the last full run may have let the mutant through. `None` if the history
    /// knows nothing of it.
    pub fn suspects(&self) -> impl Iterator<Item = Option<bool>> {
        let Record {
            suspects, verdicts, ..
        } = &self.record;
        self.keys.iter().map(|key| {
            let is_suspect = suspects.contains(key);
            (is_suspect || self.has_same_engine && verdicts.contains_key(key)).then_some(is_suspect)
        })
    }

    pub fn sees_a_change(&self) -> bool {
        !self.record.suspects.is_empty() || self.record.verdicts.values().any(|it| it.is_void)
    }

    /// Whether an earlier version of the test class entered the mutant's method. `None` if none is known.
    pub fn used_to_reach(&self, test_class: &str) -> Option<impl Iterator<Item = bool>> {
        let class = self.record.classes.get(test_class);
        let former = class.filter(|_| self.has_same_engine)?.former.as_ref()?;
        let reached = [former, &self.record.common].map(|ids| ids.of(&self.record.inputs));
        let reached: HashSet<_> = reached.into_iter().flatten().map(|it| &it.input).collect();
        Some(self.job.mutants.iter().map(move |mutant| {
            let mut sites = self.index.sites(mutant);
            sites.any(|site| reached.contains(&self.index.inputs[site as usize].input))
        }))
    }

    /// Call it before `old` has taken the new states. An edit gives the mutants behind it in its
    /// method other keys, so their verdicts are not found.
    pub(super) fn suspect_edited_methods(&self, old: &mut Record) {
        let states = HashMap::<_, _>::from_iter(old.inputs.iter().map(|it| (&it.input, it.state)));
        let has_changed = |id: u32| {
            let now = &self.index.inputs[id as usize];
            Some(*states.get(&now.input)? != now.state)
        };
        // A method that is not known may have had another name.
        let is_edited = |site| has_changed(site).or_else(|| has_changed(self.index.class_of(site)));
        for (mutant, key) in self.job.mutants.iter().zip(&self.keys) {
            let mut sites = self.index.sites(mutant);
            if !old.verdicts.contains_key(key) && sites.any(|it| is_edited(it) == Some(true)) {
                old.suspects.insert(*key);
            }
        }
    }
}

impl Record {
    pub(super) fn suspect_void_kills(&mut self) {
        let void = self.verdicts.iter().filter(|(_, kept)| kept.is_void);
        let kills = void.filter(|(_, kept)| kept.verdict.finding.detecting_test().is_some());
        self.suspects.extend(kills.map(|(key, _)| key));
    }

    /// The inputs of each test class, in all its versions.
    pub(super) fn reach_by_class(&self) -> BTreeMap<String, NumberRanges> {
        let mut reached = BTreeMap::<_, HashSet<_>>::new();
        for (name, class) in &self.classes {
            reached.insert(
                name,
                class.former.iter().flat_map(NumberRanges::iter).collect(),
            );
        }
        for case in self.cases.values() {
            reached
                .entry(&case.class)
                .or_default()
                .extend(case.inputs.iter());
        }
        let named = reached.into_iter();
        named
            .map(|(name, ids)| (name.clone(), ids.into_iter().collect()))
            .collect()
    }

    /// The same for the classes that have changed or gone.
    pub(super) fn earlier_versions(&self, index: &Index) -> BTreeMap<String, NumberRanges> {
        let mut reached = self.reach_by_class();
        reached.retain(|name, _| {
            (self.classes.get(name)).is_some_and(|class| {
                class.former.is_some() || class.version != keys::version(name, index)
            })
        });
        reached
    }
}
