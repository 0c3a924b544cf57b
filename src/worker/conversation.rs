//! opflip's side of the conversation: what it answers while a request runs.

use std::io;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::protocol::{Message, Report, Sighting};
use super::wire::{self, Encoder, MAX_MESSAGE_BYTES};
use super::{Witness, Worker, patches, temporary_folder};
use crate::guard::{self, Action};
use crate::instrument::Mark;

impl Worker<'_> {
    /// Answers the agent until it asks for the next request, or cannot.
    pub(super) fn converse(&mut self, witness: &mut dyn Witness) -> Result<Option<Report>> {
        let mut result = None;
        loop {
            let mut answer = Encoder::default();
            match Message::decode(&wire::read_frame(&mut self.socket, MAX_MESSAGE_BYTES)?)? {
                Message::Next => return Ok(result),
                Message::Done(report) if !report.settled => return Ok(Some(report)),
                Message::Done(report) => {
                    result = Some(report);
                    continue;
                }
                Message::Sighting(sighting) => {
                    witness.see(sighting);
                    continue;
                }
                Message::Trace(mut log) => {
                    let path = std::mem::take(&mut log.path);
                    let footprint = self
                        .site
                        .tracer
                        .context("no trace was asked for")?
                        .read(log)?;
                    witness.see(Sighting::Used(Some(path), footprint));
                    continue;
                }
                Message::Heartbeat => {
                    witness.wait();
                    stop_if_enough(witness)?;
                    continue;
                }
                Message::Fault(trace) => bail!("the agent failed: {trace}"),
                Message::Hello { .. } => bail!("the agent said hello twice"),
                Message::Form { class, checksum } => {
                    let form = self.form(&class, checksum)?;
                    answer.bytes(match self.site.tracer {
                        Some(tracer) => tracer.traced(&class, form)?,
                        None => form,
                    })
                }
                Message::Hook { class, bytes } => {
                    answer.bytes(patches::apply(&class, &bytes, self.site.tracer.is_some())?)
                }
                Message::Field(mark) => {
                    let mark = self.site.forms.mark(mark as usize);
                    let (class, name) = mark
                        .as_ref()
                        .and_then(Mark::field)
                        .context("no such field")?;
                    answer.bytes(class).bytes(name)
                }
                Message::Mark {
                    class,
                    field,
                    is_write,
                } => match self.site.forms.mark_of_field(&class, &field, is_write) {
                    Some(mark) => answer.bool(true).int(mark),
                    None => answer.bool(false),
                },
                Message::File { action, path } => {
                    answer.bool(self.may_change(action, &path, witness))
                }
                Message::Port { port, binds } => {
                    self.bound_ports.extend(binds.then_some(port as u16));
                    witness.see(Sighting::Port(port));
                    &mut answer
                }
            };
            stop_if_enough(witness)?;
            answer.send(self.socket.get_ref())?;
        }
    }

    /// Empty, to leave alone bytes that are not those of the class path.
    fn form(&mut self, name: &str, checksum: u32) -> Result<std::sync::Arc<[u8]>> {
        let original = self.site.program.get(name);
        if original.is_some_and(|class| crc32fast::hash(&class.bytes) == checksum) {
            return self.installed.serve(name, self.site.forms);
        }
        self.site.rewoven.lock().unwrap().insert(name.into());
        Ok([].into())
    }

    fn may_change(&mut self, action: Action, path: &Path, witness: &mut dyn Witness) -> bool {
        let guard = &self.site.guard;
        let Some(path) = guard::affected_path(action, path) else {
            return true;
        };
        if path.starts_with(temporary_folder(self.home.path())) {
            self.temporary_files.note(action, &path);
            if self.learning {
                witness.see(Sighting::ChangedPrivately(path));
            }
            return true;
        }
        if let Some(tracer) = self.site.tracer {
            witness.see(Sighting::Used(None, tracer.changing(&path, self.learning)));
        }
        if self.learning {
            witness.see(Sighting::Changed(path.clone()));
            guard.allow(path);
            return true;
        }
        guard.permits(action, path, &mut self.touched)
    }
}

fn stop_if_enough(witness: &dyn Witness) -> io::Result<()> {
    if witness.has_seen_enough() {
        Err(io::ErrorKind::TimedOut.into())
    } else {
        Ok(())
    }
}
