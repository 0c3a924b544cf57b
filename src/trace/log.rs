//! Reads what `Trace.java` noted between two test events.

use anyhow::{Context, Result, ensure};

use super::outside::{Look, Outside};
use super::{Index, InputId};

const ENTER_INITIALISER: i32 = -1;
const LEAVE_INITIALISER: i32 = -2;
/// From -3 down.
const LOOKS: [Look; 5] = [
    Look::Read,
    Look::Check,
    Look::List,
    Look::Variable,
    Look::Process,
];

pub struct Log {
    /// Ids of the nodes that were running, outermost first.
    pub path: Vec<String>,
    pub entries: Vec<i32>,
    pub names: Vec<String>,
    /// Whether the run ends with it.
    pub is_last: bool,
}

/// What one node used.
#[derive(Clone, Debug, Default)]
pub struct Footprint {
    pub direct: Vec<InputId>,
    /// Under a static initialiser, each with the class of the initialiser.
    pub initialising: Vec<(InputId, InputId)>,
    pub changed_files: Vec<InputId>,
    pub ends_the_run: bool,
}

impl Footprint {
    pub fn add(&mut self, other: Self) {
        self.direct.extend(other.direct);
        self.direct.sort_unstable();
        self.direct.dedup();
        self.initialising.extend(other.initialising);
        self.changed_files.extend(other.changed_files);
        self.ends_the_run |= other.ends_the_run;
    }

    pub fn has_direct(&self, id: InputId) -> bool {
        self.direct.binary_search(&id).is_ok()
    }

    pub fn all(&self) -> impl Iterator<Item = InputId> {
        let initialising = self.initialising.iter().map(|&(id, _)| id);
        self.direct.iter().copied().chain(initialising)
    }
}

impl Log {
    pub(super) fn read(self, index: &Index, outside: &mut Outside) -> Result<Footprint> {
        let mut footprint = Footprint {
            ends_the_run: self.is_last,
            ..Footprint::default()
        };
        let (mut entries, mut names) = (self.entries.into_iter(), self.names.into_iter());
        // Those of all threads. One that threw stays to the end.
        let mut initialisers = Vec::new();
        while let Some(entry) = entries.next() {
            let mut class = || entries.next().context("truncated trace");
            let id = match entry {
                ENTER_INITIALISER => {
                    initialisers.push(class()? as InputId);
                    continue;
                }
                LEAVE_INITIALISER => {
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
                    let look = LOOKS.get((-3 - entry) as usize).context("unknown trace")?;
                    outside.look(*look, names.next().context("truncated trace")?)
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
}
