//! A JVM's process tree, and the end of what it wrote to standard error.

use std::io;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use super::reaper::Reaper;
use super::tree::{self, Leader, kill_tree};
use crate::jvm::output::Output;
use crate::jvm::snapshot::CopyProcess;
use crate::options::Secrets;

enum Handle {
    Started(Leader),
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
        mut command: Command,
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
        command.stdin(Stdio::null());
        let mut child = tree::spawn(command)?;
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

pub(super) fn poll<T>(timeout: Duration, mut look: impl FnMut() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    loop {
        let found = look();
        if found.is_some() || start.elapsed() >= timeout {
            return found;
        }
        thread::sleep(Duration::from_millis(1));
    }
}
