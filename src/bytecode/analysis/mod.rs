//! What can be worked out about a method's code.

pub mod conditions;
pub mod effects;
mod entries;
pub mod expressions;
pub mod frames;
pub mod liveness;
mod method;
pub mod pit_blocks;
pub mod pit_indexes;
pub mod stack_effect;
pub mod statements;
mod type_effects;
pub mod typing;
pub mod values;

pub use method::Method;
