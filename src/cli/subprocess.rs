//! Another opflip process that works for this one, and ends with it.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;

use super::exit_code::ExitCode;
use crate::storage::interrupt::{self, Takeover};

const BETWEEN_CHECKS: Duration = Duration::from_millis(50);

/// Standard input stays open for as long as the parent lives and wants the results.
pub(super) fn stop_with_the_parent() {
    let _ = io::copy(&mut io::stdin(), &mut io::sink());
    // As an interrupt, so that finished verdicts are kept.
    interrupt::raise();
}

/// Passes an interrupt on to a process, which is then waited for as it cleans up.
pub(super) fn close_on_interrupt(lifeline: ChildStdin) -> Takeover {
    let lifeline = Mutex::new(Some(lifeline));
    Takeover::new(move || drop(lifeline.lock().unwrap().take()))
}

pub(super) struct Subprocess(Child);

impl Subprocess {
    pub fn start(mut command: Command, request: &str) -> Result<Self> {
        let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut started = Self(spawned.context("cannot start a process for the suite")?);
        started.tell(request)?;
        Ok(started)
    }

    pub fn tell(&mut self, line: &str) -> io::Result<()> {
        writeln!(self.0.stdin.as_ref().expect("it is piped"), "{line}")
    }

    /// `None` after an interrupt, or if the answer is no longer wanted. The process is then killed,
    /// so that it stores nothing. Whole lines before the answer are news of its work.
    pub fn answer<T: DeserializeOwned, News: DeserializeOwned>(
        mut self,
        is_unwanted: &dyn Fn() -> bool,
        on_news: &mut dyn FnMut(News) -> Result<()>,
    ) -> Result<Option<T>> {
        let child = &mut self.0;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (lifeline, output) = pipes.expect("they are piped");
        let takeover = close_on_interrupt(lifeline);
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || {
            let mut output = BufReader::new(output);
            loop {
                let mut line = String::new();
                let read = output.read_line(&mut line);
                let is_last = !line.ends_with('\n');
                if sender.send(read.map(|_| line)).is_err() || is_last {
                    break;
                }
            }
        });
        let answer = loop {
            let received = receiver.recv_timeout(BETWEEN_CHECKS);
            if is_unwanted() {
                child.kill()?;
                return Ok(None);
            } else if !matches!(received, Err(mpsc::RecvTimeoutError::Timeout)) {
                match received?? {
                    news if news.ends_with('\n') => on_news(serde_json::from_str(&news)?)?,
                    answer => break answer,
                }
            }
        };
        let status = child.wait()?;
        drop(takeover);
        if interrupt::has_come() || status.code() == Some(ExitCode::Interrupted as i32) {
            return Ok(None);
        }
        ensure!(
            status.success(),
            "the process for the suite ended with {status}"
        );
        Ok(Some(serde_json::from_str(&answer)?))
    }
}

impl Drop for Subprocess {
    /// Waiting closes its standard input first.
    fn drop(&mut self) {
        let _ = self.0.wait();
    }
}
