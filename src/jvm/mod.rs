//! What opflip knows of the JVM and its libraries, and how it copies a running one.

pub mod snapshot;
pub mod stateless;
