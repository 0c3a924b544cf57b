//! The state that tests share, by names that mean the same in another run.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use crate::jvm::instrument::Mark;
use crate::jvm::stateless::{may_keep_arguments, may_keep_unseen_state};
use crate::reuse::inputs::Input;
use crate::storage::Digest;
use crate::verdict::profile::{NodeId, Passes, Profile, ROOT};

/// What the passes show, kept until there is a profile.
#[derive(Default)]
pub(super) struct Sharing {
    /// By node, the marks of the state that it uses.
    marks: Vec<Vec<u32>>,
    /// Those that use a static field or read a file, even one that no test changes.
    readers: BTreeSet<NodeId>,
    /// Those that leave a JVM-wide setting changed each time.
    changers: Vec<NodeId>,
    /// The nodes that use each file of the JVM's temporary folder.
    temporary_files: BTreeMap<PathBuf, BTreeSet<NodeId>>,
}

impl Sharing {
    pub fn new(Passes { cold, warm, .. }: &Passes) -> Self {
        let mut sharing = Self::default();
        for (node, usage) in cold.usage.iter().enumerate() {
            (sharing.marks).push(usage.accesses.iter().map(|it| it.mark).collect());
            let is_reader = !usage.accesses.is_empty() || usage.reads_a_file();
            sharing.readers.extend(is_reader.then_some(node));
            for path in &usage.changed_privately {
                sharing
                    .temporary_files
                    .entry(path.clone())
                    .or_default()
                    .insert(node);
            }
            for path in &usage.footprint.temporary_files {
                (sharing.temporary_files.get_mut(path)).map(|nodes| nodes.insert(node));
            }
        }
        for (node, usage) in warm.map_onto(&cold.tree).into_iter().zip(&warm.usage) {
            let is_class = node != ROOT && cold.tree.parent(node) == ROOT;
            (sharing.changers)
                .extend((is_class && usage.settings[0] != usage.settings[1]).then_some(node));
        }
        sharing
    }

    /// Each piece of shared state, with the nodes that may leave it changed.
    pub fn users(&self, profile: &Profile) -> BTreeMap<Input, Vec<NodeId>> {
        let tree = &profile.tree;
        let mut users = BTreeMap::<_, Vec<_>>::new();
        let mut add = |state, node| users.entry(state).or_default().push(node);
        for node in self.changers.iter().flat_map(|&class| tree.subtree(class)) {
            add(Input::settings(), node);
        }
        for node in tree.nodes().skip(1) {
            if profile.has_extension(node) || self.calls(node, profile, may_keep_unseen_state) {
                add(Input::libraries(), node);
            }
            let marks = self.marks[node].iter();
            for (class, field) in marks.filter_map(|&it| profile.statics.changing_field(it)) {
                add(Input::field(class, field), node);
            }
        }
        for nodes in self.temporary_files.values().filter(|it| it.len() > 1) {
            let name = Digest::of_all(nodes.iter().map(|&node| &tree[node].id));
            nodes
                .iter()
                .for_each(|&node| add(Input::Shared(name.into()), node));
        }
        users
    }

    /// Whether the node could notice anything but a setting that a mutant has left behind.
    pub fn reads_state(&self, node: NodeId, profile: &Profile) -> bool {
        !profile.is_self_contained(node) || self.readers.contains(&node)
    }

    /// Whether what the node computes may be kept in the JDK or in a library, by its own doing.
    pub fn reaches_outside(&self, node: NodeId, profile: &Profile) -> bool {
        profile.gets_no_state(node) && self.calls(node, profile, may_keep_arguments)
    }

    fn calls(&self, node: NodeId, profile: &Profile, is_wanted: fn(&str) -> bool) -> bool {
        (self.marks[node].iter()).any(|&it| match profile.statics.mark(it) {
            Some(Mark::Outside { class }) => is_wanted(class),
            _ => false,
        })
    }
}
