//! Reads what `Trace.java` noted between two test events.

use anyhow::{Context, Result, bail, ensure};

use super::Index;
use super::outside::{Outside, OutsideUse};
use crate::jvm::agent::protocol;
use crate::jvm::trace::{Footprint, InputId, Log};

pub(super) fn read(log: Log, index: &Index, outside: &mut Outside) -> Result<Footprint> {
    let mut footprint = Footprint {
        ends_the_run: log.is_last,
        ..Footprint::default()
    };
    let (mut entries, mut names) = (log.entries.into_iter(), log.names.into_iter());
    // Those of all threads. One that threw stays to the end.
    let mut initialisers = Vec::new();
    while let Some(entry) = entries.next() {
        let mut class = || entries.next().context("truncated trace");
        let id = match entry {
            protocol::ENTER_INITIALISER => {
                initialisers.push(class()? as InputId);
                continue;
            }
            protocol::LEAVE_INITIALISER => {
                let left = class()? as InputId;
                initialisers.retain(|&open| open != left);
                continue;
            }
            0.. => {
                ensure!(
                    (entry as InputId) < index.all_methods().end,
                    "no such method"
                );
                Some(entry as InputId)
            }
            _ => {
                let look = match entry {
                    protocol::READ_FILE => OutsideUse::Read,
                    protocol::LOOK_UP_FILE => OutsideUse::Check,
                    protocol::LIST_FOLDER => OutsideUse::List,
                    protocol::READ_VARIABLE => OutsideUse::Variable,
                    protocol::START_PROCESS => OutsideUse::Process,
                    _ => bail!("unknown trace"),
                };
                outside.look(look, names.next().context("truncated trace")?)
            }
        };
        match (id, &initialisers[..]) {
            (None, _) => {}
            (Some(id), []) => footprint.direct.push(id),
            (Some(id), open) => (footprint.initialising).extend(open.iter().map(|&c| (id, c))),
        }
    }
    Ok(footprint)
}
