//! All that happens inside a JVM: rewritten classes, the agent and its protocol, the file guard and snapshots.

pub mod agent;
pub mod clocks;
mod frame;
pub mod guard;
pub mod instrument;
mod jdk_hooks;
pub mod output;
pub mod paths;
pub mod recorder;
pub mod snapshot;
pub mod stateless;
pub mod trace;
pub mod worker;

pub use frame::StackFrame;
