//! Tests of reading, writing and instrumenting classes. They share one hosted JVM.

mod behaviour;
mod corrupt_input;
mod draw;
mod exercise;
mod fixtures;
mod hosted_jvm;
mod huge_methods;
mod operators;
mod probes;
mod program;
mod round_trip;
mod sample_edits;
mod verification;
