//! Decides what to run for each mutant, and when its verdict is proved. It does no I/O.
//!
//! The [`judge`] holds the rules for one mutant, and the [`audit`] groups those that stay alive.
//! [`Judging`] joins the two for whoever runs the trials.

mod audit;
pub mod block_coverage;
mod case;
pub mod evidence;
pub mod gathering;
mod groups;
mod judge;
mod judging;
mod knowledge;
mod late_use;
mod matrix;
mod order;
pub mod outcome;
pub mod profile;
mod scouting;
mod selection;
#[cfg(test)]
mod simulation;
mod slowness;
pub mod time_spent;
mod trial;

pub use case::{MutantFacts, Ruling};
pub use judging::{Judging, Strategy, Task};
pub use knowledge::Knowledge;
pub use selection::Selection;
pub use trial::{Answer, Observation, Purpose, Start, Trial};
