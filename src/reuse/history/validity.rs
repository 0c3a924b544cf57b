//! What a change takes away from a record.

use std::collections::HashSet;

use super::record::{Flags, NO_CLASS, Record};
use crate::jvm::trace::InputId;
use crate::reuse::inputs::Input;
use crate::reuse::tracer::Case;
use crate::storage::Digest;
use crate::verdict::block_coverage::{BlockCoverage, NumberRanges};

/// The inputs that have changed, and those of the cases that have come, gone or changed.
pub struct ChangedInputs {
    pub changed: Flags,
    pub touched: Flags,
}

impl ChangedInputs {
    pub fn none(record: &Record) -> Self {
        Self {
            changed: record.flags(),
            touched: record.flags(),
        }
    }

    pub fn add(&mut self, case: &Case) {
        self.changed.set(&case.changes);
        self.touched.set(&case.inputs);
    }
}

impl Record {
    /// Compares each input with its state now. Returns one that differs and is common, if any.
    pub fn compare(&mut self, state_of: impl Fn(&Input) -> Option<Digest>) -> Option<Input> {
        let mut disturbance = ChangedInputs::none(self);
        let mut has_changed = false;
        for (seen, id) in self.inputs.iter_mut().zip(0..) {
            let state = state_of(&seen.input);
            // It is last, and its own state knows nothing of files and variables.
            if state != Some(seen.state) || seen.input == Input::Everything && has_changed {
                seen.state = state.unwrap_or_default();
                disturbance.changed.add(id);
                has_changed = true;
            }
        }
        let cause = self.common.iter().find(|&id| disturbance.changed.has(id));
        self.suffer_changes(disturbance);
        cause.map(|id| self.inputs[id as usize].input.clone())
    }

    /// For inputs whose own states have changed.
    pub fn suffer_changes(&mut self, disturbance: ChangedInputs) {
        if disturbance.changed.has_any(&self.common) {
            self.void_everything();
        }
        self.suffer(disturbance);
    }

    pub fn void_everything(&mut self) {
        self.common = NumberRanges::default();
        self.common_blocks = BlockCoverage::default();
        (self.classes.values_mut()).for_each(|class| class.is_current = false);
        (self.cases.values_mut()).for_each(|case| case.is_valid = false);
        (self.verdicts.values_mut()).for_each(|kept| kept.is_void = true);
    }

    /// Spreads a disturbance through the state that tests share, and then to the verdicts.
    pub fn suffer(&mut self, mut disturbance: ChangedInputs) {
        loop {
            let before = disturbance.changed.clone();
            for case in self.cases.values_mut() {
                if case.is_valid && disturbance.changed.has_any(&case.inputs) {
                    case.is_valid = false;
                    disturbance.add(case);
                }
            }
            if before == disturbance.changed {
                break;
            }
        }
        for case in self.cases.values().filter(|case| !case.is_valid) {
            (self.classes.get_mut(&case.class).into_iter()).for_each(|c| c.is_current = false);
        }
        if !disturbance.touched.is_empty() {
            disturbance.touched.set(&self.common);
        }
        let valid = self.cases.iter().filter(|(_, case)| case.is_valid);
        let valid: HashSet<_> = valid.map(|(key, _)| key).collect();
        for kept in self.verdicts.values_mut() {
            kept.is_void |= disturbance.changed.has_any(&kept.inputs)
                || disturbance.touched.has_any(&kept.watched)
                || !(kept.cases.iter().chain(kept.rows.keys())).all(|case| valid.contains(case));
        }
    }

    /// Takes out the test classes that are no longer among the `selected`.
    /// With `keeps_former`, what they used to reach stays known.
    pub fn select(&mut self, selected: &[String], is_indivisible: bool, keeps_former: bool) {
        let selected: HashSet<_> = selected.iter().collect();
        let is_gone = |class: &String| class != NO_CLASS && !selected.contains(class);
        let ran_once = self.ran_once();
        let mut disturbance = ChangedInputs::none(self);
        let (mut has_lost, mut is_part_of_common) = (false, false);
        let common: HashSet<_> = self.common.of(&self.inputs).map(|s| &s.input).collect();
        for case in self.cases.values().filter(|case| is_gone(&case.class)) {
            disturbance.add(case);
            has_lost = true;
            is_part_of_common |= common.contains(&Input::Class(case.class.replace('.', "/")));
        }
        if is_part_of_common || has_lost && (is_indivisible || self.has_classless_tests()) {
            self.void_everything();
        }
        for (name, reach) in keeps_former
            .then(|| self.reach_by_class())
            .into_iter()
            .flatten()
        {
            if let Some(class) = self.classes.get_mut(&name).filter(|_| is_gone(&name)) {
                (class.former, class.is_current) = (Some(reach), false);
                (class.blocks, class.owners) = Default::default();
            }
        }
        self.cases.retain(|_, case| !is_gone(&case.class));
        self.classes
            .retain(|name, _| keeps_former || !is_gone(name));
        self.suffer(disturbance);
        self.find_heirs(&ran_once, |_| false);
    }

    pub fn has_classless_tests(&self) -> bool {
        self.cases.values().any(|case| case.class == NO_CLASS)
    }

    pub fn ran_once(&self) -> HashSet<InputId> {
        let all = self.cases.values().flat_map(|case| case.ran_once.iter());
        all.collect()
    }

    /// Code that a test used to run for being the first is now run by another, whose coverage has grown.
    pub fn find_heirs(
        &mut self,
        ran_once_before: &HashSet<InputId>,
        has_run: impl Fn(&str) -> bool,
    ) {
        let mut orphans = self.flags();
        (ran_once_before.difference(&self.ran_once())).for_each(|&id| orphans.add(id));
        for case in self.cases.values() {
            if !has_run(&case.class) && orphans.has_any(&case.inputs) {
                (self.classes.get_mut(&case.class).into_iter()).for_each(|c| c.is_current = false);
            }
        }
    }
}
