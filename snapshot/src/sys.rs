//! The system calls that rustix lacks or leaves unsafe, and a few loops around others.

use std::ffi::c_int;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, RawFd};
use std::sync::atomic::AtomicU32;
use std::time::Duration;

pub use opflip_namespaces::sys::{checked, unshare};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, Result, retry_on_intr};
use rustix::thread::futex;

/// One of the JVM's descriptors. Only for use while no thread runs that could close it.
pub fn borrow(fd: RawFd) -> BorrowedFd<'static> {
    // SAFETY: the number comes from /proc/self/fd, and its owner is parked.
    unsafe { BorrowedFd::borrow_raw(fd) }
}

/// Makes the JVM's descriptor `fd` refer to `new`.
pub fn replace(fd: RawFd, new: impl AsFd, closes_on_exec: bool) -> Result<()> {
    let flags = if closes_on_exec { libc::O_CLOEXEC } else { 0 };
    // SAFETY: the number stays open, so whoever owns it still does.
    checked(unsafe { libc::dup3(new.as_fd().as_raw_fd(), fd, flags) }).map(drop)
}

/// Forks a sibling: a child of this process's parent. Returns its id, and `None` in the sibling.
pub fn fork_sibling() -> Result<Option<i32>> {
    let flags = (libc::CLONE_PARENT | libc::SIGCHLD) as usize;
    // SAFETY: no memory is shared. libc's `fork` would wait for locks that parked threads hold, and
    // then forget those threads; here their locks stay held until they are revived.
    let id =
        checked(unsafe { libc::syscall(libc::SYS_clone, flags, 0usize, 0usize, 0usize, 0usize) })?;
    Ok((id != 0).then_some(id as i32))
}

/// Ends the process without running any of the JVM's handlers.
pub fn exit() -> ! {
    // SAFETY: `_exit` has no precondition.
    unsafe { libc::_exit(0) }
}

pub fn signal_thread(thread: i32, signal: c_int) {
    let process = rustix::process::getpid().as_raw_pid();
    // SAFETY: takes no pointer. It fails only if the thread has ended, which callers allow for.
    unsafe { libc::syscall(libc::SYS_tgkill, process, thread, signal) };
}

/// Sets the calling thread's mask, which has signal 1 in its lowest bit.
pub fn block_signals(mask: u64) {
    // SAFETY: the kernel reads the given 8 bytes, and writes nothing.
    unsafe {
        libc::syscall(
            libc::SYS_rt_sigprocmask,
            libc::SIG_SETMASK,
            &raw const mask,
            0usize,
            8usize,
        )
    };
}

/// Sleeps while `word` holds `value`. It may return early.
pub fn wait(word: &AtomicU32, value: u32, timeout: Option<Duration>) {
    let timeout = timeout.and_then(|timeout| Timespec::try_from(timeout).ok());
    let _ = futex::wait(word, futex::Flags::PRIVATE, value, timeout.as_ref());
}

pub fn wake(word: &AtomicU32) {
    let _ = futex::wake(word, futex::Flags::PRIVATE, i32::MAX as u32);
}

/// What `poll` says of a descriptor at this moment.
pub fn readiness(fd: impl AsFd) -> PollFlags {
    let mut polled = [PollFd::new(&fd, PollFlags::IN | PollFlags::RDHUP)];
    let _ = poll(&mut polled, Some(&Timespec::default()));
    polled[0].revents()
}

pub fn write_all(fd: impl AsFd, mut bytes: &[u8]) -> Result<()> {
    while !bytes.is_empty() {
        bytes = &bytes[retry_on_intr(|| rustix::io::write(&fd, bytes))?..];
    }
    Ok(())
}

pub fn read_exactly(fd: impl AsFd, length: usize) -> Result<Vec<u8>> {
    let mut bytes = vec![0; length];
    let mut filled = 0;
    while filled < length {
        match retry_on_intr(|| rustix::io::read(&fd, &mut bytes[filled..]))? {
            0 => return Err(Errno::PIPE),
            count => filled += count,
        }
    }
    Ok(bytes)
}
