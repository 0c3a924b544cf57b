//! Snapshots of a JVM and their copies, as opflip sees them. The JVM's side is the `snapshot/`
//! crate, and `docs/snapshots.md` describes both.
//!
//! Snapshots and copies are opflip's own children. The kernel kills them when the *thread* ends
//! that started the JVM which they descend from.

use std::path::PathBuf;

#[cfg_attr(target_os = "linux", path = "snapshot/linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "snapshot/elsewhere.rs")]
mod system;

pub use system::{CopyProcess, Snapshot, SnapshotSocket};

/// What `Snapshots.load` loads. Empty on a system that has no snapshots.
pub const LIBRARY: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/snapshot.so"));

/// What each copy has to itself. A snapshot of a copy must be given the same as the copy's own.
#[derive(Clone, Default)]
pub struct Isolation {
    /// Canonical and existing, and none inside another.
    pub folders: Vec<PathBuf>,
    /// Those of other processes, which stay within reach inside the `folders`.
    pub sockets: Vec<PathBuf>,
    /// Whether all other files are read-only.
    pub is_confined: bool,
    /// A network with only a loopback interface.
    pub network: bool,
    /// An empty folder to mount a tmpfs on. It may lie under one of the `folders`.
    pub layers: PathBuf,
}

/// A running JVM, in which `Snapshots.take` has just returned true.
pub struct Copy {
    /// Its channel. This is really a Unix socket, so it has no address and no TCP options.
    pub socket: std::net::TcpStream,
    pub process: CopyProcess,
}
