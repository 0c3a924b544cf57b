//! What can be worked out about a method's code.

mod method;
pub mod pit_blocks;
pub mod pit_indexes;

pub use method::Method;
