//! `opflip watch`: judges again whenever classes change.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use walkdir::WalkDir;

use super::exit_code::ExitCode;
use super::recheck::{LastRun, Recheck, Wanted};
use crate::options::{EarlierRun, Verbosity};
use crate::output::console::Console;
use crate::storage::interrupt;

/// A compiler writes its classes in one go, so a pause this long means that it is done.
const PAUSE: Duration = Duration::from_millis(100);
/// Looking takes at most one part in so many of a core.
const IDLE_PARTS: u32 = 10;

pub(super) fn watch(run: &EarlierRun) -> Result<ExitCode> {
    let console = &Console::new(Verbosity::Normal);
    let (last, _) = LastRun::find(&run.places())?;
    let suites = last.modules.iter().flat_map(|(_, suites)| suites);
    let folders = Folders {
        roots: suites.flat_map(|it| it.roots.clone()).collect(),
        next_look: Cell::new(Instant::now()),
    };
    ensure!(
        !folders.roots.is_empty(),
        "the last run does not say where its classes are; run opflip again"
    );
    let mut judged = None;
    loop {
        let state = folders.await_other_than(judged);
        console.notice("Judging today's classes");
        let is_overtaken = || Instant::now() >= folders.next_look.get() && folders.state() != state;
        let recheck = Recheck {
            wanted: Wanted::All,
            console,
            prints_kills: true,
            is_overtaken: &is_overtaken,
        };
        // A red suite or a half-written class only ends this round.
        if let Err(error) = last.read_again().and_then(|it| it.recheck(&recheck, false)) {
            super::fail(&error, console);
        }
        if interrupt::has_come() {
            return Ok(ExitCode::Interrupted);
        }
        judged = Some(state);
        if folders.state() == state {
            console.notice("Waiting for classes to change");
        }
    }
}

/// They are read again and again, since builds delete the very folders that a subscription needs.
struct Folders {
    roots: BTreeSet<PathBuf>,
    next_look: Cell<Instant>,
}

impl Folders {
    fn state(&self) -> u64 {
        let (start, mut hasher) = (Instant::now(), DefaultHasher::new());
        let walk = |root| WalkDir::new(root).follow_links(true).sort_by_file_name();
        for entry in self.roots.iter().flat_map(walk).flatten() {
            // Tests may write other files there, and would then never end a round.
            if entry.depth() == 0 && !entry.file_type().is_dir()
                || entry.path().extension() == Some("class".as_ref())
            {
                let facts = entry
                    .metadata()
                    .ok()
                    .map(|it| (it.len(), it.modified().ok()));
                (entry.path(), facts).hash(&mut hasher);
            }
        }
        self.next_look
            .set(Instant::now() + start.elapsed() * IDLE_PARTS);
        hasher.finish()
    }

    /// Gives the first such state that lasts.
    fn await_other_than(&self, old: Option<u64>) -> u64 {
        let mut seen = self.state();
        loop {
            sleep(
                PAUSE.max(
                    self.next_look
                        .get()
                        .saturating_duration_since(Instant::now()),
                ),
            );
            let now = self.state();
            if now == seen && Some(now) != old {
                return now;
            }
            seen = now;
        }
    }
}
