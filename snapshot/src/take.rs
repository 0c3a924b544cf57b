//! Taking a snapshot, in the original.
//!
//! The caller hands the work to the process's first thread, by a signal, and is parked like any
//! other. So the thread that forks is the first in each copy too. That matters: `/proc/self` is
//! empty once a process's first thread has ended, and the launcher's lasts as long as the JVM.

use std::ffi::{c_int, c_void};
use std::net::SocketAddr;
use std::os::fd::{OwnedFd, RawFd};
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::sync::{Mutex, OnceLock};
use std::time::Instant;
use std::{mem, ptr};

use rustix::fs::OFlags;
use rustix::io::Errno;
use rustix::net::{SocketType, sockopt};
use rustix::pipe::{PipeFlags, pipe_with};
use rustix::process::{WaitId, WaitIdOptions, getpid, getppid, waitid};

use crate::isolation::Isolation;
use crate::objects::Surroundings;
use crate::refusal::{OrCannot, Refusal, Result, refuse};
use crate::threads::{self, Glibc, Thread};
use crate::{control, procfs, server, sys};

/// What holds for the original and all that descend from it.
pub struct Setup {
    pub glibc: Glibc,
    pub socket_file: OwnedFd,
    pub channel: RawFd,
    pub surroundings: Surroundings,
}

pub struct Job {
    pub control: OwnedFd,
    pub isolation: Isolation,
}

static SETUP: OnceLock<Setup> = OnceLock::new();
static JOB: Mutex<Option<Job>> = Mutex::new(None);
static STAGE: AtomicU32 = AtomicU32::new(IN_ORIGINAL);

const ASKED: u32 = 0;
const WORKING: u32 = 1;
const IN_ORIGINAL: u32 = 2;
const IN_COPY: u32 = 3;

pub fn prepare(control_socket: &str, channel_port: u16) -> Result<()> {
    let setup = Setup {
        glibc: Glibc::examine()?,
        socket_file: procfs::open(control_socket, OFlags::PATH)
            .or_cannot("open the control socket")?,
        channel: find_channel(channel_port)?,
        surroundings: Surroundings::find(),
    };
    if SETUP.set(setup).is_err() {
        return refuse("snapshots are set up already");
    }
    // SAFETY: all zeros are a valid `sigaction`, and the handler has the type that SA_SIGINFO asks for.
    let installed = unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        action.sa_sigaction = on_signal as *const () as usize;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_RESTART;
        libc::sigfillset(&mut action.sa_mask);
        libc::sigaction(threads::SIGNAL, &action, ptr::null_mut())
    };
    sys::checked(installed)
        .map(drop)
        .or_cannot("handle a signal")
}

/// Other threads run, but a descriptor that one of them closes only makes these questions fail.
fn find_channel(port: u16) -> Result<RawFd> {
    let is_channel = |&fd: &RawFd| {
        let fd = sys::borrow(fd);
        let local = rustix::net::getsockname(fd).and_then(SocketAddr::try_from);
        local.is_ok_and(|local| local.port() == port)
            && sockopt::socket_type(fd) == Ok(SocketType::STREAM)
            && rustix::net::getpeername(fd).is_ok()
    };
    let all = procfs::descriptors().or_cannot("read /proc")?;
    all.into_iter()
        .find(is_channel)
        .or_cannot("find the connection to opflip")
}

/// Returns true in a copy. Java lets one thread in at a time.
pub fn take() -> bool {
    let Some(Ok((control, isolation))) = SETUP
        .get()
        .map(|setup| control::connect(&setup.socket_file))
    else {
        return false;
    };
    *JOB.lock().unwrap() = Some(Job { control, isolation });
    STAGE.store(ASKED, SeqCst);
    sys::signal_thread(getpid().as_raw_pid(), threads::SIGNAL);
    let start = Instant::now();
    loop {
        match STAGE.load(SeqCst) {
            ASKED if start.elapsed() < threads::PATIENCE => {
                sys::wait(&STAGE, ASKED, Some(threads::PATIENCE));
            }
            ASKED => {
                if let Some(job) = claim_job() {
                    decline(&job, &threads::unstoppable());
                    return false;
                }
            }
            WORKING => sys::wait(&STAGE, WORKING, None),
            stage => return stage == IN_COPY,
        }
    }
}

fn claim_job() -> Option<Job> {
    STAGE
        .compare_exchange(ASKED, WORKING, SeqCst, SeqCst)
        .ok()?;
    JOB.lock().unwrap().take()
}

fn decline(job: &Job, refusal: &Refusal) {
    control::send_id(&job.control, 0);
    control::send_refusal(&job.control, refusal);
}

extern "C" fn on_signal(_signal: c_int, info: *mut libc::siginfo_t, context: *mut c_void) {
    let Some(setup) = SETUP.get() else { return };
    // SAFETY: this is the calling thread's own `errno`, which the interrupted code may yet read.
    let errno = unsafe { *libc::__errno_location() };
    // SAFETY: both come from the kernel, and the value does not outlive this handler.
    let thread = unsafe { Thread::current(&setup.glibc, info, context.cast()) };
    if thread.id != getpid().as_raw_pid() {
        threads::park(thread);
    } else if let Some(job) = claim_job() {
        STAGE.store(branch(setup, job, thread), SeqCst);
        sys::wake(&STAGE);
    }
    // SAFETY: as above.
    unsafe { *libc::__errno_location() = errno };
}

/// Returns in the original, and again in each copy.
fn branch(setup: &Setup, job: Job, first: Thread) -> u32 {
    let original = first.id;
    let forked = threads::stop_others(&setup.glibc, first).and_then(|stopped| {
        check_family(&job)?;
        let pipe = pipe_with(PipeFlags::CLOEXEC).or_cannot("make a pipe")?;
        let snapshot = sys::fork_sibling().or_cannot("fork")?;
        Ok((stopped, pipe, snapshot))
    });
    match forked {
        Err(refusal) => decline(&job, &refusal),
        Ok((stopped, (waiting, busy), None)) => {
            drop(waiting);
            server::serve(setup, job, original, stopped, busy);
            return IN_COPY;
        }
        Ok((_stopped, (waiting, busy), Some(_))) => {
            drop(busy);
            // The snapshot closes its end when it no longer shares anything with us.
            let _ = sys::read_exactly(waiting, 1);
        }
    }
    IN_ORIGINAL
}

fn check_family(job: &Job) -> Result<()> {
    let opflip = sockopt::socket_peercred(&job.control).or_cannot("identify opflip")?;
    if getppid() != Some(opflip.pid) {
        return refuse("the JVM was started through another program");
    }
    let look = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    match waitid(WaitId::All, look) {
        Err(Errno::CHILD) => Ok(()),
        _ => refuse("a test has a child process running"),
    }
}
