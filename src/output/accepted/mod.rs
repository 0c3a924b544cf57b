//! Undetected mutants that a team has accepted. They stay in the reports and the scores, and the
//! gates pass over them.

mod entry;
mod file;
mod marks;

pub use file::AcceptedFile;
pub use marks::{Acceptance, Needless, Why};
