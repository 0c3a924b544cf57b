//! Parking all threads in a signal handler, and bringing them back in a copy.
//!
//! The kernel saves a thread's registers and signal mask on its stack before it runs a handler.
//! A new thread that "returns" from that frame, with the same thread pointer, is the old one.

mod cpu;
mod glibc;
mod park;

use std::ffi::{c_int, c_void};
use std::ptr;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::time::Duration;

pub use glibc::Glibc;
pub use park::{Stopped, park, stop_others, unstoppable};

use crate::refusal::{OrCannot, Result};
use crate::sys;

/// A real-time signal that neither glibc (32, 33) nor the JDK (62) uses.
pub const SIGNAL: c_int = 57;

/// How long the threads have to reach the handler.
pub const PATIENCE: Duration = Duration::from_secs(2);

/// Holds revived threads back until glibc knows the new id of each, since they signal each other.
static GATE: AtomicU32 = AtomicU32::new(OPEN);
const OPEN: u32 = 0;
const SHUT: u32 = 1;

/// A thread inside the signal handler.
#[derive(Clone, Copy)]
pub struct Thread {
    pub id: i32,
    frame: usize,
    thread_pointer: usize,
    /// Where glibc keeps the id.
    id_field: *mut i32,
    /// What the kernel clears when the thread ends, for `pthread_join`.
    exit_field: *mut i32,
    is_known_to_glibc: bool,
    may_be_locking: bool,
}

impl Thread {
    /// # Safety
    /// The arguments are those of the running signal handler, and the value is not used after it returns.
    pub unsafe fn current(
        glibc: &Glibc,
        info: *mut libc::siginfo_t,
        context: *mut libc::ucontext_t,
    ) -> Self {
        let id = rustix::thread::gettid().as_raw_pid();
        let id_field = glibc.id_field();
        let mut exit_field = id_field;
        // SAFETY: writes one pointer. A kernel without this call leaves glibc's usual choice in place.
        unsafe { libc::prctl(libc::PR_GET_TID_ADDRESS, &raw mut exit_field) };
        // SAFETY: the caller vouches for the context.
        let (instruction, argument) = cpu::position(unsafe { &*context });
        Self {
            id,
            frame: cpu::frame(info, context),
            thread_pointer: cpu::thread_pointer(),
            id_field,
            exit_field,
            // SAFETY: the field lies in this thread's own descriptor.
            is_known_to_glibc: unsafe { *id_field } == id,
            may_be_locking: glibc.may_be_locking(instruction, argument),
        }
    }

    /// Makes the only thread of a forked process this one.
    fn adopt(&self) {
        // SAFETY: both fields lie in the calling thread's descriptor, and no other thread exists.
        unsafe {
            *self.id_field = libc::syscall(libc::SYS_set_tid_address, self.exit_field) as i32
        };
    }

    /// Starts a thread that goes on where this one was interrupted. Only in a forked process.
    fn revive(&self) -> Result<()> {
        const AS_PTHREAD_CREATE: c_int = libc::CLONE_VM
            | libc::CLONE_FS
            | libc::CLONE_FILES
            | libc::CLONE_SIGHAND
            | libc::CLONE_THREAD
            | libc::CLONE_SYSVSEM
            | libc::CLONE_SETTLS
            | libc::CLONE_PARENT_SETTID
            | libc::CLONE_CHILD_CLEARTID;
        let frame = ptr::with_exposed_provenance_mut::<c_void>(self.frame);
        // Clear of the return address that x86-64 keeps just below the frame.
        let stack = frame.wrapping_byte_sub(64);
        // SAFETY: the fork left the old thread behind, so its stack, descriptor and thread-local
        // storage are free. Below the frame lay only the handler's own variables.
        let id = unsafe {
            libc::clone(
                resume,
                stack,
                AS_PTHREAD_CREATE,
                frame,
                self.id_field,
                self.thread_pointer,
                self.exit_field,
            )
        };
        sys::checked(id).map(drop).or_cannot("start a thread")
    }
}

extern "C" fn resume(frame: *mut c_void) -> c_int {
    while GATE.load(SeqCst) == SHUT {
        sys::wait(&GATE, SHUT, None);
    }
    // SAFETY: the frame is intact, and this thread has the thread pointer of the one that it belongs to.
    unsafe { cpu::return_from_signal(frame) }
}
