//! What a worker may do to the files, processes and ports that it shares with others.

use std::io;
use std::net::{Ipv4Addr, TcpListener, UdpSocket};
use std::path::Path;

use anyhow::Result;

use super::message::{Network, PortUse, RunEvent};
use super::{RunObserver, Worker, children};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rights {
    /// It runs the unmutated suite, and what that does, all later runs may.
    Learning,
    /// No other worker runs beside it.
    Alone,
    /// Like `Own`, and the files of its sandbox, since it is not used again.
    SingleUse,
    /// Its own temporary folder and sockets.
    Own,
    /// What its isolation has made private.
    Copy,
}

/// What a request was stopped for want of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Want {
    Rights,
    /// Its sandbox would not behave like them, or another run has claimed them.
    RealFiles,
}

impl Worker<'_> {
    pub(super) fn refuse_command(
        &mut self,
        (directory, words): (&Path, &[String]),
        observer: &mut dyn RunObserver,
    ) -> Result<Option<String>> {
        self.namespace().inspect(|it| it.expect_children());
        let is_allowed = self.may_write_unseen(observer)? && self.may_start(directory, words);
        Ok((!is_allowed).then(|| format!("files through the command {}", words.join(" "))))
    }

    /// Outside a sandbox, nothing could undo what a mutant's own command does. A `java` gets the guard.
    fn may_start(&mut self, directory: &Path, words: &[String]) -> bool {
        let (guard, command) = (&self.setup.guard, (directory, words));
        if self.rights == Rights::Learning {
            guard.allow_command(command, self.since);
            return true;
        }
        let are_all_guarded = self
            .setup
            .with_children_left_alone
            .lock()
            .unwrap()
            .is_empty();
        are_all_guarded && children::is_java(&words[0])
            || guard.knows_command(command, self.since)
            || match (self.rights, guard.sandbox()) {
                // While it runs a request, a file that is read-only here could change the verdict.
                (Rights::Copy, Some(sandbox)) => self.within_rights(
                    self.isolation.is_confined
                        && (self.is_fit()
                            || sandbox
                                .folders
                                .iter()
                                .all(|it| self.private_folder(it).is_some())),
                ),
                _ => self.is_sandboxed(),
            }
    }

    pub(super) fn may_use(
        &mut self,
        port: u16,
        usage: PortUse,
        observer: &mut dyn RunObserver,
    ) -> bool {
        let network = match usage {
            PortUse::Bind if port == 0 => Network::Own,
            PortUse::ConnectToOwn => Network::Own,
            PortUse::Bind => Network::FixedPort,
            // The test may count on its being closed.
            PortUse::ConnectLocally if self.isolation.network || !is_in_use(port) => {
                Network::FixedPort
            }
            PortUse::ConnectLocally | PortUse::ConnectRemotely => Network::OtherProcess,
        };
        observer.see(RunEvent::Network(network));
        if let (Some(tracer), PortUse::ConnectLocally | PortUse::ConnectRemotely) =
            (self.setup.tracer, usage)
        {
            observer.see(RunEvent::Used(None, tracer.connecting()));
        }
        let is_allowed = match self.rights {
            Rights::Learning | Rights::Alone => true,
            Rights::SingleUse | Rights::Own => network == Network::Own,
            Rights::Copy if self.isolation.network => network < Network::OtherProcess,
            // The ports that it knows are those of the JVM that it is a copy of.
            Rights::Copy => usage == PortUse::Bind && port == 0,
        };
        self.within_rights(is_allowed)
    }

    pub(super) fn within_rights(&mut self, is_allowed: bool) -> bool {
        is_allowed || self.lacks(Want::Rights)
    }

    /// Returns false.
    pub(super) fn lacks(&mut self, want: Want) -> bool {
        self.want.get_or_insert(want);
        false
    }
}

fn is_in_use(port: u16) -> bool {
    let address = (Ipv4Addr::LOCALHOST, port);
    let binds = [
        TcpListener::bind(address).err(),
        UdpSocket::bind(address).err(),
    ];
    binds
        .into_iter()
        .flatten()
        .any(|error| error.kind() == io::ErrorKind::AddrInUse)
}
