//! Mutation testing for the JVM.
//!
//! Each module is a layer, and may import only those above it. `tests/repository/layers.rs` holds them to that.

pub mod storage;

pub mod bytecode;

pub mod mutation;

pub mod options;

pub mod jvm;

pub mod verdict;

pub mod run;

pub mod reuse;

pub mod output;

pub mod cli;
