//! Mutation testing for the JVM.

pub mod agent;
pub mod outcome;
