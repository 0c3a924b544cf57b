//! Mutation testing for the JVM.

pub mod agent;
pub mod classfile;
pub mod config;
pub mod mutant;
pub mod outcome;
pub mod program;
