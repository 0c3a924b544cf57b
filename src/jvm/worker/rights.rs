//! What a worker may do to the files, processes and ports that it shares with others.

use std::io;
use std::net::{Ipv4Addr, TcpListener, UdpSocket};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::message::{Network, PortUse, RunEvent};
use super::{RunObserver, Worker, children};
use crate::jvm::guard::sandbox::{Namespace, would_rename, would_write};
use crate::jvm::guard::{self, Changes, FileAction};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rights {
    /// It runs the unmutated suite, and what that does, all later runs may.
    Learning,
    /// No other worker runs beside it.
    Alone,
    /// Like `Own`, and the files of its sandbox, since it is not used again.
    Once,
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
    /// Returns the path that it may not change, if any.
    pub(super) fn refuse_change(
        &mut self,
        action: FileAction,
        given: &[String],
        observer: &mut dyn RunObserver,
    ) -> Result<Option<String>> {
        let affected = |path: &String| guard::affected_path(action, path.as_ref());
        let paths = Vec::from_iter(given.iter().filter_map(affected));
        let refused = paths
            .iter()
            .position(|it| !self.may_change(action, it, observer));
        let refused = match refused {
            None => (!self.prepare_change(action, &paths)?).then_some(0),
            some => some,
        };
        Ok(refused.map(|it| given[it].clone()))
    }

    fn may_change(
        &mut self,
        action: FileAction,
        path: &Path,
        observer: &mut dyn RunObserver,
    ) -> bool {
        let guard = &self.setup.guard;
        let is_learning = self.rights == Rights::Learning;
        let is_temporary = path.starts_with(self.temporary_folder());
        if let Some(tracer) = self.setup.tracer.filter(|_| !is_temporary) {
            observer.see(RunEvent::Used(None, tracer.changing(path, is_learning)));
        }
        match (is_temporary, is_learning) {
            (true, true) => observer.see(RunEvent::ChangedPrivately(path.into())),
            (true, false) if self.rights == Rights::Copy => {}
            (true, false) => self.temporary_files.note(path),
            (false, true) => {
                observer.see(RunEvent::Changed(path.into()));
                guard.allow(action, path, self.since);
            }
            (false, false) if guard.permits(action, path, self.since) => {}
            (false, false) => return false,
        }
        self.within_rights(match self.rights {
            Rights::Learning | Rights::Alone => true,
            Rights::Once => is_temporary || self.home.sandbox.is_some(),
            Rights::Own => is_temporary,
            Rights::Copy => self.private_folder(path).is_some(),
        })
    }

    /// Sees to it that the change can be undone, and goes as it would on the real files.
    fn prepare_change(&mut self, action: FileAction, paths: &[PathBuf]) -> Result<bool> {
        let temporary = self.temporary_folder();
        if paths.iter().all(|it| it.starts_with(&temporary)) {
            return Ok(true);
        }
        if self.home.sandbox.is_none() && self.rights != Rights::Copy {
            let files = &self.setup.guard.real_files;
            if !files.try_claim()? {
                return Ok(self.lacks(Want::RealFiles));
            }
            let changes = self.changes.get_or_insert_with(|| files.changes());
            return changes.note(action, paths, self.since).map(|()| true);
        }
        let is_read_only =
            |path: &PathBuf| self.private_folder(path).is_none() && would_write(path);
        if paths.iter().any(is_read_only) {
            return Ok(self.lacks(Want::RealFiles));
        }
        if let ([from, to], Some(namespace)) = (paths, self.namespace()) {
            let crosses = self.private_folder(from) != self.private_folder(to);
            let must_rename = || action == FileAction::Rename || namespace.has_folder(from);
            if crosses && would_rename(from, to) && must_rename() {
                return Ok(self.lacks(Want::RealFiles));
            }
            namespace.prepare_move(from)?;
        }
        Ok(true)
    }

    /// The one around the path in which it has files of its own. Each is a file system to the JVM.
    fn private_folder(&self, path: &Path) -> Option<&Path> {
        let folders = match (self.rights, &self.home.sandbox) {
            (Rights::Copy, _) | (_, None) => &self.isolation.folders,
            _ if path.starts_with(self.home.folder.path()) => return Some(self.home.folder.path()),
            (_, Some(sandbox)) => &sandbox.folders,
        };
        folders
            .iter()
            .map(PathBuf::as_path)
            .find(|it| path.starts_with(it))
    }

    pub(super) fn namespace(&self) -> Option<&Namespace> {
        let of_copy = || {
            let open = || Namespace::of(self.process.id()).ok();
            self.namespace_of_copy.get_or_init(open).as_ref()
        };
        match self.isolation.folders.is_empty() {
            true => self.home.namespace.get(),
            false => of_copy(),
        }
    }

    /// Outside a sandbox, nothing could undo what a mutant's own command does. A `java` gets the guard.
    pub(super) fn refuse_command(&mut self, directory: &Path, words: &[String]) -> Option<String> {
        let (guard, command) = (&self.setup.guard, (directory, words));
        self.namespace().inspect(|it| it.expect_children());
        self.come_to_rest();
        if self.rights == Rights::Learning {
            guard.allow_command(command, self.since);
            return None;
        }
        let is_allowed = children::is_java(&words[0])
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
            };
        (!is_allowed).then(|| format!("files through the command {}", words.join(" ")))
    }

    /// No change is under way.
    pub(super) fn come_to_rest(&self) {
        [&self.changes; 2]
            .into_iter()
            .flatten()
            .for_each(Changes::look);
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
            Rights::Once | Rights::Own => network == Network::Own,
            Rights::Copy if self.isolation.network => network < Network::OtherProcess,
            // The ports that it knows are those of the JVM that it is a copy of.
            Rights::Copy => usage == PortUse::Bind && port == 0,
        };
        self.within_rights(is_allowed)
    }

    fn within_rights(&mut self, is_allowed: bool) -> bool {
        is_allowed || self.lacks(Want::Rights)
    }

    /// Returns false.
    fn lacks(&mut self, want: Want) -> bool {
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
