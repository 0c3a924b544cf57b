//! Rules for the repository itself.

mod fixtures;
mod layers;
mod versions;
