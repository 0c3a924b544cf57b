//! What one trial has made of the late constants.

use std::collections::BTreeSet;

use super::profile::{LateId, NodeId, Profile, ROOT, Recording};
use super::{Start, Trial};

#[derive(Clone, Debug, Default)]
pub struct LateUse {
    touched: BTreeSet<LateId>,
    /// Those that had another value or other objects at some point, or may have had.
    changed: BTreeSet<LateId>,
    /// Those that a mutant has helped to set. Their fingerprints might not show what it did.
    set_with_mutant: BTreeSet<LateId>,
    /// Whether a test may have given one its usual value, where in the suite it finds that.
    pub has_renewed: bool,
}

impl LateUse {
    /// `nodes` has the profile's number for each node of the run.
    pub(super) fn of(trial: &Trial, run: &Recording, nodes: &[NodeId], profile: &Profile) -> Self {
        let (late, mut own) = (&profile.late, Self::default());
        // On true state, each must get its value where it usually does. A scout has had it before.
        let first = match trial.start {
            Start::Scout => None,
            Start::Copy(node) => Some(node),
            Start::NewJvm => Some(ROOT),
        };
        let last = nodes.iter().copied().max().unwrap_or(ROOT);
        let mut unset =
            BTreeSet::from_iter(first.into_iter().flat_map(|it| late.set_in(it..=last)));
        // The trunk has not looked at them, so a copy finds each renewed once.
        let mut looked_at = BTreeSet::new();
        for (place, (&node, usage)) in nodes.iter().zip(&run.usage).enumerate() {
            for (access, when) in run.accesses_of(place) {
                let Some((id, constant)) = late.of_mark(access.mark) else {
                    continue;
                };
                let (setter, is_usual) = (constant.setter, constant.is_left_by(access));
                let differs = |&it: &usize| profile.coverage[it].differs_in(setter);
                if own.touched.insert(id) && trial.mutants.iter().any(differs)
                    || first.is_none() && node == setter && !usage.hits.is_empty()
                {
                    own.set_with_mutant.insert(id);
                }
                let is_inherited = first.is_some_and(|it| it > setter);
                if is_usual && node == setter && when == place {
                    unset.remove(&id);
                } else if first.is_some() && nodes[when] < setter {
                    continue;
                } else if !is_usual || access.is_renewed && !(is_inherited && looked_at.insert(id))
                {
                    own.changed.insert(id);
                    own.has_renewed |= is_usual;
                }
            }
        }
        own.changed.extend(unset);
        own
    }

    pub fn has_touched_any(&self) -> bool {
        !self.touched.is_empty()
    }

    pub fn has_changed_any(&self) -> bool {
        !self.changed.is_empty()
    }

    /// Whether the mark is that of a late constant which the node has found as the suite would.
    pub(super) fn holds(&self, mark: u32, node: NodeId, profile: &Profile) -> bool {
        profile.late.of_mark(mark).is_some_and(|(id, constant)| {
            constant.holds_in(node)
                && !self.changed.contains(&id)
                && !self.set_with_mutant.contains(&id)
        })
    }
}
