//! What a worker may do to the files and ports that it shares with others.

use std::io;
use std::net::{Ipv4Addr, TcpListener, UdpSocket};
use std::path::Path;

use anyhow::Result;

use super::message::{Network, PortUse, RunEvent};
use super::{RunObserver, Worker};
use crate::jvm::guard::{self, FileAction};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rights {
    /// It runs the unmutated suite, and what that changes, all later runs may.
    Learning,
    /// No other worker runs beside it.
    Alone,
    /// Its own temporary folder and sockets.
    Own,
    /// What its isolation has made private.
    Copy,
}

impl Worker<'_> {
    pub(super) fn may_change(
        &mut self,
        action: FileAction,
        path: &Path,
        observer: &mut dyn RunObserver,
    ) -> Result<bool> {
        let guard = &self.setup.guard;
        let Some(path) = guard::affected_path(action, path) else {
            return Ok(true);
        };
        let is_private = self.isolation.folders.iter().any(|it| path.starts_with(it));
        let is_learning = self.rights == Rights::Learning;
        if path.starts_with(self.temporary_folder()) {
            match self.rights {
                Rights::Copy => return Ok(self.within_rights(is_private)),
                Rights::Learning => observer.see(RunEvent::ChangedPrivately(path)),
                _ => self.temporary_files.note(&path),
            }
            return Ok(true);
        }
        if let Some(tracer) = self.setup.tracer {
            observer.see(RunEvent::Used(None, tracer.changing(&path, is_learning)));
        }
        if is_learning {
            observer.see(RunEvent::Changed(path.clone()));
            return guard.allow(path).map(|()| true);
        } else if !guard.permits(action, &path) {
            return Ok(false);
        } else if self.rights != Rights::Alone {
            return Ok(self.within_rights(is_private));
        }
        guard.note(path, &mut self.touched);
        Ok(true)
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
        let is_allowed = match self.rights {
            Rights::Learning | Rights::Alone => true,
            Rights::Own => network == Network::Own,
            Rights::Copy if self.isolation.network => network < Network::OtherProcess,
            // The ports that it knows are those of the JVM that it is a copy of.
            Rights::Copy => usage == PortUse::Bind && port == 0,
        };
        self.within_rights(is_allowed)
    }

    fn within_rights(&mut self, is_allowed: bool) -> bool {
        self.has_overstepped |= !is_allowed;
        is_allowed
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
