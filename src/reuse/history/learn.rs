//! From one run of the engine to a record.

use std::collections::BTreeMap;

use super::lines::Lines;
use super::record::{NO_CLASS, Record, StoredVerdict, TestClass};
use super::{blocks, keys};
use crate::jvm::trace::InputId;
use crate::reuse::inputs::Input;
use crate::reuse::tracer::{Basis, Index, Traces};
use crate::storage::Digest;
use crate::verdict::outcome::{Outcome, Row, Verdict};

pub struct FinishedRun<'a> {
    pub outcome: Outcome,
    pub traces: Traces,
    /// Of its mutants.
    pub keys: Vec<Digest>,
    pub test_classes: &'a [String],
    pub is_whole_suite: bool,
}

impl Record {
    /// Fills an empty record.
    pub fn learn(&mut self, run: FinishedRun, index: &Index) {
        let FinishedRun {
            outcome, traces, ..
        } = run;
        let class_of = |test: &str| {
            let case = traces.cases.get(traces.case_of.get(test)?)?;
            Some(case.class.clone())
        };
        let mut blocks = blocks::split(&outcome.suite.block_coverage.unwrap_or_default(), class_of);
        self.common_blocks = blocks.remove(&None).unwrap_or_default();
        let names = run.test_classes.iter().map(String::as_str);
        for name in names.chain(run.is_whole_suite.then_some(NO_CLASS)) {
            let blocks = blocks.remove(&Some(name.into())).unwrap_or_default();
            let class = TestClass {
                is_current: true,
                version: keys::version(name, index),
                former: None,
                owners: Vec::from_iter(blocks.tests.iter().map(|test| traces.case_of[test])),
                blocks,
            };
            self.classes.insert(name.into(), class);
        }
        self.inputs = traces.inputs;
        self.common = traces.common.into_iter().collect();
        self.cases = traces.cases;
        let mut lines = Lines::new(index.program);
        let judged = outcome.verdicts.into_iter().zip(traces.bases);
        for (mutant, (key, judged)) in run.keys.into_iter().zip(judged).enumerate() {
            let (Some(mut verdict), Some(basis)) = judged else {
                continue;
            };
            let row = verdict.tests.as_mut().map(std::mem::take);
            let kept = StoredVerdict {
                failed_at: self.instruction_of_failure(&verdict, &basis, index, &mut lines),
                rows: by_case(*row.unwrap_or_default(), &traces.columns),
                verdict,
                cases: basis.cases,
                inputs: basis.inputs.into_iter().collect(),
                watched: basis.watched.into_iter().collect(),
                cost: (outcome.costs[mutant].as_millis() / 100) as u32,
                is_void: false,
            };
            self.verdicts.insert(key, kept);
        }
    }

    /// In a method that the verdict depends on, and that will therefore be the same.
    fn instruction_of_failure(
        &self,
        verdict: &Verdict,
        basis: &Basis,
        index: &Index,
        lines: &mut Lines,
    ) -> Option<(InputId, u32)> {
        let frame = verdict.evidence.as_ref()?.failed_at.as_ref()?;
        let cases = || basis.cases.iter().filter_map(|key| self.cases.get(key));
        lines.at(frame).find_map(|(method, instruction)| {
            let id = index.id(&Input::Method(
                frame.class.replace('.', "/"),
                method.clone(),
            ))?;
            let is_input = cases().any(|case| case.inputs.contains(id))
                || basis.inputs.contains(&id)
                || self.common.contains(id);
            is_input.then_some((id, instruction))
        })
    }
}

fn by_case(row: Row, columns: &[(Digest, u32)]) -> BTreeMap<Digest, Row> {
    let mut rows = BTreeMap::<_, Row>::new();
    let mut spread = |tests: Vec<u32>, list: fn(&mut Row) -> &mut Vec<u32>| {
        for test in tests {
            let (case, place) = columns[test as usize];
            list(rows.entry(case).or_default()).push(place);
        }
    };
    spread(row.killing, |row| &mut row.killing);
    spread(row.covering, |row| &mut row.covering);
    spread(row.undecided, |row| &mut row.undecided);
    rows
}
