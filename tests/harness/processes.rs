//! Finds what a run left alive, by working directory: each project has a folder of its own.

use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System, UpdateKind};

/// What opflip promises.
const GRACE: Duration = Duration::from_secs(5);

/// Polls until the condition holds, and says whether it did in time.
pub fn wait_until(limit: Duration, mut condition: impl FnMut() -> bool) -> bool {
    let deadline = Instant::now() + limit;
    while !condition() {
        if Instant::now() > deadline {
            return false;
        }
        sleep(Duration::from_millis(20));
    }
    true
}

/// What `look` makes of each process in the folder.
pub fn each_in<T>(folder: &Path, look: impl Fn(&Process) -> T) -> Vec<T> {
    let mut system = System::new().unwrap();
    let wanted = ProcessRefreshKind::nothing().without_tasks();
    let wanted = wanted.with_cwd(UpdateKind::Always);
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
    let all = system.processes().values();
    let inside = all.filter(|it| it.cwd().is_some_and(|cwd| cwd.starts_with(folder)));
    inside.map(look).collect()
}

pub fn running_in(folder: &Path) -> Vec<Pid> {
    each_in(folder, Process::pid)
}

/// Whether a process there finds the file, which may be only in its sandbox.
pub fn any_sees(folder: &Path, file: &str) -> bool {
    let sees = |it: &Pid| Path::new(&format!("/proc/{it}/cwd/{file}")).exists();
    folder.join(file).exists() || running_in(folder).iter().any(sees)
}

#[track_caller]
pub fn assert_none_left_in(folder: &Path) {
    wait_until(GRACE, || running_in(folder).is_empty());
    let left = each_in(folder, |process| {
        // A failing test must not leak them.
        process.kill();
        process.name().to_owned()
    });
    assert!(left.is_empty(), "still running: {left:?}");
}
