//! Mutation testing for the JVM.

pub mod agent;
pub mod config;
pub mod outcome;
