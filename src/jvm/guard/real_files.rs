//! Lets JVMs without a sandbox change the real files: one run of a project at a time, through the journal.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, SystemTime};
use std::{fs, thread};

use anyhow::{Context, Result, anyhow, bail};

use super::inventory::Inventory;
use super::journal::Journal;
use super::lock::Lock;
use super::paths::{last_change, project};
use super::{FileAction, StartTime, recovery};
use crate::options::Secrets;

pub(super) const PAUSE: Duration = Duration::from_millis(50);

type Notify<'a> = &'a (dyn Fn(String) + Sync);

pub struct RealFiles<'a> {
    scratch: PathBuf,
    project: PathBuf,
    started: SystemTime,
    inventory: Inventory,
    claims: Mutex<Claims>,
    /// The first file that could not be put back.
    damage: OnceLock<String>,
    secrets: Arc<Secrets>,
    notify: Notify<'a>,
}

/// Each is held from the first change to the end of the run.
#[derive(Default)]
struct Claims {
    journal: Option<Journal>,
    /// On the files outside the project, which other projects may change too.
    outside: Option<Lock>,
    wants_outside: bool,
}

/// A JVM's changes. Dropping it undoes them, so let the JVM end first: Windows cannot replace an open file.
pub struct Changes<'a>(&'a RealFiles<'a>);

impl<'a> RealFiles<'a> {
    pub fn new(scratch: &Path, secrets: Arc<Secrets>, notify: Notify<'a>) -> Result<Self> {
        let project = project()?;
        Ok(Self {
            scratch: scratch.into(),
            started: SystemTime::now(),
            inventory: Inventory::of(&project),
            project,
            claims: Mutex::default(),
            damage: OnceLock::new(),
            secrets,
            notify,
        })
    }

    pub(super) fn take_inventory(&self) {
        self.inventory.take();
    }

    /// For these paths and all that were tried before. It waits while another run has them.
    pub fn claim(&self, paths: &[PathBuf], is_stopped: impl Fn() -> bool) -> Result<()> {
        self.take_inventory();
        let mut line = Some("Waiting for another run, whose tests may change the same files");
        while !self.try_claim(paths)? && !is_stopped() {
            line.take().inspect(|&it| (self.notify)(it.into()));
            thread::sleep(PAUSE);
        }
        Ok(())
    }

    /// Also false, once, if another run has had them meanwhile: a JVM that is running may have seen its changes.
    pub fn try_claim(&self, paths: &[PathBuf]) -> Result<bool> {
        let claims = &mut *self.claims.lock().unwrap();
        let is_outside =
            |it: &PathBuf| !it.starts_with(&self.project) && !it.starts_with(&self.scratch);
        claims.wants_outside |= paths.iter().any(is_outside);
        let mut is_stale = false;
        if claims.journal.is_none() {
            let Some(mut journal) = recovery::open_journal(&self.scratch, self.secrets.clone())?
            else {
                return Ok(false);
            };
            journal.recover()?.into_iter().for_each(self.notify);
            is_stale = journal.lock.was_held_since(self.started);
            claims.journal = Some(journal);
            if is_stale {
                self.inventory.take_again();
            }
        }
        if claims.wants_outside && claims.outside.is_none() {
            claims.outside = recovery::lock_outside()?;
            is_stale |= (claims.outside.as_ref()).is_none_or(|it| it.was_held_since(self.started));
        }
        Ok(!is_stale)
    }

    /// Whether this run's JVMs may have seen the changes of another.
    pub fn may_be_disturbed(&self) -> bool {
        self.claims.lock().unwrap().journal.is_none()
            && recovery::is_journal_in_use_since(self.started)
    }

