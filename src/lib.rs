//! Mutation testing for the JVM.

pub mod agent;
pub mod analysis;
pub mod catalog;
pub mod classfile;
pub mod commands;
pub mod config;
pub mod console;
pub mod exit_code;
pub mod filters;
pub mod instrument;
pub mod mutant;
pub mod mutators;
pub mod outcome;
pub mod program;
pub mod report;
