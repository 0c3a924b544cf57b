//! Gives a Linux process its own view of the files, with no privilege. opflip uses it before it
//! starts a JVM, and the snapshot library in each copy of one.
//!
//! In a copy this runs while other threads are parked, perhaps inside `malloc`. So it must use
//! nothing of libc that allocates or locks.

#![cfg(target_os = "linux")]

pub mod mounts;
pub mod overlays;
pub mod procfs;
pub mod refusal;
pub mod sys;
