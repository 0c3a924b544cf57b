//! What the unmutated suite uses outside its JVM, and so what each copy must have to itself.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::jvm::guard::{FileGuard, project};
use crate::jvm::snapshot::Isolation;
use crate::jvm::worker::message::Network;
use crate::verdict::profile::{ROOT, Recording};

#[derive(Default)]
pub struct Needs {
    changed: BTreeSet<PathBuf>,
    changed_unseen: Vec<PathBuf>,
    changes_temporary_files: bool,
    starts_processes: bool,
    pub(super) changes_at_start: bool,
    pub(super) network: Network,
    /// Whether it may use any of these before its first test, too.
    pub(super) starts_alone: bool,
}

impl Needs {
    pub fn of(cold: &Recording) -> Self {
        let root = &cold.usage[ROOT];
        let mut needs = Self {
            changed_unseen: cold.changed_unseen.clone(),
            changes_at_start: cold.changes_at_start,
            starts_alone: !root.changed.is_empty()
                || !cold.changed_unseen.is_empty()
                || root.network != Network::Unused,
            ..Self::default()
        };
        for usage in &cold.usage {
            needs.changed.extend(usage.changed.iter().cloned());
            needs.changes_temporary_files |= !usage.changed_privately.is_empty();
            needs.starts_processes |= usage.starts_processes;
            needs.network = needs.network.max(usage.network);
        }
        needs
    }

    pub(super) fn changes_shared_files(&self) -> bool {
        !self.changed.is_empty() || !self.changed_unseen.is_empty()
    }

    pub(super) fn changes_files(&self) -> bool {
        self.changes_temporary_files || self.changes_shared_files()
    }

    /// A line for the user, if the lack matters to this suite.
    pub fn without_sandbox(&self, guard: &FileGuard) -> Option<String> {
        let matters = self.starts_processes || self.changes_shared_files();
        let reason = guard.why_no_sandbox().filter(|_| matters)?;
        Some(format!(
            "Tests change the real files, and a journal puts them back, since there is no sandbox: {reason}"
        ))
    }

    /// Each overlay makes every copy slower, so only the folders that tests may change get one.
    pub(super) fn isolation(
        &self,
        guard: &FileGuard,
        temporary: PathBuf,
        layers: PathBuf,
    ) -> Result<Isolation> {
        let here = project()?;
        let around = |path: &PathBuf| match path.starts_with(&here) {
            true => Some(here.clone()),
            false => path
                .ancestors()
                .skip(1)
                .find(|it| it.is_dir())
                .map(Path::to_path_buf),
        };
        let mut folders = Vec::from_iter(self.changed.iter().filter_map(around));
        let sandbox = guard.sandbox();
        folders.extend((sandbox.is_some() || self.changes_files()).then_some(temporary));
        // Where a change may come unseen, a read-only file would give another verdict.
        for folder in sandbox.iter().flat_map(|it| &it.folders) {
            let is_inside = |it: &PathBuf| it.starts_with(folder) && !it.starts_with(&here);
            if self.starts_processes || self.changed_unseen.iter().any(is_inside) {
                folders.push(folder.clone());
            } else if here.starts_with(folder) {
                folders.push(here.clone());
            }
        }
        folders.sort();
        folders.dedup_by(|inner, outer| inner.starts_with(outer));
        let mut sockets = sandbox.as_ref().map_or(Vec::new(), |it| it.sockets.clone());
        sockets.retain(|socket| folders.iter().any(|it| socket.starts_with(it)));
        Ok(Isolation {
            folders,
            sockets,
            is_confined: sandbox.is_some(),
            network: self.network != Network::Unused,
            layers,
        })
    }
}
