//! Where a project's journal is, so that another process can replay it after a kill.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;
use std::{fs, thread};

use anyhow::{Context, Result};

use super::journal::Journal;
use super::lock::Lock;
use super::paths::project;
use super::real_files::PAUSE;
use crate::options::Secrets;
use crate::storage::{Digest, private_folder};

/// In a run's own folder, while it has the journal.
const CLAIM: &str = "claim";
/// Beside a journal: what the clean-up process has to say, for the next run to print.
const UNTOLD: &str = "untold";

/// Puts back what a run in this working directory had changed when it was killed. Returns what to tell the user.
pub fn recover() -> Result<Vec<String>> {
    let mut lines = Vec::new();
    for file in journals().map(|it| it.join(UNTOLD)) {
        // Of two runs that start together, the one that removes it tells.
        if let Ok(text) = fs::read_to_string(&file)
            && fs::remove_file(file).is_ok()
        {
            lines.extend(text.lines().map(String::from));
        }
    }
    Ok([lines, replay()?].concat())
}

fn replay() -> Result<Vec<String>> {
    let Some(folder) = unfinished_journal() else {
        return Ok(Vec::new());
    };
    let undo = || {
        Journal::open(&folder, Arc::default())?
            .map(|mut it| it.recover())
            .transpose()
    };
    let undone = undo().with_context(|| format!("cannot replay {}", folder.display()))?;
    let first = "A run that was killed had changed files; they are put back";
    Ok(undone.map_or(Vec::new(), |more| [vec![first.into()], more].concat()))
}

/// The same for the run that had this folder, as soon as it has ended.
pub fn recover_after(scratch: &Path) -> Result<()> {
    // Its lock may outlast its pipes for a moment.
    while let Some(folder) = unfinished_journal().filter(|_| scratch.join(CLAIM).exists()) {
        if let Some(mut journal) = Journal::open(&folder, Arc::default())? {
            return Ok(fs::write(
                folder.join(UNTOLD),
                journal.recover()?.join("\n"),
            )?);
        }
        thread::sleep(PAUSE);
    }
    Ok(())
}

/// `None` while another run has it.
pub(super) fn open_journal(scratch: &Path, secrets: Arc<Secrets>) -> Result<Option<Journal>> {
    let open = || -> Result<_> {
        Ok(Journal::open(
            &writable_place()?.join(project_name()?),
            secrets,
        )?)
    };
    let journal = open().context("cannot start the journal of changed files")?;
    if journal.is_some() {
        fs::write(scratch.join(CLAIM), "")?;
    }
    Ok(journal)
}

pub(super) fn is_journal_in_use_since(time: SystemTime) -> bool {
    journals().any(|it| Journal::is_in_use_since(&it, time))
}

pub(super) fn mark_finished(scratch: &Path) {
    let _ = fs::remove_file(scratch.join(CLAIM));
}

pub(super) fn lock_outside() -> Result<Option<Lock>> {
    Ok(Lock::try_take(&writable_place()?.join("outside"))?)
}

fn project_name() -> Result<String> {
    Ok(Digest::of(project()?.as_os_str().as_encoded_bytes()).into())
}

/// Where this project's may be.
fn journals() -> impl Iterator<Item = PathBuf> {
    let name = project_name().ok();
    places()
        .filter(|it| is_own(it))
        .filter_map(move |it| Some(it.join(name.as_ref()?)))
}

fn unfinished_journal() -> Option<PathBuf> {
    journals().find(|it| Journal::is_unfinished(it))
}

fn writable_place() -> Result<PathBuf> {
    let mut usable = places().filter(|it| private_folder::create(it).is_ok() && is_own(it));
    usable
        .next()
        .context("neither the home folder nor the temporary folder can be written")
}

/// The second is for a user without a home folder, as in many containers.
fn places() -> impl Iterator<Item = PathBuf> {
    let private = private_folder::path().map(|it| it.join("undo")).into_iter();
    #[cfg(unix)]
    let private = private.chain([std::env::temp_dir().join(format!(
        "opflip-undo-{}",
        rustix::process::geteuid().as_raw()
    ))]);
    private
}

/// Another user's journal could have us write anywhere.
fn is_own(place: &Path) -> bool {
    let folder = fs::symlink_metadata(place).ok();
    #[cfg(unix)]
    let folder = folder.filter(|it| {
        std::os::unix::fs::MetadataExt::uid(it) == rustix::process::geteuid().as_raw()
    });
    folder.is_some_and(|it| it.is_dir())
}
