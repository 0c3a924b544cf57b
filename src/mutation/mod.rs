//! From classes to the list of mutants, each with its place in the source. It starts no JVM.

pub mod catalog;
pub mod equivalence;
pub mod filters;
mod glob;
pub mod inline;
pub mod lines;
pub mod mutant;
pub mod mutators;
mod scope;
pub mod silence;
pub mod source;
mod splitmix;

pub use catalog::{SampleSize, Shard};
pub use glob::Glob;
pub use lines::LineRange;
pub use scope::Scope;
