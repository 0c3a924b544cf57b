//! TCP and UDP sockets. In a network of its own a copy has them on the same addresses; otherwise
//! the ports are taken, and it gets others.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::os::fd::OwnedFd;
use std::time::{Duration, Instant};

use rustix::event::PollFlags;
use rustix::io::{self, ioctl_fionbio};
use rustix::net::{self, AddressFamily, Shutdown, SocketType, ipproto, sockopt};

use super::{BACKLOG, DATAGRAM, EXAMINE, OUTSIDE, Socket, UNACCEPTED, options};
use crate::refusal::{OrCannot, Result, refuse};
use crate::sys;

/// Longer than a delayed acknowledgement, for which a small write may be held back.
const SENDING_TIMEOUT: Duration = Duration::from_millis(250);

// The kernel's numbers for the states of a TCP socket.
const ESTABLISHED: u8 = 1;
const SYN_SENT: u8 = 2;
const CLOSE_WAIT: u8 = 8;

struct End {
    socket: Socket,
    local: SocketAddr,
    peer: Option<SocketAddr>,
    unread: Vec<u8>,
    has_stopped_writing: bool,
    is_at_eof: bool,
}

pub struct Sockets {
    keeps_addresses: bool,
    /// Without a second end if that has closed.
    connections: Vec<(End, Option<End>)>,
    /// Listeners, UDP sockets and those not yet connected.
    singles: Vec<End>,
}

impl Sockets {
    pub fn capture(all: Vec<Socket>, keeps_addresses: bool) -> Result<Self> {
        let (mut connected, mut singles) = (Vec::new(), Vec::new());
        for socket in all {
            let end = End::of(socket)?;
            if end.socket.kind == SocketType::STREAM && (end.peer.is_some() || end.is_at_eof) {
                connected.push(end);
            } else {
                singles.push(end);
            }
        }
        for single in &singles {
            single.check_single(&singles, keeps_addresses)?;
        }
        let mut connections = Vec::new();
        while let Some(one) = connected.pop() {
            let other = connected
                .iter()
                .position(|other| one.leads_to(other) && other.leads_to(&one));
            if other.is_none() && !one.is_at_eof {
                return refuse(OUTSIDE);
            }
            connections.push((one, other.map(|index| connected.swap_remove(index))));
        }
        for (one, other) in &mut connections {
            if let Some(other) = other {
                one.await_sending()?;
                other.await_sending()?;
                other.unread = other.socket.peek()?;
            }
            one.unread = one.socket.peek()?;
        }
        Ok(Self {
            keeps_addresses,
            connections,
            singles,
        })
    }

    pub fn restore(&self) -> io::Result<()> {
        // First, since each listens for a moment, perhaps on a listener's address.
        for (one, other) in &self.connections {
            self.connect(one, other.as_ref())?;
        }
        self.singles
            .iter()
            .try_for_each(|single| self.restore_single(single))
    }

    fn restore_single(&self, end: &End) -> io::Result<()> {
        let new = end.socket.make()?;
        if end.local.port() != 0 {
            self.bind(&new, &end.socket, end.local)?;
        }
        if end.socket.is_listening {
            net::listen(&new, BACKLOG)?;
        }
        if let Some(peer) = end.peer {
            net::connect(&new, &peer)?;
        }
        end.socket.install(new)
    }

    fn connect(&self, one: &End, other: Option<&End>) -> io::Result<()> {
        let peer = one
            .peer
            .filter(|&peer| is_loopback(peer) && is_loopback(one.local));
        let far_socket = other.map_or(&one.socket, |other| &other.socket);
        let listener = far_socket.make()?;
        let address = peer.unwrap_or(loopback_like(one.local));
        self.bind(&listener, far_socket, far_socket.own_form(address))?;
        net::listen(&listener, 1)?;
        let near = one.socket.make()?;
        if self.keeps_addresses && peer.is_some() {
            self.bind(&near, &one.socket, one.local)?;
        }
        let address = SocketAddr::try_from(net::getsockname(&listener)?)?;
        net::connect(&near, &one.socket.own_form(address))?;
        let far = net::accept(&listener)?;

        send(
            &far,
            &one.unread,
            other.is_none_or(|other| other.has_stopped_writing),
        )?;
        send(
            &near,
            other.map_or(&[], |other| &other.unread),
            one.has_stopped_writing,
        )?;
        one.socket.install(near)?;
        other.map_or(Ok(()), |other| other.socket.install(far))
    }

