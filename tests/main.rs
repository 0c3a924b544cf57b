//! The tests that use opflip from outside. `harness` has what they share, and `testdata/` their fixtures.

mod bytecode;
mod catalog;
mod e2e;
mod harness;
mod repository;
mod source;
