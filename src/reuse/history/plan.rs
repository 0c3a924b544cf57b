//! Which test classes a run needs, to bring a record up to date and to judge some mutants.

use std::collections::{BTreeSet, HashMap};

use super::record::{NO_CLASS, Record};
use crate::jvm::trace::InputId;
use crate::reuse::inputs::Input;
use crate::storage::Digest;

/// A mutant without a valid verdict.
pub struct Pending<'a> {
    pub key: Digest,
    /// The methods that it edits.
    pub sites: Vec<&'a Input>,
}

impl Record {
    /// Of the `selected`, in their order. A guess that proves too small voids the verdicts that rest
    /// on it, and the next plan is larger.
    pub fn classes_needed(&self, selected: &[String], pending: &[Pending]) -> Vec<String> {
        let known = self.inputs.iter().map(|seen| &seen.input);
        let known: HashMap<_, InputId> = known.zip(0..).collect();
        let stale = selected.iter().filter(|class| !self.is_current(class));
        let mut needed: BTreeSet<&str> = stale.map(String::as_str).collect();
        let (mut watched, mut used) = (self.flags(), self.flags());
        for mutant in pending {
            let earlier = self.verdicts.get(&mutant.key);
            let mut may_be_killed_again = false;
            if let Some(earlier) = earlier {
                let killers = earlier.cases.iter().filter_map(|key| self.cases.get(key));
                needed.extend(killers.clone().map(|case| &case.class[..]));
                may_be_killed_again = earlier.watched.is_empty() && killers.count() > 0;
                watched.set(&earlier.watched);
                used.set(&earlier.inputs);
            }
            if !may_be_killed_again {
                let sites = mutant.sites.iter().filter_map(|site| known.get(site));
                sites.for_each(|&site| watched.add(site));
            }
        }
        let reaching = self
            .cases
            .values()
            .filter(|case| watched.has_any(&case.inputs));
        needed.extend(reaching.map(|case| &case.class[..]));
        if watched.has_any(&self.common) || !self.is_current(NO_CLASS) || self.has_classless_tests()
        {
            return selected.to_vec();
        }
        // A run without any test is an error.
        let mut sizes = HashMap::<_, u32>::new();
        for case in self.cases.values().filter(|case| case.tests > 0) {
            *sizes.entry(&case.class[..]).or_default() += case.tests;
        }
        if !needed.iter().any(|class| sizes.contains_key(class)) {
            needed.extend(
                sizes
                    .into_iter()
                    .map(|(c, size)| (size, c))
                    .min()
                    .map(|(_, c)| c),
            );
        }
        // With the tests that bring shared state to what these find in the whole suite.
        let mut followed = BTreeSet::new();
        while followed != needed {
            let added = |class: &str| needed.contains(class) && !followed.contains(class);
            for case in self.cases.values().filter(|case| added(&case.class)) {
                used.set(&case.inputs);
            }
            followed.clone_from(&needed);
            let changers = self
                .cases
                .values()
                .filter(|case| used.has_any(&case.changes));
            needed.extend(changers.map(|case| &case.class[..]));
        }
        let classes = selected.iter().filter(|class| needed.contains(&class[..]));
        classes.cloned().collect()
    }
}
