//! `opflip watch`: judges again whenever classes change.

use anyhow::{Result, ensure};

use super::class_folders::{ClassFolders, State};
use super::exit_code::ExitCode;
use super::recheck::{LastRun, Recheck, Standby, Wanted};
use crate::options::{EarlierRun, Verbosity};
use crate::output::console::Console;
use crate::storage::interrupt;

pub(super) fn watch(run: &EarlierRun) -> Result<ExitCode> {
    let console = &Console::new(Verbosity::Normal);
    let (last, _) = LastRun::find(&run.places())?;
    let suites = last.modules.iter().flat_map(|(_, suites)| suites);
    let folders = ClassFolders::new(suites.flat_map(|it| it.roots.clone()));
    ensure!(
        !folders.is_empty(),
        "the last run does not say where its classes are; run opflip again"
    );
    let (mut judged, mut standby) = (State::default(), Standby::default());
    loop {
        let state = folders.await_other_than(&judged);
        console.notice("Judging today's classes");
        let is_overtaken = || folders.may_look() && folders.state() != state;
        let recheck = Recheck {
            wanted: Wanted::All,
            console,
            prints_kills: true,
            is_overtaken: &is_overtaken,
        };
        // A red suite or a half-written class only ends this round.
        let round = last.read_again();
        if let Err(error) = round.and_then(|it| it.recheck(&recheck, &mut standby, false)) {
            super::fail(&error, console);
        }
        if interrupt::has_come() {
            return Ok(ExitCode::Interrupted);
        }
        judged = state;
        if folders.state() == judged {
            // What is wrong with the reports, the next round says.
            let _ = last.read_again().and_then(|it| standby.prepare(&it));
            console.notice("Waiting for classes to change");
        }
    }
}
