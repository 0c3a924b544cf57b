//! Where glibc keeps thread ids, which change in a copy.
//!
//! Each thread's descriptor has one, which a copy rewrites. Before glibc 2.25 the process's id
//! follows it, and `pthread_kill` uses that. A recursive mutex that is held has a thread's id too,
//! and its owner could never unlock it under a new id. The JVM has no such mutex but the dynamic
//! loader has, so no snapshot is taken while a thread holds one of those or is about to.

use std::ffi::{CStr, c_void};
use std::ops::Range;
use std::{mem, ptr};

use crate::refusal::{OrCannot, Result};

/// Every version's thread descriptor is larger, and has the id within this many bytes.
const SEARCHED_BYTES: usize = 1024;

pub struct Glibc {
    id_offset: usize,
    loader_state: Range<usize>,
    mutex_lock: Range<usize>,
}

#[derive(Clone, Copy)]
pub struct Identity {
    pub id: i32,
    /// Where glibc keeps the id.
    pub id_field: *mut i32,
    /// What the kernel clears when the thread ends, for `pthread_join`.
    pub exit_field: *mut i32,
    pub is_known_to_glibc: bool,
    has_process_id: bool,
}

impl Identity {
    /// In a forked process, for the thread that forked: tells glibc its new ids.
    pub fn renew(&self) {
        // SAFETY: the field lies in the calling thread's descriptor, and no other thread exists.
        unsafe { *self.id_field = rustix::thread::gettid().as_raw_pid() };
        self.renew_process_id();
    }

    /// In a forked process, before the thread runs again.
    pub fn renew_process_id(&self) {
        if self.has_process_id {
            // SAFETY: the field lies in the descriptor of a thread that does not run.
            unsafe { *self.id_field.add(1) = rustix::process::getpid().as_raw_pid() };
        }
    }
}

impl Glibc {
    pub fn examine() -> Result<Self> {
        const OTHER: &str = "copy a JVM whose C library is not glibc";
        let loader_state = extent(c"_rtld_global").or_cannot(OTHER)?;
        let id = rustix::thread::gettid().as_raw_pid();
        // A match by chance shows when the other threads are parked: each checks its own field.
        let id_offset = (0..SEARCHED_BYTES).step_by(4).find(|&offset| {
            // SAFETY: this is glibc, so the address lies in the calling thread's descriptor.
            unsafe { field_at(offset).read_volatile() == id }
        });
        Ok(Self {
            id_offset: id_offset.or_cannot(OTHER)?,
            loader_state,
            mutex_lock: extent(c"pthread_mutex_lock").or_cannot(OTHER)?,
        })
    }

    /// That of the calling thread.
    pub fn identity(&self) -> Identity {
        let id = rustix::thread::gettid().as_raw_pid();
        let id_field = field_at(self.id_offset);
        let mut exit_field = id_field;
        // SAFETY: both fields are the calling thread's own, and `prctl` writes one pointer. A kernel
        // without that call leaves glibc's usual choice in place.
        let is_known_to_glibc = unsafe {
            let errno = *libc::__errno_location();
            libc::prctl(libc::PR_GET_TID_ADDRESS, &raw mut exit_field);
            *libc::__errno_location() = errno;
            *id_field == id
        };
        Identity {
            id,
            id_field,
            exit_field,
            is_known_to_glibc,
            // SAFETY: the descriptor goes on after the thread's id.
            has_process_id: unsafe { *id_field.add(1) } == rustix::process::getpid().as_raw_pid(),
        }
    }

    /// Whether a thread at this point may have read its id, to store it in one of the loader's mutexes.
    pub fn may_be_locking(&self, instruction: usize, argument: usize) -> bool {
        self.mutex_lock.contains(&instruction) || self.loader_state.contains(&argument)
    }

    /// Only while all other threads are parked.
    pub fn is_loader_locked(&self, is_thread: impl Fn(i32) -> bool) -> bool {
        let start = ptr::with_exposed_provenance::<i32>(self.loader_state.start);
        // SAFETY: the symbol table gave this extent, and no thread runs that could write to it.
        let words = unsafe { std::slice::from_raw_parts(start, self.loader_state.len() / 4) };
        // A mutex starts with its lock, depth, owner, users and kind.
        words.windows(5).step_by(2).any(|mutex| {
            matches!(*mutex, [1 | 2, _, owner, _, libc::PTHREAD_MUTEX_RECURSIVE] if is_thread(owner))
        })
    }
}

fn field_at(offset: usize) -> *mut i32 {
    // SAFETY: `pthread_self` has no precondition, and only reads the thread pointer.
    let descriptor = unsafe { libc::pthread_self() };
    ptr::with_exposed_provenance_mut(descriptor as usize + offset)
}

fn extent(symbol: &CStr) -> Option<Range<usize>> {
    const RTLD_DL_SYMENT: i32 = 1;
    let mut entry = ptr::null_mut::<c_void>();
    // SAFETY: the pointers are valid for the calls, all zeros are a valid `Dl_info`, and an entry
    // that `dladdr1` returns lies in the symbol table of a library that stays loaded.
    unsafe {
        let start = libc::dlsym(libc::RTLD_DEFAULT, symbol.as_ptr());
        libc::dladdr1(start, &mut mem::zeroed(), &mut entry, RTLD_DL_SYMENT);
        let size = entry.cast::<libc::Elf64_Sym>().as_ref()?.st_size as usize;
        let start = start.expose_provenance();
        Some(start..start + size)
    }
}
