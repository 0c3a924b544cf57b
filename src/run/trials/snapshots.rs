//! The origin: the snapshot of a JVM that has run no test yet. The trunk and the audit's JVMs are
//! copies of it, each with files and ports of its own.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Once, OnceLock};
use std::{env, fs};

use anyhow::{Context, Result};

use super::Runner;
use super::true_state::Taken;
use crate::jvm::guard::resolve;
use crate::jvm::snapshot::{Isolation, LIBRARY};
use crate::jvm::worker::command::Compiler;
use crate::jvm::worker::message::{Network, Pause, RunEvent};
use crate::jvm::worker::request::Request;
use crate::jvm::worker::{Install, Launch, Paused, RunObserver, Worker};
use crate::options::RunOptions;
use crate::verdict::Selection;
use crate::verdict::profile::{NodeId, ROOT, Recording};

/// After so many trunks have failed, true state comes from new JVMs.
const MAX_FAILED_TRUNKS: u32 = 2;

/// What the unmutated suite uses outside its JVM.
#[derive(Default)]
pub struct Needs {
    changed: BTreeSet<PathBuf>,
    changes_temporary_files: bool,
    network: Network,
    /// Whether it does so before its first test, too.
    starts_alone: bool,
}

pub(super) struct Snapshots<'r, 'a> {
    runner: &'r Runner<'a>,
    needs: Needs,
    is_decided: bool,
    /// `None` if copies would need isolation and cannot have it. The trunk is then a JVM of its own.
    origin: Option<Arc<Paused>>,
    /// The first snapshot that a trunk has taken, from which later rounds of the audit can start.
    kept: OnceLock<Option<(NodeId, Arc<Paused>)>>,
    failed_trunks: u32,
    complaint: Once,
}

