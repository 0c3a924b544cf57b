//! Finds what a run left alive, by working directory: each project has a folder of its own.

use std::fs;
use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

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

pub fn running_in(folder: &Path) -> Vec<Pid> {
    let entries = fs::read_dir("/proc").unwrap().flatten();
    entries
        .filter(|entry| {
            fs::read_link(entry.path().join("cwd")).is_ok_and(|cwd| cwd.starts_with(folder))
        })
        .filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?))
        .collect()
}

/// Whether a process there finds the file, which may be only in its sandbox.
pub fn any_sees(folder: &Path, file: &str) -> bool {
    let sees = |it: &Pid| Path::new(&format!("/proc/{}/cwd/{file}", it.as_raw_pid())).exists();
    running_in(folder).iter().any(sees)
}

#[track_caller]
pub fn assert_none_left_in(folder: &Path) {
    wait_until(GRACE, || running_in(folder).is_empty());
    let mut left = Vec::new();
    for pid in running_in(folder) {
        left.push(fs::read_to_string(format!(
            "/proc/{}/comm",
            pid.as_raw_nonzero()
        )));
        // A failing test must not leak them. One may have ended meanwhile.
        let _ = kill_process(pid, Signal::KILL);
    }
    assert!(left.is_empty(), "still running: {left:?}");
}
