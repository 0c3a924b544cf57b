//! A second opflip process that outlives the first, even its SIGKILL, just long enough to end the
//! workers' process trees, put back the files that they changed, and delete the scratch folder.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::time::Duration;
use std::{env, fs};

use sysinfo::{Pid, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

use super::process::poll;
use super::tree::{in_own_group, kill_tree};
use crate::jvm::guard;

const SCRATCH_VARIABLE: &str = "OPFLIP_SCRATCH";
/// How long a killed process may take to let go of its files.
const DYING: Duration = Duration::from_secs(3);

/// The reaper's `main`: follows `+PID` and `-PID` lines until its parent closes the pipe or dies.
pub fn serve() {
    let mut alive = HashSet::new();
    for line in io::stdin().lines().map_while(Result::ok) {
        match line.parse::<i64>() {
            Ok(pid) if pid > 0 => alive.insert(pid as u32),
            Ok(pid) => alive.remove(&(pid.unsigned_abs() as u32)),
            Err(_) => continue,
        };
    }
    alive.iter().copied().for_each(kill_tree);
    poll(DYING, || {
        (alive.is_empty() || have_ended(&alive)).then_some(())
    });
    if let Some(scratch) = env::var_os(SCRATCH_VARIABLE) {
        if !alive.is_empty() {
            guard::sandbox::end_strays(scratch.as_ref());
        }
        // Nobody is left to tell about a failure.
        let _ = guard::recover_after(scratch.as_ref());
        let _ = fs::remove_dir_all(scratch);
    }
}

fn have_ended(ids: &HashSet<u32>) -> bool {
    let Ok(mut system) = System::new() else {
        return true;
    };
    let ids = Vec::from_iter(ids.iter().copied().map(Pid::from_u32));
    let wanted = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&ids), true, wanted);
    (system.processes().values()).all(|it| it.status() == ProcessStatus::Zombie)
}

pub struct Reaper {
    state: Mutex<Watched>,
}

struct Watched {
    process: Child,
    alive: HashSet<u32>,
    stopped: bool,
}

impl Reaper {
    pub fn start(scratch: &Path) -> io::Result<Self> {
        let process = in_own_group(&mut Command::new(env::current_exe()?))
            .arg("__reap")
            .env(SCRATCH_VARIABLE, scratch)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        let state = Watched {
            process,
            alive: HashSet::new(),
            stopped: false,
        };
        Ok(Self {
            state: Mutex::new(state),
        })
    }

    pub fn watch(&self, pid: u32) {
        let mut state = self.state.lock().unwrap();
        state.alive.insert(pid);
        state.tell(i64::from(pid));
        if state.stopped {
            kill_tree(pid);
        }
    }

    pub fn forget(&self, pid: u32) {
        let mut state = self.state.lock().unwrap();
        state.alive.remove(&pid);
        state.tell(-i64::from(pid));
    }

    pub fn kill_all(&self) {
        self.state
            .lock()
            .unwrap()
            .alive
            .iter()
            .copied()
            .for_each(kill_tree);
    }

    /// Ends every worker, and any that starts later.
    pub fn stop_all(&self) {
        self.state.lock().unwrap().stopped = true;
        self.kill_all();
    }

    pub fn is_stopped(&self) -> bool {
        self.state.lock().unwrap().stopped
    }
}

impl Watched {
    fn tell(&mut self, line: i64) {
        if let Some(pipe) = &mut self.process.stdin {
            // Without a reaper, workers still end by themselves when opflip is gone.
            let _ = pipe.write_all(format!("{line:+}\n").as_bytes());
        }
    }
}

impl Drop for Watched {
    fn drop(&mut self) {
        // Waiting closes the pipe first.
        let _ = self.process.wait();
    }
}
