//! Finds out which mutants some of the tests reach, before any is judged.

use anyhow::Result;

use super::passes::Recorder;
use super::slowed::slow_failures;
use super::{Job, with_setup};
use crate::jvm::clocks::clock_users;
use crate::jvm::worker::WorkerSetup;
use crate::verdict::Knowledge;
use crate::verdict::profile::Recording;

/// By mutant: whether one of `classes`, which are sorted, reaches it; or, `with_unreached`, no test.
/// `None` after an interrupt.
pub fn survey(job: &Job, classes: &[String], with_unreached: bool) -> Option<Vec<bool>> {
    let found = with_setup(job, &|_| {}, |job, setup, _| {
        let found = reached(job, setup, classes, with_unreached);
        Ok((!setup.reaper.is_stopped()).then_some(found))
    });
    // What keeps the tests from running does so again when the mutants are judged, and is explained then.
    let all = || vec![true; job.mutants.len()];
    Some(
        found
            .unwrap_or(Some(Ok(None)))?
            .ok()
            .flatten()
            .unwrap_or_else(all),
    )
}

/// `None` if the suite does not run to its end.
fn reached<'a>(
    job: &Job,
    setup: &'a WorkerSetup<'a>,
    classes: &[String],
    with_unreached: bool,
) -> Result<Option<Vec<bool>>> {
    let recorder = Recorder::new(job, setup, &|_| {});
    let record = |classes| -> Result<Recording> {
        let (mut worker, pass) = recorder.record_cold(classes)?;
        worker.dismiss();
        Ok(pass)
    };
    let mut wanted = vec![false; job.mutants.len()];
    // By themselves, the classes also run the initialisers and fill the caches that they need.
    let can_be_chosen = job.options.suite.suite_xml_files.is_empty() && classes != job.test_classes;
    let mut is_known = classes.is_empty();
    if can_be_chosen && !is_known {
        let alone = record(classes)?;
        let hits = alone.usage.iter().flat_map(|usage| &usage.hits);
        hits.for_each(|hit| wanted[hit.mutant as usize] = true);
        is_known = alone.is_complete() && alone.failures().next().is_none();
    }
    if with_unreached || !is_known {
        let whole = record(job.test_classes)?;
        // A test that fails only with probes has not shown all that it reaches.
        let mut knowledge = Knowledge::default();
        knowledge.clock_users = clock_users(job.program, job.test_classes);
        let may_be_cut_short = match job.options.suite.skip_failing_tests {
            true => !slow_failures(&whole, &knowledge).is_empty(),
            false => whole.failures().next().is_some(),
        };
        if !whole.is_complete() || may_be_cut_short {
            return Ok(None);
        }
        let mut is_unreached = vec![with_unreached; wanted.len()];
        for (node, usage) in whole.usage.iter().enumerate() {
            let class = &whole.tree[node].class;
            let is_chosen = class.is_empty() || classes.binary_search(class).is_ok();
            for hit in &usage.hits {
                is_unreached[hit.mutant as usize] = false;
                wanted[hit.mutant as usize] |= !is_known && (is_chosen || hit.in_initialiser);
            }
        }
        (wanted.iter_mut().zip(is_unreached)).for_each(|(wanted, more)| *wanted |= more);
    }
    for mutant in setup.unprobed_mutants(job.mutants) {
        wanted[mutant] = true;
    }
    Ok(Some(wanted))
}