/// `Some(None)` if the user has asked for that.
pub fn why_no_copies(options: &RunOptions) -> Option<Option<&'static str>> {
    if options.judging.isolate || !options.judging.snapshots || options.suite.jvm_per_class {
        Some(None)
    } else {
        LIBRARY
            .is_empty()
            .then_some(Some("they need Linux on x86-64 or arm64"))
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
        needs.starts_alone =
            !cold.usage[ROOT].changed.is_empty() || cold.usage[ROOT].network != Network::Unused;
        needs
    }

    /// The working directory, and the nearest folder around each changed path outside it.
    fn folders(&self, temporary: PathBuf) -> Result<Vec<PathBuf>> {
        let temporary =
            (self.changes_temporary_files || !self.changed.is_empty()).then_some(temporary);
        let here = resolve(&env::current_dir()?, true);
        let around = |path: &PathBuf| match path.starts_with(&here) {
            true => Some(here.clone()),
            false => path
                .ancestors()
                .skip(1)
                .find(|it| it.is_dir())
                .map(Path::to_path_buf),
        };
        let mut folders = Vec::from_iter(self.changed.iter().filter_map(around).chain(temporary));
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
            kept: OnceLock::new(),
            failed_trunks: 0,
            complaint: Once::new(),
        }
    }

    /// Whether the origin is still to be taken, and may be while scouts run.
    pub fn can_prepare_early(&self) -> bool {
        !self.is_decided && self.needs.changed.is_empty() && self.needs.network <= Network::Own
    }

    /// Takes the origin the first time, after loading `classes`. Call it on a thread that outlives all copies.
    pub fn prepare(&mut self, classes: &[String]) {
        if std::mem::replace(&mut self.is_decided, true) {
            return;
        }
        let origin = match self.needs.network {
            Network::OtherProcess => Err(anyhow::anyhow!("the tests connect to another process")),
            _ => self.take_origin(classes),
        };
        match origin {
            Ok(origin) => self.origin = Some(origin.into()),
            Err(_) if self.runner.is_stopped() => {}
            Err(error) => self.do_without_origin(&format!("{error:#}")),
        }
    }

    fn do_without_origin(&mut self, reason: &str) {
        self.origin = None;
        self.keep_none();
        if self.changes_files() || self.needs.network != Network::Unused {
            self.runner.notice(format!(
                "Tests that change files or use ports run in new JVMs, which is slower: {reason}"
            ));
        }
    }

    fn take_origin(&self, classes: &[String]) -> Result<Paused> {
        let mut worker = self.start_jvm()?;
        worker.preload(classes)?;
        let layers = self.runner.setup.scratch.join("layers");
        fs::create_dir_all(&layers)?;
        let mut observer = FirstPause {
            isolation: Arc::new(Isolation {
                folders: self.needs.folders(worker.temporary_folder())?,
                network: self.needs.network != Network::Unused,
                layers,
            }),
            // Finding the tests can take a second.
            is_after_discovery: !self.needs.starts_alone,
            taken: None,
        };
        worker.run(&Install::Switched, &self.trunk_request(), &mut observer)?;
        observer
            .taken
            .context("the JVM ended before its first test")?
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

    /// The origin's JVM was stopped while its session was open, so that copies could use what that
    /// had set up. A last copy now tears it down.
    pub fn close(&self) {
        let origin = self.origin().filter(|it| !it.at.path.is_empty());
        if let Some(Ok(mut copy)) = origin.map(|it| Worker::copy(self.runner.setup, it)) {
            copy.dismiss();
        }
    }

    /// What stands for a snapshot at a node to which no trunk comes.
    pub fn before_trunk(&self, node: NodeId) -> Option<Taken> {
        if self.has_given_up() {
            return Some(Err("no trunk gets through the suite".into()));
        }
        let origin = self.origin().filter(|_| node == ROOT)?;
        Some(match origin.at.path.is_empty() {
            true => Ok(origin.clone()),
            false => Err("a mutant may run outside every test".into()),
        })
    }

    /// Only the first is kept, since each holds much memory once its trunk has ended. A trunk that
    /// is no copy takes its files along.
    pub fn offer(&self, node: NodeId, paused: &Arc<Paused>) {
        if self.origin.is_some() {
            self.kept.get_or_init(|| Some((node, paused.clone())));
        }
    }

    pub fn kept(&self) -> Option<&(NodeId, Arc<Paused>)> {
        self.kept.get()?.as_ref()
    }

    pub fn keep_none(&mut self) {
        self.kept = OnceLock::from(None);
    }

    pub fn changes_files(&self) -> bool {
        self.needs.changes_temporary_files || !self.needs.changed.is_empty()
    }

    fn has_given_up(&self) -> bool {
        self.failed_trunks >= MAX_FAILED_TRUNKS
    }

    /// Isolation or preloading may be the cause, so the next trunk does without.
    pub fn note_failed_trunk(&mut self, reason: &str) {
        self.failed_trunks += 1;
        if self.origin.is_some() {
            self.do_without_origin(reason);
        } else if self.has_given_up() {
            self.complain(reason);
        }
    }

    /// Says once why a copy was not to be had.
    pub fn complain(&self, reason: &str) {
        if !self.runner.is_stopped() {
            self.complaint.call_once(|| {
                let line = format!(
                    "Some trials run in new JVMs instead of snapshots, which is slower: {reason}"
                );
                self.runner.notice(line);
            });
        }
    }
}

/// Takes a snapshot before the first test, and stops the run.
struct FirstPause {
    isolation: Arc<Isolation>,
    is_after_discovery: bool,
    taken: Option<Result<Paused>>,
}

impl RunObserver for FirstPause {
    fn see(&mut self, _: RunEvent) {}

    fn should_stop(&self) -> bool {
        self.taken.is_some()
    }

    fn wants_snapshot(&mut self, at: &Pause) -> Option<Arc<Isolation>> {
        (at.path.is_empty() != self.is_after_discovery).then(|| self.isolation.clone())
    }

    fn take_snapshot(&mut self, taken: Result<Paused>) {
        self.taken = Some(taken);
    }
}
