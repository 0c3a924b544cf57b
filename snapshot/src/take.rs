//! Taking a snapshot, in the original.
//!
//! The caller hands the work to a new thread, the keeper, and is parked like any other. Since the
//! keeper forks, it is the first thread of each copy, and it stays there doing nothing. `/proc/PID`
//! shows a process through its first thread: it is empty once that has ended, and closed to the
//! process's children while that has capabilities which they lack.

use std::net::SocketAddr;
use std::os::fd::{OwnedFd, RawFd};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::{mem, thread};

use rustix::fs::OFlags;
use rustix::io::Errno;
use rustix::net::{SocketType, sockopt};
use rustix::pipe::{PipeFlags, pipe_with};
use rustix::process::{WaitId, WaitIdOptions, getpid, getppid, waitid};

use crate::isolation::Isolation;
use crate::objects::Surroundings;
use crate::refusal::{OrCannot, Result, refuse};
use crate::{control, procfs, server, sys, threads};

/// What holds for the original and all that descend from it.
pub struct Setup {
    pub socket_file: OwnedFd,
    pub channel: RawFd,
    pub surroundings: Surroundings,
}

pub struct Job {
    pub control: OwnedFd,
    pub isolation: Isolation,
}

static SETUP: OnceLock<Setup> = OnceLock::new();
static STAGE: AtomicU32 = AtomicU32::new(IN_ORIGINAL);

const STARTING: u32 = 0;
const WORKING: u32 = 1;
const IN_ORIGINAL: u32 = 2;
const IN_COPY: u32 = 3;

pub fn prepare(control_socket: &str, channel_port: u16) -> Result<()> {
    threads::prepare()?;
    let setup = Setup {
        socket_file: procfs::open(control_socket, OFlags::PATH)
            .or_cannot("open the control socket")?,
        channel: find_channel(channel_port)?,
        surroundings: Surroundings::find(),
    };
    SETUP.set(setup).ok().or_cannot("set up snapshots twice")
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
    let Some(setup) = SETUP.get() else {
        return false;
    };
    let Ok((control, isolation)) = control::connect(&setup.socket_file) else {
        return false;
    };
    let job = Job { control, isolation };
    STAGE.store(STARTING, SeqCst);
    // Its name becomes that of the snapshot and its copies.
    let Ok(keeper) = thread::Builder::new()
        .name("java".into())
        .spawn(|| keep(setup, job))
    else {
        return false;
    };
    // Only now, so that this thread is not parked inside our allocator.
    announce(WORKING);
    if await_end_of(WORKING) == IN_COPY {
        mem::forget(keeper);
        return true;
    }
    let _ = keeper.join();
    false
}

fn announce(stage: u32) {
    STAGE.store(stage, SeqCst);
    sys::wake(&STAGE);
}

fn await_end_of(stage: u32) -> u32 {
    while STAGE.load(SeqCst) == stage {
        sys::wait(&STAGE, stage, None);
    }
    STAGE.load(SeqCst)
}

fn keep(setup: &Setup, job: Job) {
    threads::block_all_signals();
    await_end_of(STARTING);
    let stage = branch(setup, job);
    announce(stage);
    if stage == IN_COPY {
        threads::idle();
    }
}

/// Returns in the original, and again in each copy.
fn branch(setup: &Setup, job: Job) -> u32 {
    let original = getpid().as_raw_pid();
    let forked = threads::stop_others().and_then(|stopped| {
        check_family(&job)?;
        let pipe = pipe_with(PipeFlags::CLOEXEC).or_cannot("make a pipe")?;
        let snapshot = sys::fork_sibling().or_cannot("fork")?;
        Ok((stopped, pipe, snapshot))
    });
    match forked {
        Err(refusal) => {
            control::send_id(&job.control, 0);
            control::send_refusal(&job.control, &refusal);
        }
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
