//! From a record to what a full run would have given.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::blocks;
use super::lines::Lines;
use super::record::{NO_CLASS, Record, StoredVerdict};
use crate::jvm::instrument::Forms;
use crate::mutation::mutant::Mutant;
use crate::reuse::inputs::Input;
use crate::reuse::tracer::Case;
use crate::run::Job;
use crate::storage::Digest;
use crate::verdict::outcome::{Row, SuiteSummary, Verdict};

/// By case, its first column of the kill matrix.
pub type Columns = HashMap<Digest, u32>;

impl Record {
    pub fn suite(&self, job: &Job) -> (SuiteSummary, Columns) {
        let Job {
            test_classes: selected,
            mutants,
            program,
            ..
        } = *job;
        let mut turns = HashMap::<_, u8>::new();
        for case in self.cases.values() {
            let turn = turns.entry(&case.class[..]).or_default();
            *turn = case.order.0.max(*turn);
        }
        let mut classes: Vec<_> = selected
            .iter()
            .map(String::as_str)
            .chain([NO_CLASS])
            .collect();
        classes.sort_by_key(|&class| (turns.get(class), class));
        let mut cases: Vec<_> = self
            .cases
            .iter()
            .filter(|(_, case)| case.is_valid)
            .collect();
        cases.sort_by_key(|(_, case)| (case.order.0, &case.class, case.order.1));

        let mut repeated = self.repeated_initialisers(&cases);
        repeated.retain(|_, _| !job.options.suite.jvm_per_class);
        let (mut suite, mut columns) = (SuiteSummary::default(), Columns::new());
        for (&key, case) in cases {
            columns.insert(key, suite.matrix_tests.len() as u32);
            suite.tests += case.tests;
            suite.matrix_tests.extend_from_slice(&case.columns);
            suite.flaky_tests.extend_from_slice(&case.flaky);
            suite.skipped_failing_tests.extend_from_slice(&case.failing);
        }
        let mutated: HashSet<_> = mutants.iter().flat_map(Mutant::classes).collect();
        let mutated: HashSet<_> = mutated.into_iter().map(|c| c.replace('/', ".")).collect();
        let parts = classes
            .into_iter()
            .filter_map(|class| self.classes.get(class));
        let parts = parts.map(|class| (&class.owners[..], &class.blocks));
        let blocks = blocks::join(
            [(&[][..], &self.common_blocks)].into_iter().chain(parts),
            |class| mutated.contains(class),
            |owners, place, class, method| {
                let methods = owners
                    .get(place as usize)
                    .and_then(|case| repeated.get(case));
                methods.is_some_and(|methods| {
                    methods.contains(&Input::Method(class.replace('.', "/"), method.into()))
                })
            },
        );
        suite.classes = crate::run::line_coverage(&Forms::new(program, mutants), program, &blocks);
        suite.block_coverage = Some(blocks);
        suite.count_lines();
        (suite, columns)
    }

    /// A case that was last run with a part of the suite may have run an initialiser that, in the
    /// whole suite, an earlier case runs. Gives the methods that it ran only so.
    fn repeated_initialisers(
        &self,
        in_order: &[(&Digest, &Case)],
    ) -> HashMap<Digest, HashSet<&Input>> {
        let (mut earlier, mut repeated) = (HashSet::new(), HashMap::new());
        for &(&key, case) in in_order {
            let own = case.ran_once.of(&self.inputs).map(|seen| &seen.input);
            let again: HashSet<_> = own.filter(|&method| !earlier.insert(method)).collect();
            if again
                .iter()
                .any(|method| matches!(method, Input::Method(_, name) if name == "<clinit>()V"))
            {
                repeated.insert(key, again);
            }
        }
        repeated
    }

    pub fn verdict(&self, kept: &StoredVerdict, columns: &Columns, lines: &mut Lines) -> Verdict {
        let mut verdict = kept.verdict.clone();
        if let Some(row) = &mut verdict.tests {
            let all = |list: fn(&Row) -> &Vec<u32>| -> BTreeSet<u32> {
                let rows = kept
                    .rows
                    .iter()
                    .filter_map(|(case, row)| Some((columns.get(case)?, row)));
                rows.flat_map(|(first, row)| list(row).iter().map(move |place| first + place))
                    .collect()
            };
            **row = Row::new(
                all(|row| &row.killing),
                all(|row| &row.covering),
                all(|row| &row.undecided),
            );
        }
        let frame = verdict
            .evidence
            .as_mut()
            .and_then(|seen| seen.failed_at.as_mut());
        if let (Some(frame), Some((method, instruction))) = (frame, kept.failed_at)
            && let Some(Input::Method(class, method)) =
                self.inputs.get(method as usize).map(|seen| &seen.input)
        {
            frame.line = lines.line(class, method, instruction).unwrap_or(frame.line);
        }
        verdict
    }
}
