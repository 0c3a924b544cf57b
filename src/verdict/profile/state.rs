//! Which tests are self-contained, and what state the others use.

use super::recording::{Recording, Usage};
use super::{LateConstants, NodeId, Profile, ROOT, Statics};
use crate::jvm::instrument::Mark;
use crate::jvm::stateless::is_about_threads;
use crate::jvm::worker::message::Network;
use crate::verdict::Selection;

/// Why a test is not shown to be self-contained.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum StateKind {
    /// The internal name of a runner, an extension or an annotation.
    Extension(String),
    /// An earlier test has changed the default locale or time zone, or a standard stream.
    Defaults,
    /// It reads a file that tests change.
    File,
    /// A static field that is not constant, or code outside the project.
    Mark(u32),
}

/// What a node of the cold pass and all under it use, or are given by the containers around it.
#[derive(Clone, Debug, Default)]
pub(super) struct StateUse {
    /// The first that was met.
    state: Option<StateKind>,
    /// State that reaches it without an instruction of the project's.
    is_given_state: bool,
    has_extension: bool,
    reads_late_constant: bool,
    uses_more_than_threads: bool,
    changes_files: bool,
    shares_ports: bool,
    /// Of the node itself.
    ends_with_unusual_defaults: bool,
}

impl StateUse {
    fn of(
        (node, usage): (NodeId, &Usage),
        extension: Option<String>,
        (statics, late): (&Statics, &LateConstants),
    ) -> Self {
        let given = (extension.map(StateKind::Extension))
            .or(usage.has_unusual_defaults.then_some(StateKind::Defaults));
        let marks = usage.accesses.iter().map(|access| access.mark);
        let is_late = |mark| late.of_mark(mark).is_some_and(|(_, it)| it.holds_in(node));
        let reads_late_constant = marks.clone().any(is_late);
        let mut unknown = marks.filter(|&mark| statics.constant(mark).is_none() && !is_late(mark));
        let is_for_threads = |mark| match statics.mark(mark) {
            Some(Mark::Outside { class }) => is_about_threads(class),
            _ => false,
        };
        Self {
            has_extension: matches!(given, Some(StateKind::Extension(_))),
            reads_late_constant,
            is_given_state: given.is_some(),
            uses_more_than_threads: given.is_some()
                || reads_late_constant
                || !unknown.clone().all(is_for_threads),
            state: (given.or(unknown.next().map(StateKind::Mark))).or((!usage
                .read
                .iter()
                .all(|it| statics.is_constant_file(it)))
            .then_some(StateKind::File)),
            changes_files: !usage.changed.is_empty(),
            shares_ports: usage.network > Network::Own,
            ends_with_unusual_defaults: usage.ends_with_unusual_defaults,
        }
    }

    fn add(&mut self, other: &Self) {
        self.state = self.state.take().or_else(|| other.state.clone());
        self.is_given_state |= other.is_given_state;
        self.has_extension |= other.has_extension;
        self.reads_late_constant |= other.reads_late_constant;
        self.uses_more_than_threads |= other.uses_more_than_threads;
        self.changes_files |= other.changes_files;
        self.shares_ports |= other.shares_ports;
    }
}

/// By node. `extension_of` takes a test class.
pub(super) fn by_node(
    cold: &Recording,
    constants: (&Statics, &LateConstants),
    extension_of: impl Fn(&str) -> Option<String>,
) -> Vec<StateUse> {
    let tree = &cold.tree;
    let own = |node: NodeId| {
        let is_class = node != ROOT && tree.parent(node) == ROOT;
        let extension = is_class.then(|| extension_of(&tree[node].class)).flatten();
        StateUse::of((node, &cold.usage[node]), extension, constants)
    };
    let mut all = Vec::from_iter(tree.nodes().map(own));
    // What happens between classes belongs to none of them.
    for node in tree.nodes().skip(1).filter(|&it| tree.parent(it) != ROOT) {
        let around = all[tree.parent(node)].clone();
        all[node].add(&around);
    }
    for node in tree.nodes().skip(1).rev() {
        let inside = all[node].clone();
        all[tree.parent(node)].add(&inside);
    }
    all
}

