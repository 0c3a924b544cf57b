//! What spared tests would have found in the static fields that cannot be compared with the suite's.

use std::collections::{BTreeSet, HashMap};

use super::recording::Pass;
use super::statics::FieldId;
use super::{NodeId, Profile, Recording, Selection};

/// As in `StaticWatch.java`.
const UNINITIALISED: u64 = 1 << 63;

/// The place in a run at which spared tests would have run.
#[derive(Clone, Debug)]
pub struct Checkpoint {
    pub after: NodeId,
    pub fields: BTreeSet<FieldId>,
    spared: Vec<NodeId>,
}

/// By spared node and field. `None` if it could not be taken; absent if no test came before.
pub type Readings = HashMap<(NodeId, FieldId), Option<u64>>;

impl Profile {
    pub fn checkpoints(&self, tests: &Selection, spared: &BTreeSet<NodeId>) -> Vec<Checkpoint> {
        let mut checkpoints: Vec<Checkpoint> = Vec::new();
        for &node in spared {
            let fields = self.unsteady_fields_of(node);
            let previous = tests.nodes().iter().rev().find(|&&test| test < node);
            let Some(&after) = previous.filter(|_| !fields.is_empty()) else {
                continue;
            };
            match checkpoints.last_mut().filter(|last| last.after == after) {
                Some(last) => {
                    last.fields.extend(fields);
                    last.spared.push(node);
                }
                None => checkpoints.push(Checkpoint {
                    after,
                    fields,
                    spared: vec![node],
                }),
            }
        }
        checkpoints
    }

    /// The part of `tests` that decides what the checkpoints show without a mutant.
    pub fn leading_to(&self, tests: &Selection, checkpoints: &[Checkpoint]) -> Selection {
        let last = checkpoints.last().map(|checkpoint| checkpoint.after);
        let fields = BTreeSet::from_iter(checkpoints.iter().flat_map(|it| &it.fields));
        let users = fields.into_iter().flat_map(|&it| self.statics.users(it));
        let users = BTreeSet::from_iter(users.chain(&self.settings.changers).copied());
        let earlier = || (tests.nodes().iter().copied()).filter(|&node| Some(node) <= last);
        let involves =
            |node, nodes: &BTreeSet<NodeId>| self.tree.involved(node).any(|it| nodes.contains(&it));
        let company = self.with_company(earlier().filter(|&node| involves(node, &users)));
        let company = BTreeSet::from_iter(company.nodes().iter().copied());
        Selection::of_tests(earlier().filter(|&node| involves(node, &company)).collect())
    }

    pub fn readings(&self, checkpoints: &[Checkpoint], run: &Recording) -> Readings {
        let run = Pass::new(run, &self.tree);
        let taken = run.usage().filter(|(_, usage)| !usage.readings.is_empty());
        let taken: HashMap<_, _> = taken.collect();
        let mut readings = Readings::new();
        for checkpoint in checkpoints {
            let usage = taken.get(&checkpoint.after);
            for (place, &field) in checkpoint.fields.iter().enumerate() {
                let reading = usage.and_then(|usage| *usage.readings.get(place)?);
                let spared = checkpoint.spared.iter();
                readings.extend(spared.map(|&node| ((node, field), reading)));
            }
        }
        readings
    }

    /// Whether the spared node might have found something else than it does without the mutant.
    pub fn is_disturbed(&self, node: NodeId, [mutated, unmutated]: [&Readings; 2]) -> bool {
        self.unsteady_fields_of(node).into_iter().any(|field| {
            let place = (node, field);
            let pristine = Some(self.statics.pristine(field));
            let reading = |readings: &Readings| match readings.get(&place) {
                None | Some(&Some(UNINITIALISED)) => pristine,
                Some(&reading) => reading,
            };
            let differs = reading(mutated).is_none() || reading(mutated) != reading(unmutated);
            if differs {
                tracing::debug!(
                    test = self.tree[node].name,
                    field = self.statics.name(field),
                    "disturbed"
                );
            }
            differs
        })
    }

    fn unsteady_fields_of(&self, node: NodeId) -> BTreeSet<FieldId> {
        let read = self.fields_read_by(node);
        let may_use = |field: &FieldId| read.contains(field) || self.statics.holds_enum(*field);
        self.slow.unsteady.iter().copied().filter(may_use).collect()
    }
}
