//! Turns verdicts into report files, sentences and terminal output.

pub mod console;
pub mod explain;
pub mod report;
