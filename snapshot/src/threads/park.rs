//! Stopping every other thread, and letting them go on.

use std::ptr;
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicU32, Ordering::SeqCst};
use std::time::{Duration, Instant};

use super::glibc::Identity;
use super::{GATE, GLIBC, OPEN, SHUT, SIGNAL, Thread};
use crate::refusal::{OrCannot, Result, refuse};
use crate::{procfs, sys};

/// How long the threads have to reach the handler.
const TIMEOUT: Duration = Duration::from_secs(2);

/// A thread that ends says nothing, so the keeper looks again after this long.
const GLANCE: Duration = Duration::from_millis(1);

/// Lives on a parked thread's stack.
struct ParkedThread {
    thread: Thread,
    next: AtomicPtr<ParkedThread>,
    is_released: AtomicBool,
}

/// The list of parked threads. While it is `CLOSED`, a late signal parks nobody.
static PARKED_LIST: AtomicPtr<ParkedThread> = AtomicPtr::new(CLOSED);
const CLOSED: *mut ParkedThread = ptr::dangling_mut();
/// How many threads are yet to arrive. The last one wakes the keeper.
static AWAITED: AtomicU32 = AtomicU32::new(0);
/// Counts releases, so that one call wakes all threads.
static RELEASES: AtomicU32 = AtomicU32::new(0);

/// In the signal handler: waits until the keeper lets go.
pub(super) fn park(thread: Thread) {
    let entry = ParkedThread {
        thread,
        next: AtomicPtr::default(),
        is_released: AtomicBool::new(false),
    };
    let listed = PARKED_LIST.fetch_update(SeqCst, SeqCst, |head| {
        entry.next.store(head, SeqCst);
        (head != CLOSED).then_some(ptr::from_ref(&entry).cast_mut())
    });
    if listed.is_err() {
        return;
    }
    if AWAITED.fetch_sub(1, SeqCst) == 1 {
        sys::wake(&AWAITED);
    }
    loop {
        let releases = RELEASES.load(SeqCst);
        if entry.is_released.load(SeqCst) {
            return;
        }
        sys::wait(&RELEASES, releases, None);
    }
}

/// The other threads stand still until this is dropped.
pub struct Stopped {
    keeper: Identity,
    others: Vec<Thread>,
}

pub fn stop_others() -> Result<Stopped> {
    let glibc = GLIBC.get().or_cannot("stop threads without a handler")?;
    let deadline = Instant::now() + TIMEOUT;
    while Instant::now() < deadline {
        let mut stopped = Stopped {
            keeper: glibc.identity(),
            others: Vec::new(),
        };
        stopped.gather(deadline)?;
        let all = || stopped.others.iter();
        if !all().all(|thread| thread.identity.is_known_to_glibc) {
            return refuse("the JVM has a thread that glibc did not start");
        }
        if !all().any(|thread| thread.may_be_locking)
            && !glibc.is_loader_locked(|id| all().any(|thread| thread.identity.id == id))
        {
            return Ok(stopped);
        }
        drop(stopped);
        std::thread::sleep(GLANCE);
    }
    refuse("a thread keeps loading native code")
}

impl Stopped {
    fn gather(&mut self, deadline: Instant) -> Result<()> {
        PARKED_LIST.store(ptr::null_mut(), SeqCst);
        let mut told = vec![self.keeper.id];
        loop {
            // In this order: those that were parked before the count cannot have started another.
            self.others = listed();
            let count = procfs::thread_count().or_cannot("count the threads")?;
            let missing = count.saturating_sub(self.others.len() + 1) as u32;
            if missing == 0 {
                return Ok(());
            }
            if Instant::now() > deadline {
                return refuse("a thread of the JVM did not stop in time");
            }
            AWAITED.store(missing, SeqCst);
            for id in procfs::threads().or_cannot("list the threads")? {
                if !told.contains(&id) {
                    told.push(id);
                    sys::signal_thread(id, SIGNAL);
                }
            }
            if let awaited @ 1.. = AWAITED.load(SeqCst) {
                sys::wait(&AWAITED, awaited, Some(GLANCE));
            }
        }
    }

    /// In a copy: starts the threads anew. They too stand still until this is dropped.
    pub fn revive(&self) -> Result<()> {
        // The entries are about to be overwritten.
        PARKED_LIST.store(CLOSED, SeqCst);
        GATE.store(SHUT, SeqCst);
        self.keeper.renew();
        self.others.iter().try_for_each(Thread::revive)
    }
}

fn listed() -> Vec<Thread> {
    let mut threads = Vec::new();
    let mut next = PARKED_LIST.load(SeqCst);
    // SAFETY: the list is open, and an entry lasts until the calling thread releases it.
    while let Some(entry) = unsafe { next.as_ref() } {
        threads.push(entry.thread);
        next = entry.next.load(SeqCst);
    }
    threads
}

impl Drop for Stopped {
    fn drop(&mut self) {
        if GATE.swap(OPEN, SeqCst) == SHUT {
            return sys::wake(&GATE);
        }
        let mut next = PARKED_LIST.swap(CLOSED, SeqCst);
        // SAFETY: `gather` opened the list, and an entry lasts until its release, which is its last use.
        while let Some(entry) = unsafe { next.as_ref() } {
            next = entry.next.load(SeqCst);
            entry.is_released.store(true, SeqCst);
        }
        RELEASES.fetch_add(1, SeqCst);
        sys::wake(&RELEASES);
    }
}
