//! Keeps the results of an earlier run from passing for those of one that was interrupted.

use std::path::PathBuf;

use super::Results;
use super::directory::PARTIAL;
use super::formats::INTERRUPTED;
use super::lookup::last_in;
use super::read::read_file;
use crate::mutation::catalog::Catalog;
use crate::storage::interrupt::Cleanup;
use crate::storage::{Draft, Readers};
use crate::verdict::outcome::Outcome;

/// After an interrupt, the results that this run has left in one directory go to the others too.
/// If it has left none, those with earlier results get results without any mutant.
pub fn supersede_on_interrupt(directories: Vec<PathBuf>) -> Cleanup {
    let earlier = Vec::from_iter(directories.into_iter().map(|it| (last_in(&it), it)));
    Cleanup::new(move || {
        let (stale, fresh): (Vec<_>, Vec<_>) =
            earlier.iter().partition(|it| it.0 == last_in(&it.1));
        let left = fresh.iter().find_map(|it| read_file(&it.1, PARTIAL).ok());
        let has_left = left.is_some();
        let mut results =
            left.unwrap_or_else(|| Results::new(&Catalog::default(), Outcome::default()));
        results.complete = false;
        for (_, directory) in stale.iter().filter(|it| has_left || it.0.is_some()) {
            let render = |out: &mut dyn std::io::Write| (INTERRUPTED.render)(&results, out);
            // The process is ending, and the user has asked for that.
            let _ = Draft::write(&directory.join(PARTIAL), Readers::Usual, render)
                .and_then(Draft::replace);
        }
    })
}
