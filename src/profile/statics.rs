//! The project's static fields: which tests touch each, and which ones tests change.

use std::collections::HashMap;

use super::recording::Pass;
use super::tree::NodeId;
use crate::instrument::Mark;
use crate::worker::protocol::Statics;

pub type FieldId = usize;

#[derive(Default)]
struct Field {
    name: String,
    users: Vec<NodeId>,
    /// The fingerprint that its initialiser left in the cold pass.
    pristine: u64,
    /// Whether it, or something that it reaches, is not the same at all times.
    varies: bool,
}

#[derive(Default)]
pub struct StaticState {
    ids: HashMap<String, HashMap<String, FieldId>>,
    fields: Vec<Field>,
    /// By node: the fields that it touches and that vary.
    varying: Vec<Vec<FieldId>>,
    /// By node: the fields that initialisers set while it ran.
    initialised: Vec<Vec<FieldId>>,
}

impl StaticState {
    /// The cold pass comes first.
    pub fn new(passes: &[&Pass], marks: &[Mark], node_count: usize) -> Self {
        let mut state = Self {
            varying: vec![Vec::new(); node_count],
            initialised: vec![Vec::new(); node_count],
            ..Self::default()
        };
        let accesses: Vec<_> = marks.iter().map(|mark| state.access(mark)).collect();
        for (node, usage) in passes.iter().flat_map(|pass| pass.usage()) {
            for marked in &usage.marks {
                let Some((id, writes)) = accesses[marked.mark as usize] else {
                    continue;
                };
                state.fields[id].users.push(node);
                state.fields[id].varies |= writes && !marked.in_initialiser;
                if writes && marked.in_initialiser {
                    state.initialised[node].push(id);
                }
            }
        }
        for (id, fingerprint) in state.known(&passes[0].recording.pristine) {
            state.fields[id].pristine = fingerprint;
        }
        for recording in passes.iter().map(|pass| pass.recording) {
            for id in [
                state.changed(&recording.pristine),
                state.changed(&recording.report.statics),
            ]
            .concat()
            {
                state.fields[id].varies = true;
            }
        }
        for (id, field) in state.fields.iter_mut().enumerate() {
            field.users.sort_unstable();
            field.users.dedup();
            for &node in field.users.iter().filter(|_| field.varies) {
                state.varying[node].push(id);
            }
        }
        state
    }

    pub fn users(&self, field: FieldId) -> &[NodeId] {
        &self.fields[field].users
    }

    pub fn varying(&self, node: NodeId) -> &[FieldId] {
        &self.varying[node]
    }

    pub fn initialised(&self, node: NodeId) -> &[FieldId] {
        &self.initialised[node]
    }

    /// Names of the fields that vary and how many nodes use each, most first.
    pub fn most_shared(&self) -> Vec<(usize, &str)> {
        let varying = self.fields.iter().filter(|field| field.varies);
        let mut shared: Vec<_> = varying
            .map(|field| (field.users.len(), field.name.as_str()))
            .collect();
        shared.sort_unstable_by(|a, b| b.cmp(a));
        shared
    }

    /// The fields of a snapshot that never vary unmutated, and yet differ in it.
    pub fn changed(&self, snapshot: &[Statics]) -> Vec<FieldId> {
        let differs = |&(id, now): &(FieldId, u64)| {
            !self.fields[id].varies && self.fields[id].pristine != now
        };
        self.known(snapshot)
            .into_iter()
            .filter(differs)
            .map(|(id, _)| id)
            .collect()
    }

    /// The fields of a snapshot that some code reads or writes, with their fingerprints.
    pub fn known(&self, snapshot: &[Statics]) -> Vec<(FieldId, u64)> {
        let mut known = Vec::new();
        for statics in snapshot {
            if let Some(ids) = self.ids.get(&statics.class) {
                let with_id =
                    |(name, fingerprint): &(String, u64)| Some((*ids.get(name)?, *fingerprint));
                known.extend(statics.fields.iter().filter_map(with_id));
            }
        }
        known
    }

    /// The field that a mark stands for, and whether it is a write.
    fn access(&mut self, mark: &Mark) -> Option<(FieldId, bool)> {
        let (Mark::StaticRead { class, field } | Mark::StaticWrite { class, field }) = mark else {
            return None;
        };
        let of_class = self.ids.entry(class.to_string()).or_default();
        let id = *of_class.entry(field.to_string()).or_insert_with(|| {
            self.fields.push(Field {
                name: format!("{class}.{field}"),
                ..Field::default()
            });
            self.fields.len() - 1
        });
        Some((id, matches!(mark, Mark::StaticWrite { .. })))
    }
}
