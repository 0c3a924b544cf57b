//! Sockets that reach nothing outside the process.

mod internet;
mod options;
mod unix;

use std::os::fd::OwnedFd;

use rustix::io::{self, Errno, ioctl_fionread};
use rustix::net::{AddressFamily, Protocol, RecvFlags, SocketFlags, SocketType, sockopt};

use super::{Open, Slot};
use crate::isolation::Isolation;
use crate::refusal::{OrCannot, Result, refuse};
use options::Options;

const EXAMINE: &str = "examine a socket";
const OUTSIDE: &str = "a test holds a connection to another process";
const UNACCEPTED: &str = "a connection is waiting to be accepted";
const DATAGRAM: &str = "a datagram is waiting to be read";
/// The kernel cuts this down to its limit.
const BACKLOG: i32 = 4096;

pub struct Sockets {
    internet: internet::Sockets,
    unix: Vec<unix::Unix>,
}

impl Sockets {
    pub fn capture(all: &[&Open], isolation: &Isolation) -> Result<Self> {
        let (mut internet, mut unix) = (Vec::new(), Vec::new());
        for &open in all {
            let socket = Socket::of(open).or_cannot(EXAMINE)?;
            match socket.family {
                AddressFamily::INET | AddressFamily::INET6 => internet.push(socket),
                AddressFamily::UNIX => unix.push((socket, open.stat.st_ino)),
                _ => return refuse("a test holds a socket that is neither TCP, UDP nor Unix"),
            }
        }
        Ok(Self {
            internet: internet::Sockets::capture(internet, isolation.network)?,
            unix: unix::capture(unix, isolation)?,
        })
    }

    pub fn restore(&self) -> Result<()> {
        self.internet.restore().or_cannot("make a socket anew")?;
        self.unix
            .iter()
            .try_for_each(unix::Unix::restore)
            .or_cannot("make a Unix socket anew")
    }
}

/// What all kinds of socket have.
struct Socket {
    slot: Slot,
    family: AddressFamily,
    kind: SocketType,
    protocol: Option<Protocol>,
    is_listening: bool,
    options: Options,
}

impl Socket {
    fn of(open: &Open) -> io::Result<Self> {
        let fd = open.fd();
        Ok(Self {
            slot: open.slot,
            family: sockopt::socket_domain(fd)?,
            kind: sockopt::socket_type(fd)?,
            protocol: sockopt::socket_protocol(fd)?,
            is_listening: sockopt::socket_acceptconn(fd)?,
            options: Options::of(fd),
        })
    }

    /// The original's socket. Only until the snapshot lets go of it.
    fn fd(&self) -> std::os::fd::BorrowedFd<'static> {
        crate::sys::borrow(self.slot.fd)
    }

    /// What a stream has received, without taking it out.
    fn peek(&self) -> Result<Vec<u8>> {
        let peek = || {
            let mut bytes = vec![0; ioctl_fionread(self.fd())? as usize];
            let flags = RecvFlags::PEEK | RecvFlags::DONTWAIT;
            if !bytes.is_empty()
                && rustix::net::recv(self.fd(), &mut bytes[..], flags)?.0 != bytes.len()
            {
                return Err(Errno::IO);
            }
            Ok(bytes)
        };
        peek().or_cannot("read a socket")
    }

    fn make(&self) -> io::Result<OwnedFd> {
        rustix::net::socket_with(self.family, self.kind, SocketFlags::empty(), self.protocol)
    }

    /// Puts `new` in the original's place.
    fn install(&self, new: OwnedFd) -> io::Result<()> {
        self.options.apply(&new);
        self.slot.fill(new)
    }
}
