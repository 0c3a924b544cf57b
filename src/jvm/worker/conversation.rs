//! opflip's side of the conversation: what it answers while a request runs.

use std::io;

use anyhow::{Context, Result, anyhow, bail};

use super::message::{Message, Report, RunEvent};
use super::wire::{self, Encoder, MAX_MESSAGE_BYTES};
use super::{Paused, RunObserver, Worker, patches};
use crate::jvm::guard::Changes;
use crate::jvm::instrument::Mark;
use crate::jvm::stateless::is_plain_data;

impl Worker<'_> {
    /// Answers the agent until it asks for the next request, or cannot.
    pub(super) fn converse(&mut self, observer: &mut dyn RunObserver) -> Result<Option<Report>> {
        let mut result = None;
        loop {
            let mut answer = Encoder::default();
            let secrets = &self.setup.secrets;
            match Message::decode(
                &wire::read_frame(&mut self.socket, MAX_MESSAGE_BYTES)?,
                secrets,
            )? {
                Message::Next => return Ok(result),
                Message::Done(report) if !report.settled => return Ok(Some(report)),
                Message::Done(report) => {
                    result = Some(report);
                    continue;
                }
                Message::RunEvent(event) => {
                    observer.see(event);
                    continue;
                }
                Message::Trace(mut log) => {
                    let path = std::mem::take(&mut log.path);
                    if let Some(tracer) = self.setup.tracer {
                        observer.see(RunEvent::Used(Some(path), tracer.read(log)?));
                    }
                    continue;
                }
                Message::Heartbeat => {
                    self.changes.iter().for_each(Changes::look);
                    observer.wait();
                    stop_if_asked(observer)?;
                    continue;
                }
                Message::Fault(trace) => bail!("the agent failed: {trace}"),
                Message::Hello { .. } => bail!("the agent said hello twice"),
                Message::Form {
                    class,
                    checksum,
                    is_loading,
                    offered,
                } => answer.bytes(self.form(&class, (checksum, is_loading), &offered)?),
                Message::Transformed {
                    class,
                    is_loading,
                    before,
                    after,
                } => answer.bytes(self.form_after_agent(&class, is_loading, [&before, &after])?),
                Message::Arguments(process) => {
                    observer.see(RunEvent::Process);
                    if let Some(program) = process.possible_jvm() {
                        observer.see(RunEvent::PossibleJvm(secrets.hide(program)));
                    }
                    answer.strings(&self.arguments_for(&process))
                }
                Message::Variables(process) => answer.strings(&self.variables_for(&process)),
                Message::Origin(url) => {
                    let is_own = self.holds_this_build(&url);
                    if !is_own {
                        observer.see(RunEvent::PossibleJvm(secrets.hide(&url)));
                    }
                    answer.bool(is_own)
                }
                Message::Child => {
                    observer.see(RunEvent::ChildJvm);
                    self.greet_child(&mut answer)
                }
                Message::Hook { class, bytes } => answer.bytes(patches::apply(&class, &bytes)?),
                Message::Field(mark) => {
                    let mark = self.setup.forms.mark(mark as usize);
                    match mark.as_ref().and_then(Mark::field) {
                        Some((class, name)) => answer.bool(true).bytes(class).bytes(name),
                        None => answer.bool(false),
                    }
                }
                Message::Pause(at) => match observer.wants_snapshot(&at) {
                    Some(isolation) => {
                        answer.bool(true).send(self.socket.get_ref())?;
                        let control = self
                            .home
                            .control
                            .as_ref()
                            .context("no pause was asked for")?;
                        observer.take_snapshot(control.accept(&isolation).map(|snapshot| Paused {
                            at,
                            snapshot,
                            isolation,
                            home: self.home.clone(),
                        }));
                        continue;
                    }
                    None => answer.bool(false).ints(&observer.resume()),
                },
                Message::Class(name) => answer.bool(is_plain_data(
                    &name,
                    [self.setup.program, self.setup.libraries],
                )),
                Message::Taken => answer.ints(&observer.resume()),
                Message::Mark {
                    class,
                    field,
                    is_write,
                } => match self.setup.forms.mark_of_field(&class, &field, is_write) {
                    Some(mark) => answer.bool(true).int(mark),
                    None => answer.bool(false),
                },
                Message::File { action, paths } => {
                    answer.bytes(refusal(self.refuse_change(action, &paths, observer))?)
                }
                Message::Command { directory, words } => answer.bytes(refusal(
                    self.refuse_command((&directory, &words), observer),
                )?),
                Message::Port { port, usage } => match self.may_use(port as u16, usage, observer) {
                    true => answer.bytes(""),
                    false => answer.bytes(format!("port {port}")),
                },
            };
            stop_if_asked(observer)?;
            answer.send(self.socket.get_ref())?;
        }
    }
}

/// Empty if nothing is refused. An error of I/O would pass for the end of the JVM.
fn refusal(refused: Result<Option<String>>) -> Result<String> {
    (refused.map(Option::unwrap_or_default)).map_err(|error| anyhow!("{error:#}"))
}

fn stop_if_asked(observer: &dyn RunObserver) -> io::Result<()> {
    if observer.should_stop() {
        Err(io::ErrorKind::TimedOut.into())
    } else {
        Ok(())
    }
}
