//! The static fields that are constant: no unmutated test leaves what they reach
//! changed. Files that no test changes are constants too.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::path::Path;

use super::{NodeId, Passes};
use crate::jvm::instrument::Mark;

/// The fingerprint of a field that no initialiser has set, as in `Fingerprinter.java`.
const UNSET: u64 = 1;

pub struct Statics {
    marks: Vec<Mark>,
    /// By mark, the fingerprint that its field always has.
    constants: Vec<Option<u64>>,
    /// By name alone, since a link or another JVM's temporary folder gives a file another path.
    changed_files: HashSet<OsString>,
    /// By class, the node of the cold pass in which it is initialised.
    initialised_in: HashMap<String, NodeId>,
}

impl Statics {
    pub fn new(all: &Passes, marks: Vec<Mark>) -> Self {
        let passes = [&all.cold, &all.warm];
        let mut fields = HashMap::<(&str, &str), Option<u64>>::new();
        for statics in passes.iter().flat_map(|pass| &pass.pristine) {
            for (name, fingerprint) in &statics.fields {
                let known = fields.entry((&statics.class, name)).or_insert(*fingerprint);
                *known = known.filter(|_| known == fingerprint);
            }
        }
        let usages = passes.iter().flat_map(|pass| &pass.usage);
        for access in usages.flat_map(|usage| &usage.accesses) {
            let mark = &marks[access.mark as usize];
            if let Some(field) = mark.field() {
                let known = fields.entry(field).or_insert(Some(UNSET));
                *known = known.filter(|_| *known == access.fingerprint);
            }
        }
        for statics in &all.second_jvm.pristine {
            for (name, fingerprint) in &statics.fields {
                if let Some(known) = fields.get_mut(&(&*statics.class, &**name)) {
                    *known = known.filter(|_| known == fingerprint);
                }
            }
        }
        let constant = |mark: &Mark| *fields.get(&mark.field()?)?;
        let constants = marks.iter().map(constant).collect();
        let usages = passes.iter().flat_map(|pass| &pass.usage);
        let changed = usages.flat_map(|it| it.changed.iter().chain(&it.changed_privately));
        let nodes = all.cold.usage.iter().enumerate().rev();
        Self {
            initialised_in: nodes
                .flat_map(|(node, it)| {
                    it.initialised
                        .iter()
                        .map(move |class| (class.clone(), node))
                })
                .collect(),
            changed_files: changed
                .chain(&all.cold.changed_unseen)
                .filter_map(|it| Some(it.file_name()?.into()))
                .collect(),
            marks,
            constants,
        }
    }

    pub fn is_initialised_by(&self, class: &str, node: NodeId) -> bool {
        self.initialised_in.get(class).is_some_and(|&it| it <= node)
    }

    pub fn is_constant_file(&self, path: &Path) -> bool {
        let is_live = ["/proc", "/sys", "/dev"]
            .iter()
            .any(|it| path.starts_with(it));
        !is_live
            && path
                .file_name()
                .is_some_and(|it| !self.changed_files.contains(it))
    }

    /// `None` also for state outside the project, and in a class that only a mutant loads.
    pub fn constant(&self, mark: u32) -> Option<u64> {
        *self.constants.get(mark as usize)?
    }

    /// The class and the name of a field that is no constant.
    pub fn changing_field(&self, mark: u32) -> Option<(&str, &str)> {
        self.mark(mark)?
            .field()
            .filter(|_| self.constant(mark).is_none())
    }

    pub fn marks(&self) -> std::ops::Range<u32> {
        0..self.marks.len() as u32
    }

    pub fn mark(&self, mark: u32) -> Option<&Mark> {
        self.marks.get(mark as usize)
    }
}
