//! The checks that the seeded property tests also run.

#[path = "../tests/bytecode/exercise.rs"]
pub mod exercise;
#[path = "../tests/bytecode/sample_edits.rs"]
mod sample_edits;
