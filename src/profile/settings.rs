//! What tests do to JVM-wide settings such as system properties and the default locale.

use super::recording::Pass;
use super::tree::{NodeId, ROOT, Tree};

pub struct SettingsHistory {
    /// Top-level nodes that leave a setting changed, in suite order.
    pub changers: Vec<NodeId>,
    /// Top-level nodes in which one test leaves a setting changed for the next.
    pub entangled: Vec<NodeId>,
    /// By node, the changes in force after it in the cold pass.
    after: Vec<Vec<u64>>,
    /// Changes that the warm pass did not make again, such as those of a library starting up.
    once: Vec<u64>,
}

impl SettingsHistory {
    pub fn new(cold: &Pass, warm: &Pass, tree: &Tree) -> Self {
        let after: Vec<_> = cold
            .usage()
            .map(|(_, usage)| usage.jdk_after.clone())
            .collect();
        let again = &warm.recording.usage[ROOT].jdk_after;
        let once: Vec<_> = after[ROOT]
            .iter()
            .copied()
            .filter(|change| !again.contains(change))
            .collect();
        let (mut changers, mut entangled) = (Vec::new(), Vec::new());
        for (node, usage) in warm.usage().filter(|&(node, _)| node != ROOT) {
            if usage.jdk_before != usage.jdk_after {
                let top = tree.top_level(node);
                if top == node {
                    &mut changers
                } else {
                    &mut entangled
                }
                .push(top);
            }
        }
        Self {
            changers,
            entangled,
            after,
            once,
        }
    }

    /// Whether a run left after this node what the unmutated suite leaves there.
    /// `strict` is for a mutant that may itself be part of what happens once.
    pub fn is_expected(&self, node: NodeId, changes: &[u64], strict: bool) -> bool {
        let expected = &self.after[node];
        let excused = |change| !strict && self.once.contains(change);
        changes
            .iter()
            .all(|change| expected.contains(change) || self.once.contains(change))
            && expected
                .iter()
                .all(|change| changes.contains(change) || excused(change))
    }
}
