//! Starts a process so that it can be killed with all that it starts, even after it has ended itself.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

pub use system::{Leader, in_own_group, kill_tree, spawn};
