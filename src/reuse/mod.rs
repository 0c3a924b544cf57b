//! Spares work by what earlier runs have stored, and by what has changed since a commit.

pub mod history;
pub mod inputs;
pub mod journal;
pub mod replay;
pub mod since;
pub mod tracer;
