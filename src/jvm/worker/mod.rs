//! A worker: one JVM with the agent in it, from its first request to its end.

mod children;
pub mod command;
mod conversation;
mod files;
mod forms;
mod installed;
pub mod launcher;
pub mod message;
mod patches;
mod preloading;
mod process;
pub mod reaper;
pub mod request;
mod rights;
mod setup;
pub mod spill;
mod startup;
mod temporary_files;
mod tree;
mod wire;

use std::io::{self, BufReader};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Result, bail};
pub use installed::Install;
use installed::Installed;
use message::{Ending, Pause, Report, RunEvent};
use process::Process;
use request::Request;
pub use rights::{Rights, Want};
pub use setup::WorkerSetup;
pub use startup::Launch;
use tempfile::TempDir;
use temporary_files::TemporaryFiles;
use wire::Encoder;

use crate::jvm::agent::protocol;
use crate::jvm::guard::sandbox::{Namespace, Sandbox};
use crate::jvm::guard::{Changes, StartTime};
use crate::jvm::snapshot::{Isolation, Snapshot, SnapshotSocket};

/// The watchdog speaks four times a second, unless the JVM does nothing but collect garbage.
const MAX_SILENCE: Duration = Duration::from_secs(60);
const EXIT_TIMEOUT: Duration = Duration::from_secs(2);
const MAX_STRAY_THREADS: u32 = 300;

/// Follows a run while it lasts.
pub trait RunObserver {
    /// For a file or a port, this comes before the test touches it.
    fn see(&mut self, event: RunEvent);

    /// Called a few times a second.
    fn wait(&mut self) {}

    /// Asked a few times a second, and before every answer to the agent; `true` ends the run as a hang.
    fn should_stop(&self) -> bool {
        false
    }

    /// If the request pauses: whether to take a snapshot here, and what its copies have to themselves.
    fn wants_snapshot(&mut self, _: &Pause) -> Option<Arc<Isolation>> {
        None
    }

    fn take_snapshot(&mut self, _: Result<Paused>) {}

    /// The last step of a pause. Returns the mutants at whose next hit to pause again.
    fn resume(&mut self) -> Vec<usize> {
        Vec::new()
    }
}

/// A JVM as it was at a pause.
pub struct Paused {
    pub at: Pause,
    snapshot: Snapshot,
    pub isolation: Arc<Isolation>,
    home: Arc<WorkerFolder>,
}

/// The folder and the files of a JVM, of all its copies, and of those that go on with its run.
struct WorkerFolder {
    sandbox: Option<Arc<Sandbox>>,
    /// Of the sandbox, once the JVM is in it.
    namespace: OnceLock<Namespace>,
    control: Option<SnapshotSocket>,
    folder: TempDir,
}

impl RunObserver for () {
    fn see(&mut self, _: RunEvent) {}
}

/// Dropping a worker kills it.
pub struct Worker<'a> {
    setup: &'a WorkerSetup<'a>,
    process: Process<'a>,
    socket: BufReader<TcpStream>,
    installed: Installed<'a>,
    pub rights: Rights,
    /// Of a copy.
    isolation: Arc<Isolation>,
    namespace_of_copy: OnceLock<Option<Namespace>>,
    /// Of its last request.
    want: Option<Want>,
    since: StartTime,
    /// Whether it has started a process or loaded native code.
    has_unseen_writers: bool,
    /// After `process`, so that they are undone once that has ended.
    changes: Option<Changes<'a>>,
    temporary_files: TemporaryFiles,
    /// Those that the running request has switched on.
    mutants: Vec<usize>,
    /// Why some code runs without the mutant, so that a pass shows nothing.
    lost_mutant: Option<String>,
    fit: bool,
    used: bool,
    /// A debugger may hold it up for any time.
    is_debugged: bool,
    launch: Launch,
    home: Arc<WorkerFolder>,
}

/// Mutated classes, for the head of the class path.
fn overlay(home: &Path) -> PathBuf {
    home.join("classes")
}

fn ticket(home: &Path) -> PathBuf {
    home.join("ticket")
}

fn temporary_folder(home: &Path) -> PathBuf {
    home.join("tmp")
}

impl<'a> Worker<'a> {
    /// Whether it can take another request.
    pub fn is_fit(&self) -> bool {
        self.fit
    }

    pub fn want(&self) -> Option<Want> {
        self.want
    }

