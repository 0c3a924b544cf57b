//! Answers a worker that is about to change a file.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::message::RunEvent;
use super::{Rights, RunObserver, Want, Worker};
use crate::jvm::guard::sandbox::{Namespace, would_rename, would_write};
use crate::jvm::guard::{self, FileAction};

impl Worker<'_> {
    /// Returns the path that it may not change, if any.
    pub(super) fn refuse_change(
        &mut self,
        action: FileAction,
        given: &[String],
        observer: &mut dyn RunObserver,
    ) -> Result<Option<String>> {
        if let (FileAction::Open | FileAction::Close, [path]) = (action, given) {
            let more = if action == FileAction::Open { 1 } else { -1 };
            let count =
                |it: &guard::Changes| it.count_streams(&guard::resolve(path.as_ref(), true), more);
            self.changes.iter().for_each(count);
            return Ok(None);
        }
        if action == FileAction::Load {
            let is_allowed = self.may_write_unseen(observer)?;
            return Ok((!is_allowed).then(|| "files through native code".into()));
        }
        let mut paths = Vec::new();
        for name in given {
            let Some(path) = guard::affected_path(action, name.as_ref()) else {
                continue;
            };
            let is_allowed = match action {
                FileAction::Probe => self.is_like_real(&path) || self.lacks(Want::RealFiles),
                _ => self.may_change(action, &path, observer),
            };
            if !is_allowed {
                return Ok(Some(name.clone()));
            }
            paths.push(path);
        }
        let is_ready = action == FileAction::Probe || self.prepare_change(action, &paths)?;
        Ok(given.last().filter(|_| !is_ready).cloned())
    }

    /// Before it starts a process or loads native code.
    pub(super) fn may_write_unseen(&mut self, observer: &mut dyn RunObserver) -> Result<bool> {
        self.has_unseen_writers = true;
        if let Some(changes) = &self.changes {
            changes.settle();
            changes.expect_unseen_writers();
        }
        if self.is_sandboxed() || self.isolation.is_confined {
            return Ok(true);
        }
        let mut paths = self.setup.guard.unseen_changes();
        paths.retain(|it| self.private_folder(it).is_none());
        match self.rights {
            _ if paths.is_empty() => return Ok(true),
            Rights::Learning => {
                (paths.iter().cloned()).for_each(|it| observer.see(RunEvent::Changed(it)))
            }
            Rights::Alone => {}
            _ => return Ok(self.lacks(Want::Rights)),
        }
        match self.claim(&paths)? {
            Some(changes) => changes.expect(&paths).map(|()| true),
            None => Ok(false),
        }
    }

    /// `None` if another run has these real files, or has had them meanwhile.
    fn claim(&mut self, paths: &[PathBuf]) -> Result<Option<&guard::Changes<'_>>> {
        let files = &self.setup.guard.real_files;
        if !files.try_claim(paths)? {
            self.lacks(Want::RealFiles);
            return Ok(None);
        }
        let changes = self.changes.get_or_insert_with(|| files.changes());
        if self.has_unseen_writers {
            changes.expect_unseen_writers();
        }
        Ok(Some(changes))
    }

    /// Only a child process or native code can make a file unseen.
    fn unseen_since(&self) -> guard::StartTime {
        self.since.filter(|_| self.has_unseen_writers)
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
                guard.allow(action, path, self.unseen_since());
            }
            (false, false) if guard.permits(action, path, self.unseen_since()) => {}
            (false, false) => return false,
        }
        self.within_rights(match self.rights {
            Rights::Learning | Rights::Alone => true,
            Rights::SingleUse => is_temporary || self.home.sandbox.is_some(),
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
            let since = self.unseen_since();
            return match self.claim(paths)? {
                Some(changes) => changes.note(action, paths, since).map(|()| true),
                None => Ok(false),
            };
        }
        if !paths.iter().all(|it| self.is_like_real(it)) {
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

    /// Whether it can change the path if it could on the real files.
    fn is_like_real(&self, path: &Path) -> bool {
        let is_confined =
            self.isolation.is_confined || self.is_sandboxed() && self.rights != Rights::Copy;
        let can_change = match (self.private_folder(path), self.namespace()) {
            (Some(folder), Some(namespace)) => namespace.can_change(path, folder),
            // A copy without folders of its own sees the sandbox of its JVM, which has been asked the same.
            (folder, _) => folder.is_some() || !is_confined,
        };
        can_change || !would_write(path)
    }

    /// The one around the path in which it has files of its own. Each is a file system to the JVM.
    pub(super) fn private_folder(&self, path: &Path) -> Option<&Path> {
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

    pub fn namespace(&self) -> Option<&Namespace> {
        let of_copy = || {
            let open = || Namespace::of(self.process.id()).ok();
            self.namespace_of_copy.get_or_init(open).as_ref()
        };
        match self.isolation.folders.is_empty() {
            true => self.home.namespace.get(),
            false => of_copy(),
        }
    }
}
