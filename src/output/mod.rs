//! Turns verdicts into report files, sentences, terminal output and what an editor shows.

pub mod accepted;
mod best_test;
pub mod console;
pub mod explain;
pub mod json;
pub mod lsp;
mod mutant_result;
pub mod report;
