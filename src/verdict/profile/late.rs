//! Late constants: static fields that tests set, and that keep one value from some node on. Lazy
//! singletons, registries and what `@BeforeAll` sets up are such fields.

use std::collections::{BTreeMap, HashMap};

use super::{NodeId, ROOT, Recording, Statics, Tree};
use crate::jvm::worker::message::{Access, NodeKind};

/// A position in [`LateConstants`].
pub type LateId = usize;

#[derive(Default)]
pub struct LateConstants {
    /// In the order in which they get their values.
    all: Vec<LateConstant>,
    by_mark: HashMap<u32, LateId>,
}

pub struct LateConstant {
    fingerprint: u64,
    /// The test that gives it that value, or the container that does so before its children.
    pub setter: NodeId,
    /// Whether that is a container, which a scout then runs before each of its tests.
    is_set_up: bool,
}

/// An access in the cold pass, with its node and the last node that has started by then.
type Use<'a> = (&'a Access, NodeId, NodeId);

impl LateConstants {
    pub(super) fn new(cold: &Recording, statics: &Statics) -> Self {
        let mut uses = BTreeMap::<_, Vec<_>>::new();
        for node in cold.tree.nodes() {
            for (access, when) in cold.accesses_of(node) {
                if let Some(field) = statics.changing_field(access.mark) {
                    uses.entry(field).or_default().push((access, node, when));
                }
            }
        }
        let found = (uses.into_iter())
            .filter_map(|(field, uses)| Some((field, LateConstant::of(&uses, &cold.tree)?)));
        let mut found = Vec::from_iter(found);
        found.sort_by_key(|(_, it)| it.setter);
        let ids = HashMap::<_, _>::from_iter(found.iter().map(|it| it.0).zip(0..));
        let id_of = |mark| Some((mark, *ids.get(&statics.changing_field(mark)?)?));
        Self {
            by_mark: statics.marks().filter_map(id_of).collect(),
            all: found.into_iter().map(|it| it.1).collect(),
        }
    }

    pub fn of_mark(&self, mark: u32) -> Option<(LateId, &LateConstant)> {
        self.by_mark.get(&mark).map(|&id| (id, &self.all[id]))
    }

    pub fn get(&self, id: LateId) -> &LateConstant {
        &self.all[id]
    }

    /// Those that get their values in these nodes.
    pub fn set_in(&self, nodes: std::ops::RangeInclusive<NodeId>) -> std::ops::Range<LateId> {
        let before = |node| self.all.partition_point(|it| it.setter < node);
        before(*nodes.start())..before(nodes.end() + 1)
    }
}

impl LateConstant {
    /// `uses` are those of one field, in the order of the nodes.
    fn of(uses: &[Use], tree: &Tree) -> Option<Self> {
        let fingerprint = uses.iter().max_by_key(|it| it.2)?.0.fingerprint?;
        let first_possible = |&(access, node, when): &Use| {
            if access.fingerprint != Some(fingerprint) || access.is_renewed && when != node {
                when + 1
            } else if access.is_renewed {
                node
            } else {
                ROOT
            }
        };
        let from = uses.iter().map(first_possible).max()?.max(ROOT + 1);
        let mut later = (uses.iter()).filter(|&&(_, node, when)| node >= from && when == node);
        let setter = later.next()?.1;
        let is_set_up = tree[setter].kind == NodeKind::Divisible;
        (is_set_up || later.any(|it| it.1 != setter)).then_some(Self {
            fingerprint,
            setter,
            is_set_up,
        })
    }

    pub fn is_left_by(&self, access: &Access) -> bool {
        access.fingerprint == Some(self.fingerprint)
    }

    /// Whether the node may count on its value.
    pub fn holds_in(&self, node: NodeId) -> bool {
        node > self.setter || node == self.setter && self.is_set_up
    }
}
