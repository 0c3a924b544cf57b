//! Compares the static state of a run that had a mutant on with that of the unmutated suite.

use std::collections::{BTreeSet, HashMap};

use super::{FieldId, StaticState};
use crate::profile::recording::Pass;
use crate::profile::{NodeId, Tree};
use crate::worker::protocol::NodeKind;

/// What a run with a mutant did to static state.
#[derive(Default)]
pub struct Deviation {
    /// Fields that held something else than in the unmutated suite.
    pub changed: BTreeSet<FieldId>,
    /// For those that differed after a unit, the first such unit.
    pub origins: HashMap<FieldId, NodeId>,
    /// Erratic fields that it touched.
    pub incomparable: BTreeSet<FieldId>,
}

impl StaticState {
    /// Compares a run with the cold pass after each of its units, and at its end.
    pub fn deviation(&self, run: &Pass, tree: &Tree, units: &[NodeId]) -> Deviation {
        let mut deviation = Deviation::default();
        // Each event is an access, or the end of a unit, at which its fields are checked.
        let mut events = Vec::new();
        for (node, usage) in run.usage() {
            events.extend(
                usage
                    .accesses
                    .iter()
                    .map(|access| (access.stretch, false, units[node], Some(access))),
            );
        }
        for (unit, usages) in run.by_unit(units) {
            let end = usages
                .iter()
                .map(|(_, usage)| usage.stretches.end)
                .max()
                .unwrap_or(1);
            events.push((end.saturating_sub(1), true, unit, None));
        }
        events.sort_by_key(|&(stretch, is_end, ..)| (stretch, is_end));
        let mut actual = HashMap::new();
        let mut touched = HashMap::<NodeId, Vec<FieldId>>::new();
        for (_, _, unit, access) in events {
            if let Some(access) = access {
                let Some((id, _)) = self.access(access.mark) else {
                    continue;
                };
                actual.extend(access.fingerprint.map(|now| (id, now)));
                touched.entry(unit).or_default().push(id);
                continue;
            }
            let mut due = touched.remove(&unit).unwrap_or_default();
            if tree[unit].kind != NodeKind::Divisible {
                due.extend(&self.nodes[unit].changes);
            }
            for id in due {
                let field = &self.fields[id];
                if field.erratic {
                    deviation.incomparable.insert(id);
                } else if actual.get(&id).unwrap_or(&field.pristine)
                    != &field.after(self.nodes[unit].end)
                {
                    deviation.changed.insert(id);
                    deviation.origins.entry(id).or_insert(unit);
                }
            }
        }
        // State that is too large to follow, or that was changed through another reference.
        let snapshot = &run.recording.report.statics;
        let differs = |&(id, last): &(FieldId, u64)| {
            actual.get(&id).unwrap_or(&self.fields[id].pristine) != &last
        };
        let changed = self
            .known(snapshot)
            .into_iter()
            .filter(differs)
            .map(|(id, _)| id);
        deviation.changed.extend(
            changed
                .chain(self.unreadable(snapshot))
                .filter(|&id| !self.fields[id].erratic),
        );
        deviation
    }
}
