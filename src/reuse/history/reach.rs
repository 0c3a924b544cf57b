//! What test classes used to reach, for `--since`.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::file::HistoryFile;
use super::keys;
use super::record::Record;
use crate::bytecode::program::Program;
use crate::jvm::trace::InputId;
use crate::mutation::mutant::Mutant;
use crate::options::RunOptions;
use crate::reuse::tracer::{Index, Input};
use crate::verdict::block_coverage::NumberRanges;

pub struct Reach {
    /// By dotted class, for those of which the history knows an earlier version.
    classes: HashMap<String, NumberRanges>,
    common: NumberRanges,
    /// By class and by name with descriptor.
    methods: HashMap<(String, String), InputId>,
}

impl Reach {
    /// `None` without a history that can be read. The run that follows says why.
    pub fn read(options: &RunOptions, program: &Program) -> Option<Self> {
        let mut file = HistoryFile::read(&options.history_files()?.input).ok()?;
        let record = file.suites.remove(&options.suite_name)?;
        let index = Index::new(program).ok()?;
        let earlier = record.earlier_versions(&index);
        let methods = record.inputs.into_iter().zip(0..);
        let methods = methods.filter_map(|(seen, id)| match seen.input {
            Input::Method(class, method) => Some(((class, method), id)),
            _ => None,
        });
        Some(Self {
            classes: earlier.into_iter().collect(),
            common: record.common,
            methods: methods.collect(),
        })
    }

    /// Whether the class entered a mutant's method. `None` if no earlier version of it is known.
    pub fn of(&self, test_class: &str) -> Option<impl Fn(&Mutant) -> bool> {
        let reached = self.classes.get(test_class)?;
        Some(move |mutant: &Mutant| {
            let method = (
                mutant.class.to_string(),
                mutant.method.to_string() + &mutant.descriptor,
            );
            let is_reached = |&id| reached.contains(id) || self.common.contains(id);
            // Its other parts are not known by name.
            self.methods.get(&method).is_some_and(is_reached) || !mutant.elsewhere.is_empty()
        })
    }
}

impl Record {
    /// The inputs of each test class, in all its versions.
    pub(super) fn reach_by_class(&self) -> BTreeMap<String, NumberRanges> {
        let mut reached = BTreeMap::<_, HashSet<_>>::new();
        for (name, class) in &self.classes {
            reached.insert(
                name,
                class.former.iter().flat_map(NumberRanges::iter).collect(),
            );
        }
        for case in self.cases.values() {
            reached
                .entry(&case.class)
                .or_default()
                .extend(case.inputs.iter());
        }
        let named = reached.into_iter();
        named
            .map(|(name, ids)| (name.clone(), ids.into_iter().collect()))
            .collect()
    }

    /// The same for the classes that have changed or gone.
    pub(super) fn earlier_versions(&self, index: &Index) -> BTreeMap<String, NumberRanges> {
        let mut reached = self.reach_by_class();
        reached.retain(|name, _| {
            (self.classes.get(name)).is_some_and(|class| {
                class.former.is_some() || class.version != keys::version(name, index)
            })
        });
        reached
    }
}
