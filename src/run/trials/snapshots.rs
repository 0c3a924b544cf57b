//! The origin: the snapshot of a JVM that has run no test yet. The trunk and the audit's JVMs are
//! copies of it, each with files and ports of its own.

use std::fs;
use std::sync::{Arc, Once, OnceLock};

use anyhow::{Context, Result};

use super::true_state::Taken;
use super::{Needs, Runner};
use crate::jvm::snapshot::{Isolation, LIBRARY};
use crate::jvm::worker::command::Compiler;
use crate::jvm::worker::message::{Network, Pause, RunEvent};
use crate::jvm::worker::request::Request;
use crate::jvm::worker::{Install, Launch, Paused, RunObserver, Worker};
use crate::options::RunOptions;
use crate::verdict::Selection;
use crate::verdict::profile::{NodeId, ROOT};

/// After so many trunks have failed, true state comes from new JVMs.
const MAX_FAILED_TRUNKS: u32 = 2;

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
        let has_true_files =
            self.runner.setup.guard.sandbox().is_some() || !self.needs.changes_shared_files();
        !self.is_decided && has_true_files && self.needs.network <= Network::Own
    }

    /// Takes the origin the first time, after loading `classes`. Call it on a thread that outlives all copies.
    pub fn prepare(&mut self, classes: &[String]) {
        if std::mem::replace(&mut self.is_decided, true) {
            return;
        }
        let origin = match self.needs.network {
            Network::OtherProcess => Err(anyhow::anyhow!("the tests connect to another process")),
            _ if self.needs.changes_at_start => {
                Err(anyhow::anyhow!("the JVM changes files as it starts"))
            }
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
        // Its copies lay their overlays over the real files. It runs no test itself.
        let mut worker = self.start_jvm(true)?;
        worker.preload(classes)?;
        let layers = self.runner.setup.scratch.join("layers");
        fs::create_dir_all(&layers)?;
        let mut observer = FirstPause {
            isolation: Arc::new(self.needs.isolation(
                self.runner.setup.guard,
                worker.temporary_folder(),
                layers,
            )?),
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
    pub fn start_jvm(&self, uses_real_files: bool) -> Result<Worker<'a>> {
        let launch = Launch {
            is_copied: true,
            uses_real_files,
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
        self.needs.changes_files()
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