    pub fn has_unseen_writers(&self) -> bool {
        self.has_unseen_writers
    }

    pub fn is_sandboxed(&self) -> bool {
        self.home.sandbox.is_some()
    }

    /// All that differs in its sandbox, also through child processes and native code.
    pub fn changed_in_sandbox(&self) -> Vec<PathBuf> {
        let both = self.home.sandbox.as_ref().zip(self.home.namespace.get());
        both.map_or(Vec::new(), |(sandbox, it)| {
            sandbox.changed_in(it, self.home.folder.path())
        })
    }

    pub fn temporary_folder(&self) -> PathBuf {
        temporary_folder(self.home.folder.path())
    }

    /// An error is a failure of opflip or its agent. A JVM that dies gives a report.
    pub fn run(
        &mut self,
        install: &Install<'a>,
        request: &Request,
        observer: &mut dyn RunObserver,
    ) -> Result<Report> {
        if !self.setup.options.suite.jvm_per_class || request.is_rerun || request.targets.is_empty()
        {
            return self.run_together(install, request, observer);
        }
        let mut all = Report::default();
        for target in &request.targets {
            if !self.fit || self.used {
                self.leave();
                let mut next = Self::start_in(self.setup, install, self.launch, self.home.clone())?;
                (next.changes, next.rights, next.since) =
                    (self.changes.take(), self.rights, self.since);
                next.has_unseen_writers = self.has_unseen_writers;
                *self = next;
            }
            let one = Request {
                targets: vec![target.clone()],
                ..request.clone()
            };
            all = all.followed_by(self.run_together(install, &one, observer)?);
            if all.ending != Ending::Passed {
                break;
            }
        }
        Ok(all)
    }

    fn run_together(
        &mut self,
        install: &Install<'a>,
        request: &Request,
        observer: &mut dyn RunObserver,
    ) -> Result<Report> {
        self.used = true;
        self.mutants.clone_from(&request.mutants);
        let unlimited = self.is_debugged.then(|| Request {
            budgets: Default::default(),
            ..request.clone()
        });
        let request = unlimited.as_ref().unwrap_or(request);
        (self.fit, self.want) = (false, None);
        let swaps = self.installed.change_to(install);
        let answer = (request
            .encode(&swaps)
            .send(self.socket.get_ref())
            .map_err(Into::into))
        .and_then(|()| self.converse(observer));
        let lost = |ending, detail| Report {
            ending,
            detail,
            ..Report::default()
        };
        let report = match answer {
            Ok(Some(report)) => report,
            Ok(None) => bail!("the agent gave no report"),
            Err(error) => match error.downcast_ref::<io::Error>().map(io::Error::kind) {
                Some(io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut) => {
                    lost(Ending::Hung, String::new())
                }
                Some(io::ErrorKind::InvalidData) | None => return Err(error),
                Some(_) => lost(Ending::Exited, self.process.describe_exit()),
            },
        };
        if let (Ending::Passed, Some(reason)) = (report.ending, &self.lost_mutant) {
            bail!("{reason}");
        }
        self.temporary_files
            .end_request(report.ending == Ending::Hung);
        if report.settled && report.ending != Ending::Hung {
            self.changes.iter().for_each(Changes::settle);
        }
        self.fit = report.settled
            && report.ending != Ending::OutOfMemory
            && report.threads < MAX_STRAY_THREADS;
        Ok(report)
    }

    /// Ends the JVM, and leaves the files as they were before it.
    pub fn dismiss(&mut self) {
        self.leave();
        self.changes = None;
    }

    /// After its shutdown hooks, by which tests clean up after themselves.
    fn leave(&mut self) {
        let sent = self.fit
            && Encoder::default()
                .byte(protocol::Order::Leave as u8)
                .send(self.socket.get_ref())
                .is_ok();
        if sent {
            let deadline = Deadline(std::time::Instant::now() + EXIT_TIMEOUT);
            // It ends with the connection closing, which is an error like any other.
            let _ = self.socket.get_ref().set_read_timeout(Some(EXIT_TIMEOUT));
            let _ = self.converse(&mut { deadline });
        }
        self.fit = false;
        self.process.kill();
    }
}

struct Deadline(std::time::Instant);

impl RunObserver for Deadline {
    fn see(&mut self, _: RunEvent) {}

    fn should_stop(&self) -> bool {
        std::time::Instant::now() > self.0
    }
}
