//! The conversation with opflip, whose side is in `src/jvm/snapshot/linux.rs`.
//!
//! A message is a number and a text. On each connection:
//! 1. opflip sends the isolation: 1 for a private network plus 2 for read-only files, and paths that
//!    each end in a zero byte: the store, the private folders, an empty one, and what stays shared.
//! 2. The JVM sends the id of the snapshot, or 0 if it made none, and then an outcome.
//! 3. For each copy, opflip sends a byte with a socket. The snapshot answers with the copy's id, or
//!    0, and an outcome follows on that socket.
//!
//! An outcome is an error number and a phrase, which is empty for success.

use std::io::IoSliceMut;
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, OwnedFd};
use std::time::Duration;

use opflip_namespaces::overlays::Overlays;
use rustix::io::{Result, retry_on_intr};
use rustix::net::sockopt::{Timeout, set_socket_timeout};
use rustix::net::{
    AddressFamily, RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SocketAddrUnix,
    SocketFlags, SocketType,
};

use crate::isolation::Isolation;
use crate::refusal::Refusal;
use crate::{procfs, sys};

/// How long a JVM waits for opflip to accept its connection.
const TIMEOUT: Duration = Duration::from_secs(60);

pub fn connect(socket_file: impl AsFd) -> Result<(OwnedFd, Isolation)> {
    let (family, kind) = (AddressFamily::UNIX, SocketType::STREAM);
    let control = rustix::net::socket_with(family, kind, SocketFlags::CLOEXEC, None)?;
    let address = SocketAddrUnix::new(procfs::path_to(socket_file))?;
    retry_on_intr(|| rustix::net::connect(&control, &address))?;
    set_socket_timeout(&control, Timeout::Recv, Some(TIMEOUT))?;
    let flags = read_number(&control)?;
    let paths = sys::read_exactly(&control, read_number(&control)? as usize)?;
    set_socket_timeout(&control, Timeout::Recv, None)?;
    let mut paths = paths.split(|&byte| byte == 0).map(<[u8]>::to_vec);
    let store = paths.next().unwrap_or_default();
    let mut list = || Vec::from_iter(paths.by_ref().take_while(|path| !path.is_empty()));
    let isolation = Isolation {
        network: flags & 1 != 0,
        is_confined: flags & 2 != 0,
        overlays: Overlays {
            store,
            folders: list(),
            shared: list(),
        },
    };
    Ok((control, isolation))
}

fn read_number(socket: impl AsFd) -> Result<i32> {
    let bytes = sys::read_exactly(socket, 4)?;
    Ok(i32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]))
}

/// The socket for the next copy, or `None` once opflip has hung up.
pub fn next_request(control: impl AsFd) -> Option<OwnedFd> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut passed = RecvAncillaryBuffer::new(&mut space);
    let mut byte = [0];
    let mut data = [IoSliceMut::new(&mut byte)];
    retry_on_intr(|| rustix::net::recvmsg(&control, &mut data, &mut passed, RecvFlags::empty()))
        .ok()?;
    match passed.drain().next()? {
        RecvAncillaryMessage::ScmRights(mut sockets) => sockets.next(),
        _ => None,
    }
}

pub fn send_id(socket: impl AsFd, id: i32) {
    send(socket, id, "");
}

pub fn send_success(socket: impl AsFd) {
    send(socket, 0, "");
}

pub fn send_refusal(socket: impl AsFd, refusal: &Refusal) {
    send(socket, refusal.errno, &refusal.phrase);
}

fn send(socket: impl AsFd, number: i32, text: &str) {
    let length = (text.len() as i32).to_le_bytes();
    // If opflip is gone, so are we in a moment. The JVM ignores SIGPIPE.
    let _ = sys::write_all(
        socket,
        &[&number.to_le_bytes(), &length, text.as_bytes()].concat(),
    );
}
