//! Stands in for the sandbox on a system that has none.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

pub struct Sandbox {
    pub folders: Vec<PathBuf>,
    pub sockets: Vec<PathBuf>,
}

pub struct Namespace;

impl Sandbox {
    pub fn plan() -> Result<Self, Option<String>> {
        Err(None)
    }

    pub fn around(&self, java: Command, _: &Path, _: Option<&Namespace>) -> Command {
        java
    }

    pub fn refusal(_: &Path) -> Option<String> {
        None
    }

    pub fn changed_in(&self, _: &Namespace, _: &Path) -> Vec<PathBuf> {
        Vec::new()
    }
}

impl Namespace {
    pub fn of(_: u32) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn view_of(&self, path: &Path) -> PathBuf {
        path.into()
    }

    pub fn has_folder(&self, _: &Path) -> bool {
        false
    }

    pub fn can_change(&self, _: &Path, _: &Path) -> bool {
        true
    }

    pub fn expect_children(&self) {}

    pub fn prepare_move(&self, _: &Path) -> io::Result<()> {
        Ok(())
    }
}

pub fn end_strays(_: &Path) {}

pub fn would_rename(_: &Path, _: &Path) -> bool {
    false
}

pub fn would_write(_: &Path) -> bool {
    false
}

pub fn serve(_: &[OsString]) -> Option<ExitCode> {
    None
}
