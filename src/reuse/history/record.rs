//! What a history holds on one suite. All that is marked valid holds for the states in `inputs`.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::jvm::trace::InputId;
use crate::reuse::inputs::{Input, Seen, Setting};
use crate::reuse::tracer::Case;
use crate::storage::{Digest, is_default};
use crate::verdict::block_coverage::{BlockCoverage, NumberRanges};
use crate::verdict::outcome::{Finding, Row, Verdict};

/// Stands for the tests that no selected class holds. Only a run of the whole suite runs them.
pub const NO_CLASS: &str = "";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub setting: Setting,
    /// Of the options that say in which classes coverage counts.
    pub scope: Digest,
    pub inputs: Vec<Seen>,
    /// The inputs of every test.
    pub common: NumberRanges,
    /// What is reached outside any test class.
    pub common_blocks: BlockCoverage,
    pub classes: BTreeMap<String, TestClass>,
    pub cases: BTreeMap<Digest, Case>,
    /// By the mutant's edits.
    pub verdicts: BTreeMap<Digest, StoredVerdict>,
    /// For `--since`: the mutants that changes may have let through since the last run without it.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub suspects: BTreeSet<Digest>,
    /// Whether a shard wrote it, so that the other shards cannot have the same.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_of_shard: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TestClass {
    /// Whether its cases are all valid, and all that it has.
    pub is_current: bool,
    /// Of its class files.
    pub version: Digest,
    /// For `--since`: the inputs of its earlier versions.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub former: Option<NumberRanges>,
    pub blocks: BlockCoverage,
    /// For each test of `blocks`, its case.
    pub owners: Vec<Digest>,
}

/// A verdict, with its [`crate::reuse::tracer::Basis`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredVerdict {
    pub verdict: Verdict,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cases: Vec<Digest>,
    pub inputs: NumberRanges,
    #[serde(default, skip_serializing_if = "NumberRanges::is_empty")]
    pub watched: NumberRanges,
    /// Its row of the kill matrix, case by case.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub rows: BTreeMap<Digest, Row>,
    /// The method and the instruction at which the test failed, for when lines move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub failed_at: Option<(InputId, u32)>,
    /// The workers' time that it took, in whole tenths of a second.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cost: u32,
    /// A void verdict is not stored, but says which tests to try first.
    #[serde(skip)]
    pub is_void: bool,
}

impl Record {
    pub fn new(setting: Setting, scope: Digest) -> Self {
        Self {
            setting,
            scope,
            inputs: Vec::new(),
            common: NumberRanges::default(),
            common_blocks: BlockCoverage::default(),
            classes: BTreeMap::new(),
            cases: BTreeMap::new(),
            verdicts: BTreeMap::new(),
            suspects: BTreeSet::new(),
            is_of_shard: false,
        }
    }

    pub fn is_current(&self, class: &str) -> bool {
        self.classes
            .get(class)
            .is_some_and(|class| class.is_current)
    }

    pub fn is_valid(&self, case: &Digest) -> bool {
        self.cases.get(case).is_some_and(|case| case.is_valid)
    }

    /// No input is set.
    pub fn flags(&self) -> Flags {
        Flags(vec![false; self.inputs.len()])
    }

    /// Drops the inputs that nothing depends on, and sorts the others.
    pub fn tidy(&mut self) {
        let mut used = self.flags();
        self.each_set(|set| used.set(set));
        let anchors = self.verdicts.values().filter_map(|kept| kept.failed_at);
        used.set(&anchors.map(|(method, _)| method).collect());
        let is_used = |(seen, id): (&Seen, _)| seen.input == Input::Everything && used.has(id);
        let needs_all_outside = self.inputs.iter().zip(0..).any(is_used);
        let mut kept: Vec<_> = std::mem::take(&mut self.inputs)
            .into_iter()
            .zip(0..)
            .collect();
        let mut numbers = vec![0; kept.len()];
        kept.retain(|(seen, id)| used.has(*id) || needs_all_outside && seen.input.is_outside());
        kept.sort_by(|(a, _), (b, _)| a.input.cmp(&b.input));
        for (seen, old) in kept {
            numbers[old as usize] = self.inputs.len() as InputId;
            self.inputs.push(seen);
        }
        self.renumber(&numbers);
    }

    /// Leaves `inputs` to the caller.
    pub fn renumber(&mut self, numbers: &[InputId]) {
        self.each_set(|set| *set = set.of(numbers).copied().collect());
        for kept in self.verdicts.values_mut() {
            let moved = |(method, at)| Some((*numbers.get(method as usize)?, at));
            kept.failed_at = kept.failed_at.and_then(moved);
        }
    }

    fn each_set(&mut self, mut visit: impl FnMut(&mut NumberRanges)) {
        visit(&mut self.common);
        let former = self.classes.values_mut().filter_map(|c| c.former.as_mut());
        let of_cases = (self.cases.values_mut())
            .flat_map(|case| [&mut case.inputs, &mut case.changes, &mut case.ran_once]);
        let of_verdicts =
            (self.verdicts.values_mut()).flat_map(|kept| [&mut kept.inputs, &mut kept.watched]);
        former.chain(of_cases).chain(of_verdicts).for_each(visit);
    }

    /// Visits all that the tests had a say in, and that may therefore hold a path.
    pub fn each_text(&mut self, visit: impl FnMut(&mut String)) {
        let blocks = self.classes.values_mut().map(|class| &mut class.blocks);
        let mut texts: Vec<_> = blocks.flat_map(|blocks| &mut blocks.tests).collect();
        for case in self.cases.values_mut() {
            let names = [&mut case.flaky, &mut case.failing, &mut case.columns];
            texts.extend(names.into_iter().flatten());
        }
        for StoredVerdict { verdict, .. } in self.verdicts.values_mut() {
            texts.extend(verdict.evidence.iter_mut().flat_map(|seen| &mut seen.tests));
            match &mut verdict.finding {
                Finding::Failed { test, exception } => texts.extend([test, exception]),
                Finding::Exited { test: text }
                | Finding::Hung { test: text }
                | Finding::OutOfMemory { test: text }
                | Finding::Guarded { path: text }
                | Finding::Unjudged { reason: text } => texts.push(text),
                Finding::Unnoticed | Finding::NeverDiffers | Finding::Unreached => {}
            }
        }
        texts.into_iter().for_each(visit);
    }
}

/// A set of a record's inputs.
#[derive(Clone, PartialEq, Eq)]
pub struct Flags(Vec<bool>);

impl Flags {
    pub fn add(&mut self, id: InputId) {
        self.0[id as usize] = true;
    }

    pub fn set(&mut self, ids: &NumberRanges) {
        let length = self.0.len() as InputId;
        (ids.iter().take_while(|&id| id < length)).for_each(|id| self.add(id));
    }

    pub fn has(&self, id: InputId) -> bool {
        self.0.get(id as usize) == Some(&true)
    }

    pub fn has_any(&self, ids: &NumberRanges) -> bool {
        ids.of(&self.0).any(|&is_set| is_set)
    }

    pub fn is_empty(&self) -> bool {
        !self.0.contains(&true)
    }
}

pub fn union(one: &NumberRanges, other: &NumberRanges) -> NumberRanges {
    one.iter().chain(other.iter()).collect()
}
