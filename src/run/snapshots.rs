//! Whether this run's copies can have files and ports of their own, and the snapshot of a JVM that
//! has just started, from which they then all descend.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Once};
use std::{env, fs};

use anyhow::{Context, Result};

use super::Runner;
use crate::config::RunOptions;
use crate::guard::resolve;
use crate::jvm::snapshot::{Isolation, LIBRARY};
use crate::verdict::Selection;
use crate::verdict::profile::Recording;
use crate::worker::command::Compiler;
use crate::worker::protocol::{Network, Pause, Sighting};
use crate::worker::request::Request;
use crate::worker::{Install, Launch, Paused, Witness, Worker};

/// After so many trunks have failed, true state comes from new JVMs.
const MAX_FAILED_TRUNKS: u32 = 2;

/// What the unmutated suite uses outside its JVM.
#[derive(Default)]
pub struct Needs {
    changed: BTreeSet<PathBuf>,
    changes_temporary_files: bool,
    network: Network,
}

pub(super) struct Snapshots<'r, 'a> {
    runner: &'r Runner<'a>,
    needs: Needs,
    is_decided: bool,
    /// Only if copies are isolated.
    origin: Option<Arc<Paused>>,
    failed_trunks: u32,
    complaint: Once,
}

/// `Some(None)` if the user has asked for that.
pub fn why_no_copies(options: &RunOptions) -> Option<Option<&'static str>> {
    if options.isolate || !options.snapshots || options.jvm_per_class {
        Some(None)
    } else {
        LIBRARY.is_empty().then_some(Some("they need Linux on x86-64 or arm64"))
    }
}

impl Needs {
    pub fn of(cold: &Recording) -> Self {
        let mut needs = Self::default();
        for usage in &cold.usage {
            needs.changed.extend(usage.changed.iter().cloned());
            needs.changes_temporary_files |= !usage.changed_privately.is_empty();
            needs.network = needs.network.max(usage.network);
        }
        needs
    }

    /// The working directory, and the nearest folder around each changed path outside it.
    fn folders(&self, temporary: PathBuf) -> Result<Vec<PathBuf>> {
        let here = resolve(&env::current_dir()?, true);
        let around = |path: &PathBuf| match path.starts_with(&here) {
            true => Some(here.clone()),
            false => path.ancestors().skip(1).find(|it| it.is_dir()).map(Path::to_path_buf),
        };
        let mut folders = Vec::from_iter(self.changed.iter().filter_map(around).chain([temporary]));
        folders.sort();
        folders.dedup_by(|inner, outer| inner.starts_with(outer));
        Ok(folders)
    }
}

impl<'r, 'a> Snapshots<'r, 'a> {
    pub fn new(runner: &'r Runner<'a>, needs: Needs) -> Self {
        Self {
            runner,
            needs,
            is_decided: why_no_copies(runner.job.options).is_some(),
            origin: None,
            failed_trunks: 0,
            complaint: Once::new(),
        }
    }

    /// Takes the origin, if copies need isolation and can have it.
    pub fn prepare(&mut self) {
        let is_needed = self.changes_files() || self.needs.network != Network::Unused;
        if std::mem::replace(&mut self.is_decided, true) || !is_needed {
            return;
        }
        let origin = match self.needs.network {
            Network::OtherProcess => Err(anyhow::anyhow!("the tests connect to another process")),
            _ => self.take_origin(),
        };
        match origin {
            Ok(origin) => self.origin = Some(origin.into()),
            Err(_) if self.runner.is_stopped() => {}
            Err(error) => self.runner.notice(format!(
                "Tests that change files or use ports run in new JVMs, which is slower: {error:#}"
            )),
        }
    }

    fn take_origin(&self) -> Result<Paused> {
        let mut worker = self.start_jvm()?;
        let layers = self.runner.site.scratch.join("layers");
        fs::create_dir_all(&layers)?;
        let mut witness = FirstPause {
            isolation: Arc::new(Isolation {
                folders: self.needs.folders(worker.temporary_folder())?,
                network: self.needs.network != Network::Unused,
                layers,
            }),
            taken: None,
        };
        worker.run(&Install::Switched, &self.trunk_request(), &mut witness)?;
        witness.taken.context("the JVM ended before its first test")?
    }

    /// A JVM that holds all mutants, and of which snapshots can be taken.
    pub fn start_jvm(&self) -> Result<Worker<'a>> {
        let launch = Launch {
            is_copied: true,
            ..Launch::with(Compiler::Quick)
        };
        self.runner.start(&Install::Switched, launch)
    }

    pub fn trunk_request(&self) -> Request<'_> {
        Request {
            pauses: true,
            targets: self.runner.targets(&Selection::whole_suite()),
            ..Request::default()
        }
    }

    pub fn origin(&self) -> Option<&Arc<Paused>> {
        self.origin.as_ref()
    }

    pub fn changes_files(&self) -> bool {
        self.needs.changes_temporary_files || !self.needs.changed.is_empty()
    }

    pub fn has_given_up(&self) -> bool {
        self.failed_trunks >= MAX_FAILED_TRUNKS
    }

    /// Isolation may be the cause, so the next trunk does without.
    pub fn note_failed_trunk(&mut self, reason: &str) {
        self.failed_trunks += 1;
        if self.origin.take().is_some() {
            self.runner.notice(format!(
                "Tests that change files or use ports run in new JVMs, which is slower: {reason}"
            ));
        } else if self.has_given_up() {
            self.complain(reason);
        }
    }

    /// Says once why a copy was not to be had.
    pub fn complain(&self, reason: &str) {
        if !self.runner.is_stopped() {
            self.complaint.call_once(|| {
                let line = format!("Some trials run in new JVMs instead of snapshots, which is slower: {reason}");
                self.runner.notice(line);
            });
        }
    }
}

/// Takes a snapshot before the first test, and stops the run.
struct FirstPause {
    isolation: Arc<Isolation>,
    taken: Option<Result<Paused>>,
}

impl Witness for FirstPause {
    fn see(&mut self, _: Sighting) {}

    fn has_seen_enough(&self) -> bool {
        self.taken.is_some()
    }

    fn wants_snapshot(&mut self, _: &Pause) -> Option<Arc<Isolation>> {
        Some(self.isolation.clone())
    }

    fn take_snapshot(&mut self, taken: Result<Paused>) {
        self.taken = Some(taken);
    }
}
