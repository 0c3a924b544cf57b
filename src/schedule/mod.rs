//! Who runs what, and when.

mod bundles;
mod locks;
mod queue;

pub use bundles::Bundles;
pub use locks::Locks;
pub use queue::Queue;
