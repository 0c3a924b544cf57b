//! What can be worked out about a method's code.

pub mod frames;
pub mod liveness;
mod method;
pub mod pit_blocks;
pub mod pit_indexes;
mod type_effects;

pub use method::Method;
