//! Reads what `Trace.java` noted between two test events.

use anyhow::{Context, Result, bail, ensure};

use super::Index;
use super::outside::{Look, Outside};
use crate::jvm::agent::protocol;
use crate::jvm::trace::{Footprint, InputId, Log};
use crate::reuse::inputs::Aspect;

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
                let name = names.next().context("truncated trace")?;
                let look = match entry {
                    protocol::READ_FILE => Some(Look::Path(Aspect::Content)),
                    protocol::LOOK_UP_FILE => Some(Look::Path(Aspect::Entry)),
                    protocol::LIST_FOLDER => Some(Look::Path(Aspect::Listing)),
                    protocol::FOLLOW_LINK => Some(Look::Path(Aspect::Link)),
                    protocol::READ_PERMISSIONS => Some(Look::Path(Aspect::Permissions)),
                    protocol::READ_TIME => Some(Look::Path(Aspect::Time)),
                    protocol::MOVE_FILE => Some(Look::Move),
                    protocol::READ_VARIABLE => Some(Look::Variable),
                    protocol::READ_ENVIRONMENT => Some(Look::Environment),
                    protocol::USE_UNSEEN => Some(Look::Unseen),
                    protocol::REPLACE_FILE => None,
                    _ => bail!("unknown trace"),
                };
                if outside.is_temporary(name.as_ref()) {
                    footprint.temporary_files.extend(look.map(|_| name.into()));
                    continue;
                }
                let Some(look) = look else {
                    outside.replace(&name);
                    continue;
                };
                outside.look(look, name)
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
