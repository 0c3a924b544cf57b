//! Runs `opflip recheck` and `opflip accept` for the editor, one at a time.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::{env, thread};

use anyhow::{Context, Result, ensure};
use lsp_server::Notification;
use lsp_types::notification::{Notification as _, ShowMessage};
use lsp_types::{ExecuteCommandParams, MessageType, ShowMessageParams};

use super::workspace::Workspace;

pub(super) const RECHECK: &str = "opflip.recheck";
pub(super) const ACCEPT: &str = "opflip.accept";
pub(super) const NAMES: [&str; 2] = [RECHECK, ACCEPT];

pub(super) struct Commands(mpsc::Sender<Command>);

impl Commands {
    pub fn start(tell: impl Fn(Notification) + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || {
            for command in receiver {
                let (typ, message) = match run(command) {
                    Ok(first_line) => (MessageType::INFO, first_line),
                    Err(error) => (MessageType::ERROR, format!("opflip: {error:#}")),
                };
                tell(Notification::new(
                    ShowMessage::METHOD.into(),
                    ShowMessageParams { typ, message },
                ));
            }
        });
        Self(sender)
    }

    /// Its arguments are an id and a report directory. The reports then change, and with them the diagnostics.
    pub fn add(&self, given: ExecuteCommandParams, workspace: &Workspace) -> Result<()> {
        ensure!(
            NAMES.contains(&&*given.command),
            "opflip has no command {}",
            given.command
        );
        let (id, report_dir): (String, PathBuf) = serde_json::from_value(given.arguments.into())?;
        let project = workspace
            .project_of(&report_dir)
            .context("those reports are gone")?;
        let mut command = Command::new(env::current_exe()?);
        command
            .current_dir(project)
            .arg(given.command.trim_start_matches("opflip."));
        command
            .arg("--report-dir")
            .arg(&report_dir)
            .args(["--", &id]);
        Ok(self.0.send(command)?)
    }
}

fn run(mut command: Command) -> Result<String> {
    // Standard input is the editor's line to this server.
    let output = command.stdin(Stdio::null()).env("NO_COLOR", "1").output()?;
    let [printed, said] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    // A missed gate is no failure of the command.
    let error = said.split_once("error: ").map_or(&*said, |it| it.1);
    ensure!(
        matches!(output.status.code(), Some(0 | 1)),
        "{}",
        error.trim()
    );
    Ok(printed.lines().next().unwrap_or_default().to_owned())
}
