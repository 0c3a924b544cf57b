//! Reads, analyses and writes classes. It knows nothing of mutants.

pub mod analysis;
pub mod classfile;
pub mod program;
