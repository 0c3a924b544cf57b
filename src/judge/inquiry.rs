//! Finds out whether a test that behaved oddly is flaky: whether it varies unmutated, on fresh state.

use std::collections::BTreeSet;
use std::time::Duration;

use anyhow::Result;

use super::{Judge, Purpose};
use crate::outcome::Level;
use crate::profile::{NodeId, ROOT};

/// A test that fails one time in ten slips through three inquiries one time in 560.
const MAX_INQUIRIES: u32 = 3;
const MAX_RUNS: u32 = 20;
const MIN_RUNS: u32 = 3;
const TIME_PER_INQUIRY: Duration = Duration::from_secs(5);
const JVM_START: Duration = Duration::from_secs(1);

impl Judge<'_> {
    /// Returns whether the node is now known to be flaky.
    pub(super) fn inquire(&mut self, node: NodeId) -> Result<bool> {
        let tree = &self.profile.tree;
        let worth_asking = {
            let mut knowledge = self.knowledge();
            let known = !knowledge.may_kill(node, tree);
            let inquiries = knowledge.inquiries.entry(node).or_default();
            *inquiries += 1;
            !known && node != ROOT && *inquiries <= MAX_INQUIRIES
        };
        if worth_asking {
            let flaky = self.varying_nodes(node)?;
            self.knowledge().flaky.extend(flaky);
        }
        Ok(!self.knowledge().may_kill(node, tree))
    }

    fn varying_nodes(&mut self, node: NodeId) -> Result<BTreeSet<NodeId>> {
        let selection = self.profile.up_to(&self.profile.with_company([node]), node);
        let (level, start) = match self.profile.is_reloadable(&selection) {
            true => (Level::FreshLoader, Duration::ZERO),
            false => (Level::FreshJvm, JVM_START),
        };
        let affordable =
            TIME_PER_INQUIRY.div_duration_f64(start + self.profile.time_of(&selection));
        let mut failed = BTreeSet::new();
        for _ in 0..(affordable as u32).clamp(MIN_RUNS, MAX_RUNS) {
            let seen = self.run(Purpose::Inquiry, level, &selection)?;
            if !seen.passed() {
                failed.extend(Some(seen.at).filter(|&at| at != ROOT));
            } else if !failed.is_empty() {
                // Only a pass after a failure counts: lasting damage would also end a run of passes.
                return Ok(failed);
            }
        }
        Ok(BTreeSet::new())
    }
}
