//! The project's static fields: what each holds as the suite goes on, and which tests depend on that.

use std::collections::{BTreeSet, HashMap};

use super::recording::{Pass, Usage};
use super::tree::{NodeId, Tree};
use crate::instrument::{Forms, Mark};
use crate::worker::protocol::{NodeKind, Statics};

pub type FieldId = usize;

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

/// What a run with a mutant did to static state.
#[derive(Default)]
pub struct Deviation {
    /// Fields that held something else than in the unmutated suite.
    pub changed: BTreeSet<FieldId>,
    /// Erratic fields that it touched.
    pub incomparable: BTreeSet<FieldId>,
}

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
                // That writer brings in its own predecessor if it needs one. A container around the
                // node runs in any case.
                let earlier =
                    &field.writers[..field.writers.partition_point(|&writer| writer < node)];
                company.extend(
                    earlier
                        .last()
                        .filter(|&&writer| tree.lineage(node).all(|around| around != writer)),
                );
            } else if followed.insert(id) {
                company.extend(&field.users);
            }
        }
        company
    }

    /// Whether the node reads state that tests change.
    pub fn is_stateful(&self, node: NodeId) -> bool {
        !self.nodes[node].depends_on.is_empty()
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
