//! The socket options that Java and Netty can set, as plain bytes.

use std::os::fd::{AsFd, AsRawFd};

use libc::{IPPROTO_IP, IPPROTO_IPV6, IPPROTO_TCP, SOL_SOCKET};

/// Says which buffer sizes the program has chosen. Setting the others would stop their tuning.
const SO_BUF_LOCK: i32 = 72;

const COPIED: [(i32, i32); 20] = [
    (SOL_SOCKET, libc::SO_REUSEADDR),
    (SOL_SOCKET, libc::SO_REUSEPORT),
    (SOL_SOCKET, libc::SO_KEEPALIVE),
    (SOL_SOCKET, libc::SO_BROADCAST),
    (SOL_SOCKET, libc::SO_OOBINLINE),
    (SOL_SOCKET, libc::SO_LINGER),
    (SOL_SOCKET, libc::SO_RCVTIMEO),
    (SOL_SOCKET, libc::SO_SNDTIMEO),
    (IPPROTO_TCP, libc::TCP_NODELAY),
    (IPPROTO_TCP, libc::TCP_CORK),
    (IPPROTO_TCP, libc::TCP_KEEPIDLE),
    (IPPROTO_TCP, libc::TCP_KEEPINTVL),
    (IPPROTO_TCP, libc::TCP_KEEPCNT),
    (IPPROTO_IP, libc::IP_TOS),
    (IPPROTO_IP, libc::IP_MULTICAST_TTL),
    (IPPROTO_IP, libc::IP_MULTICAST_LOOP),
    (IPPROTO_IPV6, libc::IPV6_V6ONLY),
    (IPPROTO_IPV6, libc::IPV6_TCLASS),
    (IPPROTO_IPV6, libc::IPV6_MULTICAST_HOPS),
    (IPPROTO_IPV6, libc::IPV6_MULTICAST_LOOP),
];

/// Levels, names and values.
pub struct Options(Vec<(i32, i32, Vec<u8>)>);

impl Options {
    pub fn of(socket: impl AsFd) -> Self {
        let present = COPIED
            .iter()
            .filter_map(|&(level, name)| Some((level, name, get(&socket, level, name)?)));
        let mut options: Vec<_> = present.collect();
        let number = |name| {
            Some(i32::from_ne_bytes(
                get(&socket, SOL_SOCKET, name)?.try_into().ok()?,
            ))
        };
        let chosen = number(SO_BUF_LOCK).unwrap_or(0);
        for (bit, name) in [(1, libc::SO_SNDBUF), (2, libc::SO_RCVBUF)] {
            if let Some(size) = number(name).filter(|_| chosen & bit != 0) {
                // The kernel doubles what it is given.
                options.push((SOL_SOCKET, name, (size / 2).to_ne_bytes().to_vec()));
            }
        }
        Self(options)
    }

    /// A socket turns down those that it can report but has no use for in its state.
    pub fn apply(&self, socket: impl AsFd) {
        let fd = socket.as_fd().as_raw_fd();
        for (level, name, value) in &self.0 {
            // SAFETY: the kernel reads no more than the given length.
            unsafe { libc::setsockopt(fd, *level, *name, value.as_ptr().cast(), value.len() as _) };
        }
    }
}

/// The first bytes of an option, or `None` if the socket has no such option.
pub fn get(socket: impl AsFd, level: i32, name: i32) -> Option<Vec<u8>> {
    let mut value = [0u8; 16];
    let mut length = value.len() as libc::socklen_t;
    let fd = socket.as_fd().as_raw_fd();
    // SAFETY: the kernel writes no more than the given length.
    let result =
        unsafe { libc::getsockopt(fd, level, name, value.as_mut_ptr().cast(), &mut length) };
    (result == 0).then(|| value[..length as usize].to_vec())
}
