//! Unix sockets: pairs, listeners, and the half-closed one that the JDK puts in place of a socket
//! that it is closing.

use std::os::fd::OwnedFd;

use rustix::event::PollFlags;
use rustix::fs::FileType;
use rustix::io::{self, Errno};
use rustix::net::{
    self, AddressFamily, RecvFlags, Shutdown, SocketAddrUnix, SocketFlags, SocketType, netlink,
};

use super::{BACKLOG, DATAGRAM, EXAMINE, OUTSIDE, Socket, UNACCEPTED};
use crate::isolation::Isolation;
use crate::refusal::{OrCannot, Result, refuse};
use crate::{procfs, sys};

pub enum Unix {
    /// Without a second end if that has closed.
    Pair(End, Option<End>),
    /// With its address, if it is bound. An unnamed one lets the kernel pick.
    Single(Socket, Option<SocketAddrUnix>),
}

pub struct End {
    socket: Socket,
    unread: Vec<u8>,
    is_at_eof: bool,
}

/// Each socket comes with its inode.
pub fn capture(mut all: Vec<(Socket, u64)>, isolation: &Isolation) -> Result<Vec<Unix>> {
    let mut captured = Vec::new();
    while let Some((socket, inode)) = all.pop() {
        let readiness = sys::readiness(socket.fd());
        if socket.is_listening && readiness.contains(PollFlags::IN) {
            return refuse(UNACCEPTED);
        }
        if net::getpeername(socket.fd()).is_err() {
            if readiness.contains(PollFlags::IN) {
                return refuse(DATAGRAM);
            }
            let address = address_in_copy(&socket, isolation)?;
            captured.push(Unix::Single(socket, address));
            continue;
        }
        // Each end of a pair that is shut both ways can stand alone.
        let other = if readiness.contains(PollFlags::HUP) {
            None
        } else {
            let peer = peer_of(inode).or_cannot("find the other end of a Unix socket")?;
            let Some(index) = all.iter().position(|&(_, inode)| inode == peer) else {
                return refuse(OUTSIDE);
            };
            Some(End::of(all.swap_remove(index).0)?)
        };
        captured.push(Unix::Pair(End::of(socket)?, other));
    }
    Ok(captured)
}

fn address_in_copy(socket: &Socket, isolation: &Isolation) -> Result<Option<SocketAddrUnix>> {
    let address = net::getsockname(socket.fd())
        .and_then(SocketAddrUnix::try_from)
        .or_cannot(EXAMINE)?;
    let keeps_it = match address.path_bytes() {
        _ if address.is_unnamed() => return Ok(None),
        None => isolation.network,
        Some(path) => match real_name(path) {
            // It has lost that name, as the JVM's attach listener has.
            None => false,
            Some(name) if isolation.is_private(&name) => true,
            Some(name) => return refuse(format!("a test listens on {}", procfs::shown(&name))),
        },
    };
    Ok(Some(if keeps_it {
        address
    } else {
        SocketAddrUnix::new_unnamed()
    }))
}

fn real_name(path: &[u8]) -> Option<Vec<u8>> {
    let file = procfs::open(path, rustix::fs::OFlags::PATH).ok()?;
    let kind = FileType::from_raw_mode(rustix::fs::fstat(&file).ok()?.st_mode);
    procfs::read_link(&procfs::path_to(&file))
        .ok()
        .filter(|_| kind == FileType::Socket)
}

/// Asks the kernel's socket diagnostics for the inode at the other end. See `sock_diag(7)`.
fn peer_of(inode: u64) -> io::Result<u64> {
    const SOCK_DIAG_BY_FAMILY: u32 = 20;
    const REQUEST: u32 = 1 << 16;
    const SHOW_PEER: u32 = 4;
    const PEER_ATTRIBUTE: u32 = 2 << 16 | 8;
    const ANY: u32 = u32::MAX;
    let header = [40, SOCK_DIAG_BY_FAMILY | REQUEST, 0, 0];
    let question = [libc::AF_UNIX as u32, ANY, inode as u32, SHOW_PEER, ANY, ANY];
    let request: Vec<_> = header
        .into_iter()
        .chain(question)
        .flat_map(u32::to_le_bytes)
        .collect();
    let kernel = net::socket(
        AddressFamily::NETLINK,
        SocketType::RAW,
        Some(netlink::SOCK_DIAG),
    )?;
    sys::write_all(&kernel, &request)?;
    let mut answer = [0; 256];
    net::recv(&kernel, &mut answer, RecvFlags::DONTWAIT)?;
    let word = |index: usize| u32::from_le_bytes(answer.as_chunks().0[index]);
    // Four words of header and four about the socket precede the attributes.
    match (word(1) & 0xffff, word(8)) {
        (SOCK_DIAG_BY_FAMILY, PEER_ATTRIBUTE) => Ok(word(9).into()),
        (SOCK_DIAG_BY_FAMILY, _) => Ok(0),
        _ => Err(Errno::NOTSUP),
    }
}

impl End {
    fn of(socket: Socket) -> Result<Self> {
        let readiness = sys::readiness(socket.fd());
        let unread = socket.peek()?;
        if socket.kind != SocketType::STREAM && !unread.is_empty() {
            return refuse(DATAGRAM);
        }
        Ok(Self {
            socket,
            unread,
            is_at_eof: readiness.contains(PollFlags::RDHUP),
        })
    }

    fn receive_from(&self, peer: &OwnedFd) -> io::Result<()> {
        sys::write_all(peer, &self.unread)?;
        if self.is_at_eof {
            net::shutdown(peer, Shutdown::Write)?;
        }
        Ok(())
    }
}

impl Unix {
    pub fn restore(&self) -> io::Result<()> {
        match self {
            Self::Pair(one, other) => {
                let (near, far) = net::socketpair(
                    AddressFamily::UNIX,
                    one.socket.kind,
                    SocketFlags::NONBLOCK,
                    None,
                )?;
                if let Some(other) = other {
                    // The writer's buffer size decides how much fits.
                    one.socket.options.apply(&near);
                    other.socket.options.apply(&far);
                    other.receive_from(&near)?;
                }
                one.receive_from(&far)?;
                one.socket.install(near)?;
                other
                    .as_ref()
                    .map_or(Ok(()), |other| other.socket.install(far))
            }
            Self::Single(socket, address) => {
                let new = socket.make()?;
                if let Some(address) = address {
                    if let Some(path) = address.path_bytes() {
                        rustix::fs::unlink(path)?;
                    }
                    net::bind(&new, address)?;
                }
                if socket.is_listening {
                    net::listen(&new, BACKLOG)?;
                }
                socket.install(new)
            }
        }
    }
}
