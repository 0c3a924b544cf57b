//! How a JVM gets into the sandbox: opflip starts itself, moves there, and becomes `java`.

use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Write;
use std::os::fd::AsFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use opflip_namespaces::mounts;
use opflip_namespaces::overlays::Overlays;
use opflip_namespaces::refusal::{OrCannot, Result};
use rustix::io::Errno;
use rustix::thread::move_into_link_name_space;

use super::{Namespace, Sandbox};

/// Each is followed by the JVM's own folder, two lists of paths and the command.
const NEW: &str = "__new-sandbox";
const EARLIER: &str = "__earlier-sandbox";
const END_OF_LIST: &str = "--";

pub(super) fn store(home: &Path) -> PathBuf {
    home.join("layers")
}

fn refusal_file(home: &Path) -> PathBuf {
    home.join("refusal")
}

impl Sandbox {
    /// `home` is the JVM's own folder, and stays real. In an `earlier` JVM's namespace, it goes on with that one's files.
    pub fn around(&self, java: Command, home: &Path, earlier: Option<&Namespace>) -> Command {
        let mut command = Command::new("/proc/self/exe");
        match earlier {
            Some(namespace) => command.arg(EARLIER).arg(home).args(namespace.paths()),
            None => command.arg(NEW).arg(home).args(&self.folders),
        };
        command
            .arg(END_OF_LIST)
            .args(&self.sockets)
            .arg(END_OF_LIST);
        command.arg(java.get_program()).args(java.get_args());
        for (name, value) in java.get_envs() {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        command
    }

    /// Why the JVM with that folder got no sandbox, and so did not start.
    pub fn refusal(home: &Path) -> Option<String> {
        let reason = fs::read_to_string(refusal_file(home)).ok();
        reason.filter(|it| !it.is_empty())
    }
}

/// Call it before any thread starts, which a user namespace forbids. `None` if the arguments are for another command.
pub fn serve(arguments: &[OsString]) -> Option<ExitCode> {
    let [_, kind, home, rest @ ..] = arguments else {
        return None;
    };
    let lists = Vec::from_iter(rest.splitn(3, |it| it == END_OF_LIST));
    let [paths, sockets, [java, arguments @ ..]] = lists[..] else {
        return None;
    };
    let is_new = (kind == NEW || kind == EARLIER).then_some(kind == NEW)?;
    let home = Path::new(home);
    // Afterwards it may be read-only.
    let refusal = File::create(refusal_file(home));
    let directory = env::current_dir().unwrap_or_default();
    let entered = match is_new {
        true => make(home, paths, sockets),
        false => (paths.iter().zip([true, false])).try_for_each(|(it, is_user)| join(it, is_user)),
    };
    let enter_directory =
        |()| rustix::process::chdir(&directory).or_cannot("enter the working directory");
    match entered.and_then(enter_directory) {
        Ok(()) => {
            let error = Command::new(java).args(arguments).exec();
            eprintln!("cannot run {}: {error}", java.display());
        }
        Err(reason) => drop(refusal.and_then(|mut it| it.write_all(reason.in_words().as_bytes()))),
    }
    Some(ExitCode::FAILURE)
}

fn make(home: &Path, folders: &[OsString], sockets: &[OsString]) -> Result<()> {
    let bytes = |path: &OsString| path.as_bytes().to_vec();
    let store = store(home);
    rustix::fs::mkdir(&store, rustix::fs::Mode::RWXU).or_cannot("make a folder")?;
    mounts::make_own()?;
    mounts::make_read_only()?;
    let overlays = Overlays {
        folders: folders.iter().map(bytes).collect(),
        shared: sockets.iter().chain([&home.into()]).map(bytes).collect(),
        store: bytes(&store.into()),
    };
    overlays.mount(|_| Ok(()))?;
    mounts::make_writable(home)
}

fn join(namespace: &OsString, is_user: bool) -> Result<()> {
    let file = File::open(namespace).ok().or_cannot("find a namespace")?;
    match move_into_link_name_space(file.as_fd(), None) {
        // It is the user namespace that we are in.
        Err(Errno::INVAL) if is_user => Ok(()),
        joined => joined.or_cannot("enter a namespace"),
    }
}
