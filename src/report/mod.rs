//! What a run leaves behind. Every report is a rendering of [`Results`].

mod directory;
mod results;
mod score;
mod xml;

pub use directory::{Error, ReportDirectory};
pub use results::{Description, Entry, Results};
pub use score::{Ratio, Score};
