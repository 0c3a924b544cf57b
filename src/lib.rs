//! Mutation testing for the JVM.

pub mod agent;
pub mod analysis;
pub mod catalog;
pub mod classfile;
pub mod commands;
pub mod config;
pub mod console;
pub mod engine;
pub mod equivalence;
pub mod exit_code;
pub mod explain;
pub mod filters;
pub mod guard;
pub mod inline;
pub mod instrument;
pub mod judge;
pub mod mutant;
pub mod mutators;
pub mod outcome;
pub mod profile;
pub mod program;
pub mod report;
pub mod schedule;
pub mod silence;
pub mod source;
pub mod worker;
