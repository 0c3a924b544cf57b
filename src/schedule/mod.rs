//! Who runs what, and when.

mod locks;
mod queue;

pub use locks::Locks;
pub use queue::Queue;
