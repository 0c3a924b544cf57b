//! The system calls that rustix lacks or leaves unsafe.

use std::ffi::CStr;
use std::io;

use rustix::io::{Errno, Result};
use rustix::thread::UnshareFlags;

/// The result of a libc call that returns -1 on failure.
pub fn checked(result: impl Into<i64>) -> Result<i64> {
    match result.into() {
        -1 => Err(Errno::from_io_error(&io::Error::last_os_error()).unwrap_or(Errno::IO)),
        value => Ok(value),
    }
}

pub fn unshare(namespace: UnshareFlags) -> Result<()> {
    assert!(!namespace.contains(UnshareFlags::FILES));
    // SAFETY: only a table of descriptors of its own could invalidate another thread's.
    unsafe { rustix::thread::unshare_unsafe(namespace) }
}

/// `mount_setattr`, which unlike a remount leaves the other flags alone.
pub(crate) fn set_read_only(mount: &CStr, is_read_only: bool, is_recursive: bool) -> Result<()> {
    // To set, to clear, the propagation and a user namespace. Bit 0 is read-only.
    let attributes: [u64; 4] = [is_read_only.into(), (!is_read_only).into(), 0, 0];
    let flags = if is_recursive { libc::AT_RECURSIVE } else { 0 };
    // SAFETY: the kernel reads the string and as many bytes as it is told, and writes nothing.
    let result = unsafe {
        libc::syscall(
            libc::SYS_mount_setattr,
            libc::AT_FDCWD,
            mount.as_ptr(),
            flags,
            &raw const attributes,
            size_of_val(&attributes),
        )
    };
    checked(result).map(drop)
}
