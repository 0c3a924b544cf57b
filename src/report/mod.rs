//! What a run leaves behind. Every report is a rendering of [`Results`].

mod directory;
mod findings;
mod matrix;
mod merge;
mod read;
mod results;
mod score;
mod xml;

pub use directory::{Error, ReportDirectory};
pub use findings::{Findings, Sample};
pub use matrix::MatrixFindings;
pub use merge::merge;
pub use read::read;
pub use results::{Description, Entry, Results};
pub use score::{Ratio, Score};
