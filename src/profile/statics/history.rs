//! Works out from the unmutated passes what each static field holds when, and who reads and writes it.

use std::collections::BTreeSet;

use super::{Field, FieldId, NodeFields, StaticState};
use crate::instrument::{Forms, Mark};
use crate::profile::recording::{Pass, Usage};
use crate::profile::{NodeId, Tree};

impl StaticState {
    pub fn new(
        [cold, twin, warm]: [&Pass; 3],
        forms: &Forms,
        tree: &Tree,
        units: &[NodeId],
    ) -> Self {
        let mut state = Self {
            nodes: vec![NodeFields::default(); units.len()],
            ..Self::default()
        };
        state.accesses = forms
            .marks()
            .iter()
            .map(|mark| state.intern(mark))
            .collect();
        for (id, fingerprint) in state.known(&cold.recording.pristine) {
            state.fields[id].pristine = fingerprint;
        }
        for (node, usage) in [cold, twin, warm].into_iter().flat_map(Pass::usage) {
            state.add_uses(node, usage);
        }
        state.follow(cold, twin);
        for (id, now) in state.known(&warm.recording.report.statics) {
            let field = &mut state.fields[id];
            field.erratic |= field.history.is_empty() && now != field.pristine;
        }
        state.find_writers(cold, tree, units);
        for (id, field) in state.fields.iter_mut().enumerate() {
            for nodes in [&mut field.users, &mut field.readers, &mut field.writers] {
                nodes.sort_unstable();
                nodes.dedup();
            }
            if field.erratic || !field.history.is_empty() {
                let dependents = if field.erratic {
                    &field.users
                } else {
                    &field.readers
                };
                dependents
                    .iter()
                    .for_each(|&node| state.nodes[node].depends_on.push(id));
            }
        }
        state
    }

    fn add_uses(&mut self, node: NodeId, usage: &Usage) {
        let mut touched = BTreeSet::new();
        for access in &usage.accesses {
            let Some((id, writes)) = self.access(access.mark) else {
                continue;
            };
            let field = &mut self.fields[id];
            if writes && access.in_initialiser {
                self.nodes[node].initialised.push(id);
                field.users.push(node);
                continue;
            }
            field.erratic |= writes && access.fingerprint.is_none();
            if touched.insert(id) {
                field.users.push(node);
                field.readers.extend((!writes).then_some(node));
            }
        }
    }

    /// Takes the fields' histories from the cold pass, and checks them against the twin's.
    fn follow(&mut self, cold: &Pass, twin: &Pass) {
        let [first, second] = [cold, twin].map(|pass| self.changes_in(pass));
        let without_stretch = |&(_, node, now): &(u32, NodeId, u64)| (node, now);
        for ((field, first), second) in self.fields.iter_mut().zip(first).zip(second) {
            field.erratic |= first
                .iter()
                .map(without_stretch)
                .ne(second.iter().map(without_stretch));
            field.history = first
                .into_iter()
                .map(|(stretch, _, now)| (stretch, now))
                .collect();
        }
        for (id, pristine) in self.known(&twin.recording.pristine) {
            self.fields[id].erratic |= self.fields[id].pristine != pristine;
        }
        for snapshot in [&cold.recording.pristine, &cold.recording.report.statics] {
            for id in self.unreadable(snapshot) {
                self.fields[id].erratic = true;
            }
        }
        for (id, last) in self.known(&cold.recording.report.statics) {
            self.fields[id].erratic |= self.fields[id].after(u32::MAX) != last;
        }
    }

    /// By field: the stretch, the node and the new fingerprint of each change.
    fn changes_in(&self, pass: &Pass) -> Vec<Vec<(u32, NodeId, u64)>> {
        let mut seen = vec![Vec::new(); self.fields.len()];
        for (node, usage) in pass.usage() {
            for access in &usage.accesses {
                if let (Some((id, _)), Some(now)) = (self.access(access.mark), access.fingerprint) {
                    seen[id].push((access.stretch, node, now));
                }
            }
        }
        for (seen, field) in seen.iter_mut().zip(&self.fields) {
            seen.sort_unstable();
            let mut before = field.pristine;
            seen.retain(|&(_, _, now)| std::mem::replace(&mut before, now) != now);
        }
        seen
    }

    fn find_writers(&mut self, cold: &Pass, tree: &Tree, units: &[NodeId]) {
        let usage = &cold.recording.usage;
        for node in tree.nodes() {
            self.nodes[node].end = usage[node].stretches.end;
            let unit = units[node];
            let span = &usage[unit].stretches;
            for access in &usage[node].accesses {
                let Some((id, _)) = self.access(access.mark) else {
                    continue;
                };
                let field = &mut self.fields[id];
                let changed_it = field.after(access.stretch) != field.after(access.stretch + 1);
                if changed_it && field.after(span.start) != field.after(span.end) {
                    field.writers.push(unit);
                    self.nodes[unit].changes.push(id);
                }
            }
        }
    }

    fn intern(&mut self, mark: &Mark) -> Option<(FieldId, bool)> {
        let (class, field) = mark.field()?;
        let of_class = self.ids.entry(class.into()).or_default();
        let id = *of_class.entry(field.into()).or_insert_with(|| {
            self.fields.push(Field {
                name: format!("{class}.{field}"),
                ..Field::default()
            });
            self.fields.len() - 1
        });
        Some((id, matches!(mark, Mark::StaticWrite { .. })))
    }
}
