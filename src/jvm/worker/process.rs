//! A JVM's process tree, and the end of what it wrote to standard error.

use std::io;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use super::reaper::Reaper;
use crate::jvm::output::Output;
use crate::jvm::snapshot::CopyProcess;
use crate::options::Secrets;

enum Handle {
    Started(Child),
    Copied(CopyProcess),
}

/// Dropping it kills the whole tree.
pub struct Process<'a> {
    child: Handle,
    reaper: &'a Reaper,
    output: Output,
    is_shown: bool,
    killed: bool,
}

impl<'a> Process<'a> {
    /// If it `is_shown`, what it writes goes where opflip's own output does.
    pub fn spawn(
        command: &mut Command,
        reaper: &'a Reaper,
        secrets: &Arc<Secrets>,
        is_shown: bool,
    ) -> io::Result<Self> {
        let stdout = if is_shown {
            Stdio::piped()
        } else {
            Stdio::null()
        };
        command.stdout(stdout).stderr(Stdio::piped());
        let mut child = in_own_group(command).stdin(Stdio::null()).spawn()?;
        reaper.watch(child.id());
        let mut output = Output::new(secrets.clone());
        let stderr = child.stderr.take().expect("it is piped");
        match child.stdout.take() {
            Some(stdout) => {
                output.pass_on(stdout, io::stdout());
                output.pass_on(stderr, io::stderr());
            }
            None => output.keep_end(stderr),
        }
        Ok(Self {
            child: Handle::Started(child),
            reaper,
            output,
            is_shown,
            killed: false,
        })
    }

    /// A copy writes where the JVM that it is a copy of does.
    pub fn of_copy(copy: CopyProcess, reaper: &'a Reaper) -> Self {
        reaper.watch(copy.id());
        Self {
            child: Handle::Copied(copy),
            reaper,
            output: Output::default(),
            is_shown: false,
            killed: false,
        }
    }

    pub fn id(&self) -> u32 {
        match &self.child {
            Handle::Started(child) => child.id(),
            Handle::Copied(copy) => copy.id(),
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
            let id = self.id();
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
        let status = status.map_or("still running".into(), |status| status.to_string());
        let words = self.output.last_words();
        format!("{status}\n{words}").trim_end().to_owned()
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        self.kill();
        if self.is_shown {
            self.output.wait();
        }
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