impl Profile {
    /// Whether, without a mutant, it uses nothing but its own objects and constants.
    pub fn is_self_contained(&self, node: NodeId) -> bool {
        self.state_use[node].state.is_none()
    }

    /// What an initialiser sets up depends on when it runs.
    fn leaves_nothing(&self, unit: NodeId) -> bool {
        self.is_self_contained(unit) && !self.initialising.contains(&unit)
    }

    pub fn ends_with_unusual_defaults(&self, node: NodeId) -> bool {
        self.state_use[node].ends_with_unusual_defaults
    }

    pub fn has_extension(&self, node: NodeId) -> bool {
        self.state_use[node].has_extension
    }

    fn state_of(&self, node: NodeId) -> Option<&StateKind> {
        self.state_use[node].state.as_ref()
    }

    pub fn state_in_words(&self, node: NodeId) -> Option<String> {
        let words = match self.state_of(node)? {
            StateKind::Extension(name) => name.clone(),
            StateKind::Defaults => "a changed locale, time zone or standard stream".into(),
            StateKind::File => "a file that tests change".into(),
            &StateKind::Mark(mark) => match self.statics.mark(mark)? {
                Mark::Outside { class } => class.clone(),
                mark => mark
                    .field()
                    .map(|(class, field)| format!("the static field {class}.{field}"))?,
            },
        };
        Some(words.replace('/', "."))
    }

    /// Whether all the state that it could use would show in a recording of it.
    pub fn gets_no_state(&self, node: NodeId) -> bool {
        !self.state_use[node].is_given_state
    }

    /// Whether it changes a file or uses a port that other processes see.
    pub fn needs_to_be_alone(&self, tests: &Selection) -> bool {
        self.shares_ports(tests)
            || (tests.nodes().iter()).any(|&it| self.state_use[it].changes_files)
    }

    pub fn shares_ports(&self, tests: &Selection) -> bool {
        (tests.nodes().iter()).any(|&it| self.state_use[it].shares_ports)
    }

    /// Whether it has several threads, and one run of it can leave nothing for the next.
    pub fn may_race(&self, unit: NodeId) -> bool {
        let mut nodes = self.tree.subtree(unit);
        !self.state_use[unit].uses_more_than_threads && nodes.any(|it| self.times[it].uses_threads)
    }

    /// Whether a unit that `tests` leaves out, between `first` and `node`, may leave state.
    pub fn may_leave_state_between(&self, first: NodeId, tests: &Selection, node: NodeId) -> bool {
        let chosen = tests.nodes();
        let last = self.tree.subtree(node).max().unwrap_or(node);
        let from = self.units.partition_point(|&it| it < first);
        let mut between = self.units[from..].iter().take_while(|&&it| it <= last);
        between.any(|it| !self.leaves_nothing(*it) && chosen.binary_search(it).is_err())
    }

    /// Those that may leave state, as long as the constants hold.
    pub fn stateful_units(&self) -> impl Iterator<Item = NodeId> {
        (self.units.iter().copied()).filter(|&it| !self.leaves_nothing(it))
    }

    /// The units up to the end of `node` that can bear on how it ends, if a mutant differs in `infected`.
    pub fn leading_to(&self, node: NodeId, infected: &[NodeId]) -> Selection {
        let last = self.tree.subtree(node).max().unwrap_or(node);
        let may_leave_state = |&unit: &NodeId| {
            let is_in_other_jvm = self.has_jvm_per_class
                && node != ROOT
                && self.tree.top_level(unit) != self.tree.top_level(node);
            let used = &self.state_use[unit];
            (!self.leaves_nothing(unit) || used.reads_late_constant)
                && (!is_in_other_jvm || used.changes_files || used.shares_ports)
        };
        let own = self.units_of(node).filter(|_| node != ROOT);
        let all = (self.units.iter().copied().filter(may_leave_state))
            .chain(infected.iter().copied())
            .chain(own);
        Selection::of(all.filter(|&unit| unit <= last))
    }
}
