//! Lets JVMs without a sandbox change the real files: one run of a project at a time, through the journal.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;
use std::{env, fs, thread};

use anyhow::{Context, Result, bail};

use super::inventory::Inventory;
use super::journal::Journal;
use super::paths::last_change;
use super::{FileAction, Since, resolve};
use crate::storage::{Digest, private_folder};

/// In a run's own folder: a file while it has the journal, and the journal of a user without a home folder.
const CLAIM: &str = "claim";
const PASSING_FOLDER: &str = "undo";
const PAUSE: Duration = Duration::from_millis(50);

type Notify<'a> = &'a (dyn Fn(String) + Sync);

pub struct RealFiles<'a> {
    scratch: PathBuf,
    inventory: Inventory,
    /// From the first change to the end of the run.
    journal: Mutex<Option<Journal>>,
    /// The first file that could not be put back.
    damage: OnceLock<String>,
    notify: Notify<'a>,
}

/// A JVM's changes. Dropping it undoes them, so let the JVM end first: Windows cannot replace an open file.
pub struct Changes<'a>(&'a RealFiles<'a>);

/// Puts back what a run in this working directory had changed when it was killed. Returns what to tell the user.
pub fn recover() -> Result<Vec<String>> {
    let Some(folder) = lasting_folder()
        .ok()
        .filter(|it| Journal::is_unfinished(it))
    else {
        return Ok(Vec::new());
    };
    let undo = || {
        Journal::open(&folder)?
            .map(|mut it| it.recover())
            .transpose()
    };
    let undone = undo().with_context(|| format!("cannot replay {}", folder.display()))?;
    let first = "A run that was killed had changed files; they are put back";
    Ok(undone.map_or(Vec::new(), |more| [vec![first.into()], more].concat()))
}

/// The same for the run that had this folder, as soon as it has ended.
pub fn recover_after(scratch: &Path) -> Result<()> {
    let lasting = lasting_folder().into_iter();
    for folder in lasting.chain([scratch.join(PASSING_FOLDER)]) {
        // Its lock may outlast its pipes for a moment.
        while scratch.join(CLAIM).exists() && Journal::is_unfinished(&folder) {
            match Journal::open(&folder)? {
                Some(mut journal) => drop(journal.recover()?),
                None => thread::sleep(PAUSE),
            }
        }
    }
    Ok(())
}

fn lasting_folder() -> Result<PathBuf> {
    let project = resolve(&env::current_dir()?, true);
    let name = String::from(Digest::of(project.as_os_str().as_encoded_bytes()));
    Ok(private_folder::path()?.join("undo").join(name))
}

impl<'a> RealFiles<'a> {
    pub fn new(scratch: &Path, notify: Notify<'a>) -> Result<Self> {
        Ok(Self {
            scratch: scratch.into(),
            inventory: Inventory::of(&resolve(&env::current_dir()?, true)),
            journal: Mutex::default(),
            damage: OnceLock::new(),
            notify,
        })
    }

    pub(super) fn take_inventory(&self) {
        self.inventory.take();
    }

    /// Waits while another run changes the project's files.
    pub fn claim(&self, is_stopped: impl Fn() -> bool) -> Result<()> {
        self.take_inventory();
        let mut line = Some("Waiting for another run, whose tests change files in this folder");
        while !self.try_claim()? && !is_stopped() {
            line.take().inspect(|&it| (self.notify)(it.into()));
            thread::sleep(PAUSE);
        }
        Ok(())
    }

    pub fn try_claim(&self) -> Result<bool> {
        let mut held = self.journal.lock().unwrap();
        if held.is_none() {
            let lasting = lasting_folder().and_then(|it| Ok(Journal::open(&it)?));
            let opened = lasting.or_else(|_| Journal::open(&self.scratch.join(PASSING_FOLDER)));
            *held = opened.context("cannot start the journal of changed files")?;
            if let Some(journal) = &mut *held {
                fs::write(self.scratch.join(CLAIM), "")?;
                journal.recover()?.into_iter().for_each(self.notify);
            }
        }
        Ok(held.is_some())
    }

    /// Only once it is claimed.
    pub fn changes(&'a self) -> Changes<'a> {
        Changes(self)
    }

    /// No later JVM would find the files as they were.
    pub fn check_undamaged(&self) -> Result<()> {
        self.damage.get().map_or(Ok(()), |it| bail!("{it}"))
    }

    pub(super) fn has_made(&self, path: &Path) -> bool {
        let journal = self.journal.lock().unwrap();
        journal.as_ref().is_some_and(|it| it.has_made(path))
    }

    /// Whether it has come unseen while the JVM ran, as from a child process.
    pub(super) fn has_appeared(&self, path: &Path, since: Since) -> bool {
        self.is_new(path, since) && !self.has_made(path)
    }

    fn is_new(&self, path: &Path, since: Since) -> bool {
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
        let _ = fs::remove_file(self.scratch.join(CLAIM));
    }
}

impl Changes<'_> {
    /// Before the action. What lies in opflip's own folder, or has just appeared, is nobody's to keep.
    pub fn note(&self, action: FileAction, paths: &[PathBuf], since: Since) -> Result<()> {
        let files = self.0;
        let is_kept = |path: &Path| !path.starts_with(&files.scratch) && !files.is_new(path, since);
        let mut journal = files.journal.lock().unwrap();
        let journal = journal.as_mut().context("the files are not claimed")?;
        let mut note = || {
            for path in paths {
                journal.note(action, path, is_kept)?;
            }
            match paths {
                [from, to] if from.is_dir() => journal.note_contents([from, to], is_kept),
                _ => Ok(()),
            }
        };
        note().with_context(|| format!("cannot keep a copy of {}", paths[0].display()))
    }

    /// Call it a few times a second, and twice when the JVM has come to rest.
    pub fn look(&self) {
        if let Some(journal) = &mut *self.0.journal.lock().unwrap() {
            // The next change will fail in the same way, and say so.
            let _ = journal.look();
        }
    }
}

impl Drop for Changes<'_> {
    fn drop(&mut self) {
        let files = self.0;
        let Some(undone) = files.journal.lock().unwrap().as_mut().map(Journal::undo) else {
            return;
        };
        let failures = match undone {
            Ok(undone) => {
                undone.left_alone.into_iter().for_each(files.notify);
                undone.failures
            }
            Err(error) => vec![format!(
                "cannot put back the files that tests changed: {error}"
            )],
        };
        for failure in failures {
            files.damage.get_or_init(|| failure.clone());
            (files.notify)(failure);
        }
    }
}
