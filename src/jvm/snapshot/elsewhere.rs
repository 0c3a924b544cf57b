//! Systems without snapshots: there is no listener, and so nothing else either.

use std::path::Path;
use std::process::ExitStatus;

use anyhow::{Result, bail};

use super::{Copy, Isolation};

pub enum SnapshotSocket {}

pub enum Snapshot {}

pub enum CopyProcess {}

impl SnapshotSocket {
    pub fn bind(_folder: &Path) -> Result<Self> {
        bail!("only Linux can copy a JVM")
    }

    pub fn path(&self) -> &Path {
        match *self {}
    }

    pub fn accept(&self, _isolation: &Isolation) -> Result<Snapshot> {
        match *self {}
    }
}

impl Snapshot {
    pub fn copy(&self) -> Result<Copy> {
        match *self {}
    }
}

impl CopyProcess {
    pub fn id(&self) -> u32 {
        match *self {}
    }

    pub fn try_wait(&mut self) -> Option<ExitStatus> {
        match *self {}
    }

    pub fn wait(&mut self) -> Option<ExitStatus> {
        match *self {}
    }
}
