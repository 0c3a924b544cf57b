//! Joins two records: a history and the run that followed it, or two shards.
//!
//! Neither knows the tests that only the other has, so each loses what those tests could change.

use std::collections::{HashMap, HashSet};

use super::record::{Record, union};
use super::validity::ChangedInputs;
use crate::jvm::trace::InputId;
use crate::reuse::tracer::Case;
use crate::verdict::block_coverage::NumberRanges;

impl Record {
    /// Where both know a test class or a mutant, `newer` wins.
    pub fn absorb(&mut self, mut newer: Record) {
        if (&self.setting, self.scope) != (&newer.setting, newer.scope) {
            *self = newer;
            return;
        }
        let ran_once = self.ran_once();
        self.share_inputs(&mut newer);
        let current = newer.classes.iter().filter(|(_, class)| class.is_current);
        let replaced: HashSet<_> = current.map(|(name, _)| name.clone()).collect();

        let mut disturbance = ChangedInputs::none(self);
        let old_common: HashSet<_> = self.common.iter().collect();
        let new_common = newer.common.iter().filter(|id| !old_common.contains(id));
        let new_common: NumberRanges = new_common.collect();
        for kept in self.verdicts.values_mut() {
            kept.is_void |= kept.watched.iter().any(|id| new_common.contains(id));
        }
        self.common = union(&self.common, &new_common);
        newer.common = self.common.clone();
        for (key, case) in self.cases.iter_mut().filter(|(_, case)| case.is_valid) {
            let is_confirmed = newer.cases.get(key).is_some_and(|new| is_alike(case, new));
            if replaced.contains(&case.class) && !is_confirmed {
                case.is_valid = false;
                disturbance.add(case);
            }
        }
        for case in newer.valid_cases_not_in(self) {
            disturbance.add(case);
        }
        self.suffer(disturbance);

        let mut disturbance = ChangedInputs::none(self);
        for case in self.valid_cases_not_in(&newer) {
            disturbance.add(case);
        }
        newer.suffer(disturbance);

        self.take_over(newer, &replaced);
        self.suffer(ChangedInputs::none(self));
        self.find_heirs(&ran_once, |class| replaced.contains(class));
    }

    /// Gives both one list of inputs, with the newer states.
    fn share_inputs(&mut self, newer: &mut Record) {
        newer.tidy();
        let known = self.inputs.iter().map(|seen| seen.input.clone());
        let known: HashMap<_, InputId> = known.zip(0..).collect();
        let (mut numbers, mut changed) = (Vec::new(), Vec::new());
        for seen in std::mem::take(&mut newer.inputs) {
            let Some(&id) = known.get(&seen.input) else {
                numbers.push(self.inputs.len() as InputId);
                self.inputs.push(seen);
                continue;
            };
            numbers.push(id);
            let own = &mut self.inputs[id as usize];
            changed.extend((own.state != seen.state).then_some(id));
            *own = seen;
        }
        newer.renumber(&numbers);
        newer.inputs.clone_from(&self.inputs);
        let mut disturbance = ChangedInputs::none(self);
        disturbance.changed.set(&changed.into_iter().collect());
        self.suffer_changes(disturbance);
    }

    fn valid_cases_not_in<'a>(&'a self, other: &'a Record) -> impl Iterator<Item = &'a Case> {
        let own = self.cases.iter().filter(|(key, _)| !other.is_valid(key));
        own.map(|(_, case)| case).filter(|case| case.is_valid)
    }

    fn take_over(&mut self, mut newer: Record, replaced: &HashSet<String>) {
        // A verdict's own inputs leave out those of its cases, so a valid case never loses any.
        for (key, new) in &mut newer.cases {
            if let Some(old) = self.cases.get_mut(key).filter(|old| old.is_valid) {
                new.inputs = union(&old.inputs, &new.inputs);
                new.changes = union(&old.changes, &new.changes);
                (old.inputs, old.changes) = (new.inputs.clone(), new.changes.clone());
            }
        }
        let is_taken =
            |class: &String| replaced.contains(class) || !self.classes.contains_key(class);
        self.cases.retain(|_, case| !is_taken(&case.class));
        let cases = newer.cases.into_iter();
        self.cases
            .extend(cases.filter(|(_, case)| is_taken(&case.class)));
        newer.classes.retain(|name, _| is_taken(name));
        for (name, mut class) in newer.classes {
            let former = self.classes.remove(&name).and_then(|old| old.former);
            class.former = class.former.or(former);
            self.classes.insert(name, class);
        }
        self.suspects.extend(newer.suspects);
        self.common_blocks.add(newer.common_blocks);
        for (key, kept) in newer.verdicts {
            if !kept.is_void || self.verdicts.get(&key).is_none_or(|old| old.is_void) {
                self.verdicts.insert(key, kept);
            }
        }
    }
}

/// Whether two runs of a case came to the same.
fn is_alike(one: &Case, other: &Case) -> bool {
    let outcome = |case: &Case| (case.tests, case.columns.len());
    outcome(one) == outcome(other) && one.flaky == other.flaky && one.failing == other.failing
}
