//! Mutation testing for the JVM.

pub mod outcome;
