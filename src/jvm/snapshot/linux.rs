//! opflip's side of the conversation that `snapshot/src/control.rs` describes.

use std::fs::File;
use std::io::{self, IoSlice, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::{UnixListener, UnixStream};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use rustix::io::retry_on_intr;
use rustix::net::sockopt::{Timeout, set_socket_timeout};
use rustix::net::{SendAncillaryBuffer, SendAncillaryMessage, SendFlags, sendmsg};
use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};

use super::{Copy, Isolation};

/// For each step. All take milliseconds, unless the machine is overloaded.
const TIMEOUT: Duration = Duration::from_secs(30);

/// Where JVMs bring their snapshots. It cannot tell them apart, so let one take a snapshot at a time.
pub struct SnapshotSocket {
    socket: UnixListener,
    path: PathBuf,
}

impl SnapshotSocket {
    /// Makes a socket in `folder`, under a name that no other listener has.
    pub fn bind(folder: &Path) -> Result<Self> {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        if !cfg!(any(target_arch = "x86_64", target_arch = "aarch64")) {
            bail!("a JVM can be copied only on x86-64 and arm64");
        }
        let name = format!("snapshots-{}", COUNT.fetch_add(1, Ordering::Relaxed));
        let bind = || -> io::Result<_> {
            // An address holds only 107 bytes.
            let folder = File::open(folder)?;
            let socket =
                UnixListener::bind(format!("/proc/self/fd/{}/{name}", folder.as_raw_fd()))?;
            set_socket_timeout(&socket, Timeout::Recv, Some(TIMEOUT))?;
            Ok(socket)
        };
        Ok(Self {
            socket: bind()
                .with_context(|| format!("cannot make a socket in {}", folder.display()))?,
            path: folder.join(name),
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The snapshot of a JVM that has been told to take one. An error is a phrase for the user.
    pub fn accept(&self, isolation: &Isolation) -> Result<Snapshot> {
        let request = encode(isolation);
        let control = loop {
            let (mut control, _) = self
                .socket
                .accept()
                .map_err(|_| anyhow!("the JVM took no snapshot"))?;
            // Otherwise it is left from a JVM that has ended.
            if control.write_all(&request).is_ok() {
                break control;
            }
        };
        control.set_read_timeout(Some(TIMEOUT))?;
        let process = receive_process(&control)?;
        receive_outcome(&control)?;
        Ok(Snapshot {
            control: Mutex::new(Some(control)),
            _process: process.context("the JVM took no snapshot")?,
        })
    }
}

/// A frozen JVM. Dropping it ends it, but not its copies.
pub struct Snapshot {
    /// `None` once an answer is missing, since a late one would pass for the next.
    control: Mutex<Option<UnixStream>>,
    _process: CopyProcess,
}

impl Snapshot {
    /// The copy runs, in a process group of its own, when this returns.
    pub fn copy(&self) -> Result<Copy> {
        let (socket, theirs) = UnixStream::pair()?;
        let process = self.fork(theirs)?;
        // Copies set themselves up side by side.
        socket.set_read_timeout(Some(TIMEOUT))?;
        receive_outcome(&socket)?;
        socket.set_read_timeout(None)?;
        Ok(Copy {
            socket: OwnedFd::from(socket).into(),
            process: process.context("the snapshot made no copy")?,
        })
    }

    fn fork(&self, channel: UnixStream) -> Result<Option<CopyProcess>> {
        let mut kept = self.control.lock().unwrap();
        let control = kept.take().context("the snapshot has ended")?;
        let passed = [channel.as_fd()];
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
        let mut rights = SendAncillaryBuffer::new(&mut space);
        rights.push(SendAncillaryMessage::ScmRights(&passed));
        retry_on_intr(|| {
            sendmsg(
                &control,
                &[IoSlice::new(&[0])],
                &mut rights,
                SendFlags::NOSIGNAL,
            )
        })
        .map_err(|_| anyhow!("the snapshot has ended"))?;
        let process = receive_process(&control)?;
        *kept = Some(control);
        Ok(process)
    }
}

/// Dropping it kills and reaps the process, if nobody has waited for it.
pub struct CopyProcess {
    id: Pid,
    status: Option<ExitStatus>,
}

impl CopyProcess {
    /// Also that of its process group.
    pub fn id(&self) -> u32 {
        self.id.as_raw_pid() as u32
    }

    pub fn try_wait(&mut self) -> Option<ExitStatus> {
        self.reap(WaitOptions::NOHANG)
    }

    /// `None` only if something else has reaped it.
    pub fn wait(&mut self) -> Option<ExitStatus> {
        self.reap(WaitOptions::empty())
    }

    fn reap(&mut self, options: WaitOptions) -> Option<ExitStatus> {
        if self.status.is_none() {
            let (_, status) = retry_on_intr(|| waitpid(Some(self.id), options)).ok()??;
            self.status = Some(ExitStatus::from_raw(status.as_raw()));
        }
        self.status
    }
}

impl Drop for CopyProcess {
    fn drop(&mut self) {
        // Once it is reaped, the id may be another process's.
        if self.status.is_none() {
            let _ = kill_process(self.id, Signal::KILL);
            self.wait();
        }
    }
}

fn encode(isolation: &Isolation) -> Vec<u8> {
    let mut paths = Vec::new();
    let gap = PathBuf::new();
    let private = [&isolation.layers].into_iter().chain(&isolation.folders);
    for path in private.chain([&gap]).chain(&isolation.sockets) {
        paths.extend(path.as_os_str().as_bytes());
        paths.push(0);
    }
    let flags = i32::from(isolation.network) + 2 * i32::from(isolation.is_confined);
    let head = [flags, paths.len() as i32].map(i32::to_le_bytes);
    [head.as_flattened(), &paths].concat()
}

fn receive(mut socket: &UnixStream) -> Result<(i32, String)> {
    let mut read = || -> io::Result<_> {
        let mut head = [[0; 4]; 2];
        socket.read_exact(head.as_flattened_mut())?;
        let [number, length] = head.map(i32::from_le_bytes);
        let mut text = String::new();
        socket.take(length as u64).read_to_string(&mut text)?;
        Ok((number, text))
    };
    read().map_err(|error| match error.kind() {
        io::ErrorKind::WouldBlock => anyhow!("the JVM stalled while it was copied"),
        _ => anyhow!("the JVM ended while it was copied"),
    })
}

fn receive_process(socket: &UnixStream) -> Result<Option<CopyProcess>> {
    let id = Pid::from_raw(receive(socket)?.0.max(0));
    Ok(id.map(|id| CopyProcess { id, status: None }))
}

fn receive_outcome(socket: &UnixStream) -> Result<()> {
    match receive(socket)? {
        (_, phrase) if phrase.is_empty() => Ok(()),
        (0, phrase) => bail!(phrase),
        (errno, phrase) => bail!("{phrase}: {}", io::Error::from_raw_os_error(errno)),
    }
}