    /// Only once it is claimed.
    pub fn changes(&'a self) -> Changes<'a> {
        Changes(self)
    }

    /// No later JVM would find the files as they were.
    pub fn check_undamaged(&self) -> Result<()> {
        self.damage.get().map_or(Ok(()), |it| bail!("{it}"))
    }

    fn with_journal<T>(&self, work: impl FnOnce(&mut Journal) -> T) -> Option<T> {
        self.claims.lock().unwrap().journal.as_mut().map(work)
    }

    pub(super) fn has_made(&self, path: &Path) -> bool {
        self.with_journal(|it| it.has_made(path)) == Some(true)
    }

    /// Whether it has come unseen while the JVM ran, as from a child process.
    pub(super) fn has_appeared(&self, path: &Path, since: StartTime) -> bool {
        self.is_new(path, since) && !self.has_made(path)
    }

    fn is_new(&self, path: &Path, since: StartTime) -> bool {
        // Outside the project, a time of birth spares an old file that has only been edited.
        let is_recent = |since| {
            let is_after = |it: fs::Metadata| {
                last_change(&it) >= since && !it.created().is_ok_and(|it| it < since)
            };
            fs::symlink_metadata(path).is_ok_and(is_after)
        };
        since.is_some_and(is_recent) && !self.inventory.has(path)
    }
}

impl Drop for RealFiles<'_> {
    fn drop(&mut self) {
        recovery::mark_finished(&self.scratch);
    }
}

impl Changes<'_> {
    /// Before the action. What lies in opflip's own folder, or has just appeared, is nobody's to keep.
    pub fn note(&self, action: FileAction, paths: &[PathBuf], since: StartTime) -> Result<()> {
        let files = self.0;
        let is_kept = |path: &Path| {
            let is_kept = !path.starts_with(&files.scratch) && !files.is_new(path, since);
            if is_kept && fs::symlink_metadata(path).is_ok() {
                files.inventory.add(path);
            }
            is_kept
        };
        let noted = files.with_journal(|journal| match (action, paths) {
            (_, [from, to]) => journal.note_move([from, to], is_kept),
            // The write will fail, and so would the copy.
            (FileAction::Write, [path]) if is_closed_to_us(path) => Ok(()),
            _ => paths.iter().try_for_each(|it| journal.note(it, is_kept)),
        });
        // The error may name a file inside a folder that is moved.
        let describe = |error| format!("cannot keep a copy of {}: {error}", paths[0].display());
        (noted.context("the files are not claimed")?)
            .map_err(|error| anyhow!(files.secrets.hide(&describe(error))))
    }

    /// For files that a child process or native code is known to change, at any time.
    pub fn expect(&self, paths: &[PathBuf]) -> Result<()> {
        let around = paths.iter().flat_map(|it| it.ancestors().skip(1));
        for path in around
            .filter(|it| !it.is_dir())
            .chain(paths.iter().map(PathBuf::as_path))
        {
            self.note(FileAction::Replace, &[path.into()], None)?;
            self.count_streams(path, 1);
        }
        Ok(())
    }

    /// `more` is 1 when a stream that can write to the path opens, and -1 when one closes.
    pub fn count_streams(&self, path: &Path, more: i32) {
        self.0.with_journal(|it| it.count_streams(path, more));
    }

    /// From now on, a child process or native code may change files too.
    pub fn expect_unseen_writers(&self) {
        let _ = self.0.with_journal(Journal::expect_unseen_writers);
    }

    /// Call it a few times a second.
    pub fn look(&self) {
        // The next change will fail in the same way, and say so.
        let _ = self.0.with_journal(Journal::look);
    }

    /// When no change is under way.
    pub fn settle(&self) {
        self.look();
        self.look();
    }
}

fn is_closed_to_us(path: &Path) -> bool {
    let is_denied = |it: std::io::Result<_>| {
        it.is_err_and(|it| it.kind() == std::io::ErrorKind::PermissionDenied)
    };
    is_denied(fs::File::open(path)) && is_denied(fs::File::options().write(true).open(path))
}

impl Drop for Changes<'_> {
    fn drop(&mut self) {
        let files = self.0;
        let failures = match files.with_journal(Journal::undo) {
            None => return,
            Some(Ok(undone)) => {
                undone.left_alone.into_iter().for_each(files.notify);
                undone.failures
            }
            Some(Err(error)) => vec![format!(
                "cannot put back the files that tests changed: {error}"
            )],
        };
        for failure in failures {
            files.damage.get_or_init(|| failure.clone());
            (files.notify)(failure);
        }
    }
}
