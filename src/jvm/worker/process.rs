//! A JVM's process tree, and the end of what it wrote to standard error.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::reaper::Reaper;
use crate::jvm::snapshot::CopyProcess;

const KEPT_ERROR_BYTES: usize = 4096;

enum Handle {
    Started(Child),
    Copied(CopyProcess),
}

/// Dropping it kills the whole tree.
pub struct Process<'a> {
    child: Handle,
    reaper: &'a Reaper,
    errors: Arc<Mutex<VecDeque<u8>>>,
    drain: Option<JoinHandle<()>>,
    killed: bool,
}

impl<'a> Process<'a> {
    /// If it `is_shown`, what it writes goes where opflip's own output does.
    pub fn spawn(command: &mut Command, reaper: &'a Reaper, is_shown: bool) -> io::Result<Self> {
        if !is_shown {
            command.stdout(Stdio::null()).stderr(Stdio::piped());
        }
        let mut child = in_own_group(command).stdin(Stdio::null()).spawn()?;
        reaper.watch(child.id());
        let stderr = child.stderr.take();
        let errors = Arc::new(Mutex::new(VecDeque::new()));
        let tail = errors.clone();
        let drain = thread::spawn(move || {
            let Some(mut stderr) = stderr else { return };
            let mut buffer = vec![0; 1 << 16];
            while let Ok(length @ 1..) = stderr.read(&mut buffer) {
                let mut tail = tail.lock().unwrap();
                tail.extend(&buffer[..length]);
                let excess = tail.len().saturating_sub(KEPT_ERROR_BYTES);
                tail.drain(..excess);
            }
        });
        Ok(Self {
            child: Handle::Started(child),
            reaper,
            errors,
            drain: Some(drain),
            killed: false,
        })
    }

    /// A copy writes where the JVM that it is a copy of does.
    pub fn of_copy(copy: CopyProcess, reaper: &'a Reaper) -> Self {
        reaper.watch(copy.id());
        Self {
            child: Handle::Copied(copy),
            reaper,
            errors: Arc::default(),
            drain: None,
            killed: false,
        }
    }

    /// The exit status, if the JVM ends by itself within `timeout`.
    pub fn wait(&mut self, timeout: Duration) -> Option<ExitStatus> {
        poll(timeout, || match &mut self.child {
            Handle::Started(child) => child.try_wait().ok().flatten(),
            Handle::Copied(copy) => copy.try_wait(),
        })
    }

    pub fn kill(&mut self) {
        // Only once: afterwards the id may be another process's.
        if !std::mem::replace(&mut self.killed, true) {
            let id = match &self.child {
                Handle::Started(child) => child.id(),
                Handle::Copied(copy) => copy.id(),
            };
            kill_tree(id);
            self.reaper.forget(id);
            match &mut self.child {
                Handle::Started(child) => drop(child.wait()),
                Handle::Copied(copy) => drop(copy.wait()),
            }
        }
    }

    /// How the JVM ended and its last words, for a message.
    pub fn describe_exit(&mut self) -> String {
        let status = self.wait(Duration::from_secs(1));
        poll(Duration::from_millis(200), || {
            self.drain.iter().all(JoinHandle::is_finished).then_some(())
        });
        let status = status.map_or("still running".into(), |status| status.to_string());
        let mut errors = self.errors.lock().unwrap();
        let words = String::from_utf8_lossy(errors.make_contiguous());
        format!("{status}\n{words}").trim_end().to_owned()
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        self.kill();
    }
}

fn poll<T>(timeout: Duration, mut look: impl FnMut() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    loop {
        let found = look();
        if found.is_some() || start.elapsed() >= timeout {
            return found;
        }
        thread::sleep(Duration::from_millis(1));
    }
}

/// Also keeps the terminal's Ctrl-C from the process, where it would look like a mutant's exit.
pub(super) fn in_own_group(command: &mut Command) -> &mut Command {
    #[cfg(unix)]
    return std::os::unix::process::CommandExt::process_group(command, 0);
    #[cfg(windows)]
    {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP)
    }
}

/// Failure means that the tree has ended already.
pub(super) fn kill_tree(pid: u32) {
    #[cfg(unix)]
    if let Some(group) = rustix::process::Pid::from_raw(pid as i32) {
        let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
    }
    #[cfg(windows)]
    let _ = Command::new("taskkill")
        .args(["/T", "/F", "/PID", &pid.to_string()])
        .output();
}
