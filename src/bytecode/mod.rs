//! Reads, analyses and writes classes. It knows nothing of mutants.

pub mod analysis;
pub mod classfile;
pub mod program;

/// The top-level class that a class is, or lies in.
pub fn outermost(class: &str) -> &str {
    class.split_once('$').map_or(class, |(outer, _)| outer)
}
