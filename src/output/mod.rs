//! Turns verdicts into report files, sentences and terminal output.

pub mod console;
pub mod explain;
mod mutant_result;
pub mod report;
