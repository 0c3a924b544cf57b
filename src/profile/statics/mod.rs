//! The project's static fields: what each holds as the suite goes on, and which tests depend on that.

mod deviation;
mod history;

use std::collections::{BTreeSet, HashMap};

use super::tree::{NodeId, Tree};
use crate::worker::protocol::{Access, Statics};
pub use deviation::Deviation;

pub type FieldId = usize;

/// A counter that every test bumps would make each verdict run half the suite. Past this many
/// predecessors, a test may run without them.
pub const MAX_COMPANY: usize = 32;

#[derive(Default)]
struct Field {
    name: String,
    /// The fingerprint that its initialiser leaves.
    pristine: u64,
    /// Each new fingerprint in the cold pass, with the stretch that made it.
    history: Vec<(u32, u64)>,
    /// Whether it changes in ways that do not repeat, or that cannot be followed test by test.
    erratic: bool,
    /// The nodes that touch it.
    users: Vec<NodeId>,
    /// Those that read it before they write it.
    readers: Vec<NodeId>,
    /// The units that leave it changed.
    writers: Vec<NodeId>,
}

impl Field {
    /// That writer brings in its own predecessor if it needs one. A container around the node runs
    /// in any case.
    fn writer_before(&self, node: NodeId, tree: &Tree) -> Option<NodeId> {
        let earlier = &self.writers[..self.writers.partition_point(|&writer| writer < node)];
        let writer = *earlier.last()?;
        tree.lineage(node)
            .all(|around| around != writer)
            .then_some(writer)
    }

    /// Its fingerprint once this many stretches of the cold pass have ended.
    fn after(&self, stretches: u32) -> u64 {
        let changes = self
            .history
            .partition_point(|&(stretch, _)| stretch < stretches);
        changes
            .checked_sub(1)
            .map_or(self.pristine, |last| self.history[last].1)
    }
}

#[derive(Clone, Default)]
struct NodeFields {
    /// Stretches of the cold pass up to its end.
    end: u32,
    /// The erratic fields that it touches, and those that it reads after some test changed them.
    depends_on: Vec<FieldId>,
    changes: Vec<FieldId>,
    /// The fields that initialisers set while it ran.
    initialised: Vec<FieldId>,
}

#[derive(Default)]
pub struct StaticState {
    ids: HashMap<String, HashMap<String, FieldId>>,
    /// By mark: the field, and whether the mark is for a write.
    accesses: Vec<Option<(FieldId, bool)>>,
    fields: Vec<Field>,
    nodes: Vec<NodeFields>,
}

impl StaticState {
    /// The nodes that must run as well if `node` is to find static state as it does in the suite.
    /// Each erratic field is followed once, which `followed` remembers.
    pub fn company(
        &self,
        node: NodeId,
        tree: &Tree,
        followed: &mut BTreeSet<FieldId>,
    ) -> Vec<NodeId> {
        let mut company = Vec::new();
        for &id in &self.nodes[node].depends_on {
            let field = &self.fields[id];
            if !field.erratic {
                company.extend(field.writer_before(node, tree));
            } else if followed.insert(id) {
                company.extend(&field.users);
            }
        }
        company
    }

    /// The earlier part of the node's company, except through erratic fields that many tests use.
    pub fn preparers(&self, node: NodeId, tree: &Tree) -> Vec<NodeId> {
        let mut preparers = Vec::new();
        for field in self.dependencies(node).map(|id| &self.fields[id]) {
            if !field.erratic {
                preparers.extend(field.writer_before(node, tree));
            } else if field.users.len() <= MAX_COMPANY {
                preparers.extend(field.users.iter().filter(|&&user| user < node));
            }
        }
        preparers
    }

    /// Whether the node reads state that tests change.
    pub fn is_stateful(&self, node: NodeId) -> bool {
        !self.nodes[node].depends_on.is_empty()
    }

    /// The erratic fields that it touches, and those that it reads after some test changed them.
    pub fn dependencies(&self, node: NodeId) -> impl Iterator<Item = FieldId> {
        self.nodes[node].depends_on.iter().copied()
    }

    /// Whether the field holds the constants of an enum, which a framework can hand to any test.
    pub fn holds_enum(&self, field: FieldId) -> bool {
        self.name(field).ends_with("$VALUES")
    }

    pub fn erratic(&self) -> impl Iterator<Item = FieldId> {
        (0..self.fields.len()).filter(|&field| self.is_erratic(field))
    }

    pub fn pristine(&self, field: FieldId) -> u64 {
        self.fields[field].pristine
    }

    pub fn users(&self, field: FieldId) -> &[NodeId] {
        &self.fields[field].users
    }

    /// Whether no test changes any of these fields.
    pub fn are_constant(&self, accesses: &[Access]) -> bool {
        let fields = accesses
            .iter()
            .filter_map(|access| self.access(access.mark));
        (fields.map(|(id, _)| &self.fields[id]))
            .all(|field| !field.erratic && field.history.is_empty())
    }

    /// The fields that the node leaves changed, or may.
    pub fn changed_by(&self, node: NodeId) -> impl Iterator<Item = FieldId> {
        let own = &self.nodes[node];
        let erratic = own.depends_on.iter().filter(|&&id| self.is_erratic(id));
        own.changes.iter().chain(erratic).copied()
    }

    /// The internal name of its class, a dot, and its own.
    pub fn name(&self, field: FieldId) -> &str {
        &self.fields[field].name
    }

    pub fn is_erratic(&self, field: FieldId) -> bool {
        self.fields[field].erratic
    }

    /// The nodes that could notice another value in the field.
    pub fn readers(&self, field: FieldId) -> &[NodeId] {
        let field = &self.fields[field];
        if field.erratic {
            &field.users
        } else {
            &field.readers
        }
    }

    pub fn initialised(&self, node: NodeId) -> &[FieldId] {
        &self.nodes[node].initialised
    }

    /// The erratic fields' names and how many nodes touch each, most first.
    pub fn most_erratic(&self) -> Vec<(usize, &str)> {
        let erratic = self.fields.iter().filter(|field| field.erratic);
        let mut shared: Vec<_> = erratic
            .map(|field| (field.users.len(), field.name.as_str()))
            .collect();
        shared.sort_unstable_by(|a, b| b.cmp(a));
        shared
    }

    /// The readable fields of a snapshot that some code touches, with their fingerprints.
    pub fn known(&self, snapshot: &[Statics]) -> Vec<(FieldId, u64)> {
        self.numbered(snapshot)
            .filter_map(|(id, fingerprint)| Some((id, fingerprint?)))
            .collect()
    }

    fn unreadable(&self, snapshot: &[Statics]) -> Vec<FieldId> {
        self.numbered(snapshot)
            .filter_map(|(id, fingerprint)| fingerprint.is_none().then_some(id))
            .collect()
    }

    fn numbered(&self, snapshot: &[Statics]) -> impl Iterator<Item = (FieldId, Option<u64>)> {
        let classes = snapshot
            .iter()
            .filter_map(|statics| Some((self.ids.get(&statics.class)?, statics)));
        classes.flat_map(|(ids, statics)| {
            statics
                .fields
                .iter()
                .filter_map(|(name, fingerprint)| Some((*ids.get(name)?, *fingerprint)))
        })
    }

    /// `None` also for a mark in a class that only a mutant loads, whose fields no other test reads.
    fn access(&self, mark: u32) -> Option<(FieldId, bool)> {
        *self.accesses.get(mark as usize)?
    }
}