    fn bind(&self, new: &OwnedFd, old: &Socket, mut address: SocketAddr) -> io::Result<()> {
        old.options.apply(new);
        // A listener shares its port with its connections. A port that the kernel picks must be ours alone.
        sockopt::set_socket_reuseaddr(new, self.keeps_addresses)?;
        if !self.keeps_addresses {
            sockopt::set_socket_reuseport(new, false)?;
            address.set_port(0);
        }
        net::bind(new, &address)
    }
}

impl End {
    fn of(socket: Socket) -> Result<Self> {
        let fd = socket.fd();
        let state = match socket.protocol {
            Some(ipproto::TCP) => {
                options::get(fd, libc::IPPROTO_TCP, libc::TCP_INFO).or_cannot(EXAMINE)?[0]
            }
            Some(ipproto::UDP) => ESTABLISHED,
            _ => return refuse("a test holds a socket that is neither TCP, UDP nor Unix"),
        };
        if state == SYN_SENT {
            return refuse(OUTSIDE);
        }
        let peer = net::getpeername(fd).ok().flatten();
        Ok(Self {
            local: net::getsockname(fd)
                .and_then(SocketAddr::try_from)
                .or_cannot(EXAMINE)?,
            peer: peer.and_then(|peer| peer.try_into().ok()),
            unread: Vec::new(),
            has_stopped_writing: !matches!(state, ESTABLISHED | CLOSE_WAIT),
            is_at_eof: sys::readiness(fd).contains(PollFlags::RDHUP),
            socket,
        })
    }

    fn leads_to(&self, other: &Self) -> bool {
        let plain = |address: SocketAddr| (address.ip().to_canonical(), address.port());
        self.peer.map(plain) == Some(plain(other.local))
    }

    fn check_single(&self, all: &[Self], keeps_addresses: bool) -> Result<()> {
        if sys::readiness(self.socket.fd()).contains(PollFlags::IN) {
            return refuse(if self.socket.is_listening {
                UNACCEPTED
            } else {
                DATAGRAM
            });
        }
        if keeps_addresses
            && !is_loopback(self.local)
            && !self.local.ip().to_canonical().is_unspecified()
        {
            return refuse(format!(
                "a test has a socket on {}, which is not a loopback address",
                self.local
            ));
        }
        let is_inside = |peer: SocketAddr| {
            let is_peer = |other: &Self| {
                other.socket.kind == SocketType::DGRAM && other.local.port() == peer.port()
            };
            is_loopback(peer) && all.iter().any(is_peer)
        };
        match self.peer {
            Some(peer) if !is_inside(peer) => refuse(OUTSIDE),
            Some(_) if !keeps_addresses => refuse("a test holds a connected UDP socket"),
            _ => Ok(()),
        }
    }

    /// Only what has arrived can be read without taking it away.
    fn await_sending(&self) -> Result<()> {
        let start = Instant::now();
        while start.elapsed() < SENDING_TIMEOUT {
            let mut unsent = 0i32;
            // SAFETY: this request writes one `int`.
            let result =
                unsafe { libc::ioctl(self.socket.slot.fd, libc::SIOCOUTQNSD, &raw mut unsent) };
            sys::checked(result).or_cannot(EXAMINE)?;
            if unsent == 0 {
                return Ok(());
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        refuse("a connection holds more data than its reader has room for")
    }
}

impl Socket {
    /// An IPv6 socket has its own way to write an IPv4 address.
    fn own_form(&self, address: SocketAddr) -> SocketAddr {
        match address.ip().to_canonical() {
            IpAddr::V4(ip) if self.family == AddressFamily::INET6 => {
                (ip.to_ipv6_mapped(), address.port()).into()
            }
            ip => (ip, address.port()).into(),
        }
    }
}

fn is_loopback(address: SocketAddr) -> bool {
    address.ip().to_canonical().is_loopback()
}

/// Any port on the loopback address of the same IP version.
fn loopback_like(address: SocketAddr) -> SocketAddr {
    match address.ip().to_canonical() {
        IpAddr::V6(ip) if !ip.is_unspecified() => (Ipv6Addr::LOCALHOST, 0).into(),
        _ => (Ipv4Addr::LOCALHOST, 0).into(),
    }
}

fn send(socket: &OwnedFd, bytes: &[u8], is_last: bool) -> io::Result<()> {
    if !bytes.is_empty() {
        // Nobody reads yet, so what does not fit must be an error.
        ioctl_fionbio(socket, true)?;
        sys::write_all(socket, bytes)?;
    }
    if is_last {
        net::shutdown(socket, Shutdown::Write)?;
    }
    Ok(())
}
