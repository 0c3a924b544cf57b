//! Parking all threads in a signal handler, and bringing them back in a copy.
//!
//! The kernel saves a thread's registers and signal mask on its stack before it runs a handler.
//! A new thread that "returns" from that frame, with the same thread pointer, is the old one.

mod cpu;
mod glibc;
mod park;

use std::ffi::{c_int, c_void};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::{mem, ptr};

use glibc::Glibc;
pub use park::{Stopped, stop_others};

use crate::refusal::{OrCannot, Result};
use crate::sys;

/// A real-time signal that neither glibc (32, 33) nor the JDK (62) uses.
const SIGNAL: c_int = 57;

static GLIBC: OnceLock<Glibc> = OnceLock::new();

/// Holds revived threads back until glibc knows the new id of each, since they signal each other.
static GATE: AtomicU32 = AtomicU32::new(OPEN);
const OPEN: u32 = 0;
const SHUT: u32 = 1;

/// Installs the handler.
pub fn prepare() -> Result<()> {
    let _ = GLIBC.set(Glibc::examine()?);
    // SAFETY: all zeros are a valid `sigaction`, and the handler has the type that SA_SIGINFO asks for.
    let installed = unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        action.sa_sigaction = on_signal as *const () as usize;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_RESTART;
        libc::sigfillset(&mut action.sa_mask);
        libc::sigaction(SIGNAL, &action, ptr::null_mut())
    };
    sys::checked(installed)
        .map(drop)
        .or_cannot("handle a signal")
}

pub fn block_all_signals() {
    sys::block_signals(u64::MAX);
}

/// Does nothing for ever, except to be parked for a later snapshot.
pub fn idle() -> ! {
    // With this one, glibc has every thread follow a `setuid`, and waits for them all.
    const SETXID: c_int = 33;
    sys::block_signals(!(1 << (SIGNAL - 1) | 1 << (SETXID - 1)));
    loop {
        rustix::event::pause();
    }
}

/// Leaves `errno` alone, which the interrupted code may yet read.
extern "C" fn on_signal(_signal: c_int, info: *mut libc::siginfo_t, context: *mut c_void) {
    let Some(glibc) = GLIBC.get() else { return };
    let context = context.cast::<libc::ucontext_t>();
    // SAFETY: the kernel passes a valid context.
    let (instruction, argument) = cpu::position(unsafe { &*context });
    park::park(Thread {
        identity: glibc.identity(),
        frame: cpu::frame(info, context),
        thread_pointer: cpu::thread_pointer(),
        may_be_locking: glibc.may_be_locking(instruction, argument),
    });
}

/// A thread inside the signal handler.
#[derive(Clone, Copy)]
struct Thread {
    identity: glibc::Identity,
    frame: usize,
    thread_pointer: usize,
    may_be_locking: bool,
}

impl Thread {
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
        self.identity.renew_process_id();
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
                self.identity.id_field,
                self.thread_pointer,
                self.identity.exit_field,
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
